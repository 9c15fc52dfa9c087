# METADATA
# title: Keep each minimum at or below its maximum
# description: |
#   A queue, group or pool whose minimum is above its maximum cannot be created. A starting size
#   outside the two is a warning where no source says that the service refuses it. E-HPC's
#   `MaxNodesPerCycle` of 0, its default, is taken as no limit.
# custom:
#   id: min-above-max
#   severity: error
#   types:
#     - ALIYUN::EHPC::Queue
#     - ALIYUN::EHPC::AutoScaleConfig
#     - ALIYUN::EHPC::ClusterV2
#     - ALIYUN::ECS::InstanceGroup
#     - ALIYUN::ESS::ScalingGroup
#     - ALIYUN::CS::ClusterNodePool
#     - sagemaker.Cluster
#     - gcp.Autoscaler
#     - gcp.NodePool
#     - gcp.Cluster
#     - alicloud.ScalingGroup
#     - alicloud.NodePool
#   keys: [MinCount, InitialCount, MinNodesInQueue, MinNodesPerCycle, MinSize, DesiredCapacity,
#     MinAmount, MinInstances, MinInstanceCount, minSize, minNumReplicas, minNodeCount,
#     totalMinNodeCount]
package builtin.min_above_max

# Each pair is the lesser and the greater.
ordered := {
	"MinCount": "MaxCount", "MinNodesInQueue": "MaxNodesInQueue", "MinNodesPerCycle": "MaxNodesPerCycle",
	"MinSize": "MaxSize", "DesiredCapacity": "MaxSize", "MinAmount": "MaxAmount", "MinInstances": "MaxInstances",
	"MinInstanceCount": "InstanceCount", "minSize": "maxSize", "minNumReplicas": "maxNumReplicas",
	"minNodeCount": "maxNodeCount", "totalMinNodeCount": "totalMaxNodeCount",
}

deny contains above(path, map, low, high) if {
	walk(input.properties, [path, map])
	is_object(map)
	some low, value in map
	high := ordered[low]
	is_number(map[high])
	value > map[high]
	[high, map[high]] != ["MaxNodesPerCycle", 0]
}

deny contains above([], input.properties, "MinSize", "DesiredCapacity") if {
	is_number(input.properties.DesiredCapacity)
	input.properties.DesiredCapacity < input.properties.MinSize
	input.properties.MinSize <= input.properties.MaxSize
}

warn contains above(path, queue, low, high) if {
	some [path, queue] in queues
	not inverted(queue)
	some [low, high] in [["MinCount", "InitialCount"], ["InitialCount", "MaxCount"]]
	is_number(queue[high])
	queue[low] > queue[high]
}

queues contains [[], input.properties]

queues contains [["Queues", i], queue] if some i, queue in input.properties.Queues

inverted(queue) if {
	is_number(queue.MaxCount)
	queue.MinCount > queue.MaxCount
}

above(path, map, low, high) := {
	"message": sprintf("{field:%s} is %v, above the {field:%s} of %v", [low, map[low], high, map[high]]),
	"path": array.concat(path, [low]),
}
