package capacity

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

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
		if link := c.get("sourceInstanceTemplate"); link != nil && (c.get("machineType") == nil || c.target(link, dialect.InstanceTemplate) != nil) {
			return c.linked(link, dialect.InstanceTemplate, func(template counter) demand {
				if template.p.Is(document.Map) {
					template.p = template.p.Overlaid(c.p) // its own settings override the template's
				}
				return vms(c, template, attachments)
			})
		}
		return vms(c, c, attachments)
	},
	dialect.InstanceGroupManager: func(c counter) demand {
		var sizes alternatives
		scaled := func(scaler *document.Value) demand {
			return largest(func(size *document.Value) demand { return managedGroup(c, c, size) }, scaledTo(c.in(scaler)), c.get("targetSize"))
		}
		for _, group := range c.linking(dialect.Autoscaler, "target") {
			sizes = append(sizes, vary(group, func(scaler *Resource) demand { return scaled(scaler.Properties) }))
		}
		switch {
		case len(sizes) > 0:
			return sizes
		case c.p.Get("autoscaler") != nil || c.p.Get("status", "autoscaler").Str() != "": // gcloud shows it in the group, and REST only names it
			return scaled(c.p.Get("autoscaler"))
		}
		return managedGroup(c, c, or(c.get("targetSize"), 0))
	},
	// An autoscaler counts through its group, if that can be found.
	dialect.Autoscaler: func(c counter) demand {
		if c.target(c.get("target"), dialect.InstanceGroupManager) != nil {
			return sum{}
		}
		f := c.machines(nil, scaledTo(c)).located(place(c)...)
		f.Reason = "the group that it scales is not in the same deployment; waive this if that group has no accelerators"
		return f.Claim
	},
	dialect.PerInstanceConfig: func(c counter) demand {
		return c.linked(needed(c.get("instanceGroupManager")), dialect.InstanceGroupManager, func(group counter) demand {
			if size, _ := group.get("targetSize").Float(); size > 0 { // which includes this one
				return sum{}
			}
			return managedGroup(c, group, or(nil, 1))
		})
	},
	dialect.TPU: tpuSlice,
	dialect.QueuedTPU: func(c counter) demand {
		var nodes sum
		for i, spec := range c.items("tpu.nodeSpec") {
			nodes = append(nodes, tpuSlice(c.in(spec.get("node"))))
			c.owner.Fleets[i].named(spec.get("nodeId"), fmt.Sprint("node ", i+1)).located(place(c)...)
		}
		return nodes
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
		var cluster *Resource
		if group := c.target(c.get("cluster"), dialect.GKECluster); group != nil {
			cluster = group[0]
		}
		return nodePool(c, cluster, "")
	},
	dialect.GKECluster: gkeCluster,
}

func scaledTo(autoscaler counter) *document.Value {
	return needed(autoscaler.get("autoscalingPolicy.maxNumReplicas"))
}

// tpuSlice counts a TPU VM, which has a type or a topology, or else is a v2-8.
func tpuSlice(c counter) demand {
	topology := c.get("acceleratorConfig.topology")
	if c.get("acceleratorType") == nil && topology != nil {
		return c.fleet(nil).with(TPU, product(topology), c.get("acceleratorConfig.type")).located(place(c)...).Claim
	}
	f := c.fleet([]*document.Value{cmp.Or(c.get("acceleratorType"), document.NewString("v2-8", source.Span{}))}).located(place(c)...)
	if !f.hardware[0].known() {
		f.hardware[0].fallback.Unit, f.hardware[0].current.Unit = TPU, TPU
	}
	return f.Claim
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
	from := func(link, size *document.Value) demand {
		return c.linked(link, dialect.InstanceTemplate, func(template counter) demand {
			return vms(c, template, group.all("resourcePolicies.workloadPolicy"), size)
		})
	}
	links = slices.CompactFunc(links, func(a, b *document.Value) bool { return linkName(a) == linkName(b) })
	if main, canary, share, known := canaryOf(group, size); known && len(links) > 1 {
		whole, _ := size.Float()
		templates = alternatives{sum{from(main, document.NewNumber(whole-share, size.Span)), from(canary, document.NewNumber(share, size.Span))}}
	} else {
		for _, link := range links {
			templates = append(templates, from(link, size))
		}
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

// canaryOf returns the templates of a group's two versions, and how many of its VMs the one with a target size has.
func canaryOf(group counter, size *document.Value) (main, canary *document.Value, share float64, known bool) {
	versions := group.items("versions")
	whole, known := size.Float()
	for i := 0; known && size.Leeway == nil && len(versions) == 2 && i < 2; i++ {
		fixed, _ := versions[i].get("targetSize.fixed").Float()
		percent, _ := versions[i].get("targetSize.percent").Float()
		if share = min(max(fixed, math.Ceil(whole*percent/100)), whole); share > 0 {
			return needed(versions[1-i].get("instanceTemplate")), needed(versions[i].get("instanceTemplate")), share, true
		}
	}
	return nil, nil, 0, false
}

// attach joins a fleet to the first placement or workload policy among some links.
func (c counter) attach(f *Fleet, links ...*document.Value) {
	for _, link := range links {
		if link.Is(document.List) {
			c.attach(f, slices.Collect(link.Values())...)
			continue
		}
		group := c.target(link, dialect.ResourcePolicy)
		if group == nil || c.owner.CheckOnly || !places(c.in(group[0].Properties)) {
			continue
		} else if f.Placement != nil {
			if group[0] != f.Placement.Resource && c.in(group[0].Properties).get("groupPlacementPolicy").Is(document.Map) {
				f.Placement.Second = link
			}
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
		placed := func(other *Fleet) bool { return other != f && other.Within == f.Within && other.Placement != nil }
		if !slices.ContainsFunc(c.owner.Fleets, placed) {
			machines := f.Machines()
			if c.owner.Type == dialect.Reservation {
				machines.Low = 0
			}
			*f.Placement.VMs = f.Placement.VMs.Plus(machines)
		}
	}
}

// places reports whether a resource policy may be about placement, and is not a schedule.
func places(policy counter) bool {
	return policy.first("groupPlacementPolicy", "workloadPolicy") != nil
}
