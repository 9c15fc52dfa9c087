package builtin.ultraserver_fields_test

import data.builtin.ultraserver_fields as rule

test_on_instances if {
	found := rule.deny with input as {"properties": {"ReservedCapacityType": "Instance", "UltraServerCount": 1}}
	{f.message | some f in found} == {"UltraServerCount is set, but ReservedCapacityType is Instance"}
}

test_other_instances if {
	found := rule.deny with input as {"properties": {"InstanceType": "ml.p5.48xlarge", "UltraServerType": "ml.u-p6e-gb200x72"}}
	{f.message | some f in found} == {"ml.u-p6e-gb200x72 is not made of ml.p5.48xlarge instances"}
}

test_wrong_count if {
	found := rule.deny with input as {"properties": {"InstanceType": "ml.p6e-gb200.36xlarge", "UltraServerType": "ml.u-p6e-gb200x72", "UltraServerCount": 2, "InstanceCount": 18}}
	{f.message | some f in found} == {"2 of ml.u-p6e-gb200x72 have 36 instances, not 18"}
}

test_in_step if {
	found := rule.deny with input as {"properties": {"ReservedCapacityType": "UltraServer", "InstanceType": "ml.p6e-gb200.36xlarge", "UltraServerType": "ml.u-p6e-gb200x72", "UltraServerCount": 1, "InstanceCount": 18}}
	count(found) == 0
}
