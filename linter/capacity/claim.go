package capacity

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"caplint/linter/dialect"
	"caplint/linter/document"
)

// Claim is what one group of like machines can take.
type Claim struct {
	Holding *Holding
	Part    string // which queue, group or offering of the resource, if it has several
	Cloud   dialect.Cloud
	Region  string // "" if unknown
	Window  Window
	// Length is how long it is bought for, if that is known.
	Length time.Duration
	// Option names the offering that it is part of, where those are alternatives.
	Option string
	// Reason says why a part of a deployment cannot be seen at all.
	Reason string

	hardware []*factor // alternatives, of which the largest counts
	machines []*factor // a product
	copies   *factor   // of the whole resource; nil for one
	pool     pool
	// unboundable says that its dialect has no MaxValue or AllowedValues.
	unboundable bool
}

// pool ties machines to the reservation that they draw on, so that the larger of the two counts.
type pool struct {
	name  string
	scope *scope // nil if the name holds across deployments
	draws bool   // the machines' side
	// once says that every reservation of this name is the same one, described again.
	once bool
}

// Filter picks what is counted. Only Unit must be set.
type Filter struct {
	Unit   Unit
	Model  Model
	Cloud  dialect.Cloud
	Region string
	// Exempt picks claims that do not count.
	Exempt func(*Claim) bool
}

func (v *view) covers(c *Claim) certainty {
	switch {
	case v.pool != nil && *v.pool != c.pool,
		v.Cloud != "" && c.Cloud != "" && v.Cloud != c.Cloud,
		v.Region != "" && c.Region != "" && v.Region != c.Region,
		v.Exempt != nil && v.Exempt(c):
		return no
	case v.Cloud != "" && c.Cloud == "", v.Region != "" && c.Region == "":
		return maybe
	}
	return yes
}

// perMachine returns the accelerators of each machine, and the alternative that has them.
func (c *Claim) perMachine(v *view) (most Amount, largest *factor) {
	covered := v.covers(c)
	for _, f := range c.hardware {
		if each := f.measure(v, c); largest == nil || each > most {
			most, largest = each, f
		}
	}
	if covered == no || covered == maybe && v.side != highest {
		most = 0
	}
	return most, largest
}

func (c *Claim) product(v *view, factors ...*factor) Amount {
	product := One
	for _, f := range factors {
		if f != nil {
			product = product.Times(f.measure(v, c))
		}
	}
	return product
}

func (c *Claim) amount(v *view) Amount {
	each, _ := c.perMachine(v)
	if each == 0 {
		return 0
	}
	return each.Times(c.product(v, c.machines...)).Times(c.product(v, c.copies))
}

// bounds measures both sides.
func (v view) bounds(measure func(*view) Amount) (b Bounds) {
	v.side = lowest
	b.Low = measure(&v)
	v.side = highest
	b.High = measure(&v)
	return b
}

func (c *Claim) counts() []*factor {
	if c.copies == nil {
		return c.machines
	}
	return append(c.machines[:len(c.machines):len(c.machines)], c.copies)
}

// Machines returns how many machines the claim is for.
func (c *Claim) Machines() Bounds {
	return view{}.bounds(func(v *view) Amount { return c.product(v, c.counts()...) })
}

// InstanceTypes returns the instance types that are known, as they were written.
func (c *Claim) InstanceTypes() (types []*document.Value) {
	for _, f := range c.hardware {
		if f.written.Kind == document.String && f.fallback.Unit == "" {
			types = append(types, f.written.Converted(document.String, lastSegment(f.written.Text)))
		}
	}
	return types
}

// Models returns the models that are known, each where its hardware was written.
func (c *Claim) Models() (models []*document.Value) {
	for _, f := range c.hardware {
		if f.current.Model.Name != "" {
			models = append(models, f.written.Converted(document.String, f.current.Model.Name))
		}
	}
	return models
}

// Empty reports whether the claim is for no machines at all.
func (c *Claim) Empty() bool { return len(c.hardware) == 0 }

// Purchase names what the claim is bought as. A plan that is described twice is one purchase.
func (c *Claim) Purchase(file string) string {
	if c.pool.once && !c.pool.draws {
		return c.pool.name
	}
	return fmt.Sprint(file, ":", c.Holding.Span.Start, ":", c.Holding.Deployment, ":", c.Holding.Name)
}

// Count returns the value that says how many machines or replicas there are. A
// claim that has none written is marked at its hardware, or else at its resource.
func (c *Claim) Count() *document.Value {
	for _, factors := range [][]*factor{c.counts(), c.hardware} {
		for _, f := range factors {
			if f.written.Span.File != nil {
				return &f.written
			}
		}
	}
	return &document.Value{Span: c.Holding.Span}
}

// Name names the claim in a message.
func (c *Claim) Name() string {
	if c.Part == "" || c.Part == c.Holding.Name {
		return c.Holding.Name
	}
	return c.Holding.Name + "/" + c.Part
}

// units lists the units that the claim may take under any parameters.
func (c *Claim) units(visit func(Unit)) {
	for _, f := range c.hardware {
		f.each(func(h Hardware) {
			switch {
			case h.Unit != "":
				visit(h.Unit)
			case h.Unlisted:
				visit(GPU)
			}
		})
	}
}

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
	sum := strings.Join(append(terms, last), " × ") + " = " + s.Bounds.String()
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
	case !f.open || c.unboundable:
		return what + " depends on " + parameter + "; give that a value or a default"
	default:
		return what + " depends on " + parameter + "; give that " + remedy
	}
}
