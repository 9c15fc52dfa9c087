package capacity

import (
	"slices"

	"caplint/linter/document"
)

// Plan is a training plan that has been bought.
type Plan struct {
	Name                   string
	Targets, InstanceTypes []string
	arn                    string
}

// Draw is machines that draw on a training plan.
type Draw struct {
	*Claim
	Target string // the kind of resource that they are, as plans name it
	ARN    *document.Value
	Plan   *Plan
}

// Draws returns the machines that draw on a plan that is among the holdings.
func Draws(holdings []*Holding) (draws []Draw) {
	plans := map[string]*Plan{}
	for _, h := range holdings {
		if h.plan != nil {
			plans[h.plan.arn] = h.plan
		}
	}
	for _, h := range holdings {
		for _, d := range h.draws {
			if d.Plan = plans[d.ARN.Text]; d.Plan != nil {
				draws = append(draws, d)
			}
		}
	}
	return draws
}

// Join drops each purchase of a training plan whose offering is among the holdings, as that is counted already.
func Join(holdings []*Holding) []*Holding {
	if !slices.ContainsFunc(holdings, func(h *Holding) bool { return h.buys != "" }) {
		return holdings
	}
	bought, offered := map[string]bool{}, map[string]bool{}
	for _, h := range holdings {
		bought[h.buys] = true
	}
	for i, h := range holdings {
		var purchases sum
		for _, o := range h.offers {
			if offered[o.id] = true; bought[o.id] {
				purchases = append(purchases, o.demand)
			}
		}
		if len(purchases) > 1 { // they are alternatives no longer
			several := *h
			several.demand, holdings[i] = purchases, &several
		}
	}
	return slices.DeleteFunc(holdings, func(h *Holding) bool { return offered[h.buys] })
}
