package builtin.duration_mismatch_test

import data.builtin.duration_mismatch as rule

test_edited if {
	found := rule.deny with input as {"properties": {"StartTime": "2027-03-01T00:00:00Z", "EndTime": "2027-03-02T00:00:00Z", "DurationHours": 48}}
	{f.message | some f in found} == {"the duration is 48 h 0 min, but from StartTime to EndTime is 24 h 0 min"}
}

test_in_step if {
	found := rule.deny with input as {"properties": {"StartTime": "2027-03-01T00:00:00Z", "EndTime": "2027-03-02T00:00:00Z", "DurationHours": 23, "DurationMinutes": 59}}
	count(found) == 0
}
