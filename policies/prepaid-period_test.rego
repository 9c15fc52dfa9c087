package builtin.prepaid_period_test

import data.builtin.prepaid_period as rule

test_five_weeks if {
	found := rule.deny with input as {"properties": {"ComputeNodes": [{"PeriodUnit": "Week", "Period": 5}]}}
	{f.message | some f in found} == {"{field:Period} must be at most 4 when {field:PeriodUnit} is Week, not 5"}
}

test_four_weeks if {
	found := rule.deny with input as {"properties": {"ComputeNodes": [{"PeriodUnit": "Week", "Period": 4, "AutoRenewPeriod": 3}]}}
	count(found) == 0
}

test_no_period if {
	found := rule.warn with input as {"properties": {"ComputeNodes": [{"InstanceChargeType": "PrePaid"}]}}
	{f.message | some f in found} == {"a PrePaid node needs a {field:Period}"}
}
