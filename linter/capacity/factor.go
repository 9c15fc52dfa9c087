package capacity

import (
	"caplint/linter/document"
)

// side is which figure is being measured.
type side uint8

const (
	lowest  side = iota // the least that the defaults take
	highest             // the most that the defaults take
	reach               // the most that allowed parameter values are sure to take
)

// view is one way of looking at claims.
type view struct {
	Filter
	side side
	pins map[string]string // parameter values that are fixed
	pool *pool             // only claims with this part in a pool; nil for all
}

// allows reports whether settings can hold in the view, and whether the pins make them hold.
func (v *view) allows(when document.Settings) (allowed, pinned bool) {
	pinned = len(when) > 0
	for _, setting := range when {
		value, isPinned := v.pins[setting.Parameter]
		if setting.Override && v.side != reach || isPinned && value != setting.Value {
			return false, false
		}
		pinned = pinned && isPinned
	}
	return true, pinned
}

// factor is one term of a claim's product: a count, or the accelerators of a machine.
type factor struct {
	// written is the value, cut loose from its document.
	written  document.Value
	current  Hardware // if the value is known
	options  []option
	open     bool // it may be something that no option gives
	ranged   bool
	branches bool // the options are the branches of an undecided condition
	// fallback is what an open value takes: its unit and model, if those are known.
	fallback Hardware
	// optional says that, though its unit is known, it may take none.
	optional bool
}

type option struct {
	when document.Settings
	Hardware
}

// machineCount is the unit of a factor that counts machines, not accelerators.
const machineCount Unit = "machine"

// newFactor reads a value, and each of its choices, as hardware.
func newFactor(v *document.Value, fallback Hardware, read func(*document.Value) Hardware) *factor {
	fallback.Unlisted = true
	f := &factor{fallback: fallback, current: fallback, open: v.Kind == document.Unknown}
	f.written = document.Value{Kind: v.Kind, Text: v.Text, Span: v.Span, Via: v.Via}
	if v.Scalar() {
		f.current = read(v)
	}
	if v.Leeway == nil {
		return f
	}
	f.written.Leeway = &document.Leeway{Parameter: v.Leeway.Parameter, Secret: v.Leeway.Secret}
	f.open, f.ranged, f.branches = f.open && v.Leeway.Open, v.Leeway.Range, true
	for _, choice := range v.Choices() {
		hardware := fallback
		switch {
		case choice.Value.Absent():
			hardware = Hardware{}
		case choice.Value.Scalar():
			hardware = read(choice.Value)
		}
		f.options = append(f.options, option{choice.When, hardware})
		f.branches = f.branches && len(choice.When) > 0 && choice.When[0].Branch
	}
	return f
}

func (f *factor) known() bool { return f.written.Kind != document.Unknown }

func (f *factor) measure(v *view, c *Claim) Amount {
	if f.known() && (v.side != reach || len(f.options) == 0) {
		return v.weigh(f.current, c)
	}
	var all, allowed Bounds
	all.Low, allowed.Low = Unlimited, Unlimited
	matched := false
	for _, o := range f.options {
		weight := v.weigh(o.Hardware, c)
		all = Bounds{min(all.Low, weight), max(all.High, weight)}
		switch ok, pinned := v.allows(o.when); {
		case pinned && (len(f.options) == 1 || !f.branches):
			return weight
		case ok:
			allowed, matched = Bounds{min(allowed.Low, weight), max(allowed.High, weight)}, true
		}
	}
	if !matched { // a parameter is pinned to a value between, or beyond, the options
		allowed = all
	}
	switch {
	case len(f.options) == 0, f.open && (v.side == highest || v.side == lowest && !f.ranged):
		return v.weigh(f.fallback, c)
	case v.side == highest, matched && (v.side == reach || f.branches):
		return allowed.High
	}
	return allowed.Low
}

// weigh returns how much of some hardware the view counts.
func (v *view) weigh(h Hardware, c *Claim) Amount {
	switch match := v.matches(h, c); {
	case match == no, v.side != highest && (match == maybe || h.Unlisted):
		return 0
	case h.Unlisted:
		return Unlimited
	}
	return h.Count
}

func (v *view) matches(h Hardware, c *Claim) certainty {
	switch {
	case h.Unit == machineCount:
		return yes
	case h.Unit == "" && h.Unlisted && sells(c.Cloud, v.Unit):
		return maybe
	case h.Unit != v.Unit:
		return no
	}
	return h.Model.is(v.Model)
}

// certain reports whether the factor is sure to be hardware that the view counts.
func (f *factor) certain(v *view, c *Claim) bool {
	if f.known() {
		return v.matches(f.current, c) == yes
	}
	sure := !f.optional && (!f.open || v.matches(f.fallback, c) == yes)
	for _, o := range f.options {
		if allowed, _ := v.allows(o.when); allowed {
			sure = sure && v.matches(o.Hardware, c) == yes
		}
	}
	return sure
}

// each calls visit with all the hardware that the factor may stand for.
func (f *factor) each(visit func(Hardware)) {
	if f.known() || f.open || len(f.options) == 0 {
		visit(f.current)
	}
	for _, o := range f.options {
		visit(o.Hardware)
	}
}
