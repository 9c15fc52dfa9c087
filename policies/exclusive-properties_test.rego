package builtin.exclusive_properties_test

import data.builtin.exclusive_properties as rule

test_type_and_groups if {
	found := rule.deny with input as {"type": "sagemaker.ResourceConfig", "properties": {"InstanceType": "a", "InstanceCount": 1, "InstanceGroups": [{}]}}
	{f.message | some f in found} == {"{field:InstanceType} cannot be set together with {field:InstanceGroups}"}
}

test_groups_alone if {
	found := rule.deny with input as {"type": "sagemaker.ResourceConfig", "properties": {"InstanceGroups": [{"InstanceType": "a"}]}}
	count(found) == 0
}

test_count_twice if {
	found := rule.deny with input as {"type": "sagemaker.ResourceConfig", "properties": {"InstanceCount": 1, "InstancePreferences": [{"InstanceCount": 1}]}}
	{f.message | some f in found} == {"InstanceCount cannot be set on a preference, as the job has InstanceCount"}
}

test_group_with_neither if {
	found := rule.deny with input as {"type": "sagemaker.Cluster", "properties": {"InstanceGroups": [{}]}}
	{f.message | some f in found} == {"a group needs {field:InstanceType} or {field:InstanceRequirements}"}
}
