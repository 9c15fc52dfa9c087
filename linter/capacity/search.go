package capacity

import (
	"cmp"
	"maps"
	"slices"

	"caplint/linter/document"
)

// maxTrials bounds the search among one group of linked parameters. The first
// descent always finishes, so there is an answer; past the bound it may not be the largest.
const maxTrials = 20_000

// settle chooses the parameter values that make holdings take the most: those
// of undecided conditions or, for the worst case, all. Holdings that share no
// parameter are searched apart, so the work is a sum, not a product.
func settle(holdings []*Holding, v view) map[*scope]map[string]string {
	type name struct {
		scope     *scope
		parameter string
	}
	variables := map[name]*variable{}
	var order []*variable
	touches := map[*Holding][]*variable{}
	for _, h := range holdings {
		if v.side != reach && !h.scope.undecided {
			continue
		}
		for _, settings := range h.parameters {
			key := name{h.scope, settings[0].Parameter}
			if variables[key] == nil {
				variables[key] = &variable{name: key.parameter}
				order = append(order, variables[key])
			}
			variables[key].add(h, settings, v.side)
		}
	}
	for _, x := range order {
		if x.free {
			for _, h := range x.holdings {
				touches[h] = append(touches[h], x)
			}
		}
	}
	pinned := map[*scope]map[string]string{}
	for _, x := range order {
		if !x.free || x.grouped {
			continue
		}
		s := newSearch(x, touches, v)
		s.descend(0)
		owner := x.holdings[0].scope
		if pinned[owner] == nil {
			pinned[owner] = map[string]string{}
		}
		// Left unpinned, the values give a bound that is sure to be high enough.
		if s.trials <= maxTrials || v.side != highest {
			maps.Copy(pinned[owner], s.best)
		}
	}
	return pinned
}

// variable is a parameter, the values it may take, and the holdings that depend on it.
type variable struct {
	name          string
	values        []string // the default first
	holdings      []*Holding
	free, grouped bool
}

func (x *variable) add(h *Holding, settings document.Settings, measured side) {
	x.holdings = append(x.holdings, h)
	for _, setting := range settings {
		x.free = x.free || setting.Branch || measured == reach
		switch {
		case slices.Contains(x.values, setting.Value):
		case !setting.Override:
			x.values = slices.Insert(x.values, 0, setting.Value)
		case measured == reach:
			x.values = append(x.values, setting.Value)
		}
	}
}

// search is branch and bound: with some parameters pinned, the holdings' own
// largest values bound what any choice of the rest can give.
type search struct {
	view
	variables []*variable
	peaks     map[*Holding]float64
	bound     float64
	best      map[string]string
	most      float64
	trials    int
}

func newSearch(first *variable, touches map[*Holding][]*variable, v view) *search {
	v.pins = map[string]string{}
	s := &search{view: v, variables: []*variable{first}, peaks: map[*Holding]float64{}}
	first.grouped = true
	for i := 0; i < len(s.variables); i++ {
		for _, h := range s.variables[i].holdings {
			if _, seen := s.peaks[h]; seen {
				continue
			}
			s.measure(h)
			for _, x := range touches[h] {
				if !x.grouped {
					x.grouped, s.variables = true, append(s.variables, x)
				}
			}
		}
	}
	return s
}

func (s *search) measure(h *Holding) {
	const beyondAnyQuota = 1e10 * float64(One) / 64 // small enough for sums to stay exact in a float
	peak := min(float64(h.peak(&s.view)), beyondAnyQuota)
	s.bound, s.peaks[h] = s.bound-s.peaks[h]+peak, peak
}

func (s *search) pin(x *variable, value string) {
	s.pins[x.name] = value
	for _, h := range x.holdings {
		s.measure(h)
	}
}

func (s *search) descend(depth int) {
	if depth == len(s.variables) {
		if s.best == nil || s.bound > s.most {
			s.best, s.most = maps.Clone(s.pins), s.bound
		}
		return
	}
	x := s.variables[depth]
	bounds := make(map[string]float64, len(x.values))
	for _, value := range x.values {
		s.pin(x, value)
		bounds[value] = s.bound
	}
	if s.best != nil {
		s.trials += len(x.values) * len(x.holdings)
	}
	for _, value := range slices.SortedStableFunc(slices.Values(x.values), func(a, b string) int { return cmp.Compare(bounds[b], bounds[a]) }) {
		if s.best != nil && (bounds[value] <= s.most || s.trials > maxTrials) {
			break
		}
		s.pin(x, value)
		s.descend(depth + 1)
	}
	delete(s.pins, x.name)
	for _, h := range x.holdings {
		s.measure(h)
	}
}
