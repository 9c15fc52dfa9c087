package capacity

import (
	"slices"

	"caplint/linter/dialect"
	"caplint/linter/document"
	"caplint/linter/source"
)

// Holding is all that one resource can take, however its conditions fall.
type Holding struct {
	Name, Type string
	Span       source.Span // where the resource is named
	Site       source.Span // where it is brought into its deployment; it counts toward this file
	// Deployment names the parameter file that it is deployed with, if any.
	Deployment string
	Units      []Unit

	demand     demand
	scope      *scope
	pools      []pool              // nil if it has no part in any
	parameters []document.Settings // for each parameter that it depends on, the values
	stretches  bool                // overriding a default may change it
	offers     []offer             // the training plan offerings that it holds
	buys       string              // the offering that it buys
	plan       *Plan               // the training plan that it is
	draws      []Draw
}

// scope is one deployment, within which parameters and names mean one thing.
type scope struct{ undecided bool }

// isSibling reports whether another is a different instance of the same resource.
func (h *Holding) isSibling(other *Holding) bool {
	if h == other || h.Span != other.Span || h.scope != other.scope {
		return false
	}
	own, _ := SplitInstance(h.Name)
	its, _ := SplitInstance(other.Name)
	return own == its
}

func (h *Holding) peak(v *view) Amount {
	peak, _ := h.demand.load(v).peak()
	return peak
}

// largest returns the claim that takes most at a moment.
func (h *Holding) largest(v *view, at moment) (claim *Claim) {
	most := Amount(-1)
	h.demand.visit(v, at, func(c *Claim, taken Amount) {
		if taken > most {
			claim, most = c, taken
		}
	})
	return claim
}

// overrides returns the pins that depart from the defaults of the parameters it depends on.
func (h *Holding) overrides(pins map[string]string) (settings document.Settings) {
	for _, values := range h.parameters {
		for _, setting := range values {
			if setting.Override && pins[setting.Parameter] == setting.Value {
				settings = append(settings, setting)
			}
		}
	}
	return settings
}

func (h *Holding) dependsOn(when document.Settings) {
	for _, setting := range when {
		h.stretches = h.stretches || setting.Override
		h.scope.undecided = h.scope.undecided || setting.Branch
		i := slices.IndexFunc(h.parameters, func(p document.Settings) bool { return p[0].Parameter == setting.Parameter })
		if i < 0 {
			h.parameters = append(h.parameters, document.Settings{setting})
		} else if !slices.Contains(h.parameters[i], setting) {
			h.parameters[i] = append(h.parameters[i], setting)
		}
	}
}

// survey notes what a demand depends on, and which units and pools it has a part in.
func (h *Holding) survey(d demand) {
	factors := func(fs ...*factor) {
		for _, f := range fs {
			for _, o := range f.options {
				h.dependsOn(o.when)
			}
		}
	}
	switch d := d.(type) {
	case sum:
		for _, part := range d {
			h.survey(part)
		}
	case alternatives:
		h.survey(sum(d))
	case variants:
		for _, each := range d {
			h.dependsOn(each.when)
			h.survey(each.demand)
		}
	case capped:
		factors(d.limit)
		for _, claim := range d.claims {
			h.survey(claim)
		}
	case *Claim:
		factors(d.hardware...)
		factors(d.counts()...)
		d.units(func(unit Unit) {
			if !slices.Contains(h.Units, unit) {
				h.Units = append(h.Units, unit)
			}
		})
		if !slices.Contains(h.pools, d.pool) {
			h.pools = append(h.pools, d.pool)
		}
	}
}

// Hidden returns the holding for a part of a deployment that cannot be seen, or nil if it can take nothing.
func (c Catalog) Hidden(gap dialect.Gap) *Holding {
	h := &Holding{Name: gap.Name, Span: gap.Span, Site: gap.Span, scope: &scope{}, Units: []Unit{GPU}}
	hidden := Hardware{Unlisted: true}
	if gap.Certain {
		hidden.Unit = GPU
	}
	cloud, doubted := gap.Cloud, gap.Certain || !gap.Remote
	for _, machine := range gap.Machines {
		found := Hardware{Unlisted: true}
		if machine.Is(document.String) {
			cloud = cloudSelling(machine.Text)
			found = c.Lookup(cloud, machine.Text)
		}
		if doubted = doubted || found.Unlisted || found.Unit != ""; found.Unit != "" {
			hidden.Unit, h.Units = found.Unit, []Unit{found.Unit}
		}
	}
	for _, text := range gap.Texts {
		if found := c.Lookup(cloudSelling(text), text); found.Unit != "" && !found.Unlisted {
			doubted, cloud, hidden.Unit, h.Units = true, cloudSelling(text), found.Unit, []Unit{found.Unit}
		}
	}
	if !doubted {
		return nil
	} else if gap.Possible {
		hidden.Unit = ""
	}
	h.demand = &Claim{Holding: h, Cloud: cloud, Reason: gap.Reason, hardware: []*factor{newFactor(document.NewUnknown("", gap.Span), hidden, nil)}}
	return h
}
