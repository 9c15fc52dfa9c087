package template

import (
	"slices"
	"strconv"
	"strings"

	"caplint/linter/document"
	"caplint/linter/finding"
	"caplint/linter/source"
)

// The limits of evaluation, set well above any real template.
const (
	MaxVariants = 64         // of one resource, beyond one for each parameter value that it tests
	MaxSteps    = 10_000_000 // values made in one template
	MaxValue    = 100_000    // values in one local
	MaxText     = 1 << 20    // bytes in one computed string
)

// Scope evaluates expressions with the conditions fallen one way.
type Scope struct {
	*Template
	// When holds the parameter values that conditions have been decided with.
	When document.Settings
	// Indexed says that the Index pseudo-parameter has been read.
	Indexed bool

	index     *document.Value
	idle      []string // parameters whose values are not used, since they switch the resource off
	deciding  bool     // inside a condition, where a parameter must have one value
	forks     []document.Settings
	outcomes  map[string]*bool
	evaluated map[localKey]local
	trace     []byte
}

type localKey struct {
	name     string
	deciding bool
}

type local struct {
	value *document.Value
	size  int
}

// Explore calls visit once for each way that the conditions it asks about can
// fall, the defaults first and then by how few values differ from them. It
// reports whether it tried them all.
func (t *Template) Explore(from document.Settings, visit func(*Scope)) (complete bool) {
	const most = 8 * MaxVariants
	queue, limit := []document.Settings{from}, 1
	for i := 0; i < min(len(queue), limit); i++ {
		s := &Scope{Template: t, When: queue[i]}
		visit(s)
		if queue = append(queue, s.forks[:min(len(s.forks), max(most+1-len(queue), 0))]...); i == 0 {
			limit = min(len(queue)+MaxVariants, most)
		}
	}
	return len(queue) <= limit
}

// SetIndex gives the Index pseudo-parameter a value. Locals may read it, so they are evaluated anew.
func (s *Scope) SetIndex(index *document.Value) { s.index, s.evaluated = index, nil }

// Hypothetical reports whether the scope sets a parameter otherwise than it was given.
func (s *Scope) Hypothetical() bool {
	return slices.ContainsFunc(s.When, func(setting document.Setting) bool { return setting.Override && s.fixed[setting.Parameter] })
}

// Trace is equal for two scopes in which the same expressions have had the same values.
func (s *Scope) Trace() string {
	return strconv.FormatBool(s.When.Overrides()) + strconv.FormatBool(s.Hypothetical()) + string(s.trace)
}

// SwitchedOffBy says that the resource in hand does not exist with the values that an expression's parameters have, so those are no fault in it.
func (s *Scope) SwitchedOffBy(expression *document.Value) {
	expression.Walk(func(v *document.Value) bool {
		if c, _ := callIn(v); c.name == "Ref" {
			s.idle, s.trace = append(s.idle, s.Qualify(c.argument.Text)), append(s.trace, '0')
		}
		return true
	})
}

// pinned returns the candidate that the scope's settings have chosen, or nil.
func (s *Scope) pinned(candidates []document.Choice) *document.Value {
	for _, c := range candidates {
		if len(c.When) > 0 && s.When.Implies(c.When) {
			return c.Value
		}
	}
	return nil
}

// pick chooses the first candidate that fits the scope, and leaves the others to be explored.
func (s *Scope) pick(candidates []document.Choice) (picked *document.Value) {
	if picked = s.pinned(candidates); picked != nil {
		return picked
	}
	before := s.When
	for _, c := range candidates {
		switch when, fits := before.With(c.When); {
		case !fits:
		case picked == nil:
			s.When, picked = when, c.Value
		case len(c.When) > 0:
			s.forks = append(s.forks, when)
		}
	}
	return picked
}

// Eval evaluates an expression. It returns nil for NoValue.
func (s *Scope) Eval(v *document.Value) *document.Value {
	if v == nil {
		return nil
	}
	if !s.spend(1, v.Span) || s.Dynamic != "" && strings.Contains(v.Text, s.Dynamic) {
		return document.NewUnknown("", v.Span)
	}
	if c, ok := callIn(v); ok {
		return s.call(c)
	}
	var changed *document.Value // made only if a part changes, as most do not
	change := func(items, fields int) {
		if changed == nil {
			copied := *v
			copied.Items, copied.Fields = slices.Clone(v.Items[:items]), slices.Clone(v.Fields[:fields])
			changed = &copied
		}
	}
	for i, item := range v.Items {
		value := s.Eval(item)
		if value != item {
			change(i, 0)
		}
		if changed != nil && value != nil {
			changed.Items = append(changed.Items, value)
		}
	}
	for i, field := range v.Fields {
		value := s.evalField(field)
		if value != field.Value {
			change(0, i)
		}
		if field.Value = value; changed != nil && value != nil {
			changed.Fields = append(changed.Fields, field)
		}
	}
	if changed != nil {
		return changed
	}
	return Literal(v)
}

func (s *Scope) evalField(field document.Field) *document.Value {
	if !s.holdsTemplate(field) {
		return s.Eval(field.Value)
	} else if c, isCall := callIn(field.Value); isCall {
		field.Value = s.branch(c)
		return s.evalField(field)
	}
	return field.Value
}

// spend charges work to the template, and reports whether it is still within its limit.
func (r *Run) spend(steps int, at source.Span) bool {
	if r.spent <= MaxSteps && r.spent+steps > MaxSteps {
		r.Exceeded(at, "the template expands past the limit of %d values", MaxSteps)
	}
	r.spent += steps
	return r.spent <= MaxSteps
}

// Exceeded reports that a limit was passed, and returns the unknown value that results.
func (r *Run) Exceeded(at source.Span, format string, limit int) *document.Value {
	r.Report(finding.New(finding.LimitExceeded, at, format, limit))
	return document.NewUnknown("", at)
}

// size counts the values in a tree, with text by the line, until it passes the limit.
func size(v *document.Value, limit int) int {
	n := 1 + len(v.Text)/80
	for i := 0; i < len(v.Items) && n <= limit; i++ {
		n += size(v.Items[i], limit-n)
	}
	for i := 0; i < len(v.Fields) && n <= limit; i++ {
		n += size(v.Fields[i].Value, limit-n)
	}
	return n
}

// resolve returns what a name stands for: a parameter, a local, a pseudo-parameter or a resource.
func (s *Scope) resolve(name string, at source.Span) *document.Value {
	if p := s.parameter(name); p != nil {
		return s.read(p, at).Through(at, "through parameter "+name)
	}
	if _, ok := s.locals[name]; ok {
		return s.local(name, at).Through(at, "through local "+name)
	}
	switch pseudo, is := strings.CutPrefix(name, s.Prefix); {
	case is && pseudo == "NoValue":
		return nil
	case is && pseudo == "Index" && s.index != nil:
		s.Indexed = true
		return s.index
	case is:
		return s.read(s.pseudoParameter(name, at), at).Through(at, "through "+name)
	}
	return s.reference(name, at)
}

func (s *Scope) reference(name string, at source.Span) *document.Value {
	if _, ok := s.resource(name); ok {
		return document.NewReference(s.Qualify(name), at)
	}
	return document.NewUnknown("", at)
}

// resource finds a resource by its name, or by that of one of its instances: A[0].
func (t *Template) resource(name string) (document.Field, bool) {
	if resource, ok := t.Resources[name]; ok {
		return resource, true
	}
	base, _, indexed := strings.Cut(name, "[")
	resource, ok := t.Resources[base]
	return resource, ok && indexed && resource.Value.Get("Count") != nil
}

func (s *Scope) read(p *parameter, at source.Span) *document.Value {
	var v *document.Value
	switch {
	case s.deciding:
		v = s.pick(p.candidates)
	case len(s.When) > 0:
		if v = s.pinned(p.candidates); v != nil {
			s.trace = append(append(s.trace, p.name...), settingText(v)...)
		} else if p.blank && s.When.Overrides() || s.fixed[p.name] && s.Hypothetical() { // what was given goes with the rest that was
			v = document.NewUnknown(p.name, p.declaration.Key)
		}
	}
	if v == nil || p.value.Kind == document.Null && v.Kind == document.Null {
		v = p.value
	}
	if !s.deciding && v.Is(document.Number) && slices.Contains(s.idle, p.name) {
		v = v.Converted(document.Unknown, "")
	}
	s.spend(size(v, MaxSteps), at)
	return v
}

func (s *Scope) local(name string, at source.Span) *document.Value {
	key := localKey{name, s.deciding}
	l, done := s.evaluated[key]
	if !done {
		if s.evaluated == nil {
			s.evaluated = map[localKey]local{}
		}
		// A data source is unknown, and so is a local that is met again on the way to its own value.
		l.value = document.NewUnknown("", s.locals[name].Key)
		s.evaluated[key] = l
		if expression := s.locals[name].Value.Get("Value"); expression != nil {
			l.value = s.Eval(expression)
		}
		if l.value != nil {
			if l.size = size(l.value, MaxValue); l.size > MaxValue {
				l = local{value: s.Exceeded(s.locals[name].Key, "the local expands past the limit of %d values", MaxValue)}
			}
		}
		s.evaluated[key] = l
	}
	s.spend(l.size, at)
	return l.value
}
