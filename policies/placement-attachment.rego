# METADATA
# title: Attach no more to a placement policy than it allows
# description: |
#   The VMs that are attached to a policy must fit its `vmCount`, its topology and the limit of its
#   distance, and be in its region. A VM takes one placement policy, and a sole-tenant VM none. A
#   reservation cannot take a spread policy or a `maxDistance` of 1, and cannot take any policy if
#   it is shared or tied to a commitment.
#
#   Fewer VMs than `vmCount` is a warning: they wait for the rest, which may be declared elsewhere.
# custom:
#   id: placement-attachment
#   severity: error
#   types:
#     - gcp.Instance
#     - gcp.InstanceGroupManager
#     - gcp.ResizeRequest
#     - gcp.NodePool
#     - gcp.Cluster
#     - gcp.Reservation
#   keys: [placement]
package builtin.placement_attachment

deny contains {"message": message, "at": ["machines", i, "count"]} if {
	some i, machine in input.machines
	most := min({limit | some limit in limits(machine)})
	vms := attached(machine)
	vms > most
	message := sprintf("%v VMs are attached to %s, which holds at most %v", [vms, machine.placement.name, most])
}

warn contains {"message": message, "at": ["machines", i, "count"]} if {
	some i, machine in input.machines
	input.type != "gcp.Reservation"
	machine.placement.mostVms > 0
	machine.placement.mostVms < machine.placement.properties.groupPlacementPolicy.vmCount
	message := sprintf("%s waits for exactly %v VMs, and only %v are attached", [machine.placement.name, machine.placement.properties.groupPlacementPolicy.vmCount, machine.placement.mostVms])
}

deny contains {"message": message, "at": ["machines", i, "placement", "link"]} if {
	some i, machine in input.machines
	is_string(machine.region)
	is_string(machine.placement.region)
	machine.region != machine.placement.region
	message := sprintf("%s is in %s, and these VMs are in %s", [machine.placement.name, machine.placement.region, machine.region])
}

deny contains {"message": message, "at": ["machines", i, "placement", "second"]} if {
	some i, machine in input.machines
	machine.placement.second
	is_object(machine.placement.properties.groupPlacementPolicy)
	message := sprintf("a VM takes one placement policy, and %s is attached already", [machine.placement.name])
}

deny contains {"message": "a sole-tenant VM cannot take a placement policy", "at": ["machines", i, "placement", "link"]} if {
	is_object(input.properties.scheduling.nodeAffinities[_])
	some i, machine in input.machines
	is_object(machine.placement.properties.groupPlacementPolicy)
}

deny contains {"message": sprintf("a reservation cannot take %s: %s", [machine.placement.name, why]), "at": ["machines", i, "placement", "link"]} if {
	input.type == "gcp.Reservation"
	some i, machine in input.machines
	some why in bars(machine.placement.properties.groupPlacementPolicy)
}

bars(policy) := {why | some [why, true] in [
	["it is a spread policy", object.get(policy, "availabilityDomainCount", 0) > 1],
	["its {field:maxDistance} is 1", object.get(policy, "maxDistance", 0) == 1],
	["the reservation is shared", object.get(input.properties, ["shareSettings", "shareType"], "") == "SPECIFIC_PROJECTS"],
	["the reservation is tied to a commitment", is_string(object.get(input.properties, "commitment", null))],
]}

# A workload policy's topology bounds each group, and a reservation stands apart from the VMs that use it.
attached(machine) := machine.count if {
	machine.placement.properties.workloadPolicy.acceleratorTopology
} else := machine.count if {
	input.type == "gcp.Reservation"
} else := machine.placement.vms

limits(machine) := {limit | some [limit, true] in [
	[1500, true],
	[stated, stated > 0],
	[18, "1x72" in {setting(machine, "gpuTopology"), setting(machine, "acceleratorTopology")}],
	[256, setting(machine, "availabilityDomainCount") > 1],
	[256, block],
	[150, [block, is_series(machine, "a3-"), count(machine.instanceTypes) > 0] == [true, false, true]],
	[22, subblock],
	[16, [subblock, is_series(machine, "z4m-")] == [true, true]],
]} if {
	stated := setting(machine, "vmCount")
	distances := {setting(machine, "maxDistance"), setting(machine, "maxTopologyDistance")}
	block := count(distances & {2, "BLOCK"}) > 0
	subblock := count(distances & {1, "SUBBLOCK"}) > 0
}

setting(machine, name) := object.get(machine.placement.properties, ["groupPlacementPolicy", name], object.get(machine.placement.properties, ["workloadPolicy", name], null))

is_series(machine, prefix) := strings.any_prefix_match(machine.instanceTypes, prefix)
