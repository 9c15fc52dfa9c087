package linter

import (
	"maps"
	"path/filepath"
	"slices"

	"caplint/linter/capacity"
	"caplint/linter/dialect"
	"caplint/linter/document"
	"caplint/linter/finding"
	"caplint/linter/paths"
	"caplint/linter/source"
)

// gathered is what a project's units add up to.
type gathered struct {
	outcomes []*outcome
	findings []finding.Finding
	totalled []*capacity.Holding // what its quotas count
	checked  []*capacity.Holding // what the files being checked take
	inputs   []*document.Value
}

// gather adds up the deployments that count. A module counts through its callers, and a plan in place of its source.
func (p *project) gather(result *Result) (g gathered) {
	called := map[string]bool{}
	latest, sources := map[rendering]dialect.Stage{}, map[rendering]bool{}
	replaced, replacements := map[rendering][]*capacity.Holding{}, map[rendering][]*outcome{}
	p.Comments = nil
	for _, u := range p.order {
		p.Comments, g.findings = append(p.Comments, u.waivers...), append(g.findings, u.doubts...)
		for _, o := range u.outcomes {
			for _, folder := range o.modules {
				called[folder] = true
			}
			if o.rendering.tool != "" && !o.partial {
				latest[o.rendering], sources[o.rendering] = max(latest[o.rendering], o.stage), sources[o.rendering] || o.stage == dialect.Source
			}
			if !o.shared || p.joined[filepath.Dir(u.path)] == nil {
				g.outcomes = append(g.outcomes, o)
			} else {
				g.findings = append(g.findings, p.reported(u, o.remarks)...)
			}
		}
		if u.checked && len(u.outcomes) > 0 {
			if result.Files += len(u.members); !u.totalled && len(p.Quotas) > 0 {
				result.Uncounted += len(u.members)
			}
		}
	}
	for _, folder := range slices.Sorted(maps.Keys(p.joined)) {
		g.outcomes = append(g.outcomes, p.joined[folder].outcomes...)
	}
	g.outcomes = slices.DeleteFunc(g.outcomes, func(o *outcome) bool { return o.unit.module && called[o.unit.path] })
	for _, o := range g.outcomes {
		u := o.unit
		g.findings = append(append(g.findings, p.reported(u, o.findings)...), p.reported(u, o.remarks)...)
		if u.checked {
			result.Resources += o.resources
		}
		if o.rendering.tool != "" && (o.stage < latest[o.rendering] || o.partial && sources[o.rendering]) {
			if o.stage == dialect.Source {
				replaced[o.rendering] = append(replaced[o.rendering], o.holdings...)
			}
			continue
		} else if o.stage != dialect.Source {
			replacements[o.rendering] = append(replacements[o.rendering], o)
		}
		for _, h := range o.holdings {
			if u.totalled && (u.from == nil || p.totalled(h.Site.Path())) {
				g.totalled = append(g.totalled, h)
			}
			if u.checked && (u.from == nil || p.checked[h.Site.Path()]) {
				g.checked = append(g.checked, h)
			}
		}
		if u.totalled {
			g.inputs = append(g.inputs, o.inputs...)
		}
	}
	for r, holdings := range replaced {
		g.findings = append(g.findings, p.outdated(holdings, replacements[r])...)
	}
	p.addUnseen(&g)
	g.totalled, g.checked = capacity.Join(g.totalled), capacity.Join(g.checked)
	return g
}

// outdated warns if source surely takes more than the plans or state that count in its place.
func (p *project) outdated(written []*capacity.Holding, replacements []*outcome) []finding.Finding {
	var counted []*capacity.Holding
	for _, o := range replacements {
		counted = append(counted, o.holdings...)
	}
	more, less, found := capacity.Excess(written, counted)
	if !found || len(replacements) == 0 {
		return nil
	}
	at, shown := more.Contributions()[0].Holding.Site, replacements[0].unit
	if !p.checked[at.Path()] && !shown.checked {
		return nil
	}
	f := finding.New(finding.NotChecked, at, "the source takes %s, but %s counts in its place, with %s",
		more.Unit.Count(more.Bounds), filepath.Base(shown.path), less)
	f.Hint = "if that is out of date, make it again or exclude it"
	return []finding.Finding{f.As(finding.Warning)}
}

// addUnseen counts as unknown what walking could not look into, unless it was named as well.
func (p *project) addUnseen(g *gathered) {
	for _, path := range slices.Compact(slices.Sorted(slices.Values(p.unseen))) {
		if target := paths.Real(path); target != path && slices.Contains(p.targets, target) {
			continue
		}
		h := p.InstanceTypes.Hidden(dialect.Gap{
			Name: filepath.Base(path), Span: (&source.File{Path: path}).Span(0, 0), Reason: "it was not looked into; check it by name, or exclude it",
		})
		if p.totalled(path) {
			g.totalled = append(g.totalled, h)
		}
		if withinAny(p.targets, path) {
			g.checked = append(g.checked, h)
		}
	}
}

// reported returns those of a unit's findings that are in what is being checked. For
// a module, that includes the modules it calls, and any file of it that is checked.
func (p *project) reported(u *unit, findings []finding.Finding) []finding.Finding {
	switch {
	case u.checked && u.from == nil:
		return findings
	case u.module || u.from != nil:
		return slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool { return !p.checked[f.Span.Path()] })
	}
	return nil
}
