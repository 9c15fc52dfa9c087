# METADATA
# title: Do not combine placement settings that conflict
# description: |
#   Google refuses a policy that is of two kinds at once, that has both `gpuTopology` and
#   `maxDistance`, that has both `maxTopologyDistance` and an accelerator topology, or that has any
#   of those last without `HIGH_THROUGHPUT`.
#
#   Two pairs are warnings, as no source shows the service refusing them: `vmCount` with
#   `gpuTopology`, which Google took out of its own example, and `COLLOCATED` across more than one
#   availability domain.
# custom:
#   id: placement-conflict
#   severity: error
#   types: [gcp.ResourcePolicy]
#   keys: [gpuTopology, availabilityDomainCount, workloadPolicy, snapshotSchedulePolicy,
#     instanceSchedulePolicy, diskConsistencyGroupPolicy]
package builtin.placement_conflict

group := input.properties.groupPlacementPolicy

workload := input.properties.workloadPolicy

exclusive := [
	[[], "groupPlacementPolicy", ["workloadPolicy", "snapshotSchedulePolicy", "instanceSchedulePolicy", "diskConsistencyGroupPolicy"]],
	[["groupPlacementPolicy"], "gpuTopology", ["maxDistance"]],
	[["workloadPolicy"], "maxTopologyDistance", ["acceleratorTopology", "acceleratorTopologyMode"]],
]

deny contains {"message": sprintf("{field:%s} cannot be set together with {field:%s}", [second, first]), "path": array.concat(path, [second])} if {
	some [path, first, others] in exclusive
	map := object.get(input.properties, path, {})
	map[first] != null
	some second in others
	map[second] != null
}

deny contains {"message": sprintf("{field:%s} needs the type HIGH_THROUGHPUT", [name]), "path": ["workloadPolicy", name]} if {
	workload.type == "HIGH_AVAILABILITY"
	some name in ["maxTopologyDistance", "acceleratorTopology", "acceleratorTopologyMode"]
	workload[name]
}

warn contains {"message": "{field:gpuTopology} sets the policy's size, so leave {field:vmCount} out", "path": ["groupPlacementPolicy", "vmCount"]} if {
	group.gpuTopology != null
	group.vmCount > 0
}

warn contains {"message": "a COLLOCATED policy keeps its VMs in one availability domain", "path": ["groupPlacementPolicy", "availabilityDomainCount"]} if {
	group.collocation == "COLLOCATED"
	group.availabilityDomainCount > 1
}
