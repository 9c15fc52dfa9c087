package builtin.allowed_gpu_models_test

import data.builtin.allowed_gpu_models as rule

test_other if {
	found := rule.deny with input as {"machines": [{"models": ["H100", "H200"]}]} with data.limits as {"models": ["h100"]}
	{f.message | some f in found} == {"H200 is not an allowed model; the config allows h100"}
}
