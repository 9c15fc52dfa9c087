package builtin.allowed_instance_types_test

import data.builtin.allowed_instance_types as rule

test_other if {
	found := rule.deny with input as {"machines": [{"instanceTypes": ["ml.p5.48xlarge", "ml.p4d.24xlarge"]}]} with data.limits as {"instanceTypes": ["ml.p5.*"]}
	{f.message | some f in found} == {"ml.p4d.24xlarge is not an allowed instance type"}
}
