package builtin.training_plan_use_test

import data.builtin.training_plan_use as rule

test_other_target if {
	found := rule.deny with input as {"name": "g", "target": "training-job", "instanceTypes": ["ml.p5.48xlarge"], "plan": {"name": "p", "targets": ["hyperpod-cluster"], "instanceTypes": ["ml.p5.48xlarge"]}}
	{f.message | some f in found} == {"plan p is for hyperpod-cluster, not for a training-job"}
}

test_other_type if {
	found := rule.deny with input as {"name": "g", "target": "hyperpod-cluster", "instanceTypes": ["ml.p4d.24xlarge"], "plan": {"name": "p", "targets": ["hyperpod-cluster"], "instanceTypes": ["ml.p5.48xlarge"]}}
	{f.message | some f in found} == {"plan p reserves ml.p5.48xlarge, not ml.p4d.24xlarge"}
}

test_as_bought if {
	found := rule.deny with input as {"name": "g", "target": "hyperpod-cluster", "instanceTypes": ["ml.p5.48xlarge"], "plan": {"name": "p", "targets": ["hyperpod-cluster"], "instanceTypes": ["ml.p5.48xlarge"]}}
	count(found) == 0
}
