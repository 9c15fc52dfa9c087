package template

import (
	"encoding/json"
	"slices"

	"caplint/linter/document"
	"caplint/linter/source"
)

// parameter is a parameter or a pseudo-parameter. All but its name is filled in when it is first used.
type parameter struct {
	name        string
	declaration document.Field

	value *document.Value
	// candidates are the values that conditions are tried with, the default first.
	candidates []document.Choice
	// other stands for every value that is not a candidate.
	other *document.Value
	// blank says that its default is a placeholder, to be filled in by whoever turns on what uses it.
	blank bool
}

const anyOther = "(any other value)"

// parameter returns a declared parameter, or nil.
func (t *Template) parameter(name string) *parameter {
	p := t.parameters[name]
	if p == nil || p.value != nil {
		return p
	}
	d := t.define(p.name, p.declaration)
	given := t.given[name]
	if given.Absent() {
		given = nil
	} else if given.Span.File == nil && !d.secret {
		given = given.Converted(given.Kind, given.Text)
		given.Span = p.declaration.Key
	}
	value := t.admit(d, d.fallback, "the default of "+name)
	if given != nil {
		value = t.admit(d, given, "parameter "+name)
	}
	switch {
	case d.secret || d.kind == Lookup:
		value, given = nil, nil
	case given != nil && len(given.Choices()) > 0:
		p.inherit(value)
		return p
	case given.Is(document.Unknown) && value.Leeway.Choices == nil:
		// A parent stack passes down what it does not know either, within this parameter's bounds.
		p.settle(d, nil, t.literals[name], false)
		leeway := *p.value.Leeway
		leeway.Parameter, leeway.Resource = given.Parameter(), given.Refers()
		p.value = given.Converted(document.Unknown, "")
		p.value.Leeway = &leeway
		return p
	case given != nil:
		t.fix(p.name)
	}
	p.settle(d, value, t.literals[name], given != nil)
	return p
}

func (r *Run) fix(parameter string) {
	if r.fixed == nil {
		r.fixed = map[string]bool{}
	}
	r.fixed[parameter] = true
}

// CheckParameters checks every parameter's definition, default and given value.
func (t *Template) CheckParameters() {
	for field := range t.Root.Get("Parameters").Entries() {
		t.parameter(field.Name)
	}
}

// pseudoParameter returns a value that the service supplies. Conditions test it as they do a parameter.
func (t *Template) pseudoParameter(name string, at source.Span) *parameter {
	if t.pseudo[name] == nil {
		var region *document.Value
		if name == t.Prefix+"Region" && t.Region != "" {
			region = document.NewString(t.Region, at)
			t.fix(name)
		}
		t.pseudo[name] = &parameter{name: name}
		t.pseudo[name].settle(&definition{name: name, at: at, kind: Text}, region, t.literals[name], region != nil)
	}
	return t.pseudo[name]
}

// inherit takes a value that varies with a parent stack's parameters.
func (p *parameter) inherit(value *document.Value) {
	p.value, p.candidates = value, value.Choices()
	if value.Kind != document.Unknown {
		return
	}
	p.candidates = slices.Clone(p.candidates)
	if value.Leeway.Open || value.Leeway.Range {
		p.candidates = append(p.candidates, document.Choice{Value: value, When: document.Settings{{Parameter: p.name, Value: anyOther}}})
	}
	for i := range p.candidates {
		p.candidates[i].When = undecided(p.candidates[i].When)
	}
}

func undecided(when document.Settings) document.Settings {
	when = slices.Clone(when)
	for i := range when {
		when[i].Branch = !when[i].Override
	}
	return when
}

// settle works out a parameter's value, which is nil if it has none, and what else it may be.
func (p *parameter) settle(d *definition, value *document.Value, literals []*document.Value, given bool) {
	if value.Is(document.Unknown) { // it has been refused
		p.value = value
		return
	}
	choices := d.choices(value, literals)
	p.value = d.vary(value, choices)
	if given {
		p.value = value
	}
	p.blank = !given && value != nil && value.Text == "" && (value.Absent() || value.Scalar())
	p.candidates = slices.Clone(choices)
	if d.options() == nil {
		p.other = document.NewUnknown(p.name, d.at)
		if value == nil {
			p.other = p.value
		}
		p.candidates = append(p.candidates, document.Choice{
			Value: p.other, When: document.Settings{{Parameter: p.name, Value: anyOther, Override: value != nil}},
		})
	}
	for i := 0; value == nil && i < len(p.candidates); i++ {
		p.candidates[i].When = undecided(p.candidates[i].When)
	}
}

// options returns the AllowedValues that later stages may see. Those of a secret are secrets too.
func (d *definition) options() []*document.Value {
	if d.secret {
		return nil
	}
	return d.allowed
}

// choices lists a value, if there is one, then the others that stand out: those allowed, compared with, or at a bound.
func (d *definition) choices(value *document.Value, literals []*document.Value) (choices []document.Choice) {
	seen := map[string]bool{}
	add := func(v *document.Value) {
		if text := settingText(v); v != nil && !seen[text] {
			seen[text] = true
			choices = append(choices, document.Choice{
				Value: v, When: document.Settings{{Parameter: d.name, Value: text, Override: value != nil && v != value}},
			})
		}
	}
	add(value)
	for _, member := range d.options() {
		if d.kind == Strings || value.Is(document.List) && member.Scalar() {
			member = document.NewList([]*document.Value{member}, member.Span)
		}
		add(member)
	}
	if all := document.NewList(d.options(), d.at); d.kind == Strings && d.options() != nil && d.violation(all) == nil {
		add(all)
	}
	if d.options() == nil {
		for _, literal := range literals {
			if converted := d.convert(literal); converted != nil && d.violation(converted) == nil {
				add(converted)
			}
		}
		add(d.least)
		add(d.most)
	}
	return choices
}

func settingText(v *document.Value) string {
	if v.Scalar() && v.Text != "" {
		return v.Text
	}
	text, _ := json.Marshal(v.Native()) // native values always marshal
	return string(text)
}

// vary gives a value, or an unknown one in place of nil, the leeway that its definition allows.
func (d *definition) vary(value *document.Value, choices []document.Choice) *document.Value {
	leeway := &document.Leeway{Parameter: d.parameter(), Secret: d.secret, Range: d.options() == nil && d.kind == Numeric}
	if value == nil && leeway.Range && d.least == nil && len(choices) > 0 {
		zero := document.NewNumber(0, d.at)
		choices = append(slices.Clip(choices), document.Choice{Value: zero, When: document.Settings{{Parameter: d.name, Value: "0"}}})
	}
	if len(choices) > 1 || value == nil && len(choices) > 0 {
		leeway.Choices = func() []document.Choice { return choices }
	}
	varied := document.Value{Kind: document.Unknown, Span: d.at}
	if value != nil {
		varied = *value
	} else {
		leeway.Open = d.options() == nil && d.most == nil
	}
	if varied.Leeway = leeway; value != nil && !value.Absent() && leeway.Choices == nil {
		varied.Leeway = nil
	}
	d.varyParts(&varied)
	return &varied
}

// varyParts gives the fields of a Json parameter the leeway of their nested definitions.
func (d *definition) varyParts(v *document.Value) {
	switch {
	case v.Kind == document.Unknown && !d.repeated:
		for _, field := range d.fields {
			v.Fields = append(v.Fields, document.Field{Name: field.field, Key: field.at, Value: field.vary(nil, field.choices(nil, nil))})
		}
	case v.Kind == document.Map && d.fields != nil:
		v.Fields = slices.Clone(v.Fields)
		for i, written := range v.Fields {
			if field := d.nested(written.Name); field != nil && written.Value.Kind != document.Unknown {
				v.Fields[i].Value = field.vary(written.Value, field.choices(written.Value, nil))
			}
		}
	}
}

// ParameterValues returns the value of each parameter, which may be unknown.
func (t *Template) ParameterValues() map[string]*document.Value {
	values := make(map[string]*document.Value, len(t.parameters))
	for name := range t.parameters {
		values[name] = t.parameter(name).value
	}
	return values
}
