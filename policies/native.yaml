# The rules that Go reports, described as a Rego rule's metadata describes it.
syntax:
  title: Write well-formed JSON, YAML or HCL
  severity: error
  description: |
    A capacity document cannot be read or parsed, so nothing in it past the fault is checked or
    counted. Files that show no sign of being capacity documents are passed over instead.
limit-exceeded:
  title: Stay within caplint's limits
  severity: error
  description: |
    The file is too large, nests too deep, or expands too far through aliases, functions or `count`.
    The limits are well above real files. What is past one has not been checked.
duplicate-key:
  title: Write each key once
  severity: warning
  description: |
    When a map has a key twice, the last wins and the first is lost without a word. A name that two
    sections of a template declare, or a Terraform address that is declared twice, is an error.
unknown-type:
  title: Spell resource types as the cloud does
  severity: warning
  description: |
    The type is a near miss of a known one. Lists of types lag the clouds, so a type that resembles
    none is passed over.
unknown-property:
  title: Use only properties that exist
  severity: error
  description: |
    The key is not one that its type has, or is spelt for another tool, as camelCase is in a ROS
    template. Where caplint's list of properties may lag the service, only a near miss is reported,
    and as a warning.
missing-property:
  title: Set every required property
  severity: error
  description: |
    The cloud requires this property. The finding is at the key of the map that lacks it. Where
    caplint's list may lag the service, it is a warning.
invalid-type:
  title: Give each property a value of its type
  severity: error
  description: |
    The value is of the wrong type, even after the conversions that its tool makes: ROS and
    Terraform take `"8"` for a number, and SageMaker's API does not. A value that comes through a
    parameter is reported where it was written.
invalid-value:
  title: Keep each value within what is allowed
  severity: error
  description: |
    The value is outside its property's or its parameter's list, range, length or pattern. It is a
    warning where the list may lag the service, or where a parameter only allows the value. For a
    SageMaker instance type that is newer than this release, add it to `instanceTypes` in the config.
unresolved-reference:
  title: Refer only to what is declared
  severity: error
  description: |
    No parameter, resource, condition, mapping key or variable has this name. An attribute that is
    a near miss of a listed one is a warning.
circular-reference:
  title: Let nothing depend on itself
  severity: error
  description: |
    Resources, conditions, locals or modules depend on each other in a circle, so none of them can
    be created first. The message shows the circle.
invalid-function:
  title: Call functions as they are defined
  severity: error
  description: |
    The function does not exist, cannot be used in this section, or is given the wrong number or
    kind of arguments.
failed-assertion:
  title: Meet the template's own Rules
  severity: error
  description: |
    An assertion in a ROS template's `Rules` is false for the given values and defaults, so the
    stack would not be created.
service-limit:
  title: Stay within the service's limits
  severity: error
  description: |
    ROS takes templates of at most 524,288 bytes and 300 resources, with functions nested 20 deep,
    and locals and stacks 5 deep. One of its pages says 200 resources, so more than that is a warning.
unknown-parameter:
  title: Give values only to parameters that are declared
  severity: error
  description: |
    No template that this value is for declares a parameter of its name. If it is misspelt, the
    template is checked and counted with its default instead.
not-checked:
  title: Know what could not be seen
  severity: note
  description: |
    A remote module, a nested stack whose template is elsewhere, a link that leaves the project or a
    preview that leaves resources out may hide capacity. caplint says so rather than pass it.
unused-quota:
  title: Keep every quota in force
  severity: warning
  description: |
    This setting limits nothing: no file matches its paths, its region is not one of its cloud's, or
    its rule has no limit to hold to. A quota whose model is in no catalog and no claim is an error,
    since it is most likely misspelt.
invalid-waiver:
  title: Give each waiver a rule and a reason
  severity: error
  description: |
    A comment must read `# caplint:ignore RULE -- reason`, and may have `expires=2027-03-01` after
    the rule. The rule must exist, and must not be `locked` in the config. This one waives nothing.
expired-waiver:
  title: Renew or remove expired waivers
  severity: warning
  description: |
    The waiver's last day has passed, so what it covered is reported again.
unused-waiver:
  title: Remove waivers that are not needed
  severity: warning
  description: |
    The waiver covers no finding. Left in place, it would hide the next one.
