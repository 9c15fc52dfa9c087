package builtin.gpu_quota_reachable_test

import data.builtin.gpu_quota_reachable as rule

test_reachable if {
	found := rule.deny with input as {"quota": "all", "subject": "the project", "unit": "GPUs", "max": 8, "low": 8, "high": 8, "taken": "16 GPUs", "contributors": [], "doubts": [], "growths": [{"name": "A=2 and B=3"}], "reach": 48}
	{f.message | some f in found} == {"A=2 and B=3 take 48 GPUs, over the 8 of quota \"all\""}
}

test_out_of_reach if {
	found := rule.deny with input as {"quota": "all", "subject": "the project", "unit": "GPUs", "max": 8, "low": 4, "high": 4, "taken": "16 GPUs", "contributors": [], "doubts": [], "growths": [{"name": "A=2"}], "reach": 8}
	count(found) == 0
}

test_already_over if {
	found := rule.deny with input as {"quota": "all", "subject": "the project", "unit": "GPUs", "max": 8, "low": 16, "high": 16, "taken": "16 GPUs", "contributors": [], "doubts": [], "growths": [{"name": "A=2"}], "reach": 48}
	count(found) == 0
}
