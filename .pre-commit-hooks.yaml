- id: caplint
  name: caplint
  description: Check GPU capacity documents and quotas.
  entry: caplint check
  language: golang
  files: (?i)\.(json|ya?ml|template|tf|tofu|tfvars|rego|cue)$
  # The whole project is checked: a quota spans files, and a commit may touch no capacity document.
  pass_filenames: false
