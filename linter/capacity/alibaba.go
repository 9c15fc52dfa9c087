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
		return c.fleet(nil, or(pod.get("Replicas"), 1)).
			with(GPU, pod.get("GpuQuantityConfigs.GpuQuantity"), pod.get("GpuQuantityConfigs.GpuModel")).Claim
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

	"ALIYUN::ECS::Instance": ecs{instanceType: "InstanceType"}.ros(),

	"ALIYUN::ECS::InstanceGroup":            ecs{instanceType: "InstanceType", count: "MaxAmount"}.ros(),
	"ALIYUN::ECS::InstanceClone":            clone(""),
	"ALIYUN::ECS::InstanceGroupClone":       clone("MaxAmount"),
	"ALIYUN::ECS::PrepayInstanceGroupClone": clone("MaxAmount"),
	"ALIYUN::ECS::CapacityReservation":      ecs{instanceType: "InstanceType", count: "InstanceAmount", reserves: true}.ros(),
	"ALIYUN::ECS::ElasticityAssurance":      ecs{instanceType: "InstanceTypes", count: "InstanceAmount", reserves: true}.ros(),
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

	"ALIYUN::ECI::ContainerGroup": func(c counter) demand { return c.fleet(c.all("InstanceType")).located(c.get("ZoneId")).Claim },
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
	"alicloud.ElasticityAssurance":  ecs{instanceType: "instanceType", count: "instanceAmount", reserves: true}.terraform(),
	"alicloud.ContainerGroup":       func(c counter) demand { return c.fleet(c.all("instanceType")).located(c.get("zoneId")).Claim },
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

// ecs is a resource of one instance type and a count, which is 1 if it has no path.
type ecs struct {
	instanceType, count string
	reserves            bool
}

func (e ecs) ros() recipe {
	return e.recipe(launchTemplate{"LaunchTemplateId", "ALIYUN::ECS::LaunchTemplate", "InstanceType"}, "PrivatePoolOptions.Id",
		[]string{"ALIYUN::ECS::CapacityReservation", "ALIYUN::ECS::ElasticityAssurance"}, "ZoneId")
}

func (e ecs) terraform() recipe {
	return e.recipe(launchTemplate{"launchTemplateId", "alicloud.LaunchTemplate", "instanceType"}, "privatePoolOptionsId",
		[]string{"alicloud.CapacityReservation", "alicloud.ElasticityAssurance"}, "availabilityZone", "zoneId")
}

func (e ecs) recipe(template launchTemplate, privatePool string, reservations []string, zones ...string) recipe {
	return func(c counter) demand {
		var counts []*document.Value
		if e.count != "" {
			counts = append(counts, needed(c.get(e.count)))
		}
		return template.or(c, c.all(e.instanceType), func(types []*document.Value) demand {
			f := c.machines(types, counts...).located(c.all(zones...)...)
			if e.reserves {
				f.join(c.poolOf(c.owner))
			} else if c.first("PrivatePoolOptions.MatchCriteria", "privatePoolOptionsMatchCriteria").Str() != "None" {
				f.join(c.drawing(c.get(privatePool), reservations...))
			}
			return f.Claim
		})
	}
}

// launchTemplate says how a resource links to a template, and where that has its instance type.
type launchTemplate struct{ link, resourceType, instanceType string }

// or builds a demand from a resource's own instance types or, if it has none, its template's.
func (t launchTemplate) or(c counter, own []*document.Value, build func([]*document.Value) demand) demand {
	link := c.get(t.link)
	if len(own) > 0 || link == nil {
		return build(own)
	}
	return c.linked(link, t.resourceType, func(template counter) demand { return build(template.all(t.instanceType)) })
}

// clone copies an instance, whose type is known only if it is in the same template.
func clone(count string) recipe {
	return func(c counter) demand {
		return c.linked(needed(c.get("SourceInstanceId")), "ALIYUN::ECS::Instance", func(source counter) demand {
			return c.machines(source.all("InstanceType"), or(c.get(count), 1)).Claim
		})
	}
}

func autoProvisioningGroup(c counter) demand {
	target := needed(c.get("TotalTargetCapacity"))
	template := launchTemplate{"LaunchTemplateId", "ALIYUN::ECS::LaunchTemplate", "InstanceType"}
	var choices alternatives
	configs := c.items("LaunchTemplateConfig")
	if len(configs) == 0 {
		configs = append(configs, c.in(nil))
	}
	for _, config := range configs {
		count := target
		capacity, known := target.Float()
		switch weight, weighted := config.get("WeightedCapacity").Float(); {
		case config.get("WeightedCapacity").Is(document.Unknown), weighted && weight < 1 && !known:
			count = needed(nil)
		case weighted && known && weight != 1:
			count = document.NewNumber(math.Ceil(capacity/weight), target.Span)
		}
		choices = append(choices, template.or(c, config.all("InstanceType"), func(types []*document.Value) demand {
			return c.machines(types, count).Claim
		}))
	}
	return choices
}

// The first of these paths that is set gives a scaling configuration's instance types.
var (
	rosScalingTypes       = []string{"InstanceTypeOverrides[].InstanceType", "InstanceTypes", "InstanceType"}
	terraformScalingTypes = []string{"instanceTypeOverride[].instanceType", "instanceTypes", "instanceType"}
)

// scaling says how a scaling group is joined to what it launches.
type scaling struct {
	size, overrides, link string
	template              launchTemplate
	configurations        map[string][]string // by type, where the instance types are
}

// group counts a scaling group at its maximum. One of its configurations is active at a time.
func (s scaling) group(c counter) demand {
	size := needed(c.get(s.size))
	var sources alternatives
	for _, resourceType := range sortedKeys(s.configurations) {
		for _, group := range c.linking(resourceType, s.link) {
			sources = append(sources, vary(group, func(r *Resource) demand {
				return scaled(c.in(r.Properties), s.configurations[resourceType], size)
			}))
		}
	}
	if overrides := c.all(s.overrides); len(sources) == 0 || len(overrides) > 0 || c.get(s.template.link) != nil {
		sources = append(sources, s.template.or(c, overrides, func(types []*document.Value) demand { return c.machines(types, size).Claim }))
	}
	return sources
}

func scaled(configuration counter, paths []string, size *document.Value) demand {
	var types []*document.Value
	for i := 0; len(types) == 0 && i < len(paths); i++ {
		types = configuration.all(paths[i])
	}
	if configuration.get("Containers") == nil {
		return configuration.machines(types, size).Claim
	}
	var gpus *document.Value
	for _, wanted := range configuration.all("Containers[].Gpu") {
		total, known := or(gpus, 0).Float()
		if n, ok := wanted.Float(); gpus == nil || !ok {
			gpus = wanted
		} else if known {
			gpus = document.NewNumber(total+n, wanted.Span)
		}
	}
	return configuration.fleet(types, size).with(GPU, gpus, nil).Claim
}

// strayConfiguration counts a scaling configuration whose group, and so whose size, is elsewhere.
func strayConfiguration(link, groupType string, paths []string) recipe {
	return func(c counter) demand {
		group := needed(c.get(link))
		if c.target(group, groupType) != nil {
			return sum{}
		}
		return scaled(c, paths, document.NewUnknown("", group.Site()))
	}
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
