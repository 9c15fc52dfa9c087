package capacity

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"caplint/linter/document"
)

// Usage is what some holdings take together, seen through a filter.
type Usage struct {
	Bounds
	// Peak is when Low is first reached, if time windows decide that.
	Peak time.Time

	holdings []*Holding
	filter   Filter
	low      total
	high     total
}

// Measure totals holdings with their parameters at their given values or defaults.
func Measure(holdings []*Holding, filter Filter) *Usage {
	u := &Usage{holdings: holdings, filter: filter}
	u.low = totalOf(holdings, view{Filter: filter, side: lowest})
	u.high = totalOf(holdings, view{Filter: filter, side: highest})
	u.Bounds = Bounds{u.low.peak, max(u.low.peak, u.high.peak)}
	if u.low.at != always {
		u.Peak = time.UnixMilli(int64(u.low.at)).UTC()
	}
	return u
}

// Contribution is what a claim adds to a total at its peak.
type Contribution struct {
	*Claim
	Taken Amount
	// Copies counts the like instances of a resource that it stands for, each with an equal part.
	Copies int
}

// Contributions lists the claims that add to Low, the largest first.
func (u *Usage) Contributions() []Contribution {
	all := make([]Contribution, 0, len(u.holdings))
	u.low.visit(u.holdings, func(c *Claim, _ *view, taken Amount) {
		if last := len(all) - 1; last >= 0 && all[last].Holding.isSibling(c.Holding) && all[last].Taken == taken*Amount(all[last].Copies) {
			all[last].Taken, all[last].Copies = all[last].Taken.Plus(taken), all[last].Copies+1
		} else if taken > 0 {
			all = append(all, Contribution{c, taken, 1})
		}
	})
	slices.SortStableFunc(all, func(a, b Contribution) int { return cmp.Compare(b.Taken, a.Taken) })
	return all
}

// Explain says how a contribution comes about: "a takes 16 × 8 H100 (ml.p5.48xlarge) = 128".
func (u *Usage) Explain(c Contribution) string {
	s := u.low.viewOf(c.Holding).share(c.Claim)
	if s.Taken = c.Taken / Amount(c.Copies); c.Copies == 1 {
		return s.Name() + " takes " + s.Arithmetic()
	}
	resource, _ := SplitInstance(c.Holding.Name)
	each, _, _ := strings.Cut(strings.TrimPrefix(s.Arithmetic(), "1 × "), " = ")
	return fmt.Sprintf("%s takes %d × %s = %s", resource, c.Copies, each, c.Taken)
}

// Shares lists the claims that may take any of it.
func (u *Usage) Shares() []Share {
	shares := u.low.shares(u.holdings)
	if !slices.ContainsFunc(u.holdings, func(h *Holding) bool { return h.scope.undecided }) {
		return shares
	}
	type name struct {
		holding *Holding
		part    string
	}
	exact := map[name][]int{}
	listed := map[*Claim]bool{}
	for i, s := range shares {
		exact[name{s.Holding, s.Part}], listed[s.Claim] = append(exact[name{s.Holding, s.Part}], i), true
	}
	// An undecided condition may fall another way for the upper bound, and bring in a claim that is in doubt.
	for _, s := range u.high.shares(u.holdings) {
		if s.Exact() || listed[s.Claim] {
			continue
		}
		if s.Taken = 0; len(exact[name{s.Holding, s.Part}]) == 1 {
			twin := &shares[exact[name{s.Holding, s.Part}][0]]
			s.Taken, s.Low, s.High = twin.Taken, twin.Low, max(s.High, twin.High)
			*twin = s
		} else {
			shares = append(shares, s)
		}
	}
	return shares
}

// Reach is the most that allowed parameter values make some holdings take.
type Reach struct {
	Amount
	Growths []Growth
}

// Growth is what overriding some defaults adds to one deployment.
type Growth struct {
	Settings document.Settings
	Added    Amount
	Largest  *Claim // the claim that grows most
}

// Reach finds the worst case. Its amount is that of real parameter values, never an estimate.
func (u *Usage) Reach() Reach {
	if !slices.ContainsFunc(u.holdings, func(h *Holding) bool { return h.stretches }) {
		return Reach{Amount: u.Low}
	}
	worst := totalOf(u.holdings, view{Filter: u.filter, side: reach})
	r := Reach{Amount: max(worst.peak, u.Low)}
	type deployment struct {
		Growth
		before, after, largest Amount
	}
	var deployments []*deployment
	byScope := map[*scope]*deployment{}
	for _, h := range u.holdings {
		if !h.stretches {
			continue
		}
		d := byScope[h.scope]
		if d == nil {
			d = &deployment{}
			byScope[h.scope], deployments = d, append(deployments, d)
		}
		stretched := worst.viewOf(h)
		before, after := h.peak(new(u.low.viewOf(h))), h.peak(&stretched)
		d.before, d.after = d.before.Plus(before), d.after.Plus(after)
		d.Settings, _ = d.Settings.With(h.overrides(stretched.pins))
		if after-before > d.largest {
			d.largest, d.Largest = after-before, h.largest(&stretched, worst.at)
		}
	}
	for _, d := range deployments {
		if d.Added = d.after - d.before; d.Added > 0 && d.Largest != nil && d.Settings != nil {
			r.Growths = append(r.Growths, d.Growth)
		}
	}
	return r
}

// total is one side of a usage.
type total struct {
	view
	pinned map[*scope]map[string]string
	pools  map[pool]load // the two sides of each pool
	peak   Amount
	at     moment
}

func totalOf(holdings []*Holding, v view) total {
	t := total{view: v, pinned: settle(holdings, v)}
	free := make([]load, 0, len(holdings))
	var pooled map[pool][]load
	for _, h := range holdings {
		v = t.viewOf(h)
		if h.pools == nil {
			free = append(free, h.demand.load(&v))
		} else if pooled == nil {
			pooled, t.pools = map[pool][]load{}, map[pool]load{}
		}
		for i, p := range h.pools {
			if v.pool = &h.pools[i]; p.name == "" {
				free = append(free, h.demand.load(&v))
			} else {
				pooled[p] = append(pooled[p], h.demand.load(&v))
			}
		}
	}
	for p, members := range pooled {
		if p.once && !p.draws {
			t.pools[p] = combine(members, larger)
		} else {
			t.pools[p] = combine(members, Amount.Plus)
		}
	}
	for p, own := range t.pools {
		if _, reserved := t.pools[p.otherSide()]; !p.draws || !reserved {
			free = append(free, combine([]load{own, t.pools[p.otherSide()]}, larger))
		}
	}
	t.peak, t.at = combine(free, Amount.Plus).peak()
	return t
}

func (t *total) viewOf(h *Holding) view {
	v := t.view
	if len(h.parameters) > 0 {
		v.pins = t.pinned[h.scope]
	}
	return v
}

// visit calls found with each claim, the view that it is seen in, and what it adds to the total at the peak.
func (t *total) visit(holdings []*Holding, found func(*Claim, *view, Amount)) {
	described := map[pool]*Holding{}
	var v view
	each := func(c *Claim, taken Amount) {
		if p := c.pool; p.name != "" {
			own, other := t.pools[p].at(t.at), t.pools[p.otherSide()].at(t.at)
			if p.once && !p.draws && described[p] == nil && taken > 0 {
				described[p] = c.Holding
			}
			if own < other || own == other && p.draws || p.once && !p.draws && described[p] != c.Holding {
				taken = 0
			}
		}
		found(c, &v, taken)
	}
	for _, h := range holdings {
		v = t.viewOf(h)
		h.demand.visit(&v, t.at, each)
	}
}

func (t *total) shares(holdings []*Holding) []Share {
	shares := make([]Share, 0, len(holdings))
	t.visit(holdings, func(c *Claim, v *view, taken Amount) {
		if s := v.share(c); s.High > 0 {
			s.Taken = taken
			shares = append(shares, s)
		}
	})
	return shares
}
