package builtin.prepaid_spot_test

import data.builtin.prepaid_spot as rule

test_both if {
	found := rule.deny with input as {"properties": {"ComputeNodes": [{"InstanceChargeType": "PrePaid", "SpotStrategy": "SpotAsPriceGo"}]}}
	{f.message | some f in found} == {"SpotAsPriceGo has no effect on a PrePaid node"}
}

test_no_spot if {
	found := rule.deny with input as {"properties": {"ComputeNodes": [{"InstanceChargeType": "PrePaid", "SpotStrategy": "NoSpot"}]}}
	count(found) == 0
}
