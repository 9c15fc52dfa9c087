package capacity

import (
	"slices"
	"strings"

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
	open      map[match]pool        // reservations that any VM of a zone and machine type draws on
	alike     map[*Resource]pool    // the one pool of those that match the same VMs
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

// find returns the variants of the resource of a type that a link in another leads to. A link is a reference,
// a name, a URL that ends in a name, or a manifest's map with one of those or with labels to match.
func (d *deployment) find(from *Resource, link *document.Value, resourceType string) []*Resource {
	if d.named == nil {
		d.named = map[string][][]*Resource{}
		for _, group := range d.groups {
			for _, name := range slices.Compact([]string{group[0].Name, group[0].Properties.Get("name").Str()}) {
				d.named[name] = append(d.named[name], group)
			}
		}
	}
	if labels := link.Get("matchLabels"); labels != nil {
		return sole(from, d.groups, func(r *Resource) bool { return r.Type == resourceType && r.Labels.Overlaid(labels).Equal(r.Labels) })
	}
	name := linkName(link)
	names := []string{name}
	if link.Refers() != "" {
		// A plan gives a[each.key] as a alone, and a template's instances may be evaluated as one.
		whole, _ := SplitInstance(name)
		_, key := SplitInstance(from.Name)
		names = []string{name + key, name, whole, name + "[0]"}
	}
	for i := 0; name != "" && i < len(names); i++ {
		if found := sole(from, d.named[names[i]], func(r *Resource) bool { return r.Type == resourceType }); found != nil {
			return found
		}
	}
	return nil
}

// sole returns the one resource that fits or, of several, the one in the same place as another. Else none is the sure answer.
func sole(near *Resource, groups [][]*Resource, fits func(*Resource) bool) []*Resource {
	var found [][]*Resource
	for _, group := range groups {
		if fits(group[0]) {
			found = append(found, group)
		}
	}
	if len(found) > 1 {
		found = slices.DeleteFunc(found, func(group []*Resource) bool {
			return slices.ContainsFunc([]string{"zone", "region", "location"}, func(key string) bool {
				return group[0].Properties.Get(key).Str() != near.Properties.Get(key).Str()
			})
		})
	}
	if len(found) != 1 {
		return nil
	}
	return found[0]
}

// SplitInstance cuts the name of one of a resource's instances, such as a[0], before its key.
func SplitInstance(name string) (resource, key string) {
	module := strings.LastIndex(name, "].") + 1
	if i := strings.IndexByte(name[module:], '['); i >= 0 && strings.HasSuffix(name, "]") {
		return name[:module+i], name[module+i:]
	}
	return name, ""
}

func linkName(link *document.Value) string {
	switch {
	case link.Is(document.String):
		path, _, _ := strings.Cut(link.Text, "?") // uniqueId
		path, _, _ = strings.Cut(path, "/reservationBlocks/")
		return lastSegment(path)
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

// target is find for a link in the counter's own resource.
func (c counter) target(link *document.Value, resourceType string) []*Resource {
	return c.find(c.owner, link, resourceType)
}

// linked builds a demand from the properties of the resource that a link leads
// to. If that is not in the deployment, its properties are unknown.
func (c counter) linked(link *document.Value, resourceType string, build func(counter) demand) demand {
	group := c.target(link, resourceType)
	if group == nil {
		return build(c.in(document.NewUnknown(link.Parameter(), link.Site())))
	}
	return vary(group, func(r *Resource) demand { return build(c.in(r.Properties)) })
}

// linking returns the resources of a type whose link at a path leads to this one: of each, the variants in which it does.
func (c counter) linking(resourceType, path string) [][]*Resource {
	key := [2]string{resourceType, path}
	if c.referrers[key] == nil {
		if c.referrers == nil {
			c.referrers = map[[2]string]map[*Resource][][]*Resource{}
		}
		c.referrers[key] = map[*Resource][][]*Resource{}
		for _, group := range c.groups {
			linked := map[*Resource][]*Resource{}
			for i := 0; group[0].Type == resourceType && i < len(group); i++ {
				for _, variant := range c.find(group[i], c.in(group[i].Properties).get(path), c.owner.Type) {
					linked[variant] = append(linked[variant], group[i])
				}
			}
			for variant, referrers := range linked {
				c.referrers[key][variant] = append(c.referrers[key][variant], referrers)
			}
		}
	}
	return c.referrers[key][c.owner]
}
