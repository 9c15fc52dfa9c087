# METADATA
# title: Stay within each quota
# description: |
#   Even at its lower bound, what is asked for is more than a quota in the config allows. The
#   finding is at the largest contributor among the files being checked, and lists the others.
#
#   Take less, or raise the quota's `max`. `caplint inventory` shows every claim.
# custom:
#   id: gpu-quota
#   severity: error
#   scope: quota
package builtin.gpu_quota

deny contains {"message": message, "at": ["contributors", 0, "place"], "related": related} if {
	input.low > input.max
	largest := input.contributors[0]
	message := sprintf("%s takes %s, over the %v of quota %q: %s", [input.subject, input.taken, input.max, input.quota, largest.text])
	related := [{"message": other.text, "at": ["contributors", i, "place"]} | some i, other in input.contributors; i > 0]
}
