package capacity

import (
	"cmp"
	"slices"
	"time"
)

// Inventory is all that some holdings take, unit by unit.
type Inventory []UnitUsage

// UnitUsage is the usage of one unit.
type UnitUsage struct {
	Unit Unit
	*Usage
}

// TakeInventory measures GPUs, and each other unit that a holding names.
func TakeInventory(holdings []*Holding) (inventory Inventory) {
	for _, unit := range Units {
		// A machine that may be anything is listed once, under GPUs.
		own := slices.DeleteFunc(slices.Clone(holdings), func(h *Holding) bool { return !slices.Contains(h.Units, unit) })
		if unit == GPU || len(own) > 0 {
			inventory = append(inventory, UnitUsage{unit, Measure(own, Filter{Unit: unit})})
		}
	}
	return inventory
}

// Excess finds a unit of which some holdings surely take more than others, and returns what each take of it.
func Excess(holdings, others []*Holding) (more UnitUsage, less Bounds, found bool) {
	for _, u := range TakeInventory(holdings) {
		if less := Measure(others, Filter{Unit: u.Unit}).Bounds; u.Low > less.High {
			return u, less, true
		}
	}
	return UnitUsage{}, Bounds{}, false
}

// Claims lists the claims of every unit, by place.
func (inventory Inventory) Claims() (claims []Share) {
	for _, u := range inventory {
		claims = append(claims, u.Shares()...)
	}
	slices.SortStableFunc(claims, func(a, b Share) int {
		return cmp.Or(a.Holding.Site.Compare(b.Holding.Site), cmp.Compare(a.Holding.Deployment, b.Holding.Deployment))
	})
	return claims
}

// Unknown counts the claims that are not exact.
func (inventory Inventory) Unknown() (n int) {
	for _, u := range inventory {
		if !u.Exact() {
			for _, s := range u.Shares() {
				if !s.Exact() {
					n++
				}
			}
		}
	}
	return n
}

// Group is the claims that have one key, such as a model or a folder, at their own peak.
type Group struct {
	Key string
	Bounds
	Peak time.Time
}

// GroupBy totals the claims of each key, as if there were no others.
func (u *Usage) GroupBy(key func(Share) string) (groups []Group) {
	keys := map[*Claim]string{}
	members := map[string][]*Holding{}
	for _, s := range u.Shares() {
		k := key(s)
		keys[s.Claim], members[k] = k, append(members[k], s.Holding)
	}
	for _, k := range sortedKeys(members) {
		filter := u.filter
		filter.Exempt = func(c *Claim) bool { own, listed := keys[c]; return !listed || own != k }
		part := Measure(distinct(members[k]), filter)
		groups = append(groups, Group{k, part.Bounds, part.Peak})
	}
	return groups
}

func distinct(holdings []*Holding) []*Holding {
	seen := make(map[*Holding]bool, len(holdings))
	return slices.DeleteFunc(holdings, func(h *Holding) bool {
		again := seen[h]
		seen[h] = true
		return again
	})
}
