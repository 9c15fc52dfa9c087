package builtin.longest_reservation_test

import data.builtin.longest_reservation as rule

test_too_long if {
	found := rule.deny with input as {"machines": [{"hours": 180}, {"hours": 168}]} with data.limits as {"reservationDays": 7}
	{f.message | some f in found} == {"it lasts 7.5 days, and the config allows 7"}
}
