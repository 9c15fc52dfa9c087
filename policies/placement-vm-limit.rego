# METADATA
# title: Keep a placement policy within its VM limit
# description: |
#   A compact policy holds at most 1,500 VMs; with a `maxDistance` of 2, 150 (256 of the A3 series);
#   and with 1, 22. A spread policy holds 256. A count that only A3 machines could reach is a
#   warning.
# custom:
#   id: placement-vm-limit
#   severity: error
#   types: [gcp.ResourcePolicy]
#   keys: [vmCount]
package builtin.placement_vm_limit

policy := input.properties.groupPlacementPolicy

limit := [22, "with a {field:maxDistance} of 1"] if {
	policy.maxDistance == 1
} else := [256, "with a {field:maxDistance} of 2"] if {
	policy.maxDistance == 2
} else := [256, "that spreads them"] if {
	policy.availabilityDomainCount > 0
	not policy.collocation
} else := [1500, "that is compact"]

deny contains {"message": message, "path": ["groupPlacementPolicy", "vmCount"]} if {
	policy.vmCount > limit[0]
	message := sprintf("a policy %s holds at most %d VMs, not %v", [limit[1], limit[0], policy.vmCount])
}

warn contains {"message": "a policy with a {field:maxDistance} of 2 holds more than 150 VMs only of the A3 series", "path": ["groupPlacementPolicy", "vmCount"]} if {
	policy.maxDistance == 2
	policy.vmCount > 150
	policy.vmCount <= 256
}
