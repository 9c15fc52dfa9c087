package builtin.spot_price_test

import data.builtin.spot_price as rule

test_ignored_limit if {
	found := rule.deny with input as {"properties": {"ComputeNodes": [{"SpotPriceLimit": 1.5}]}}
	{f.message | some f in found} == {"{field:SpotPriceLimit} is ignored, as {field:SpotStrategy} is NoSpot and not SpotWithPriceLimit"}
}

test_no_limit if {
	found := rule.deny with input as {"properties": {"ComputeNodes": [{"SpotStrategy": "SpotWithPriceLimit"}]}}
	{f.message | some f in found} == {"SpotWithPriceLimit needs a {field:SpotPriceLimit}"}
}

test_inherited if {
	found := rule.deny with input as {"properties": {"SpotStrategy": "SpotWithPriceLimit", "Queues": [{"SpotPriceLimit": 0.125}]}}
	count(found) == 0
}

test_unknown_strategy if {
	found := rule.deny with input as {"properties": {"ComputeNodes": [{"SpotStrategy": null, "SpotPriceLimit": 1}]}}
	count(found) == 0
}

test_too_precise if {
	found := rule.deny with input as {"properties": {"SpotStrategy": "SpotWithPriceLimit", "SpotPriceLimit": 0.1234}}
	{f.message | some f in found} == {"{field:SpotPriceLimit} takes three decimal places at most"}
}
