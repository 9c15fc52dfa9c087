package builtin.min_above_max_test

import data.builtin.min_above_max as rule

test_inverted if {
	found := rule.deny with input as {"properties": {"MinCount": 3, "MaxCount": 2}}
	{f.message | some f in found} == {"{field:MinCount} is 3, above the {field:MaxCount} of 2"}
}

test_equal if {
	found := rule.deny with input as {"properties": {"MinCount": 2, "MaxCount": 2}}
	count(found) == 0
}

test_unknown_maximum if {
	found := rule.deny with input as {"properties": {"MinCount": 2, "MaxCount": null}}
	count(found) == 0
}

test_no_cycle_limit if {
	found := rule.deny with input as {"properties": {"Queues": [{"MinNodesPerCycle": 2, "MaxNodesPerCycle": 0}]}}
	count(found) == 0
}

test_starts_too_large if {
	found := rule.warn with input as {"properties": {"InitialCount": 5, "MaxCount": 4}}
	{f.message | some f in found} == {"{field:InitialCount} is 5, above the {field:MaxCount} of 4"}
}
