# METADATA
# title: Keep reservations within a budget of GPU-hours
# description: |
#   GPUs times hours, summed over every reservation in the project that has a duration, may not pass
#   `limits.gpuHours` in the config. Of the offerings in one search result, the largest counts.
# custom:
#   id: gpu-hours-budget
#   severity: error
#   scope: project
#   limit: gpuHours
package builtin.gpu_hours_budget

timed := {i: claim | some i, claim in input.claims; claim.unit == "gpu"; claim.hours > 0; not waived(claim)}

# A waiver takes its own claims out of the total.
waived(claim) if "gpu-hours-budget" in claim.waived

hours(claim) := claim.min * claim.hours

# A purchase is one of its options, and an option is all of its claims.
purchases[claim.purchase][claim.option][i] := hours(claim) if some i, claim in timed

cost(options) := max([sum([n | some n in claims]) | some claims in options])

deny contains {"message": message, "at": ["claims", largest, "min"], "amount": total} if {
	total := sum([cost(options) | some options in purchases])
	total > data.limits.gpuHours
	largest := max([[hours(claim), i] | some i, claim in timed; claim.checked])[1]
	message := sprintf("reservations take %d GPU-hours, and the config allows %v", [ceil(total), data.limits.gpuHours])
}
