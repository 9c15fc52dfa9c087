package document

import (
	"slices"

	"caplint/linter/source"
	"caplint/linter/words"
)

// Leeway is what a value may be at deployment.
//
// On a known value it lists what other parameter values would make of it. On
// an Unknown one it gives the bounds, and what would settle it.
type Leeway struct {
	// Choices lists the values it may take. It is called only for what bears on capacity.
	Choices func() []Choice
	// Range says that the numbers between the choices are possible too.
	Range bool
	// Open says that it may also be something else: for a number, a larger one.
	Open bool
	// Parameter names the parameter or variable that would settle an unknown value.
	Parameter string
	// Secret says that the parameter is one, so that only bounds would.
	Secret bool
	// Resource names the resource of the same deployment that the value is the id, name or link of.
	Resource string
}

// Choice is a value, and the settings that bring it about.
type Choice struct {
	Value *Value
	When  Settings
}

// Setting gives one parameter one value. Within a deployment, settings that
// give the same parameter different values cannot occur together.
type Setting struct {
	Parameter string
	Value     string
	// Override says that the parameter has a default, and this is not it.
	Override bool
	// Branch says that it decides a condition which nothing else decides.
	Branch bool
}

// Settings hold together. They are never changed once made.
type Settings []Setting

// String gives "Replicas=64 and Env=prod".
func (s Settings) String() string {
	return words.And(words.Each(s, func(setting Setting) string { return setting.Parameter + "=" + setting.Value }))
}

// Overrides reports whether any setting departs from a default.
func (s Settings) Overrides() bool {
	for _, setting := range s {
		if setting.Override {
			return true
		}
	}
	return false
}

// With joins two sets of settings, if they can hold together.
func (s Settings) With(other Settings) (joined Settings, ok bool) {
	joined = slices.Clip(s)
	for _, setting := range other {
		i := slices.IndexFunc(s, func(own Setting) bool { return own.Parameter == setting.Parameter })
		if i < 0 {
			joined = append(joined, setting)
		} else if s[i].Value != setting.Value {
			return nil, false
		}
	}
	return joined, true
}

// Implies reports whether the other settings are all among these.
func (s Settings) Implies(other Settings) bool {
	return !slices.ContainsFunc(other, func(wanted Setting) bool {
		return !slices.ContainsFunc(s, func(own Setting) bool { return own.Parameter == wanted.Parameter && own.Value == wanted.Value })
	})
}

// Choices returns the other values that this one may take.
func (v *Value) Choices() []Choice {
	if v == nil || v.Leeway == nil || v.Leeway.Choices == nil {
		return nil
	}
	return v.Leeway.Choices()
}

// NewUnknown returns a value that may be anything. The parameter, if any, would settle it.
func NewUnknown(parameter string, at source.Span) *Value {
	return &Value{Kind: Unknown, Span: at, Leeway: &Leeway{Open: true, Parameter: parameter}}
}

// NewReference returns the unknown id, name or link of another resource.
func NewReference(resource string, at source.Span) *Value {
	return &Value{Kind: Unknown, Span: at, Leeway: &Leeway{Open: true, Resource: resource}}
}

// Conceal hides a secret's text from reports, and returns the unknown value
// that takes its place. What no stage is given, none can print.
func (v *Value) Conceal() *Value {
	v.Walk(func(part *Value) bool { // an alias may have a part elsewhere
		if part.Kind != Unknown {
			part.Span.Conceal()
		}
		return true
	})
	return NewUnknown("", v.Site())
}

// Refers returns the name of the resource that the value refers to, or "".
func (v *Value) Refers() string {
	if v == nil || v.Leeway == nil {
		return ""
	}
	return v.Leeway.Resource
}

// Parameter returns the name of the parameter that would settle the value, or "".
func (v *Value) Parameter() string {
	if v == nil || v.Leeway == nil {
		return ""
	}
	return v.Leeway.Parameter
}
