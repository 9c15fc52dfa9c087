package capacity

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"caplint/linter/dialect"
	"caplint/linter/document"
)

var sagemakerRecipes = map[string]recipe{
	"sagemaker.ReservedCapacityOffering": func(c counter) demand { return block(c, "InstanceCount").Claim },
	"sagemaker.TrainingPlanOffering":     func(c counter) demand { return offering(c, "") },
	"sagemaker.SearchTrainingPlanOfferingsResponse": func(c counter) demand {
		var offerings alternatives
		for i, each := range c.items("TrainingPlanOfferings") {
			offerings = append(offerings, offering(each, fmt.Sprint("offering ", i+1)))
		}
		return offerings
	},
	"sagemaker.SearchTrainingPlanOfferingsRequest": func(c counter) demand {
		if c.get("InstanceCount") == nil && c.get("UltraServerType") != nil {
			return timed(c, c.machines(c.all("UltraServerType"), or(c.get("UltraServerCount"), 1))).Claim
		}
		return timed(c, c.fleet(c.all("InstanceType"), needed(c.get("InstanceCount")))).Claim
	},
	"sagemaker.CreateTrainingPlanRequest": func(c counter) demand {
		c.holding.buys = c.get("TrainingPlanOfferingId").Str()
		f := c.machines(nil)
		f.Reason = "it names only an offering; save the search response that holds the offering in the project"
		return f.Claim
	},
	"sagemaker.TrainingPlanSummary":     trainingPlan,
	"sagemaker.ReservedCapacitySummary": func(c counter) demand { return reserved(c, nil) },

	dialect.HyperPodCluster:             hyperPod("InstanceCount"),
	"sagemaker.DescribeClusterResponse": hyperPod("TargetCount", "CurrentCount"),
	"sagemaker.ResourceConfig":          trainingJob,
	"sagemaker.TrainingJob":             func(c counter) demand { return trainingJob(c.in(c.get("ResourceConfig"))) },
}

// block counts one period of a plan. Its instance count includes those of its UltraServers.
func block(c counter, count string) *Fleet {
	return timed(c, c.machines(c.all("InstanceType"), needed(c.get(count))).located(c.get("AvailabilityZone"), c.get("ReservedCapacityArn")))
}

func timed(c counter, f *Fleet) *Fleet {
	hours, _ := c.get("DurationHours").Float()
	minutes, _ := c.get("DurationMinutes").Float()
	f.during(c.get("StartTime"), c.get("EndTime"), time.Duration(hours*60+minutes)*time.Minute)
	f.LengthValue = cmp.Or(c.get("DurationHours"), f.LengthValue)
	if extended, err := c.get("ExtensionEndTime").Time(); err == nil && !f.Window.End.IsZero() && extended.After(f.Window.End) {
		f.Window.End = extended
	}
	return f
}

func offering(c counter, option string) demand {
	var blocks sum
	for i, each := range c.items("ReservedCapacityOfferings") {
		f := block(each, "InstanceCount").named(nil, strings.TrimPrefix(fmt.Sprintf("%s, block %d", option, i+1), ", "))
		f.Option, blocks = option, append(blocks, f.Claim)
	}
	if id := c.get("TrainingPlanOfferingId").Str(); id != "" {
		c.holding.offers = append(c.holding.offers, offer{id, blocks})
	}
	return blocks
}

// offer is a training plan offering, by the id that it is bought with.
type offer struct {
	id string
	demand
}

func over(c counter) bool {
	return slices.Contains([]string{"Expired", "Failed"}, c.get("Status").Str())
}

func trainingPlan(c counter) demand {
	var blocks sum
	if over(c) {
		return blocks
	}
	c.holding.plan = &Plan{arn: c.get("TrainingPlanArn").Str(), Name: c.get("TrainingPlanName").Str()}
	for target := range c.get("TargetResources").Values() {
		c.holding.plan.Targets = append(c.holding.plan.Targets, target.Text)
	}
	for _, each := range c.items("ReservedCapacitySummaries") {
		if instanceType := each.get("InstanceType").Str(); instanceType != "" && !slices.Contains(c.holding.plan.InstanceTypes, instanceType) {
			c.holding.plan.InstanceTypes = append(c.holding.plan.InstanceTypes, instanceType)
		}
		blocks = append(blocks, reserved(each, c.get("TrainingPlanArn")))
	}
	if count := c.get("TotalInstanceCount"); len(blocks) == 0 && count != nil {
		return c.machines(nil, count).Claim
	}
	return blocks
}

func reserved(c counter, plan *document.Value) demand {
	if over(c) {
		return sum{}
	}
	f := block(c, "TotalInstanceCount").named(nil, lastSegment(c.get("ReservedCapacityArn").Str()))
	f.pool = planPool(plan, false)
	if plan != nil {
		f.Option = f.Holding.Span.Path() // each description of a plan is the same purchase
	}
	return f.Claim
}

func planPool(arn *document.Value, draws bool) pool {
	if arn.Str() == "" {
		return pool{}
	}
	return pool{name: arn.Text, draws: draws, once: true}
}

// drawingOn ties machines to a training plan, whose ARN also gives their region.
func (f *Fleet) drawingOn(plan *document.Value) *Claim {
	if f.located(plan).pool = planPool(plan, true); f.pool.name != "" && !f.Empty() {
		target := "training-job"
		if strings.Contains(f.Holding.Type, "Cluster") {
			target = "hyperpod-cluster"
		}
		f.Holding.draws = append(f.Holding.draws, Draw{Claim: f.Claim, Target: target, ARN: plan})
	}
	return f.Claim
}

func hyperPod(counts ...string) recipe {
	return func(c counter) demand {
		var groups sum
		for i, g := range slices.Concat(c.items("InstanceGroups"), c.items("RestrictedInstanceGroups")) {
			types := g.all("InstanceType", "InstanceRequirements.InstanceTypes", "InstanceRequirements.DesiredInstanceTypes")
			count, reason := highestOf(g.all(counts...)), ""
			if count.Str() == "0" && c.get("AutoScaling.Mode").Str() == "Enable" && g.get("TrainingPlanArn") == nil {
				// The groups that Karpenter scales must start empty, and can have no plan.
				count, reason = document.NewUnknown("", count.Span), "Karpenter scales it, up to a NodePool's limits; waive this if those are low enough"
			}
			f := g.machines(types, count).named(g.get("InstanceGroupName"), fmt.Sprint("group ", i+1))
			f.Reason = reason
			groups = append(groups, f.located(c.get("ClusterArn")).drawingOn(g.get("TrainingPlanArn")))
		}
		return groups
	}
}

// highestOf returns the first of some counts, or a later one that is known to be higher, as when a group is still shrinking.
func highestOf(counts []*document.Value) (highest *document.Value) {
	for _, count := range counts {
		most, known := highest.Float()
		if n, _ := count.Float(); highest == nil || known && n > most {
			highest = count
		}
	}
	return needed(highest)
}

func trainingJob(c counter) demand {
	plan := c.get("TrainingPlanArn")
	if c.p.Is(document.Unknown) {
		return c.machines(c.all("InstanceType"), c.p).Claim
	}
	var groups sum
	for i, g := range c.items("InstanceGroups") {
		f := g.machines(g.all("InstanceType"), needed(g.get("InstanceCount")))
		groups = append(groups, f.named(g.get("InstanceGroupName"), fmt.Sprint("group ", i+1)).drawingOn(plan))
	}
	ways := alternatives{groups, c.fleet(c.all("InstanceType"), or(c.get("InstanceCount"), 1)).drawingOn(plan)}
	for i, preference := range c.items("InstancePreferences") {
		f := preference.machines(preference.all("InstanceType"), or(cmp.Or(preference.get("InstanceCount"), c.get("InstanceCount")), 1))
		own := append(slices.Collect(preference.get("TrainingPlanArns").Values()), plan)[0]
		ways = append(ways, f.named(nil, fmt.Sprint("preference ", i+1)).drawingOn(own))
	}
	return ways
}
