# METADATA
# title: Use only the accelerator models that are allowed
# description: |
#   Every accelerator whose model is known must be one of `limits.models` in the config. A model has
#   one name across clouds.
# custom:
#   id: allowed-gpu-models
#   severity: error
#   limit: models
package builtin.allowed_gpu_models

deny contains {"message": sprintf("%s is not an allowed model; the config allows %s", [model, concat(", ", data.limits.models)]), "at": ["machines", i, "models", j]} if {
	some j, model in input.machines[i].models
	not upper(model) in {upper(name) | some name in data.limits.models}
}
