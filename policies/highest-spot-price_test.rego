package builtin.highest_spot_price_test

import data.builtin.highest_spot_price as rule

test_too_high if {
	found := rule.deny with input as {"properties": {"ComputeNodes": [{"SpotPriceLimit": 2.5}, {"SpotPriceLimit": 2}]}} with data.limits as {"spotPrice": 2}
	{f.message | some f in found} == {"the bid is 2.5, and the config allows 2"}
}

test_no_limit if {
	found := rule.deny with input as {"properties": {"SpotStrategy": "SpotAsPriceGo"}} with data.limits as {"spotPrice": 2}
	{f.message | some f in found} == {"SpotAsPriceGo has no limit, and the config allows 2"}
}
