# METADATA
# title: Give a collocated policy a size
# description: |
#   A `COLLOCATED` placement policy must state `vmCount`, or a `gpuTopology`, which sets its size.
#
#   This is an organisation's rule. Google itself accepts the policy without a count, and its own
#   recipes leave it out; with a count, exactly that many VMs must be created together. If your
#   policies should stay open-ended, lower the rule or turn it off in the config.
# custom:
#   id: collocation-needs-vmCount
#   severity: error
#   types: [gcp.ResourcePolicy]
#   keys: [collocation]
package builtin.collocation_needs_vm_count

deny contains {"message": message, "path": ["groupPlacementPolicy", "collocation"]} if {
	policy := input.properties.groupPlacementPolicy
	policy.collocation == "COLLOCATED"
	object.get(policy, "vmCount", 0) == 0
	not policy.gpuTopology
	message := "a COLLOCATED policy needs {field:vmCount} (an organisation rule: Google accepts it without)"
}
