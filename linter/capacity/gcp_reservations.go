package capacity

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"caplint/linter/dialect"
	"caplint/linter/document"
)

// consume ties VMs to the reservation that they name or, as Google does by default, to an open one that matches.
// Spot and Flex-start VMs come from pools of their own.
func (c counter) consume(f *Fleet, machine counter, zone *document.Value) {
	apart := func(v *document.Value) bool { return v.Text == "true" || v.Text == "SPOT" || v.Text == "FLEX_START" }
	if slices.ContainsFunc(machine.all("scheduling.provisioningModel", "scheduling.preemptible", "spot", "preemptible", "flexStart"), apart) {
		return
	}
	open := c.openReservations()
	switch machine.get("reservationAffinity.consumeReservationType").Str() {
	case "SPECIFIC_RESERVATION":
		f.join(c.drawing(machine.first("reservationAffinity.values", "reservationAffinity.specificReservation.values"),
			dialect.Reservation, dialect.FutureReservation))
	case "ANY_RESERVATION", "":
		if key, known := openKey(zone, machine); known && !machine.get("reservationAffinity").Is(document.Unknown) {
			f.join(cmp.Or(open[key.in(cmp.Or(c.owner.Properties.Get("project").Str(), someProject))], open[key]))
		}
	}
}

// match says which VMs an open reservation is for. Its project is "" if it is shared, or does not say.
type match struct{ zone, shape, project string }

// someProject stands for the project of VMs that do not say, which may be any reservation's.
const someProject = "*"

func (m match) in(project string) match {
	m.project = project
	return m
}

// openKey returns the match of a zone, and of a machine's type and accelerators.
func openKey(zone *document.Value, machine counter) (key match, known bool) {
	shape := lastSegment(machine.get("machineType").Str())
	if strings.HasPrefix(shape, "n1-") {
		for _, v := range machine.all("guestAccelerators[].acceleratorType", "guestAccelerators[].acceleratorCount") {
			shape += " " + lastSegment(v.Str())
		}
	}
	return match{zone: lastSegment(zone.Str()), shape: shape}, zone.Str() != "" && shape != ""
}

func (c counter) openReservations() map[match]pool {
	if c.open == nil {
		c.open, c.alike = map[match]pool{}, map[*Resource]pool{}
		for _, group := range c.groups {
			r := c.in(group[0].Properties)
			if required := r.get("specificReservationRequired"); group[0].Type != dialect.Reservation || required != nil && required.Text != "false" {
				continue
			}
			machine := r.in(r.get("specificReservation.instanceProperties"))
			if template := c.find(group[0], r.get("specificReservation.sourceInstanceTemplate"), dialect.InstanceTemplate); template != nil {
				machine = r.in(template[0].Properties)
			}
			if key, known := openKey(r.get("zone"), machine); known {
				if sharing := r.get("shareSettings.shareType"); sharing == nil || sharing.Text == "LOCAL" {
					key.project = r.get("project").Str()
				}
				c.open[key] = cmp.Or(c.open[key], c.poolOf(group[0]).otherSide())
				c.open[key.in(someProject)] = cmp.Or(c.open[key.in(someProject)], c.open[key])
				c.alike[group[0]] = c.open[key].otherSide()
			}
		}
	}
	return c.open
}

func reservation(sku, count string) recipe {
	return func(c counter) demand {
		c.openReservations() // which settles its pool
		finish := func(f *Fleet) demand {
			seconds, _ := c.get("timeWindow.duration.seconds").Float()
			f.during(c.get("timeWindow.startTime"), c.get("timeWindow.endTime"), time.Duration(min(seconds, 1e9))*time.Second).join(c.poolOf(c.owner))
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
