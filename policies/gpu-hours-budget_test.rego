package builtin.gpu_hours_budget_test

import data.builtin.gpu_hours_budget as rule

test_over if {
	found := rule.deny with input as {"claims": [{"purchase": "r", "option": "1", "unit": "gpu", "min": 8, "hours": 10, "checked": true, "name": "1"}, {"purchase": "r", "option": "1", "unit": "gpu", "min": 8, "hours": 10, "checked": true, "name": "1"}, {"purchase": "r", "option": "2", "unit": "gpu", "min": 8, "hours": 15, "checked": true, "name": "2"}, {"purchase": "s", "option": "", "unit": "gpu", "min": 12, "hours": 10, "checked": true, "name": ""}]} with data.limits as {"gpuHours": 200}
	{f.message | some f in found} == {"reservations take 280 GPU-hours, and the config allows 200"}
}

test_alternatives_do_not_add_up if {
	found := rule.deny with input as {"claims": [{"purchase": "r", "option": "1", "unit": "gpu", "min": 8, "hours": 20, "checked": true, "name": "1"}, {"purchase": "r", "option": "2", "unit": "gpu", "min": 8, "hours": 20, "checked": true, "name": "2"}]} with data.limits as {"gpuHours": 200}
	count(found) == 0
}
