# METADATA
# title: Use a training plan only for what it was bought for
# description: |
#   A plan serves only its target kind, and only the instance type that it reserves. This is checked
#   where a described or listed plan is in the same project as the cluster or job that names it.
# custom:
#   id: training-plan-use
#   severity: error
#   scope: plan
package builtin.training_plan_use

deny contains {"message": sprintf("plan %s is for %s, not for a %s", [input.plan.name, concat(" and ", input.plan.targets), input.target]), "at": ["arn"]} if {
	count(input.plan.targets) > 0
	not input.target in input.plan.targets
}

deny contains {"message": sprintf("plan %s reserves %s, not %s", [input.plan.name, concat(" and ", input.plan.instanceTypes), input.instanceTypes[0]]), "at": ["instanceTypes", 0]} if {
	count(input.plan.instanceTypes) > 0
	every type in input.instanceTypes {
		not type in input.plan.instanceTypes
	}
}
