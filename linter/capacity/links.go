package capacity

import (
	"slices"

	"caplint/linter/document"
	"caplint/linter/source"
)

// deployment indexes resources, so that one can be joined to another.
type deployment struct {
	catalog   Catalog
	scope     *scope
	groups    [][]*Resource // the variants of each resource
	named     map[string][][]*Resource
	referrers map[[2]string]map[*Resource][][]*Resource
	attached  map[*Resource]*Bounds // the VMs on each policy
	open      map[[2]string]pool    // reservations that any VM of a zone and machine type draws on
}

func newDeployment(catalog Catalog, resources []*Resource) *deployment {
	type identity struct {
		name string
		span source.Span
	}
	d := &deployment{catalog: catalog, scope: &scope{}}
	index := make(map[identity]int, len(resources))
	for _, r := range resources {
		i, seen := index[identity{r.Name, r.Span}]
		if !seen {
			i, index[identity{r.Name, r.Span}] = len(d.groups), len(d.groups)
			d.groups = append(d.groups, nil)
		}
		d.groups[i] = append(d.groups[i], r)
	}
	return d
}

// find returns the variants of the resource of a type that a link leads to. A link is
// a reference, a name, a URL that ends in a name, or a manifest's map with one of those.
func (d *deployment) find(link *document.Value, resourceType string) []*Resource {
	if d.named == nil {
		d.named = map[string][][]*Resource{}
		for _, group := range d.groups {
			for _, name := range slices.Compact([]string{group[0].Name, group[0].Properties.Get("name").Str()}) {
				d.named[name] = append(d.named[name], group)
			}
		}
	}
	var found []*Resource
	for _, group := range d.named[linkName(link)] {
		switch {
		case group[0].Type != resourceType || linkName(link) == "":
		case found != nil:
			return nil // two of one name: neither is the sure answer
		default:
			found = group
		}
	}
	return found
}

func linkName(link *document.Value) string {
	switch {
	case link.Is(document.String):
		return lastSegment(link.Text)
	case link.Is(document.List) && len(link.Items) > 0:
		return linkName(link.Items[0])
	case link.Is(document.Map) && len(link.Fields) > 0:
		if name := link.Get("name"); name != nil {
			return linkName(name)
		}
		return linkName(link.Fields[0].Value)
	}
	return link.Refers()
}

// linked builds a demand from the properties of the resource that a link leads
// to. If that is not in the deployment, its properties are unknown.
func (c counter) linked(link *document.Value, resourceType string, build func(counter) demand) demand {
	group := c.find(link, resourceType)
	if group == nil {
		return build(c.in(document.NewUnknown(link.Parameter(), link.Site())))
	}
	return vary(group, func(r *Resource) demand { return build(c.in(r.Properties)) })
}

// linking returns the resources of a type whose link at a path leads to this one.
func (c counter) linking(resourceType, path string) [][]*Resource {
	key := [2]string{resourceType, path}
	if c.referrers[key] == nil {
		if c.referrers == nil {
			c.referrers = map[[2]string]map[*Resource][][]*Resource{}
		}
		c.referrers[key] = map[*Resource][][]*Resource{}
		for _, group := range c.groups {
			if group[0].Type != resourceType {
				continue
			}
			for _, r := range group {
				if target := c.find(c.in(r.Properties).get(path), c.owner.Type); target != nil {
					for _, variant := range target {
						c.referrers[key][variant] = append(c.referrers[key][variant], group)
					}
					break
				}
			}
		}
	}
	return c.referrers[key][c.owner]
}

// poolOf names the pool of a reservation in this deployment.
func (d *deployment) poolOf(reservation *Resource) pool {
	if name := reservation.Properties.Get("name"); name.Is(document.String) {
		return pool{name: name.Text}
	}
	return pool{name: reservation.Name, scope: d.scope}
}

// drawing returns the machines' side of the pool that a link leads to, or no pool.
func (d *deployment) drawing(link *document.Value, reservationTypes ...string) pool {
	for _, resourceType := range reservationTypes {
		if group := d.find(link, resourceType); group != nil {
			return d.poolOf(group[0]).otherSide()
		}
	}
	if name := linkName(link); name != "" && link.Refers() == "" {
		return pool{name: name, draws: true}
	}
	return pool{}
}
