package capacity

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"caplint/linter/dialect"
	"caplint/linter/document"
	"caplint/linter/words"
)

func gkeCluster(c counter) demand {
	// State lists here, too, the pools that are resources of their own.
	separate := words.Each(c.linking(dialect.NodePool, "cluster"), func(group []*Resource) string { return group[0].Properties.Get("name").Str() })
	var pools sum
	listed := c.items("nodePools")
	for i, pool := range listed {
		if name := pool.get("name").Str(); name == "" || !slices.Contains(separate, name) {
			pools = append(pools, nodePool(pool, c.owner, cmp.Or(name, fmt.Sprint("node pool ", i+1))))
		}
	}
	if len(listed) == 0 && c.get("removeDefaultNodePool").Str() != "true" {
		pools = append(pools, nodePool(c.in(c.p.Without("nodeLocations")), c.owner, ""))
	}
	for _, limit := range provisioningLimits(c) {
		kind, unit := limit.get("resourceType"), GPU
		if strings.HasPrefix(kind.Str(), "tpu") {
			unit = TPU
		}
		f := c.fleet(nil).with(unit, needed(limit.get("maximum")), kind).doubtful(!kind.Is(document.String))
		f.named(kind, "auto-provisioning").located(place(c)...).join(c.provisioningPool(c.owner))
		pools = append(pools, f.Claim)
	}
	return pools
}

// provisioningLimits returns the limits up to which a cluster adds accelerators by itself. Each is for the whole cluster.
func provisioningLimits(cluster counter) []counter {
	if !cluster.p.Get("clusterAutoscaling").Is(document.Map) || cluster.get("clusterAutoscaling.enabled").Str() == "false" {
		return nil
	}
	return slices.DeleteFunc(cluster.items("clusterAutoscaling.resourceLimits"), func(limit counter) bool {
		return slices.Contains([]string{"cpu", "memory"}, limit.get("resourceType").Str())
	})
}

func (d *deployment) provisioningPool(cluster *Resource) pool {
	return pool{name: "auto-provisioning of " + cluster.Name, scope: d.scope}
}

// nodePool counts a pool of a cluster, which is nil if it is elsewhere.
func nodePool(pool counter, owner *Resource, name string) demand {
	var cluster counter
	if owner != nil {
		cluster = pool.in(owner.Properties)
	}
	zones := zonesOf(pool, cluster)
	// Providers write 0 for whichever kind of maximum is not in use.
	set := func(path string) *document.Value {
		if v := pool.get(path); v.Str() != "0" {
			return v
		}
		return nil
	}
	nodes := func(counts ...*document.Value) demand {
		f := nodeFleet(pool, cluster, zones, counts).named(nil, name)
		if f.pool.name == "" && len(provisioningLimits(cluster)) > 0 {
			f.join(pool.provisioningPool(owner).otherSide())
		}
		return f.Claim
	}
	var sizes alternatives
	if total := set("autoscaling.totalMaxNodeCount"); total != nil {
		sizes = append(sizes, nodes(total))
	} else if most := set("autoscaling.maxNodeCount"); most != nil {
		sizes = append(sizes, nodes(most, zones))
	}
	if fixed := pool.first("nodeCount", "initialNodeCount"); sizes == nil || fixed != nil && pool.get("autoscaling").Is(document.Unknown) {
		sizes = append(sizes, nodes(or(fixed, 0), zones))
	}
	return sizes
}

func nodeFleet(pool, cluster counter, zones *document.Value, counts []*document.Value) *Fleet {
	machine := pool.in(pool.get("nodeConfig"))
	f := shaped(pool, machine, machine.all("machineType"), counts...)
	location := cmp.Or(pool.first("location", "zone"), cluster.first("location", "zone"))
	f.located(append([]*document.Value{location}, slices.Collect(pool.get("nodeLocations").Values())...)...)
	pool.attach(f, pool.get("placementPolicy.policyName"))
	if listed := cmp.Or(pool.get("nodeLocations"), cluster.get("nodeLocations")); zones.Str() != "1" {
		location = nil
	} else if listed.Is(document.List) && len(listed.Items) == 1 {
		location = listed.Items[0]
	}
	pool.consume(f, machine, location)
	return f
}

// zonesOf returns how many zones a node pool has its nodes in. A regional cluster has three unless it lists them.
func zonesOf(pool, cluster counter) *document.Value {
	const regional = 3
	location := cmp.Or(pool.first("location", "zone"), cluster.first("location", "zone"))
	zonal := location.Is(document.String) && RegionOf(location.Text) != strings.ToLower(lastSegment(location.Text))
	for _, from := range []counter{pool, cluster} {
		listed := from.get("nodeLocations")
		if listed.Is(document.Unknown) {
			return listed
		}
		if listed == nil || len(listed.Items) == 0 {
			continue
		}
		// A zonal cluster lists only its further zones.
		if zonal && from.p == cluster.p && !slices.ContainsFunc(listed.Items, location.Equal) {
			return or(nil, float64(len(listed.Items)+1))
		}
		return or(nil, float64(len(listed.Items)))
	}
	switch {
	case zonal:
		return or(nil, 1)
	case location.Is(document.String):
		return or(nil, regional)
	}
	either := []document.Choice{{Value: or(nil, 1)}, {Value: or(nil, regional)}}
	return &document.Value{Kind: document.Unknown, Span: needed(location).Span, Leeway: &document.Leeway{
		Parameter: location.Parameter(), Choices: func() []document.Choice { return either },
	}}
}
