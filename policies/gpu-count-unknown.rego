# METADATA
# title: Make every count under a quota knowable
# description: |
#   A quota is never passed on a guess. Here the upper bound is above it
#   because a count, an instance type, a model or a region is not known before deployment. It
#   is an error if the claim is sure to take what the quota counts, and a warning if it may take
#   none.
#
#   Give the parameter a value, a default or a `MaxValue`, or add the instance type to
#   `instanceTypes` in the config.
# custom:
#   id: gpu-count-unknown
#   severity: error
#   scope: quota
package builtin.gpu_count_unknown

deny contains finding(i, doubt) if {
	not within
	some i, doubt in input.doubts
	doubt.certain
}

warn contains finding(i, doubt) if {
	not within
	some i, doubt in input.doubts
	not doubt.certain
}

within if {
	is_number(input.high)
	input.high <= input.max
}

finding(i, doubt) := {
	"message": sprintf("%s cannot be held to a quota: %s", [doubt.name, doubt.text]),
	"at": ["doubts", i, "place"],
	"amount": object.get(doubt, "most", null),
}
