# METADATA
# title: Attach a placement policy only to machines that support it
# description: |
#   Each compact distance and each workload policy works with only some machine series, and the two
#   nearest distances need VMs that stop for host maintenance. Google adds series often, so these
#   are warnings.
# custom:
#   id: placement-machine-series
#   severity: warning
#   types:
#     - gcp.Instance
#     - gcp.InstanceGroupManager
#     - gcp.ResizeRequest
#     - gcp.NodePool
#     - gcp.Cluster
#     - gcp.Reservation
#   keys: [placement]
package builtin.placement_machine_series

# Of the series that Google's tables name, those that each kind of policy takes.
compact := {
	0: {"a4x", "a4", "a3-ultragpu", "a3-megagpu", "a3-highgpu", "a3-edgegpu", "a2", "g4", "g2", "n2", "n2d", "m1", "m2", "m3"},
	3: {"a4", "a3-megagpu", "a3-highgpu", "a3-edgegpu", "a2", "g4", "g2"},
	2: {"a4", "a3-ultragpu", "a3-megagpu", "a3-highgpu", "a3-edgegpu", "a2", "g4", "g2"},
	1: {"a3-edgegpu", "a2", "g4", "g2"},
}

workload := {
	"": {"a4", "a3-ultragpu", "a3-megagpu", "a3-highgpu", "h4d"},
	"CLUSTER": {"a4", "h4d"},
	"BLOCK": {"a4", "a3-ultragpu", "a3-megagpu", "a3-highgpu", "h4d"},
	"SUBBLOCK": {"a4", "a3-ultragpu", "h4d"},
}

named := compact[0] | {"n1", "e2", "t2a", "t2d"}

deny contains {"message": message, "at": ["machines", i, "instanceTypes", j]} if {
	some i, machine in input.machines
	[supported, kind] := support(machine.placement.properties)
	some j, type in machine.instanceTypes
	series(type) in (named - supported)
	message := sprintf("%s does not support %s, which is %s", [type, machine.placement.name, kind])
}

deny contains {"message": message, "at": ["machines", i, "onHostMaintenance"]} if {
	some i, machine in input.machines
	machine.onHostMaintenance == "MIGRATE"
	machine.placement.properties.groupPlacementPolicy.maxDistance in {1, 2}
	message := sprintf("VMs under %s must TERMINATE for host maintenance, as its distance is below 3", [machine.placement.name])
}

support(policy) := [{"a4x"}, "for the 1x72 topology"] if {
	"1x72" in {object.get(policy, path, "") | some path in [["groupPlacementPolicy", "gpuTopology"], ["workloadPolicy", "acceleratorTopology"]]}
} else := [compact[distance], sprintf("compact with a {field:maxDistance} of %d", [distance])] if {
	policy.groupPlacementPolicy.collocation == "COLLOCATED"
	distance := policy.groupPlacementPolicy.maxDistance
	is_number(distance)
} else := [compact[0], "compact"] if {
	policy.groupPlacementPolicy.collocation == "COLLOCATED"
} else := [workload[distance], trim_space(sprintf("a workload policy %s", [distance]))] if {
	policy.workloadPolicy.type == "HIGH_THROUGHPUT"
	not policy.workloadPolicy.acceleratorTopology
	distance := object.get(policy.workloadPolicy, "maxTopologyDistance", "")
}

series(type) := concat("-", array.slice(split(type, "-"), 0, 2)) if {
	startswith(type, "a3-")
} else := split(type, "-")[0]
