# METADATA
# title: Name each queue or group once
# description: |
#   The queues of a cluster and the instance groups of a cluster or job are known by name, so no two
#   may share one. Nor may a job prefer the same instance type twice.
# custom:
#   id: duplicate-name
#   severity: error
#   types:
#     - ALIYUN::EHPC::AutoScaleConfig
#     - ALIYUN::EHPC::ClusterV2
#     - sagemaker.Cluster
#     - sagemaker.ResourceConfig
package builtin.duplicate_name

lists := {"Queues": "QueueName", "InstanceGroups": "InstanceGroupName", "InstancePreferences": "InstanceType"}

deny contains {"message": sprintf("%q is the {field:%s} of an earlier item of {field:%s} too", [item[key], key, list]), "path": [list, j, key]} if {
	all := places
	some list, key in lists
	some j, item in input.properties[list]
	is_string(item[key])
	j > min(all[list][key][item[key]])
}

places[list][key][name] contains i if {
	some list, key in lists
	some i, item in input.properties[list]
	name := item[key]
}
