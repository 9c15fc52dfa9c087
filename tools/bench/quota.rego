# conftest's side of the benchmark: a project quota over the same documents, with no schema.
# It is run with --combine, so input is every file.
package main

gpus := {
	"ml.p4d.24xlarge": 8, "ml.p5.48xlarge": 8, "ml.p5.4xlarge": 1, "ml.p5e.48xlarge": 8,
	"ecs.gn7e-c16g1.32xlarge": 8, "ecs.gn7i-c8g1.2xlarge": 1, "ecs.gn6v-c8g1.8xlarge": 4,
}

value(document, v) := document.Parameters[v.Ref].Default if {
	is_object(v)
} else := v

claims contains [file.path, name, n] if {
	some file in input
	some name, resource in file.contents.Resources
	n := takes(file.contents, resource.Type, resource.Properties)
}

claims contains [file.path, "", n] if {
	some file in input
	n := gpus[file.contents.InstanceType] * file.contents.InstanceCount
}

claims contains [file.path, i, n] if {
	some file in input
	some i, group in file.contents.InstanceGroups
	n := gpus[group.InstanceType] * group.InstanceCount
}

takes(document, "ALIYUN::ACS::VirtualCapacityReservation", p) := value(document, p.PodPostpaidSpec.Replicas) * p.PodPostpaidSpec.GpuQuantityConfigs.GpuQuantity

takes(document, "ALIYUN::ECS::InstanceGroup", p) := gpus[value(document, p.InstanceType)] * value(document, p.MaxAmount)

takes(document, "ALIYUN::EHPC::Queue", p) := max([gpus[node.InstanceType] | some node in p.ComputeNodes]) * value(document, p.MaxCount)

deny contains sprintf("the project takes %v GPUs, over its 512", [total]) if {
	total := sum([n | some [_, _, n] in claims])
	total > 512
}

deny contains sprintf("%s: a COLLOCATED policy needs vmCount", [file.path]) if {
	some file in input
	file.contents.groupPlacementPolicy.collocation == "COLLOCATED"
	not file.contents.groupPlacementPolicy.vmCount
}
