# METADATA
# title: Keep the worst case within each quota
# description: |
#   The defaults meet a quota, but values that the template allows, through `MaxValue`,
#   `AllowedValues` or its conditions, would break it. The message names such values. A parameter
#   that has a default and no stated bound gives no finding.
#
#   Tighten the bounds, or pin the parameters with a file under `parameters` in the config.
# custom:
#   id: gpu-quota-reachable
#   severity: warning
#   scope: quota
package builtin.gpu_quota_reachable

deny contains {"message": message, "at": ["growths", 0, "place"], "related": related} if {
	is_number(input.high)
	input.high <= input.max
	input.reach > input.max
	message := sprintf("%s %s %v %s, over the %v of quota %q", [input.growths[0].name, verb, input.reach, input.unit, input.max, input.quota])
	related := [{"message": other.text, "at": ["growths", i, "place"]} | some i, other in input.growths; i > 0]
}

verb := "and settings elsewhere take" if {
	count(input.growths) > 1
} else := "take" if {
	contains(input.growths[0].name, " and ")
} else := "takes"
