package capacity

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"caplint/linter/dialect"
	"caplint/linter/document"
	"caplint/linter/source"
)

var gcpRecipes = map[string]recipe{
	dialect.ResourcePolicy: gpuSlice,
	dialect.Instance: func(c counter) demand {
		var attachments []*document.Value
		for _, group := range c.linking(dialect.ResourcePolicyAttachment, "instance") {
			attachments = append(attachments, group[0].Properties.Get("name"))
		}
		if link := c.get("sourceInstanceTemplate"); link != nil && c.get("machineType") == nil {
			return c.linked(link, dialect.InstanceTemplate, func(template counter) demand { return vms(c, template, attachments) })
		}
		return vms(c, c, attachments)
	},
	dialect.InstanceGroupManager: func(c counter) demand {
		var sizes alternatives
		for _, group := range c.linking(dialect.Autoscaler, "target") {
			sizes = append(sizes, vary(group, func(scaler *Resource) demand {
				return managedGroup(c, c, needed(c.in(scaler.Properties).get("autoscalingPolicy.maxNumReplicas")))
			}))
		}
		if len(sizes) == 0 {
			return managedGroup(c, c, or(c.get("targetSize"), 0))
		}
		return sizes
	},
	dialect.ResizeRequest: func(c counter) demand {
		// A request that has ended has either added to its group's size or added nothing.
		if slices.Contains([]string{"SUCCEEDED", "FAILED", "CANCELLED"}, c.get("state").Str()) {
			return sum{}
		}
		return c.linked(needed(c.get("instanceGroupManager")), dialect.InstanceGroupManager, func(group counter) demand {
			return managedGroup(c, group, needed(c.get("resizeBy")))
		})
	},
	dialect.Reservation:       reservation("specificReservation", "count"),
	dialect.FutureReservation: reservation("specificSkuProperties", "totalCount"),
	dialect.NodePool: func(c counter) demand {
		var cluster counter
		if group := c.find(c.get("cluster"), dialect.GKECluster); group != nil {
			cluster = c.in(group[0].Properties)
		}
		return nodePool(c, cluster).Claim
	},
	dialect.GKECluster: func(c counter) demand {
		var pools sum
		for i, pool := range c.items("nodePools") {
			pools = append(pools, nodePool(pool, c).named(pool.get("name"), fmt.Sprint("node pool ", i+1)).Claim)
		}
		if len(pools) == 0 && c.get("removeDefaultNodePool").Str() != "true" {
			return nodePool(c.in(c.p.Without("nodeLocations")), c).Claim
		}
		return pools
	},
}

// gpuSlice counts a policy's AxB topology, unless the machines that are attached to it are counted.
func gpuSlice(c counter) demand {
	topology := c.get("groupPlacementPolicy.gpuTopology")
	if attached := c.attached[c.owner]; topology == nil || attached != nil && attached.High > 0 {
		return sum{}
	}
	gpus := product(topology)
	if topology.Leeway != nil {
		leeway := *topology.Leeway
		gpus.Leeway, leeway.Choices = &leeway, func() (choices []document.Choice) {
			for _, choice := range topology.Choices() {
				choices = append(choices, document.Choice{Value: product(choice.Value), When: choice.When})
			}
			return choices
		}
	}
	written := c.p.Get("groupPlacementPolicy").Is(document.Map)
	return c.fleet(nil).with(GPU, gpus, nil).doubtful(!written).located(c.get("region")).Claim
}

// product multiplies out a topology. Anything else is unknown.
func product(topology *document.Value) *document.Value {
	if topology.Absent() {
		return document.NewNumber(0, source.Span{})
	}
	chips := 1.0
	for side := range strings.SplitSeq(topology.Text, "x") {
		n, err := strconv.ParseUint(side, 10, 32)
		if err != nil {
			return topology.Converted(document.Unknown, "")
		}
		chips *= float64(n)
	}
	return topology.Converted(document.Number, document.NewNumber(chips, topology.Span).Text)
}

func place(c counter) []*document.Value { return c.all("zone", "location", "region") }

// shaped makes a claim for VMs of the machine type and accelerators that a map describes.
func shaped(c, machine counter, types []*document.Value, counts ...*document.Value) *Fleet {
	f := c.fleet(types, counts...).located(place(c)...)
	for _, cards := range machine.items("guestAccelerators") {
		if cards.p != machine.p { // an unknown machine is unknown once
			f.with(GPU, needed(cards.get("acceleratorCount")), cards.get("acceleratorType")).doubtful(cards.p.Is(document.Unknown))
		}
	}
	f.Maintenance = machine.get("scheduling.onHostMaintenance")
	return f
}

// vms counts a resource's VMs, which a template or the resource itself describes.
func vms(c, machine counter, policies []*document.Value, counts ...*document.Value) demand {
	f := shaped(c, machine, []*document.Value{needed(machine.get("machineType"))}, counts...)
	c.attach(f, append(policies, machine.get("resourcePolicies"))...)
	c.consume(f, machine, c.first("zone", "location"))
	return f.Claim
}

func managedGroup(c, group counter, size *document.Value) demand {
	var templates alternatives
	links := group.all("instanceTemplate", "versions[].instanceTemplate")
	if len(links) == 0 || group.p.Is(document.Unknown) {
		links = []*document.Value{needed(group.get("instanceTemplate"))}
	}
	for _, link := range slices.CompactFunc(links, func(a, b *document.Value) bool { return linkName(a) == linkName(b) }) {
		templates = append(templates, c.linked(link, dialect.InstanceTemplate, func(template counter) demand {
			return vms(c, template, group.all("resourcePolicies.workloadPolicy"), size)
		}))
	}
	// A flexible group may use other machine types than its template's.
	var flexible []*document.Value
	group.get("instanceFlexibilityPolicy.instanceSelections").Walk(func(v *document.Value) bool {
		flexible = append(flexible, group.in(v).all("machineTypes", "machine_types")...)
		return true
	})
	if len(flexible) > 0 && !group.p.Is(document.Unknown) {
		templates = append(templates, c.fleet(flexible, size).located(place(c)...).Claim)
	}
	return templates
}

// attach joins a fleet to the first placement or workload policy among some links.
func (c counter) attach(f *Fleet, links ...*document.Value) {
	for _, link := range links {
		if link.Is(document.List) {
			c.attach(f, slices.Collect(link.Values())...)
			continue
		}
		group := c.find(link, dialect.ResourcePolicy)
		if group == nil || f.Placement != nil || c.owner.CheckOnly {
			continue
		}
		if c.attached[group[0]] == nil {
			if c.attached == nil {
				c.attached = map[*Resource]*Bounds{}
			}
			shared := &Bounds{}
			for _, variant := range group {
				c.attached[variant] = shared
			}
		}
		f.Placement = &Placement{Resource: group[0], Link: link, VMs: c.attached[group[0]]}
		// A resource's fleets are alternatives, and a reservation is for the VMs that are counted themselves.
		if first := !slices.ContainsFunc(c.owner.Fleets, func(other *Fleet) bool { return other != f && other.Within == f.Within && other.Placement != nil }); first {
			machines := f.Machines()
			if c.owner.Type == dialect.Reservation {
				machines.Low = 0
			}
			*f.Placement.VMs = Bounds{f.Placement.VMs.Low.Plus(machines.Low), f.Placement.VMs.High.Plus(machines.High)}
		}
	}
}

// consume ties VMs to the reservation that they name or, as Google does by default, to an open one that matches.
func (c counter) consume(f *Fleet, machine counter, zone *document.Value) {
	switch machine.get("reservationAffinity.consumeReservationType").Str() {
	case "SPECIFIC_RESERVATION":
		f.pool = c.drawing(machine.first("reservationAffinity.values", "reservationAffinity.specificReservation.values"), dialect.Reservation, dialect.FutureReservation)
	case "ANY_RESERVATION", "":
		if key, known := openKey(zone, machine); known && !machine.get("reservationAffinity").Is(document.Unknown) {
			f.pool = c.openReservations()[key]
		}
	}
}

// openKey says which VMs and open reservations match: those of one zone, machine type and accelerators.
func openKey(zone *document.Value, machine counter) (key [2]string, known bool) {
	shape := lastSegment(machine.get("machineType").Str())
	if strings.HasPrefix(shape, "n1-") {
		for _, v := range machine.all("guestAccelerators[].acceleratorType", "guestAccelerators[].acceleratorCount") {
			shape += " " + lastSegment(v.Str())
		}
	}
	return [2]string{lastSegment(zone.Str()), shape}, zone.Str() != "" && shape != ""
}

func (c counter) openReservations() map[[2]string]pool {
	if c.open == nil {
		c.open = map[[2]string]pool{}
		for _, group := range c.groups {
			r := c.in(group[0].Properties)
			if required := r.get("specificReservationRequired"); group[0].Type != dialect.Reservation || required != nil && required.Text != "false" {
				continue
			}
			machine := r.in(r.get("specificReservation.instanceProperties"))
			if template := c.find(r.get("specificReservation.sourceInstanceTemplate"), dialect.InstanceTemplate); template != nil {
				machine = r.in(template[0].Properties)
			}
			if key, known := openKey(r.get("zone"), machine); known {
				c.open[key] = c.poolOf(group[0]).otherSide()
			}
		}
	}
	return c.open
}

func reservation(sku, count string) recipe {
	return func(c counter) demand {
		finish := func(f *Fleet) demand {
			seconds, _ := c.get("timeWindow.duration.seconds").Float()
			f.during(c.get("timeWindow.startTime"), c.get("timeWindow.endTime"), time.Duration(min(seconds, 1e9))*time.Second).pool = c.poolOf(c.owner)
			c.attach(f, c.get("resourcePolicies"))
			return f.Claim
		}
		var parts sum
		if c.get("aggregateReservation").Is(document.Map) {
			for _, chips := range c.all("aggregateReservation.reservedResources[].accelerator.acceleratorCount") {
				parts = append(parts, finish(c.fleet(nil).with(TPU, chips, nil).located(place(c)...)))
			}
		}
		specific := c.in(c.get(sku))
		reserve := func(machine counter) demand {
			return finish(shaped(c, machine, []*document.Value{needed(machine.get("machineType"))}, needed(specific.get(count))))
		}
		switch link := specific.get("sourceInstanceTemplate"); {
		case specific.p == nil:
			return parts
		case link != nil && specific.get("instanceProperties.machineType") == nil:
			return c.linked(link, dialect.InstanceTemplate, reserve)
		}
		return reserve(c.in(specific.get("instanceProperties")))
	}
}

func nodePool(pool, cluster counter) *Fleet {
	zones := zonesOf(pool, cluster)
	// Providers write 0 for whichever kind of maximum is not in use.
	set := func(path string) *document.Value {
		if v := pool.get(path); v.Str() != "0" {
			return v
		}
		return nil
	}
	counts := []*document.Value{set("autoscaling.totalMaxNodeCount")}
	if counts[0] == nil {
		counts = []*document.Value{or(cmp.Or(set("autoscaling.maxNodeCount"), pool.first("nodeCount", "initialNodeCount")), 0), zones}
	}
	machine := pool.in(pool.get("nodeConfig"))
	f := shaped(pool, machine, machine.all("machineType"), counts...)
	location := cmp.Or(pool.first("location", "zone"), cluster.first("location", "zone"))
	f.located(location)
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

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
