package definition

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"caplint/linter/dialect"
	"caplint/linter/document"
	"caplint/linter/finding"
	"caplint/linter/source"
	"caplint/linter/suggest"
	"caplint/linter/words"
)

// Checked is a resource's properties as the later stages see them: under the
// definition's names, converted to its types, and with nothing null. A value
// that was refused is unknown, so that one cause gives one finding.
type Checked struct {
	Properties *document.Value
	Parts      []Part
	Findings   []finding.Finding
}

// Part is a map among the properties that is a resource of another type too.
type Part struct {
	Type       string
	Key        source.Span
	Properties *document.Value
}

type checker struct {
	*dialect.Resource
	Checked
	library *Library
	path    []string        // of the value in hand, without list indexes
	missed  map[string]bool // the paths reported as missing
}

// spot is what a message needs to know of a value's place.
type spot struct {
	name     string
	key      source.Span
	hardware bool
}

// Check finds every fault in a resource's properties.
func (l *Library) Check(r *dialect.Resource) Checked {
	c := checker{Resource: r, library: l}
	properties := r.Properties
	if properties.Absent() {
		properties = document.NewMap(nil, c.key())
	}
	shape := l.Shape(r.Type, r.Surface.Variant)
	if shape == nil {
		if match := l.NearType(r.Type); match.Name != "" && r.TypeSpan.File != nil {
			// No fix: the right type may buy hardware where the wrong one buys nothing.
			c.report(finding.New(finding.UnknownType, r.TypeSpan, "unknown resource type %q", r.Type).As(finding.Warning).Suggesting(match))
		}
		shape = &Shape{}
	}
	c.Checked.Properties = c.value(properties, shape, spot{name: cmp.Or(r.Name, r.Type), key: c.key()})
	if l.own != nil {
		l.own.judge(&c, c.Checked.Properties)
	}
	return c.Checked
}

func (c *checker) key() source.Span { return c.Key.Or(c.Span) }

func (c *checker) report(f finding.Finding) {
	f.Subject = strings.Join(append([]string{c.Name}, c.path...), ".")
	f.Span = f.Span.Or(c.key())
	c.Findings = append(c.Findings, f)
}

func (c *checker) value(v *document.Value, s *Shape, at spot) *document.Value {
	at.hardware = at.hardware && s.kind != record || s.Hardware
	c.choices(v, s, at)
	switch {
	case v.Kind == document.Unknown:
		return c.unknown(v, s, at)
	case s.time:
		t, err := v.Time()
		if err != nil {
			rule := finding.InvalidType
			if v.Is(document.String) || v.Is(document.Number) {
				rule = finding.InvalidValue
			}
			c.report(finding.About(rule, v, "%s must be %v, not %s", at.name, err, v.Describe()))
			return refused(v, false)
		}
		return v.Converted(document.String, t.Format(time.RFC3339Nano))
	}
	converted := c.convert(v, s)
	if converted == nil {
		c.report(finding.About(finding.InvalidType, v, "%s must be %s, not %s", at.name, s.kind, described(v, s.kind)).As(s.firmness))
		return refused(v, false)
	}
	if v = converted; v.Kind == document.Unknown {
		return c.unknown(v, s, at)
	}
	holds := c.constrain(v, s, at)
	switch {
	case v.Kind == document.List:
		return c.items(v, s, at)
	case v.Kind == document.Map:
		return c.fields(v, s, at)
	case !holds:
		return refused(v, true)
	}
	return v
}

// unknown checks the fields that an unknown value may hold.
func (c *checker) unknown(v *document.Value, s *Shape, at spot) *document.Value {
	if v.Fields != nil && s.kind == record {
		return c.fields(v, s, at)
	}
	if v.Fields != nil && s.kind == list && s.Each != nil {
		return document.NewList([]*document.Value{c.unknown(v, s.Each, at)}, v.Span)
	}
	return v
}

// choices checks the other values that a scalar may take. One in a branch is a
// fault; one that a parameter merely allows is a warning.
func (c *checker) choices(v *document.Value, s *Shape, at spot) {
	if v.Leeway == nil || v.Leeway.Range || s.kind == text && s.constraints == nil || s.firmness != finding.Error {
		return
	}
	for _, choice := range v.Choices() {
		if len(choice.When) == 0 || choice.Value.Absent() || choice.Value.Leeway != nil ||
			choice.Value.Span == v.Span || choice.Value.Text == "" && choice.Value.Scalar() {
			continue
		}
		before, parts := len(c.Findings), len(c.Parts)
		c.value(v.Part(choice.Value), s, at)
		c.Parts = c.Parts[:parts]
		for i := before; i < len(c.Findings) && !choice.When[0].Branch; i++ {
			c.Findings[i].Severity = finding.Warning
		}
	}
}

// refused stands in for a value that has been reported. One of the right kind is still counted as written.
func refused(v *document.Value, counts bool) *document.Value {
	unknown := document.NewUnknown("", v.Span)
	if unknown.Via = v.Via; counts {
		unknown.Leeway = &document.Leeway{Choices: func() []document.Choice { return []document.Choice{{Value: v}} }}
	}
	return unknown
}

// constrain reports the first constraint that a value breaks, with the worst severity of all that it breaks.
func (c *checker) constrain(v *document.Value, s *Shape, at spot) (holds bool) {
	var broken *constraint
	severity := finding.Off
	for i := range s.constraints {
		next := &s.constraints[i]
		if next.holds(v) || next.extensible && c.library.instanceTypes(v.Text) {
			continue
		}
		// An enum says more than a pattern does, and a pattern in words more than a length.
		if broken == nil || next.members != nil && (broken.members == nil || len(next.members) < len(broken.members)) ||
			broken.found != nil && next.found == nil {
			broken = next
		}
		severity = max(severity, next.severity)
	}
	if broken == nil {
		return true
	}
	found, marked := v.Describe(), v
	if broken.found != nil {
		found, marked = broken.found(v), document.Place{Value: v, Key: at.key}.Marked()
	}
	f := finding.About(finding.InvalidValue, marked, "%s must %s, not %s", at.name, broken.wants(), found).As(severity)
	if v.Kind == document.String {
		match := suggest.Among(v.Text, words.Each(broken.members, (*document.Value).Str)...)
		// A value that stands elsewhere in the file too may be what a condition tests for.
		if at.hardware && !strings.EqualFold(match.Name, v.Text) ||
			v.Via != nil && v.Span.File != nil && strings.Count(v.Span.File.Text, v.Text) > 1 {
			f = f.Suggesting(match)
		} else {
			f = f.Correcting(v.Text, match)
		}
	}
	if broken.extensible && f.Hint == "" {
		f.Hint = "for new hardware, add it to instanceTypes in .caplint.yaml"
	}
	c.report(f)
	return severity < finding.Error
}

func (c *checker) items(v *document.Value, s *Shape, at spot) *document.Value {
	if s.Each == nil {
		return v
	}
	checked := *v
	checked.Items, checked.Via = make([]*document.Value, len(v.Items)), nil
	for i, item := range v.Elements() {
		if item.Kind == document.Null && item.Via != nil {
			item = document.NewUnknown(item.Parameter(), item.Span) // an optional parameter
		}
		checked.Items[i] = c.value(item, s.Each, spot{name: "an item of " + at.name, key: item.Head(), hardware: at.hardware})
	}
	return &checked
}

func (c *checker) fields(v *document.Value, s *Shape, at spot) *document.Value {
	checked := *v
	checked.Fields, checked.Via = make([]document.Field, 0, len(v.Fields)), nil
	for written := range v.Entries() {
		field, misspelt := s.Lookup(written.Name, c.Surface), false
		if field == nil && s.Each == nil {
			var allowed bool
			if field, allowed = c.unlisted(written, v, &checked, s, at); !allowed && field == nil {
				continue
			}
			misspelt = field != nil
		}
		shape := s.Each
		if field != nil {
			written.Name, shape = field.Name, field.Shape
		}
		switch {
		case c.unset(written.Value, shape):
			if field == nil || field.Required == finding.Off || written.Value.Parameter() == "" {
				continue
			}
			// A required property that is left to an optional parameter is for the deployer to fill in.
			written.Value = written.Value.Converted(document.Unknown, "")
		case shape != nil:
			c.path = append(c.path, written.Name)
			written.Value = c.value(written.Value, shape, spot{name: c.Surface.Spelling.Of(written.Name), key: written.Key})
			c.path = c.path[:len(c.path)-1]
		}
		if misspelt && written.Value.Scalar() {
			written.Value = refused(written.Value, true)
		}
		checked.Fields = append(checked.Fields, written)
	}
	if v.Kind == document.Map {
		c.require(&checked, s, at)
		if s.resourceType != "" && s.resourceType != c.Type {
			c.Parts = append(c.Parts, Part{s.resourceType, at.key, &checked})
		}
	}
	return &checked
}

// unset reports whether a value stands for none. Terraform's providers take "" so, and write no blocks as an empty list.
func (c *checker) unset(v *document.Value, s *Shape) bool {
	switch {
	case v.Absent() || s == nil:
		return v.Absent()
	case c.Surface.ZeroIsUnset && v.Is(document.Number) && v.Text == "0":
		return slices.ContainsFunc(s.constraints, func(c constraint) bool { return !c.holds(v) })
	}
	return c.Surface.Blocks && (v.Is(document.String) && v.Text == "" || v.Is(document.List) && len(v.Items) == 0)
}

func (c *checker) require(checked *document.Value, s *Shape, at spot) {
	if c.Partial && len(c.path) == 0 {
		return
	}
	for _, field := range s.Fields {
		if field.Required == finding.Off || checked.Get(field.Name) != nil {
			continue
		}
		c.path = append(c.path, field.Name)
		c.report(finding.New(finding.MissingProperty, at.key, "%s is missing from %s", c.Surface.Spelling.Of(field.Name), at.name).As(field.Required))
		if c.missed == nil {
			c.missed = map[string]bool{}
		}
		c.missed[strings.Join(c.path, ".")], c.path = true, c.path[:len(c.path)-1]
		checked.Fields = append(checked.Fields, document.Field{Name: field.Name, Key: at.key, Value: document.NewUnknown("", at.key)})
	}
}

// Lookup returns the field that a key names in a dialect's spelling, or nil.
func (s *Shape) Lookup(key string, surface dialect.Surface) *Field {
	for _, field := range s.Fields {
		if surface.Spelling.Writes(field.Name, key) ||
			slices.ContainsFunc(field.Shape.aliases, func(alias string) bool { return surface.Spelling.Writes(alias, key) }) {
			return field
		}
	}
	return nil
}

// unlisted judges a key that the shape does not list, and returns the field that it was meant to be, if any.
func (c *checker) unlisted(written document.Field, parent, checked *document.Value, s *Shape, at spot) (meant *Field, allowed bool) {
	if len(s.Fields) == 0 && s.unlisted != closed {
		return nil, true
	}
	match := suggest.Nearest(written.Name, s.spelt(c.Surface.Spelling))
	meant = s.Lookup(match.Name, c.Surface)
	if meant != nil && (parent.Get(match.Name) != nil || checked.Get(meant.Name) != nil) {
		meant, match = nil, suggest.Match{}
	}
	severity := finding.Error
	switch {
	case s.unlisted == closed:
	case s.unlisted == spellchecked && meant == nil:
		severity = finding.Warning
	case meant == nil, s.unlisted == open && (!meant.Shape.Hardware || match.Distance > 1):
		return nil, true
	case s.unlisted != spellchecked:
		severity = finding.Warning
	}
	key := &document.Value{Span: written.Key, Via: parent.Via}
	f := finding.About(finding.UnknownProperty, key, "unknown property %q in %s", written.Name, at.name).As(severity)
	switch {
	case meant == nil && len(s.Fields) <= longestList/2:
		f.Hint = "it takes " + words.And(slices.Collect(s.spelt(c.Surface.Spelling)))
	case meant != nil && match.Distance > 0 && (meant.Shape.buysHardware() || strings.HasPrefix(suggest.Fold(written.Name), "gpu")):
		f = f.Suggesting(match)
	default:
		f = f.Correcting(written.Name, match)
	}
	c.path = append(c.path, written.Name)
	c.report(f)
	c.path = c.path[:len(c.path)-1]
	if !match.Sole {
		return nil, severity < finding.Error
	}
	return meant, false
}

// buysHardware reports whether anything at or below the shape decides what is bought.
func (s *Shape) buysHardware() bool {
	return s != nil && (s.Hardware || s.Each.buysHardware() ||
		slices.ContainsFunc(s.Fields, func(f *Field) bool { return f.Shape.buysHardware() }))
}
