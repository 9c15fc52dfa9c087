package capacity

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"caplint/linter/document"
)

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
	Link   *document.Value // where it is attached
	VMs    *Bounds         // all that are attached to it
	Second *document.Value // where another is attached as well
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

// zoneSuffix is what a zone adds to its region: us-central1-a, us-east-1a, or a Local Zone's us-west-2-lax-1a.
var zoneSuffix = regexp.MustCompile(`(?:(-\d)-[a-z].*|-[a-z]|(\d)[a-z])$`)

// RegionOf returns the region of a zone, a region, a link to either, or an ARN.
func RegionOf(place string) string {
	if parts := strings.Split(place, ":"); parts[0] == "arn" && len(parts) > 3 {
		return parts[3]
	}
	return zoneSuffix.ReplaceAllString(strings.ToLower(lastSegment(place)), "$1$2")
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
