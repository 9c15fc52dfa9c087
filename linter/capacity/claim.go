package capacity

import (
	"fmt"
	"time"

	"caplint/linter/dialect"
	"caplint/linter/document"
	"caplint/linter/source"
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

// Places returns where a waiver of the claim may stand.
func (c *Claim) Places() []source.Span {
	at := []source.Span{c.Holding.Site, c.Holding.Span, c.Count().Span}
	for use := c.Count().Via; use != nil; use = use.Earlier {
		at = append(at, use.Span)
	}
	return at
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
