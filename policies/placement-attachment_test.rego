package builtin.placement_attachment_test

import data.builtin.placement_attachment as rule

test_more_than_stated if {
	found := rule.deny with input as {"type": "gcp.Instance", "properties": {}, "machines": [{"instanceTypes": ["a2-highgpu-1g"], "placement": {"name": "p", "properties": {"groupPlacementPolicy": {"vmCount": 2}}, "vms": 3, "link": "p"}}]}
	{f.message | some f in found} == {"3 VMs are attached to p, which holds at most 2"}
}

test_as_stated if {
	found := rule.deny with input as {"type": "gcp.Instance", "properties": {}, "machines": [{"instanceTypes": ["a2-highgpu-1g"], "placement": {"name": "p", "properties": {"groupPlacementPolicy": {"vmCount": 2}}, "vms": 2, "link": "p"}}]}
	count(found) == 0
}

test_past_a_block if {
	found := rule.deny with input as {"type": "gcp.Instance", "properties": {}, "machines": [{"instanceTypes": ["a2-highgpu-1g"], "placement": {"name": "p", "properties": {"groupPlacementPolicy": {"maxDistance": 2}}, "vms": 151, "link": "p"}}]}
	{f.message | some f in found} == {"151 VMs are attached to p, which holds at most 150"}
}

test_a3_in_a_block if {
	found := rule.deny with input as {"type": "gcp.Instance", "properties": {}, "machines": [{"instanceTypes": ["a3-highgpu-8g"], "placement": {"name": "p", "properties": {"groupPlacementPolicy": {"maxDistance": 2}}, "vms": 256, "link": "p"}}]}
	count(found) == 0
}

test_too_few if {
	found := rule.warn with input as {"type": "gcp.Instance", "properties": {}, "machines": [{"instanceTypes": ["a2-highgpu-1g"], "placement": {"name": "p", "properties": {"groupPlacementPolicy": {"vmCount": 4}}, "vms": 2, "link": "p", "mostVms": 2}}]}
	{f.message | some f in found} == {"p waits for exactly 4 VMs, and only 2 are attached"}
}

test_reservation_too_near if {
	found := rule.deny with input as {"type": "gcp.Reservation", "properties": {}, "machines": [{"instanceTypes": ["a2-highgpu-1g"], "placement": {"name": "p", "properties": {"groupPlacementPolicy": {"maxDistance": 1}}, "vms": 1, "link": "p"}, "count": 1}]}
	{f.message | some f in found} == {"a reservation cannot take p: its {field:maxDistance} is 1"}
}
