package capacity

import (
	"cmp"
	"slices"

	"caplint/linter/document"
)

// demand is a claim, or claims put together.
type demand interface {
	load(v *view) load
	// visit calls found with each claim that the view sees, and what it takes at a moment.
	visit(v *view, at moment, found func(c *Claim, taken Amount))
}

func (c *Claim) load(v *view) load { return c.Window.load(c.amount(v)) }

func (c *Claim) visit(v *view, at moment, found func(*Claim, Amount)) {
	if v.pool == nil || *v.pool == c.pool {
		found(c, c.load(v).at(at))
	}
}

// sum is demands that all hold.
type sum []demand

func (s sum) load(v *view) load { return combine(loads(s, v), Amount.Plus) }

func (s sum) visit(v *view, at moment, found func(*Claim, Amount)) {
	for _, d := range s {
		d.visit(v, at, found)
	}
}

func loads(demands []demand, v *view) []load {
	all := make([]load, len(demands))
	for i, d := range demands {
		all[i] = d.load(v)
	}
	return all
}

// alternatives is demands of which one will be bought.
type alternatives []demand

func (a alternatives) load(v *view) load { return combine(loads(a, v), larger) }

func (a alternatives) visit(v *view, at moment, found func(*Claim, Amount)) {
	chosen := largestAt(loads(a, v), at)
	for i, d := range a {
		if i == chosen {
			d.visit(v, at, found)
		} else {
			d.visit(v, at, func(c *Claim, _ Amount) { found(c, 0) })
		}
	}
}

func largestAt(loads []load, at moment) (largest int) {
	most := Amount(-1)
	for i, l := range loads {
		if level := l.at(at); level > most {
			largest, most = i, level
		}
	}
	return largest
}

// variants is one resource, once for each way that its conditions fall.
type variants []variant

type variant struct {
	when document.Settings
	demand
}

func (vs variants) allowed(v *view) (allowed []demand) {
	for _, each := range vs {
		if ok, _ := v.allows(each.when); ok {
			allowed = append(allowed, each.demand)
		}
	}
	return allowed
}

func (vs variants) load(v *view) load { return alternatives(vs.allowed(v)).load(v) }

func (vs variants) visit(v *view, at moment, found func(*Claim, Amount)) {
	if allowed := vs.allowed(v); len(allowed) > 0 {
		allowed[largestAt(loads(allowed, v), at)].visit(v, at, found)
	}
}

// capped is claims whose machines share a limit. The machines with the most accelerators fill it first.
type capped struct {
	limit  *factor
	claims []*Claim
}

func (c capped) load(v *view) (l load) {
	c.visit(v, always, func(_ *Claim, taken Amount) { l.first = l.first.Plus(taken) })
	return l
}

func (c capped) visit(v *view, _ moment, found func(*Claim, Amount)) {
	each := func(claim *Claim) Amount { most, _ := claim.perMachine(v); return most }
	room := c.limit.measure(v, nil)
	for _, claim := range slices.SortedStableFunc(slices.Values(c.claims), func(a, b *Claim) int { return cmp.Compare(each(b), each(a)) }) {
		machines := min(room, claim.product(v, claim.machines...))
		if room != Unlimited {
			room -= machines
		}
		found(claim, each(claim).Times(machines).Times(claim.product(v, claim.copies)))
	}
}
