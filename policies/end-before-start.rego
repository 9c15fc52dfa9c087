# METADATA
# title: End each period after it starts
# description: |
#   A reservation, plan or search whose end is before its start cannot be bought. Its claim is
#   counted as if it had no window.
# custom:
#   id: end-before-start
#   severity: error
#   types:
#     - sagemaker.ReservedCapacityOffering
#     - sagemaker.ReservedCapacitySummary
#     - sagemaker.TrainingPlanOffering
#     - sagemaker.SearchTrainingPlanOfferingsRequest
#     - sagemaker.TrainingPlanSummary
#     - gcp.FutureReservation
#   keys: [EndTime, ExtensionEndTime, EndTimeBefore, RequestedEndTimeBefore, endTime]
package builtin.end_before_start

deny contains {"message": sprintf("{field:%s} is before {field:%s}, which is %s", [end, start, map[start]]), "path": array.concat(path, [end])} if {
	some [path, start, end] in [
		[[], "StartTime", "EndTime"], [[], "ExtensionStartTime", "ExtensionEndTime"], [[], "StartTimeAfter", "EndTimeBefore"],
		[[], "RequestedStartTimeAfter", "RequestedEndTimeBefore"], [["timeWindow"], "startTime", "endTime"],
	]
	map := object.get(input.properties, path, {})
	time.parse_rfc3339_ns(map[end]) < time.parse_rfc3339_ns(map[start])
}
