package policy

import (
	"cmp"
	"slices"
	"time"

	"caplint/linter/capacity"
	"caplint/linter/dialect"
	"caplint/linter/document"
	"caplint/linter/source"
)

// Input is what rules are given. Every part of it keeps its place, so that a finding's path leads to a line.
type Input struct {
	Value *document.Value
	// Key is where a finding with no path is marked, and Subject what it is about.
	Key      source.Span
	Subject  string
	Spelling dialect.Spelling
}

// The builders of an input. What is not known is an unknown value, as it is among properties.

type pair struct {
	name  string
	value *document.Value
}

func object(at source.Span, pairs ...pair) *document.Value {
	v := document.NewMap(make([]document.Field, 0, len(pairs)), at)
	for _, p := range pairs {
		if p.value != nil {
			v.Fields = append(v.Fields, document.Field{Name: p.name, Key: at, Value: p.value})
		}
	}
	return v
}

func list[T any](items []T, convert func(T) *document.Value) *document.Value {
	v := document.NewList(make([]*document.Value, len(items)), source.Span{})
	for i, item := range items {
		v.Items[i] = convert(item)
	}
	return v
}

func same(v *document.Value) *document.Value { return v }

func str[T ~string](s T) *document.Value { return strAt(s, nowhere) }

var nowhere = &document.Value{}

func strAt[T ~string](s T, at *document.Value) *document.Value {
	if s == "" {
		return &document.Value{Kind: document.Unknown, Span: at.Span}
	}
	return &document.Value{Kind: document.String, Text: string(s), Span: at.Span, Via: at.Via}
}

func number(n float64, at *document.Value) *document.Value {
	v := document.NewNumber(n, at.Span)
	v.Via = at.Via
	return v
}

func amount(a capacity.Amount, at *document.Value) *document.Value {
	if a == capacity.Unlimited {
		return strAt("", at)
	}
	return number(a.Float(), at)
}

func exact(b capacity.Bounds, at *document.Value) *document.Value {
	if !b.Exact() {
		return strAt("", at)
	}
	return number(b.Low.Float(), at)
}

func moment(t time.Time) *document.Value {
	if t.IsZero() {
		return nil
	}
	return str(t.Format(time.RFC3339))
}

func hours(c *capacity.Claim, at *document.Value) *document.Value {
	if c.Length <= 0 {
		return nil
	}
	return number(c.Length.Hours(), at)
}

// Subject is a resource, or a part of one that is a resource of another type, as a rule sees it.
type Subject struct {
	*capacity.Resource
	Type       string
	Key        source.Span
	Properties *document.Value
	File       string // relative to the config
}

// Input returns the input of the rules for one resource. Its claims and machines are there only if wanted.
func (s Subject) Input(fleets bool) Input {
	v := object(s.Key, pair{"type", str(s.Type)}, pair{"name", str(s.Name)}, pair{"file", str(s.File)}, pair{"properties", s.Properties})
	if fleets {
		own := s.fleets()
		var shares []capacity.Share
		for _, f := range own {
			shares = append(shares, f.Shares()...)
		}
		v.Fields = append(v.Fields, object(s.Key,
			pair{"claims", list(shares, func(share capacity.Share) *document.Value { return claim(share, s.File) })},
			pair{"machines", list(own, machines)},
			pair{"unknown", list(unknownPaths(s.Properties, nil), same)},
		).Fields...)
	}
	return Input{Value: v, Key: s.Key, Subject: s.Name, Spelling: s.Surface.Spelling}
}

// fleets returns those that are described within the subject, and have machines.
func (s Subject) fleets() []*capacity.Fleet {
	return slices.DeleteFunc(slices.Clone(s.Fleets), func(f *capacity.Fleet) bool {
		return f.Empty() || s.Type != s.Resource.Type && !s.Properties.Span.Contains(f.Within.Site())
	})
}

func unknownPaths(v *document.Value, path []*document.Value) (found []*document.Value) {
	if v.Kind == document.Unknown {
		return []*document.Value{list(path, same)}
	}
	for i, item := range v.Items {
		found = append(found, unknownPaths(item, append(path, number(float64(i), nowhere)))...)
	}
	for _, field := range v.Fields {
		found = append(found, unknownPaths(field.Value, append(path, document.NewString(field.Name, field.Key)))...)
	}
	return found
}

func claim(s capacity.Share, file string) *document.Value {
	at := s.Count()
	return object(at.Span,
		pair{"name", str(s.Name())}, pair{"type", str(s.Holding.Type)}, pair{"file", str(file)},
		pair{"cloud", str(s.Cloud)}, pair{"region", str(s.Region)}, pair{"unit", str(s.Unit)},
		pair{"model", str(s.Model.Name)}, pair{"instanceType", str(s.InstanceType)},
		pair{"count", exact(s.Bounds, at)}, pair{"min", number(s.Low.Float(), at)}, pair{"max", amount(s.High, at)},
		pair{"start", moment(s.Window.Start)}, pair{"end", moment(s.Window.End)}, pair{"hours", hours(s.Claim, at)},
	)
}

func machines(f *capacity.Fleet) *document.Value {
	at := f.Count()
	v := object(at.Span,
		pair{"name", str(f.Name())}, pair{"count", exact(f.Machines(), at)},
		pair{"instanceTypes", list(f.InstanceTypes(), same)}, pair{"models", list(f.Models(), same)},
		pair{"region", strAt(f.Region, f.RegionValue())},
		pair{"hours", hours(f.Claim, cmp.Or(f.LengthValue, at))}, pair{"onHostMaintenance", f.Maintenance},
	)
	if p := f.Placement; p != nil {
		region := cmp.Or(p.Properties.Get("region"), p.Region)
		placement := object(at.Span,
			pair{"name", str(p.Name)}, pair{"properties", p.Properties}, pair{"region", str(capacity.RegionOf(region.Str()))},
			pair{"link", strAt(p.Name, &document.Value{Span: p.Link.Site()})},
			pair{"vms", number(p.VMs.Low.Float(), at)}, pair{"mostVms", amount(p.VMs.High, at)},
		)
		if p.Second != nil {
			placement = placement.With(document.Field{Name: "second", Key: at.Span, Value: document.NewBool(true, p.Second.Site())})
		}
		v.Fields = append(v.Fields, document.Field{Name: "placement", Key: at.Span, Value: placement})
	}
	return v
}

// ProjectInput returns the input of the project's rules. The resources are the values of their own inputs.
func ProjectInput(shares []capacity.Share, resources []*document.Value, relative func(path string) string,
	checked func(path string) bool, waived func(*capacity.Claim) []string) Input {
	claims := list(shares, func(s capacity.Share) *document.Value {
		path := s.Holding.Site.Path()
		v := claim(s, relative(path))
		v.Fields = append(v.Fields, object(v.Span,
			pair{"counted", number(s.Taken.Float(), nowhere)}, pair{"checked", document.NewBool(checked(path), v.Span)},
			pair{"purchase", str(s.Purchase(relative(path)))},
			pair{"option", document.NewString(s.Option, v.Span)}, pair{"waived", list(waived(s.Claim), str)},
		).Fields...)
		return v
	})
	return Input{Value: object(source.Span{}, pair{"claims", claims}, pair{"resources", list(resources, same)}), Subject: "the project"}
}

// PlanInput returns the input of the rules for machines that draw on a training plan.
func PlanInput(d capacity.Draw) Input {
	plan := object(source.Span{}, pair{"name", str(d.Plan.Name)},
		pair{"targets", list(d.Plan.Targets, str)}, pair{"instanceTypes", list(d.Plan.InstanceTypes, str)})
	return Input{
		Value: object(d.ARN.Span, pair{"target", str(d.Target)}, pair{"arn", d.ARN},
			pair{"instanceTypes", list(d.InstanceTypes(), same)}, pair{"plan", plan}),
		Key: d.ARN.Span, Subject: d.Name(),
	}
}

// Use is the use of a quota by the project, a file or a resource.
type Use struct {
	Quota, Subject string
	Unit           capacity.Unit
	Max, Reach     capacity.Amount
	capacity.Bounds
	// Each of these lists is in the order of importance.
	Contributors, Doubts, Growths []Remark
}

// Remark is something that bears on a quota, at a place.
type Remark struct {
	At         *document.Value
	Name, Text string
	Certain    bool
	Most       capacity.Amount // that a doubt may come to
}

// Input returns the input of the quota rules.
func (u Use) Input() Input {
	remarks := func(all []Remark) *document.Value {
		return list(all, func(r Remark) *document.Value {
			return object(r.At.Span, pair{"name", str(r.Name)}, pair{"text", str(r.Text)}, pair{"most", amount(r.Most, r.At)},
				pair{"certain", document.NewBool(r.Certain, r.At.Span)}, pair{"place", strAt(r.Name, r.At)})
		})
	}
	return Input{Subject: u.Quota, Value: object(source.Span{},
		pair{"quota", str(u.Quota)}, pair{"subject", str(u.Subject)}, pair{"unit", str(u.Unit.Plural())}, pair{"taken", str(u.Unit.Count(u.Bounds))},
		pair{"max", amount(u.Max, nowhere)}, pair{"low", number(u.Low.Float(), nowhere)},
		pair{"high", amount(u.High, nowhere)}, pair{"reach", number(u.Reach.Float(), nowhere)},
		pair{"contributors", remarks(u.Contributors)}, pair{"doubts", remarks(u.Doubts)}, pair{"growths", remarks(u.Growths)},
	)}
}
