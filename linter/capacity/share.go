package capacity

import (
	"slices"
	"strings"

	"caplint/linter/document"
)

// Share is a claim as one measurement sees it.
type Share struct {
	*Claim
	Bounds
	// Taken is what it adds to the total at the peak: less than Low where it is
	// capped, and 0 where another alternative, or its reservation, counts instead.
	Taken Amount
	Unit  Unit
	Model Model
	// InstanceType is that of the largest alternative, if it is known.
	InstanceType string
	// Certain says that it does take what is being measured, however much.
	Certain bool

	view view
}

func (v view) share(c *Claim) Share {
	v.pool = nil
	s := Share{Claim: c, Bounds: v.bounds(c.amount), Unit: v.Unit, view: v}
	if v.side == reach {
		s.Low = c.amount(&v)
	} else if v.side = lowest; s.Low == 0 {
		v.side = highest
	}
	_, largest := c.perMachine(&v)
	if largest == nil {
		return s
	}
	if s.Model = largest.current.Model; !largest.known() && !largest.open {
		s.Model = largest.commonModel(&v)
	}
	if largest.written.Kind == document.String && largest.fallback.Unit == "" {
		s.InstanceType = lastSegment(largest.written.Text)
	}
	s.Certain = s.Low > 0 || v.covers(c) == yes && largest.certain(&v, c)
	return s
}

// commonModel returns the model of the options, if they all have the same.
func (f *factor) commonModel(v *view) (common Model) {
	for _, o := range f.options {
		if allowed, _ := v.allows(o.when); !allowed || o.Unit == "" && !o.Unlisted {
			continue
		}
		if o.Model.Name == "" || common.Name != "" && common.Name != o.Model.Name {
			return Model{}
		}
		common = o.Model
	}
	return common
}

// Arithmetic shows how the share comes about: "16 × 8 H100 (ml.p5.48xlarge) = 128".
func (s Share) Arithmetic() string {
	var terms []string
	for _, f := range s.counts() {
		terms = append(terms, s.view.bounds(func(v *view) Amount { return f.measure(v, s.Claim) }).String())
	}
	each := s.view.bounds(func(v *view) Amount { most, _ := s.perMachine(v); return most })
	last := s.Unit.Count(each)
	if s.Model.Name != "" {
		last = each.String() + " " + s.Model.Name
	}
	if s.InstanceType != "" {
		last += " (" + s.InstanceType + ")"
	}
	if len(terms) == 0 {
		return last
	}
	sum := strings.Join(append(terms, last), " × ") + " = " + s.String()
	if s.Taken > 0 && s.Taken < s.Low {
		sum += ", capped at " + s.Taken.String()
	}
	return sum
}

// Doubt is one reason why a share is not exact.
type Doubt struct {
	Value     *document.Value // where it is marked
	Parameter string          // what would settle it, if a parameter would
	Text      string          // says what is unknown, and what would settle it
}

// Doubts says why the share is not exact.
func (s Share) Doubts() (doubts []Doubt) {
	add := func(v *document.Value, text string) {
		if v.Span.File == nil {
			v = s.Count()
		}
		if !slices.ContainsFunc(doubts, func(d Doubt) bool { return d.Text == text }) {
			doubts = append(doubts, Doubt{Value: v, Parameter: v.Parameter(), Text: text})
		}
	}
	if s.Exact() {
		return nil
	} else if s.Reason != "" {
		return []Doubt{{Value: &document.Value{Span: s.Holding.Span}, Text: s.Reason}}
	}
	uncertain := func(f *factor) bool {
		return !s.view.bounds(func(v *view) Amount { return f.measure(v, s.Claim) }).Exact()
	}
	for _, f := range s.counts() {
		if uncertain(f) {
			add(&f.written, s.unsettled(f, "the count", "a value, a default or a MaxValue"))
		}
	}
	for _, f := range s.hardware {
		switch {
		case !uncertain(f):
		case f.known() && f.current.Unlisted:
			add(&f.written, "instance type "+f.written.Describe()+" is not in the catalog; add it to instanceTypes in the config")
		case f.fallback.Unit == "" && !f.known():
			add(&f.written, s.unsettled(f, "the instance type", "a value, a default or AllowedValues"))
		case f.fallback.Unit == "":
			add(&f.written, "the model of "+f.written.Describe()+" is not known; add it to instanceTypes in the config")
		case f.known():
			add(&f.written, "its model is not known; write the model out")
		default:
			add(&f.written, s.unsettled(f, "the number of "+s.Unit.Plural(), "a value, a default or a MaxValue"))
		}
	}
	if s.view.covers(s.Claim) == maybe {
		add(s.Count(), "its region is not known; set region under parameters in the config")
	}
	return doubts
}

func (c *Claim) unsettled(f *factor, what, remedy string) string {
	switch parameter := f.written.Parameter(); {
	case parameter == "":
		return what + " is not known before deployment; write it out"
	case f.written.Leeway.Secret:
		return what + " depends on " + parameter + ", whose value is a secret and is not read; drop its NoEcho"
	case strings.HasSuffix(parameter, "::Region"):
		return what + " depends on the region; set region under parameters in the config"
	case !f.open || c.unboundable:
		return what + " depends on " + parameter + "; give that a value or a default"
	default:
		return what + " depends on " + parameter + "; give that " + remedy
	}
}
