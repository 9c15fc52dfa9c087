package builtin.allowed_regions_test

import data.builtin.allowed_regions as rule

test_other if {
	found := rule.deny with input as {"machines": [{"region": "us-west-2"}, {"region": "us-east-1"}, {"region": null}]} with data.limits as {"regions": ["us-east-1"]}
	{f.message | some f in found} == {"us-west-2 is not an allowed region; the config allows us-east-1"}
}
