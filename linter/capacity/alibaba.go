package capacity

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"caplint/linter/document"
)

// ehpcNodes is the most nodes of an E-HPC queue, and of an autoscaled cluster, where none is written.
const ehpcNodes = 100

var alibabaRecipes = map[string]recipe{
	"ALIYUN::ACS::VirtualCapacityReservation": func(c counter) demand {
		pod := c.in(c.get("PodPostpaidSpec"))
		f, gpus, model := c.fleet(nil, or(pod.get("Replicas"), 1)), pod.get("GpuQuantityConfigs.GpuQuantity"), pod.get("GpuQuantityConfigs.GpuModel")
		if gpus == nil && model.Str() != "" {
			f.Reason = "it names a GpuModel, and GpuQuantity has no documented default; write it out"
			return f.with(GPU, document.NewUnknown("", model.Span), model).doubtful(true).Claim
		}
		return f.with(GPU, gpus, model).Claim
	},
	"ALIYUN::ACS::ApplicationPod": func(c counter) demand {
		return c.fleet(nil, or(c.get("Replicas"), 1)).with(GPU, c.get("GpuCoreNumber"), c.get("GpuModelSeries")).located(c.get("ZoneId")).Claim
	},

	"ALIYUN::EHPC::Queue": func(c counter) demand { return ehpcQueue(c).Claim },
	"ALIYUN::EHPC::AutoScaleConfig": func(c counter) demand {
		cluster := capped{limit: number(or(c.get("MaxNodesInCluster"), ehpcNodes), Hardware{Unit: machineCount})}
		for i, q := range c.items("Queues") {
			queue := q.fleet(q.all("InstanceType", "InstanceTypes[].InstanceType"), or(q.get("MaxNodesInQueue"), ehpcNodes))
			queue.named(q.get("QueueName"), fmt.Sprint("queue ", i+1)).located(q.all("InstanceTypes[].ZoneId")...)
			cluster.claims = append(cluster.claims, queue.Claim)
		}
		return cluster
	},
	"ALIYUN::EHPC::ClusterV2": func(c counter) demand {
		cluster := capped{limit: number(or(c.get("MaxCount"), math.Inf(1)), Hardware{Unit: machineCount})}
		for i, q := range c.items("Queues") {
			cluster.claims = append(cluster.claims, ehpcQueue(q).named(q.get("QueueName"), fmt.Sprint("queue ", i+1)).Claim)
		}
		return sum{cluster, c.fleet(c.all("Manager.ManagerNode.InstanceType")).named(nil, "manager").Claim}
	},
	"ALIYUN::EHPC::Cluster": func(c counter) demand {
		var roles sum
		for _, role := range []string{"Compute", "Login", "Manager"} {
			nodes := c.fleet(c.all("EcsOrder"+role+"InstanceType"), or(c.get("EcsOrder"+role+"Count"), 1))
			roles = append(roles, nodes.named(nil, role).located(c.get("ZoneId")).Claim)
		}
		return roles
	},

	"ALIYUN::ECS::Instance":                 ecs{instanceType: "InstanceType"}.ros(),
	"ALIYUN::ECS::InstanceGroup":            ecs{instanceType: "InstanceType", count: "MaxAmount"}.ros(),
	"ALIYUN::ECS::InstanceClone":            clone(""),
	"ALIYUN::ECS::InstanceGroupClone":       clone("MaxAmount"),
	"ALIYUN::ECS::PrepayInstanceGroupClone": clone("MaxAmount"),
	"ALIYUN::ECS::CapacityReservation":      ecs{instanceType: "InstanceType", count: "InstanceAmount", reserves: true}.ros(),
	"ALIYUN::ECS::ElasticityAssurance":      ecs{instanceType: "InstanceTypes", count: "InstanceAmount", reserves: true, termed: true}.ros(),
	"ALIYUN::ECS::AutoProvisioningGroup":    autoProvisioningGroup,
	"ALIYUN::ECS::PrepayInstance": func(c counter) demand {
		return c.machines(c.all("InstanceType"), or(c.get("MaxAmount"), 1)).located(c.get("ZoneId")).Claim
	},

	"ALIYUN::ESS::ScalingGroup": scaling{
		size: "MaxSize", overrides: "LaunchTemplateOverrides[].InstanceType", link: "ScalingGroupId",
		template: launchTemplate{"LaunchTemplateId", "ALIYUN::ECS::LaunchTemplate", "InstanceType"},
		configurations: map[string][]string{
			"ALIYUN::ESS::ScalingConfiguration":    rosScalingTypes,
			"ALIYUN::ESS::EciScalingConfiguration": {"InstanceTypes"},
		},
	}.group,
	"ALIYUN::ESS::ScalingConfiguration":    strayConfiguration("ScalingGroupId", "ALIYUN::ESS::ScalingGroup", rosScalingTypes),
	"ALIYUN::ESS::EciScalingConfiguration": strayConfiguration("ScalingGroupId", "ALIYUN::ESS::ScalingGroup", []string{"InstanceTypes"}),

	"ALIYUN::CS::ClusterNodePool":              func(c counter) demand { return ackNodePool(c, "") },
	"ALIYUN::CS::KubernetesCluster":            ackCluster,
	"ALIYUN::CS::ManagedKubernetesCluster":     ackCluster,
	"ALIYUN::CS::ManagedEdgeKubernetesCluster": ackCluster,

	"ALIYUN::ECI::ContainerGroup": containerGroup("InstanceType", "Container", "Gpu", "ZoneId"),
	"ALIYUN::EAIS::Instance":      func(c counter) demand { return c.machines(c.all("InstanceType")).Claim },
	"ALIYUN::PaiDswApi::Instance": func(c counter) demand { return c.machines(c.all("EcsSpec")).Claim },
	"ALIYUN::PAIDLC::Job":         eachSpec("JobSpecs", "EcsSpec", "PodCount"),
	"ALIYUN::PAI::Quota":          eachSpec("Min.NodeSpecs", "Type", "Count"),
	"ALIYUN::PAI::Service": func(c counter) demand {
		service := c.in(c.get("ServiceConfig"))
		types := service.all("cloud.computing.instance_type", "cloud.computing.instances[].type")
		return c.fleet(types, or(service.get("metadata.instance"), 1)).
			with(GPU, service.get("metadata.gpu"), nil).doubtful(service.p.Is(document.Unknown)).Claim
	},
	// A function's instances come and go with its requests, so nothing bounds their number.
	"ALIYUN::FC3::Function": func(c counter) demand {
		if gpu := c.get("GpuConfig"); gpu != nil {
			f := c.fleet(nil).with(GPU, document.NewUnknown("", gpu.Span), nil).doubtful(gpu.Is(document.Unknown))
			f.Reason = "a function's GPU instances scale with its requests; waive this if they are limited elsewhere"
			return f.Claim
		}
		return sum{}
	},

	"alicloud.Instance":             ecs{instanceType: "instanceType"}.terraform(),
	"alicloud.InstanceSet":          ecs{instanceType: "instanceType", count: "amount"}.terraform(),
	"alicloud.CapacityReservation":  ecs{instanceType: "instanceType", count: "instanceAmount", reserves: true}.terraform(),
	"alicloud.ElasticityAssurance":  ecs{instanceType: "instanceType", count: "instanceAmount", reserves: true, termed: true}.terraform(),
	"alicloud.ContainerGroup":       containerGroup("instanceType", "containers", "gpu", "zoneId"),
	"alicloud.ScalingConfiguration": strayConfiguration("scalingGroupId", "alicloud.ScalingGroup", terraformScalingTypes),
	"alicloud.ScalingGroup": scaling{
		size: "maxSize", overrides: "launchTemplateOverride[].instanceType", link: "scalingGroupId",
		template:       launchTemplate{"launchTemplateId", "alicloud.LaunchTemplate", "instanceType"},
		configurations: map[string][]string{"alicloud.ScalingConfiguration": terraformScalingTypes},
	}.group,
	"alicloud.NodePool": func(c counter) demand {
		nodes := func(count *document.Value) demand { return c.machines(c.all("instanceTypes"), count).Claim }
		return ackNodes(nodes, c.first("desiredSize", "nodeCount"), c.get("scalingConfig.maxSize"), c.get("scalingConfig.enable"))
	},
}

func ehpcQueue(q counter) *Fleet {
	most := or(q.get("MaxCount"), ehpcNodes)
	for _, start := range q.all("MinCount", "InitialCount") {
		n, _ := start.Float()
		if limit, _ := most.Float(); q.get("MaxCount") == nil && n > limit {
			most = start
		}
	}
	return q.fleet(q.all("ComputeNodes[].InstanceType"), most)
}

func ackNodePool(c counter, name string) demand {
	nodes := func(count *document.Value) demand {
		return c.machines(c.all("ScalingGroup.InstanceTypes"), count).named(nil, name).Claim
	}
	return ackNodes(nodes, c.first("ScalingGroup.DesiredSize", "Count"), c.get("AutoScaling.MaxInstances"), c.get("AutoScaling.Enable"))
}

// ackNodes counts a node pool at its maximum if it scales, at its fixed size if it does not, and in doubt at the larger.
func ackNodes(nodes func(count *document.Value) demand, fixed, most, enable *document.Value) demand {
	switch {
	case strings.EqualFold(enable.Str(), "false"):
		most = nil
	case strings.EqualFold(enable.Str(), "true"):
		most, fixed = needed(most), nil
	}
	return largest(nodes, or(cmp.Or(most, fixed), 0), fixed)
}

func ackCluster(c counter) demand {
	const defaultNodes = 3
	nodes := sum{
		c.fleet(c.all("WorkerInstanceTypes"), or(c.get("NumOfNodes"), defaultNodes)).named(nil, "workers").Claim,
		c.fleet(c.all("MasterInstanceTypes"), or(c.get("MasterCount"), defaultNodes)).named(nil, "masters").Claim,
	}
	for i, pool := range c.items("NodePools") {
		nodes = append(nodes, ackNodePool(pool, cmp.Or(pool.get("NodePoolInfo.Name").Str(), fmt.Sprint("node pool ", i+1))))
	}
	return nodes
}

// eachSpec sums the items of a list, each with an instance type and a count.
func eachSpec(list, instanceType, count string) recipe {
	return func(c counter) demand {
		var specs sum
		for i, spec := range c.items(list) {
			claim, gpus := spec.machines, spec.p.Get("ResourceConfig", "GPU")
			if !gpus.Absent() { // they stand in for an instance type
				claim = spec.fleet
			}
			f := claim(spec.all(instanceType), needed(spec.get(count))).named(nil, fmt.Sprint("spec ", i+1))
			specs = append(specs, f.with(GPU, gpus, spec.p.Get("ResourceConfig", "GPUType")).Claim)
		}
		return specs
	}
}
