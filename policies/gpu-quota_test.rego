package builtin.gpu_quota_test

import data.builtin.gpu_quota as rule

test_over if {
	found := rule.deny with input as {"quota": "all", "subject": "the project", "unit": "GPUs", "max": 8, "low": 16, "high": 16, "taken": "16 GPUs", "contributors": [{"text": "a takes 16"}], "doubts": [], "growths": []}
	{f.message | some f in found} == {"the project takes 16 GPUs, over the 8 of quota \"all\": a takes 16"}
}

test_on_the_ceiling if {
	found := rule.deny with input as {"quota": "all", "subject": "the project", "unit": "GPUs", "max": 8, "low": 8, "high": 16, "taken": "16 GPUs", "contributors": [{"text": "a takes 8"}], "doubts": [], "growths": []}
	count(found) == 0
}
