# METADATA
# title: Search for plans that are sold
# description: |
#   Plans are sold for 1 to 182 days and for 1, 2, 4, 8, 16, 32 or 64 instances, and a search's
#   window should span a day or more, and hold the duration. A HyperPod offering stays in one zone.
#   These come from AWS's guide and not from its model, and an account manager can offer more, so
#   they are warnings. The counts and durations in a response are not held to them.
# custom:
#   id: training-plan-terms
#   severity: warning
#   types: [sagemaker.SearchTrainingPlanOfferingsRequest, sagemaker.TrainingPlanOffering]
package builtin.training_plan_terms

search := input.properties if input.type == "sagemaker.SearchTrainingPlanOfferingsRequest"

deny contains {"message": sprintf("plans are sold for 1, 2, 4, 8, 16, 32 or 64 instances, not %v", [search.InstanceCount]), "path": ["InstanceCount"]} if {
	not search.UltraServerType
	not search.InstanceCount in {1, 2, 4, 8, 16, 32, 64}
}

deny contains {"message": sprintf("plans are sold for at most 182 days, which is 4368 hours, not %v", [search.DurationHours]), "path": ["DurationHours"]} if {
	search.DurationHours > 4368
}

deny contains {"message": sprintf("the window spans %d hours, and a plan needs %d", [floor(window), needed]), "path": ["EndTimeBefore"]} if {
	window := (time.parse_rfc3339_ns(search.EndTimeBefore) - time.parse_rfc3339_ns(search.StartTimeAfter)) / 3600000000000
	needed := max([24, object.get(search, "DurationHours", 0)])
	window >= 0
	window < needed
}

deny contains {"message": sprintf("a HyperPod offering stays in one zone, and its first block is in %s", [first]), "path": ["ReservedCapacityOfferings", i, "AvailabilityZone"]} if {
	input.properties.TargetResources == ["hyperpod-cluster"]
	first := input.properties.ReservedCapacityOfferings[0].AvailabilityZone
	is_string(first)
	input.properties.ReservedCapacityOfferings[i].AvailabilityZone != first
}
