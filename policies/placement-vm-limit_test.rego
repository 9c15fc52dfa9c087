package builtin.placement_vm_limit_test

import data.builtin.placement_vm_limit as rule

test_past_the_limit if {
	found := rule.deny with input as {"properties": {"groupPlacementPolicy": {"maxDistance": 1, "vmCount": 23}}}
	{f.message | some f in found} == {"a policy with a {field:maxDistance} of 1 holds at most 22 VMs, not 23"}
}

test_on_the_limit if {
	found := rule.deny with input as {"properties": {"groupPlacementPolicy": {"maxDistance": 1, "vmCount": 22}}}
	count(found) == 0
}

test_spread if {
	found := rule.deny with input as {"properties": {"groupPlacementPolicy": {"availabilityDomainCount": 2, "vmCount": 257}}}
	{f.message | some f in found} == {"a policy that spreads them holds at most 256 VMs, not 257"}
}

test_a3_only if {
	found := rule.warn with input as {"properties": {"groupPlacementPolicy": {"maxDistance": 2, "vmCount": 151}}}
	{f.message | some f in found} == {"a policy with a {field:maxDistance} of 2 holds more than 150 VMs only of the A3 series"}
}
