package capacity

import (
	"slices"

	"caplint/linter/document"
)

// pool ties machines to the reservation that they draw on, so that the larger of the two counts.
type pool struct {
	name  string
	scope *scope // nil if the name holds across deployments
	draws bool   // the machines' side
	// once says that every reservation of this name is the same one, described again.
	once bool
}

func (p pool) otherSide() pool {
	p.draws = !p.draws
	return p
}

// poolOf names the pool of a reservation in this deployment.
func (d *deployment) poolOf(reservation *Resource) pool {
	if shared, ok := d.alike[reservation]; ok {
		return shared
	} else if name := reservation.Properties.Get("name"); name.Is(document.String) {
		return pool{name: name.Text}
	}
	return pool{name: reservation.Name, scope: d.scope}
}

// drawing returns the machines' side of the pool that a link leads to, or no pool.
func (c counter) drawing(link *document.Value, reservationTypes ...string) pool {
	for _, resourceType := range reservationTypes {
		if group := c.target(link, resourceType); group != nil {
			return c.poolOf(group[0]).otherSide()
		}
	}
	if name := linkName(link); name != "" && link.Refers() == "" {
		return pool{name: name, draws: true}
	}
	return pool{}
}

// join puts a fleet in a pool. Only machines with a reservation's own model can draw on it, whatever it is named.
func (f *Fleet) join(p pool) {
	// TPUs are reserved by the chip, with no model.
	if i := slices.IndexFunc(f.hardware, func(h *factor) bool { return h.current.Unit == GPU }); p.name != "" && i >= 0 {
		p.name += " " + f.hardware[i].current.Model.Name
	}
	f.pool = p
}
