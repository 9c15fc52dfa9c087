package capacity

import (
	"slices"
	"strings"

	"caplint/linter/dialect"
	"caplint/linter/document"
	"caplint/linter/words"
)

// Resource is a variant of a resource whose properties have been checked.
type Resource struct {
	*dialect.Resource
	Properties *document.Value
	// Fleets is set by Count, for the rules.
	Fleets []*Fleet
}

// recipe says how a type claims capacity.
type recipe func(c counter) demand

func recipeFor(resourceType string) (recipe, dialect.Cloud) {
	switch {
	case strings.HasPrefix(resourceType, "gcp."):
		return gcpRecipes[resourceType], dialect.GCP
	case strings.HasPrefix(resourceType, "sagemaker."):
		return sagemakerRecipes[resourceType], dialect.AWS
	}
	return alibabaRecipes[resourceType], dialect.Alibaba
}

// CloudOf returns the cloud of a resource type.
func CloudOf(resourceType string) dialect.Cloud {
	_, cloud := recipeFor(resourceType)
	return cloud
}

func cloudSelling(instanceType string) dialect.Cloud {
	switch {
	case strings.HasPrefix(instanceType, "ecs."):
		return dialect.Alibaba
	case strings.HasPrefix(instanceType, "ml."):
		return dialect.AWS
	}
	return dialect.GCP
}

// Count returns the holdings of one deployment's resources, and gives each resource its fleets.
func (c Catalog) Count(resources []*Resource) []*Holding {
	d := newDeployment(c, resources)
	var holdings []*Holding
	// A policy's own claim depends on the machines that are attached to it, so policies come last.
	for _, policies := range []bool{false, true} {
		for _, group := range d.groups {
			if (group[0].Type == dialect.ResourcePolicy) == policies {
				holdings = append(holdings, d.hold(group)...)
			}
		}
	}
	return holdings
}

func (d *deployment) hold(group []*Resource) []*Holding {
	first := group[0]
	claims, cloud := recipeFor(first.Type)
	if claims == nil {
		return d.uncounted(group)
	}
	h := &Holding{Name: first.Name, Type: first.Type, Span: first.Span, Site: first.Call.Or(first.Span), scope: d.scope}
	h.demand = vary(group, func(r *Resource) demand {
		return claims(counter{deployment: d, holding: h, owner: r, cloud: cloud, p: r.Properties})
	})
	if h.survey(h.demand); len(h.Units) == 0 && h.draws == nil {
		return nil
	}
	if len(h.pools) == 1 && h.pools[0].name == "" {
		h.pools = nil
	}
	if all, several := h.demand.(variants); several && first.Unexplored && len(h.Units) > 0 {
		v := view{Filter: Filter{Unit: h.Units[0]}, side: highest}
		peaks := loads(all.allowed(&v), &v)
		if slices.ContainsFunc(peaks, func(l load) bool { return l.first != peaks[0].first }) {
			return []*Holding{h, d.catalog.Hidden(dialect.Gap{Name: h.Name, Span: h.Span, Cloud: cloud,
				Reason: "too many of its conditions are undecided; give their parameters values or defaults"})}
		}
	}
	return []*Holding{h}
}

// uncounted doubts a resource that has no recipe, if it is deployed with an instance type that has accelerators.
func (d *deployment) uncounted(group []*Resource) []*Holding {
	// These only describe machines, or are seen to by their dialect.
	if words.AnyIn(group[0].Type, "Template", "DATASOURCE::", "ALIYUN::ROS::", "MODULE::") {
		return nil
	}
	for _, r := range group {
		if !r.Deployed() {
			continue
		}
		for _, gap := range dialect.Uncounted(r.Name, r.Type, r.Span, r.Properties) {
			if h := d.catalog.Hidden(gap); h != nil {
				return []*Holding{h}
			}
		}
	}
	return nil
}

// vary builds a demand for each variant of a resource.
func vary(group []*Resource, build func(*Resource) demand) demand {
	var all variants
	for _, r := range group {
		if built := build(r); !r.CheckOnly {
			all = append(all, variant{r.When, built})
		}
	}
	if len(all) == 1 && len(all[0].when) == 0 {
		return all[0].demand
	}
	return all
}
