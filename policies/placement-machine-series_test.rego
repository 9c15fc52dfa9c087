package builtin.placement_machine_series_test

import data.builtin.placement_machine_series as rule

test_n1 if {
	found := rule.deny with input as {"type": "gcp.Instance", "properties": {}, "machines": [{"instanceTypes": ["n1-standard-1"], "placement": {"name": "p", "properties": {"groupPlacementPolicy": {"collocation": "COLLOCATED"}}, "vms": 1, "link": "p"}}]}
	{f.message | some f in found} == {"n1-standard-1 does not support p, which is compact"}
}

test_too_near if {
	found := rule.deny with input as {"type": "gcp.Instance", "properties": {}, "machines": [{"instanceTypes": ["a3-highgpu-8g"], "placement": {"name": "p", "properties": {"groupPlacementPolicy": {"collocation": "COLLOCATED", "maxDistance": 1}}, "vms": 1, "link": "p"}}]}
	{f.message | some f in found} == {"a3-highgpu-8g does not support p, which is compact with a {field:maxDistance} of 1"}
}

test_supported if {
	found := rule.deny with input as {"type": "gcp.Instance", "properties": {}, "machines": [{"instanceTypes": ["a3-highgpu-8g"], "placement": {"name": "p", "properties": {"groupPlacementPolicy": {"collocation": "COLLOCATED", "maxDistance": 2}}, "vms": 1, "link": "p"}}]}
	count(found) == 0
}

test_series_not_in_the_tables if {
	found := rule.deny with input as {"type": "gcp.Instance", "properties": {}, "machines": [{"instanceTypes": ["c3-standard-4"], "placement": {"name": "p", "properties": {"groupPlacementPolicy": {"collocation": "COLLOCATED", "maxDistance": 1}}, "vms": 1, "link": "p"}}]}
	count(found) == 0
}

test_spread if {
	found := rule.deny with input as {"type": "gcp.Instance", "properties": {}, "machines": [{"instanceTypes": ["n1-standard-1"], "placement": {"name": "p", "properties": {"groupPlacementPolicy": {"availabilityDomainCount": 2}}, "vms": 1, "link": "p"}}]}
	count(found) == 0
}

test_workload if {
	found := rule.deny with input as {"type": "gcp.Instance", "properties": {}, "machines": [{"instanceTypes": ["a3-megagpu-8g"], "placement": {"name": "p", "properties": {"workloadPolicy": {"type": "HIGH_THROUGHPUT", "maxTopologyDistance": "SUBBLOCK"}}, "vms": 1, "link": "p"}}]}
	{f.message | some f in found} == {"a3-megagpu-8g does not support p, which is a workload policy SUBBLOCK"}
}
