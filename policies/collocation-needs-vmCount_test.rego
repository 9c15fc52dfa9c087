package builtin.collocation_needs_vm_count_test

import data.builtin.collocation_needs_vm_count as rule

test_alone if {
	found := rule.deny with input as {"properties": {"groupPlacementPolicy": {"collocation": "COLLOCATED", "vmCount": 0, "tpuTopology": "2x2"}}}
	{f.message | some f in found} == {"a COLLOCATED policy needs {field:vmCount} (an organisation rule: Google accepts it without)"}
}

test_counted if {
	found := rule.deny with input as {"properties": {"groupPlacementPolicy": {"collocation": "COLLOCATED", "vmCount": 2}}}
	count(found) == 0
}

test_unknown_count if {
	found := rule.deny with input as {"properties": {"groupPlacementPolicy": {"collocation": "COLLOCATED", "vmCount": null}}}
	count(found) == 0
}

test_topology if {
	found := rule.deny with input as {"properties": {"groupPlacementPolicy": {"collocation": "COLLOCATED", "gpuTopology": "1x72"}}}
	count(found) == 0
}
