package builtin.longest_prepaid_period_test

import data.builtin.longest_prepaid_period as rule

test_a_year if {
	found := rule.deny with input as {"properties": {"InstanceChargeType": "PrePaid", "Period": 1, "PeriodUnit": "Year"}} with data.limits as {"prepaidMonths": 6}
	{f.message | some f in found} == {"it is prepaid for 12 months, and the config allows 6"}
}

test_not_prepaid if {
	found := rule.deny with input as {"properties": {"InstanceChargeType": "PostPaid", "Period": 12}} with data.limits as {"prepaidMonths": 6}
	count(found) == 0
}
