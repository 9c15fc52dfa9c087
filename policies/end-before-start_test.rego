package builtin.end_before_start_test

import data.builtin.end_before_start as rule

test_backwards if {
	found := rule.deny with input as {"properties": {"StartTime": "2027-03-02T00:00:00Z", "EndTime": "2027-03-01T00:00:00Z"}}
	{f.message | some f in found} == {"{field:EndTime} is before {field:StartTime}, which is 2027-03-02T00:00:00Z"}
}

test_forwards if {
	found := rule.deny with input as {"properties": {"StartTime": "2027-03-01T00:00:00Z", "EndTime": "2027-03-02T00:00:00Z"}}
	count(found) == 0
}
