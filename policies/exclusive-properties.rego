# METADATA
# title: Choose one way to say which instances
# description: |
#   A training job takes `InstanceType` and `InstanceCount`, or `InstanceGroups`, or
#   `InstancePreferences`. With preferences, the count and the plan go either on the job or on the
#   preferences, and neither a placement config nor managed spot is allowed. A HyperPod group takes
#   `InstanceType` or `InstanceRequirements`: one, and not both.
# custom:
#   id: exclusive-properties
#   severity: error
#   types: [sagemaker.ResourceConfig, sagemaker.TrainingJob, sagemaker.Cluster]
package builtin.exclusive_properties

config := input.properties

deny contains conflict([second], first) if {
	input.type == "sagemaker.ResourceConfig"
	some first, others in {"InstanceGroups": ["InstanceType", "InstanceCount"], "InstancePreferences": ["InstanceType", "InstanceGroups", "InstancePlacementConfig"]}
	count(config[first]) > 0
	some second in others
	config[second] != 0
	not covered(first, second)
}

deny contains {"message": sprintf("%s cannot be set on a preference, as the job has %s", [own, shared]), "path": ["InstancePreferences", i, own]} if {
	some shared, own in {"InstanceCount": "InstanceCount", "TrainingPlanArn": "TrainingPlanArns"}
	config[shared] != null
	config.InstancePreferences[i][own]
}

deny contains {"message": "a preference needs an InstanceCount, as the job has none", "path": ["InstancePreferences", i]} if {
	not config.InstanceCount
	some i, preference in config.InstancePreferences
	not preference.InstanceCount
}

deny contains conflict(["EnableManagedSpotTraining"], "InstancePreferences") if {
	config.EnableManagedSpotTraining == true
	config.ResourceConfig.InstancePreferences != null
}

deny contains conflict(["InstanceGroups", i, "InstanceRequirements"], "InstanceType") if {
	some i, group in config.InstanceGroups
	group.InstanceType != null
	group.InstanceRequirements
}

deny contains {"message": "a group needs {field:InstanceType} or {field:InstanceRequirements}", "path": ["InstanceGroups", i]} if {
	input.type == "sagemaker.Cluster"
	some i, group in config.InstanceGroups
	not group.InstanceType
	not group.InstanceRequirements
}

# A type and its count are one fault, not two.
covered("InstanceGroups", "InstanceCount") if config.InstanceType

conflict(path, other) := {"message": sprintf("{field:%s} cannot be set together with {field:%s}", [path[count(path) - 1], other]), "path": path}
