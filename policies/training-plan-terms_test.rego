package builtin.training_plan_terms_test

import data.builtin.training_plan_terms as rule

test_odd_count if {
	found := rule.deny with input as {"type": "sagemaker.SearchTrainingPlanOfferingsRequest", "properties": {"InstanceCount": 3}}
	{f.message | some f in found} == {"plans are sold for 1, 2, 4, 8, 16, 32 or 64 instances, not 3"}
}

test_short_window if {
	found := rule.deny with input as {"type": "sagemaker.SearchTrainingPlanOfferingsRequest", "properties": {"StartTimeAfter": "2027-03-01T00:00:00Z", "EndTimeBefore": "2027-03-01T12:00:00Z"}}
	{f.message | some f in found} == {"the window spans 12 hours, and a plan needs 24"}
}

test_sold if {
	found := rule.deny with input as {"type": "sagemaker.SearchTrainingPlanOfferingsRequest", "properties": {"InstanceCount": 8, "DurationHours": 4368}}
	count(found) == 0
}

test_two_zones if {
	found := rule.deny with input as {"type": "sagemaker.TrainingPlanOffering", "properties": {"TargetResources": ["hyperpod-cluster"], "ReservedCapacityOfferings": [{"AvailabilityZone": "a"}, {"AvailabilityZone": "b"}]}}
	{f.message | some f in found} == {"a HyperPod offering stays in one zone, and its first block is in a"}
}
