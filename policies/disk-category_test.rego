package builtin.disk_category_test

import data.builtin.disk_category as rule

test_too_small if {
	found := rule.deny with input as {"properties": {"ComputeNodes": [{"SystemDisk": {"Category": "cloud_essd", "Level": "PL2", "Size": 460}}]}}
	{f.message | some f in found} == {"an ESSD of level PL2 has at least 461 GiB, not 460"}
}

test_large_enough if {
	found := rule.deny with input as {"properties": {"ComputeNodes": [{"SystemDisk": {"Category": "cloud_essd", "Level": "PL3", "Size": 1261}}]}}
	count(found) == 0
}

test_too_large if {
	found := rule.deny with input as {"properties": {"ComputeNodes": [{"SystemDisk": {"Category": "cloud_ssd", "Size": 32769}}]}}
	{f.message | some f in found} == {"a cloud_ssd disk has at most 32768 GiB, not 32769"}
}

test_level_on_the_default_category if {
	found := rule.warn with input as {"properties": {"Queues": [{"SystemDiskLevel": "PL1"}]}}
	{f.message | some f in found} == {"{field:SystemDiskLevel} is for cloud_essd disks, and this one is cloud_efficiency"}
}
