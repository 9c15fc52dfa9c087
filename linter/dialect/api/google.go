package api

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"caplint/linter/dialect"
	"caplint/linter/document"
)

var (
	policyKeys = []string{
		"groupPlacementPolicy", "workloadPolicy", "name", "description", "region", "project", "kind", "id", "selfLink", "creationTimestamp", "status",
		"snapshotSchedulePolicy", "instanceSchedulePolicy", "diskConsistencyGroupPolicy",
	}
	placementKeys = []string{
		"vmCount", "availabilityDomainCount", "collocation", "maxDistance", "gpuTopology", "tpuTopology", "sliceCount", "acceleratorTopologyMode",
	}
	workloadKeys = []string{"type", "maxTopologyDistance", "acceleratorTopology", "acceleratorTopologyMode"}
	tpuType      = regexp.MustCompile(`^v\d\w*-\d+$`)
)

// google recognises a REST body or gcloud's output, and a placement policy's bare fields.
func google(v *document.Value, named bool) dialect.Resource {
	// Google's JSON takes a number as a string, and a field's name in snake_case.
	r := dialect.Resource{Type: dialect.ResourcePolicy, Properties: v, Surface: dialect.Surface{ParsesText: true}}
	if v.Get("group_placement_policy") != nil || v.Get("workload_policy") != nil {
		r.Surface.Spelling = dialect.Snake
	}
	mostly := func(keys []string) bool {
		known, foreign := tally(v, keys...)
		return known > 0 && (known > foreign || named && known == foreign)
	}
	_, strangers := tally(v, placementKeys...)
	switch kind, isCompute := strings.CutPrefix(v.Get("kind").Str(), "compute#"); {
	case isCompute:
		r.Type = dialect.ProviderType("google_compute_" + dialect.Snake.Of(kind))
		if kind == "instanceGroupManagerResizeRequest" {
			r.Type = dialect.ResizeRequest
		} else if r.Type == dialect.InstanceTemplate {
			r.Properties = v.Without("properties").Overlaid(v.Get("properties"))
		}
	case has(v, "groupPlacementPolicy", "workloadPolicy") && (mostly(policyKeys) || len(v.Fields) == 2 || named):
	case v.Get("specificReservation", "instanceProperties") != nil || v.Get("specificReservation", "sourceInstanceTemplate") != nil:
		r.Type = dialect.Reservation
	case v.Get("specificSkuProperties") != nil && v.Get("timeWindow") != nil:
		r.Type = dialect.FutureReservation
	case v.Get("instanceProperties", "machineType") != nil && cmp.Or(v.Get("count"), v.Get("namePattern")) != nil: // bulkInsert
		r.Type, r.Properties, r.Count = dialect.Instance, v.Get("instanceProperties"), cmp.Or(v.Get("count"), document.NewUnknown("", v.Head()))
	case strings.Contains(v.Get("machineType").Str(), "/machineTypes/") && cmp.Or(v.Get("disks"), v.Get("networkInterfaces")) != nil:
		r.Type = dialect.Instance
	case v.Get("runtimeVersion") != nil && (tpuType.MatchString(v.Get("acceleratorType").Str()) || v.Get("acceleratorConfig", "topology") != nil):
		r.Type = dialect.TPU
	case isNodePool(v):
		r.Type = dialect.NodePool
	case slices.ContainsFunc(slices.Collect(v.Get("nodePools").Values()), isNodePool):
		r.Type = dialect.GKECluster
		if scaling := v.Field("autoscaling"); scaling.Value.Get("enableNodeAutoprovisioning").Str() == "true" {
			scaling.Name = "clusterAutoscaling" // as the providers call it
			r.Properties = v.With(scaling)
		}
	case mostly(workloadKeys) && (has(v, "maxTopologyDistance") || strings.HasPrefix(v.Get("type").Str(), "HIGH_")):
		r.Properties = wrap("workloadPolicy", v)
	case mostly(placementKeys) && (strangers == 0 || has(v, "collocation", "availabilityDomainCount", "gpuTopology", "vmCount")),
		v.Get("collocation").Str() == "COLLOCATED":
		r.Properties = wrap("groupPlacementPolicy", v)
	default:
		r.Type = ""
	}
	return r
}

// isNodePool recognises a pool as GKE's API has it, which names no kind.
func isNodePool(v *document.Value) bool {
	size := cmp.Or(v.Get("initialNodeCount"), v.Get("autoscaling", "maxNodeCount"), v.Get("autoscaling", "totalMaxNodeCount"))
	return v.Get("config", "machineType") != nil && cmp.Or(size, v.Get("instanceGroupUrls")) != nil && !v.Get("autoscaling").Is(document.Bool)
}

// googleItems returns the resources in a list response, which an aggregated one keeps by scope.
func googleItems(v *document.Value) []*document.Value {
	if !strings.HasPrefix(v.Get("kind").Str(), "compute#") {
		return nil
	}
	items := slices.Collect(v.Get("items").Values())
	for scope := range v.Get("items").Entries() {
		for list := range scope.Value.Entries() {
			items = slices.AppendSeq(items, list.Value.Values())
		}
	}
	return items
}
