package builtin.placement_conflict_test

import data.builtin.placement_conflict as rule

test_topology_and_distance if {
	found := rule.deny with input as {"properties": {"groupPlacementPolicy": {"gpuTopology": "1x72", "maxDistance": 1}}}
	{f.message | some f in found} == {"{field:maxDistance} cannot be set together with {field:gpuTopology}"}
}

test_unknown_topology if {
	found := rule.deny with input as {"properties": {"groupPlacementPolicy": {"gpuTopology": null, "maxDistance": 1}}}
	count(found) == 0
}

test_two_kinds if {
	found := rule.deny with input as {"properties": {"groupPlacementPolicy": {}, "workloadPolicy": {}}}
	{f.message | some f in found} == {"{field:workloadPolicy} cannot be set together with {field:groupPlacementPolicy}"}
}

test_needs_throughput if {
	found := rule.deny with input as {"properties": {"workloadPolicy": {"type": "HIGH_AVAILABILITY", "maxTopologyDistance": "BLOCK"}}}
	{f.message | some f in found} == {"{field:maxTopologyDistance} needs the type HIGH_THROUGHPUT"}
}

test_count_and_topology if {
	found := rule.warn with input as {"properties": {"groupPlacementPolicy": {"gpuTopology": "1x72", "vmCount": 18}}}
	{f.message | some f in found} == {"{field:gpuTopology} sets the policy's size, so leave {field:vmCount} out"}
}

test_one_domain if {
	found := rule.warn with input as {"properties": {"groupPlacementPolicy": {"collocation": "COLLOCATED", "availabilityDomainCount": 1}}}
	count(found) == 0
}
