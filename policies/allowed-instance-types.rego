# METADATA
# title: Use only the instance types that are allowed
# description: |
#   Every instance type, with or without accelerators, must match one of `limits.instanceTypes` in
#   the config, in which `*` stands for any text.
# custom:
#   id: allowed-instance-types
#   severity: error
#   limit: instanceTypes
package builtin.allowed_instance_types

deny contains {"message": sprintf("%s is not an allowed instance type", [type]), "at": ["machines", i, "instanceTypes", j]} if {
	some j, type in input.machines[i].instanceTypes
	not allowed(type)
}

allowed(type) if {
	some pattern in data.limits.instanceTypes
	glob.match(pattern, null, type)
}
