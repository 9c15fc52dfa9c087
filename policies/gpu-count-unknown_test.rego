package builtin.gpu_count_unknown_test

import data.builtin.gpu_count_unknown as rule

test_certain if {
	found := rule.deny with input as {"quota": "all", "subject": "the project", "unit": "GPUs", "max": 8, "low": 0, "high": null, "taken": "16 GPUs", "contributors": [], "doubts": [{"name": "a", "text": "why", "certain": true}], "growths": []}
	{f.message | some f in found} == {"a cannot be held to a quota: why"}
}

test_may_take_none if {
	found := rule.warn with input as {"quota": "all", "subject": "the project", "unit": "GPUs", "max": 8, "low": 0, "high": 9, "taken": "16 GPUs", "contributors": [], "doubts": [{"name": "a", "text": "why", "certain": false}], "growths": []}
	{f.message | some f in found} == {"a cannot be held to a quota: why"}
}

test_bounded_within if {
	found := rule.deny with input as {"quota": "all", "subject": "the project", "unit": "GPUs", "max": 8, "low": 0, "high": 8, "taken": "16 GPUs", "contributors": [], "doubts": [{"name": "a", "text": "why", "certain": true}], "growths": []}
	count(found) == 0
}
