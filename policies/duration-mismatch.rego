# METADATA
# title: Keep a duration in step with its start and end
# description: |
#   `DurationHours` and `DurationMinutes` should add up to the time from `StartTime` to `EndTime`,
#   give or take a minute. Where they do not, one has been edited; counting goes by the start and
#   the end.
# custom:
#   id: duration-mismatch
#   severity: warning
#   types: [sagemaker.ReservedCapacityOffering, sagemaker.ReservedCapacitySummary]
#   keys: [EndTime]
package builtin.duration_mismatch

block := input.properties

deny contains {"message": message, "path": ["DurationHours"]} if {
	stated := (block.DurationHours * 60) + object.get(block, "DurationMinutes", 0)
	between := (time.parse_rfc3339_ns(block.EndTime) - time.parse_rfc3339_ns(block.StartTime)) / 60000000000
	between >= 0
	abs(stated - between) > 1
	message := sprintf("the duration is %s, but from StartTime to EndTime is %s", [hours(stated), hours(round(between))])
}

hours(minutes) := sprintf("%d h %d min", [floor(minutes / 60), minutes % 60])
