package capacity

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"caplint/linter/dialect"
	"caplint/linter/document"
	"caplint/linter/source"
)

// Resource is a variant of a resource whose properties have been checked.
type Resource struct {
	*dialect.Resource
	Properties *document.Value
	// Fleets is set by Count, for the rules.
	Fleets []*Fleet
}

// Fleet is a claim with what the rules ask of its machines, whether or not they have accelerators.
type Fleet struct {
	*Claim
	Within      *document.Value // the map among the properties that describes it
	Maintenance *document.Value // what its VMs do during host maintenance
	Placement   *Placement
	LengthValue *document.Value // where its duration is written
	regionValue *document.Value
}

// Placement is a placement or workload policy that machines are attached to.
type Placement struct {
	*Resource
	Link *document.Value // where it is attached
	VMs  *Bounds         // all that are attached to it
}

// Shares returns what the fleet takes of each unit, with defaults.
func (f *Fleet) Shares() (shares []Share) {
	f.units(func(unit Unit) {
		s := view{Filter: Filter{Unit: unit}}.share(f.Claim)
		if s.High > 0 && !slices.ContainsFunc(shares, func(s Share) bool { return s.Unit == unit }) {
			shares = append(shares, s)
		}
	})
	return shares
}

// RegionValue returns where the fleet's region or zone is written.
func (f *Fleet) RegionValue() *document.Value {
	if f.regionValue != nil && f.regionValue.Span.File != nil {
		return f.regionValue
	}
	return &document.Value{Span: f.Holding.Span}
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
		return nil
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

// counter builds the claims of one variant. Recipes read p: its properties, or a part of them.
type counter struct {
	*deployment
	holding *Holding
	owner   *Resource
	cloud   dialect.Cloud
	p       *document.Value
}

// in returns a counter that reads another map.
func (c counter) in(p *document.Value) counter {
	c.p = p
	return c
}

// get follows a dotted path. Below an unknown value, everything is unknown.
func (c counter) get(path string) *document.Value {
	v := c.p
	for name := range strings.SplitSeq(path, ".") {
		v = child(v, name)
	}
	return v
}

func child(parent *document.Value, name string) *document.Value {
	if parent == nil || parent.Leeway == nil {
		return parent.Get(name)
	}
	v := parent.Get(name)
	if parent.Kind == document.Unknown && parent.Fields == nil {
		v = parent
	}
	if v == nil || parent.Leeway.Choices == nil || v != parent && v.Leeway != nil {
		return v
	}
	// The parent is one of several maps, so the child is one of their fields.
	varied, leeway := *v, *parent.Leeway
	varied.Leeway, leeway.Choices = &leeway, func() (choices []document.Choice) {
		for _, choice := range parent.Choices() {
			if field := child(choice.Value, name); field != nil {
				choices = append(choices, document.Choice{Value: field, When: choice.When})
			}
		}
		return choices
	}
	return &varied
}

// first returns the value at the first path that has one.
func (c counter) first(paths ...string) *document.Value {
	for _, path := range paths {
		if v := c.get(path); !v.Absent() {
			return v
		}
	}
	return nil
}

// items returns a counter for each item of a list. An unknown list is one unknown item.
func (c counter) items(path string) (items []counter) {
	list := c.get(path)
	if list.Is(document.Unknown) {
		return []counter{c.in(list)}
	}
	for _, item := range list.Elements() {
		items = append(items, c.in(item))
	}
	return items
}

// all returns the values at some paths, in which [] stands for each item of a list.
func (c counter) all(paths ...string) (values []*document.Value) {
	for _, path := range paths {
		list, rest, isList := strings.Cut(path, "[].")
		switch v := c.get(list); {
		case isList:
			for _, item := range c.items(list) {
				values = append(values, item.all(rest)...)
			}
		case !v.Absent() && (v.Kind != document.String || v.Text != ""):
			values = append(values, v)
		}
	}
	return values
}

// or returns a value, or the service's default if it is absent.
func or(v *document.Value, otherwise float64) *document.Value {
	return cmp.Or(v, document.NewNumber(otherwise, source.Span{}))
}

// needed returns a value, or an unknown one if it is absent.
func needed(v *document.Value) *document.Value {
	return cmp.Or(v, document.NewUnknown("", source.Span{}))
}

// number reads a count of a unit. One that is negative or no number is unknown.
func number(v *document.Value, of Hardware) *factor {
	return newFactor(v, of, func(v *document.Value) Hardware {
		n, ok := v.Float()
		return Hardware{Unit: of.Unit, Model: of.Model, Count: AmountOf(n), Unlisted: !ok || n < 0}
	})
}

// fleet makes a claim for machines of one of some instance types. Their number is the product of the counts.
func (c counter) fleet(types []*document.Value, counts ...*document.Value) *Fleet {
	f := &Fleet{Claim: &Claim{Holding: c.holding, Cloud: c.cloud, unboundable: c.owner.Surface.Variant != ""}, Within: c.p}
	for _, instanceType := range types {
		f.hardware = append(f.hardware, c.machineTypes(instanceType)...)
	}
	for _, count := range counts {
		f.machines = append(f.machines, number(count, Hardware{Unit: machineCount}))
	}
	if c.owner.Count != nil {
		f.copies = number(c.owner.Count, Hardware{Unit: machineCount})
	}
	c.owner.Fleets = append(c.owner.Fleets, f)
	return f.located(c.owner.Region)
}

// machines is fleet for a resource that must have an instance type, so that one without is unknown.
func (c counter) machines(types []*document.Value, counts ...*document.Value) *Fleet {
	if len(types) == 0 {
		types = append(types, needed(nil))
	}
	return c.fleet(types, counts...)
}

// machineTypes reads an instance type, or a list of them, as alternatives.
func (c counter) machineTypes(v *document.Value) (factors []*factor) {
	lookup := func(v *document.Value) (largest Hardware) {
		for name := range strings.SplitSeq(v.Text, ",") { // ECI takes several
			if h := c.catalog.Lookup(c.cloud, name); h.Unlisted || !largest.Unlisted && h.Count > largest.Count {
				largest = h
			}
		}
		return largest
	}
	for _, item := range v.Elements() {
		factors = append(factors, c.machineTypes(item)...)
	}
	if !v.Is(document.List) && !slices.ContainsFunc(v.Choices(), func(c document.Choice) bool { return c.Value.Is(document.List) }) {
		return []*factor{newFactor(v, Hardware{}, lookup)}
	}
	// The list is one of several. Each place in it is then a factor of its own.
	for i, more := 0, len(v.Choices()) > 0; more; i++ {
		var choices []document.Choice
		more = false
		for _, choice := range v.Choices() {
			if items := choice.Value.Items; len(items) > 0 {
				choices = append(choices, document.Choice{Value: items[min(i, len(items)-1)], When: choice.When})
				more = more || i+1 < len(items)
			}
		}
		place, leeway := *v, *v.Leeway
		if len(v.Items) > 0 {
			place = *v.Part(v.Items[min(i, len(v.Items)-1)])
		}
		place.Leeway, leeway.Choices = &leeway, func() []document.Choice { return choices }
		factors = append(factors, newFactor(&place, Hardware{}, lookup))
	}
	if v.Is(document.List) && v.Leeway != nil && len(factors) > len(v.Items) {
		return factors[len(v.Items):]
	}
	return factors
}

// with adds accelerators that are given by number and model. They stand in for the machine type's own.
func (f *Fleet) with(unit Unit, count, model *document.Value) *Fleet {
	if !count.Absent() {
		cards := Hardware{Unit: unit}
		if model.Is(document.String) {
			cards.Model = modelNamed(f.Cloud, model.Text)
		}
		f.hardware = append(f.hardware, number(count, cards))
	}
	return f
}

// doubtful marks the last accelerators as ones that may not be there at all, if so.
func (f *Fleet) doubtful(so bool) *Fleet {
	if len(f.hardware) > 0 {
		f.hardware[len(f.hardware)-1].optional = so
	}
	return f
}

// named gives the claim the name of its part of the resource.
func (f *Fleet) named(name *document.Value, otherwise string) *Fleet {
	f.Part = cmp.Or(name.Str(), otherwise)
	return f
}

var zoneSuffix = regexp.MustCompile(`(?:-[a-z]|(\d)[a-z])$`)

// RegionOf returns the region of a zone, a region, a link to either, or an ARN.
func RegionOf(place string) string {
	if parts := strings.Split(place, ":"); parts[0] == "arn" && len(parts) > 3 {
		return parts[3]
	}
	return zoneSuffix.ReplaceAllString(strings.ToLower(lastSegment(place)), "$1")
}

// located sets the region from the first of some places that is known.
func (f *Fleet) located(places ...*document.Value) *Fleet {
	for _, place := range places {
		if place.Is(document.String) && place.Text != "" {
			f.Region, f.regionValue = RegionOf(place.Text), place
			break
		}
	}
	return f
}

// during sets the window. One that makes no sense is left open, so that the claim always counts.
func (f *Fleet) during(start, end *document.Value, length time.Duration) *Fleet {
	from, _ := start.Time() // absent or unknown is the zero time
	to, _ := end.Time()
	if end == nil && !from.IsZero() && length > 0 {
		to = from.Add(length)
	}
	if to.IsZero() || to.After(from) {
		f.Window = Window{from, to}
	}
	if f.Length, f.LengthValue = length, end; !f.Window.Start.IsZero() && !f.Window.End.IsZero() {
		f.Length = to.Sub(from)
	}
	return f
}
