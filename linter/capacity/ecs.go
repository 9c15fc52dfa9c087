package capacity

import (
	"math"
	"time"

	"caplint/linter/document"
)

// ecs is a resource of one instance type and a count, which is 1 if it has no path.
type ecs struct {
	instanceType, count string
	reserves            bool
	termed              bool // it is bought for a period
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
			if e.termed {
				f.lasting(or(c.first("Period", "period"), 1), c.first("PeriodUnit", "periodUnit"))
			}
			if e.reserves {
				f.join(c.poolOf(c.owner))
			} else if c.first("PrivatePoolOptions.MatchCriteria", "privatePoolOptionsMatchCriteria").Str() != "None" {
				f.join(c.drawing(c.get(privatePool), reservations...))
			}
			return f.Claim
		})
	}
}

// lasting gives an elasticity assurance its term, which is in years unless it says months.
func (f *Fleet) lasting(period, unit *document.Value) {
	days, known := map[string]float64{"": 365, "Year": 365, "Month": 30}[unit.Str()]
	if n, ok := period.Float(); ok && known && !unit.Is(document.Unknown) {
		f.Length, f.LengthValue = time.Duration(min(n*days, 1e5)*24)*time.Hour, period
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
	return configuration.fleet(types, size).with(GPU, added(configuration.all("Containers[].Gpu")), nil).Claim
}

// containerGroup counts an ECI pod: its instance type, or else what its containers ask for.
func containerGroup(instanceType, containers, gpus, zone string) recipe {
	return func(c counter) demand {
		types := c.all(instanceType)
		f := c.fleet(types).located(c.get(zone))
		if len(types) == 0 && c.get(containers).Is(document.List) {
			asked := added(c.all(containers + "[]." + gpus))
			f.with(GPU, asked, nil).doubtful(asked.Is(document.Unknown))
		}
		return f.Claim
	}
}

// added adds up counts. It is unknown if any is, and nil if there are none.
func added(counts []*document.Value) (sum *document.Value) {
	for _, count := range counts {
		before, known := or(sum, 0).Float()
		if n, ok := count.Float(); sum == nil || !ok {
			sum = count
		} else if known {
			sum = document.NewNumber(before+n, count.Span)
		}
	}
	return sum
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
