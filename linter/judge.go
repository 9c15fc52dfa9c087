package linter

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"caplint/linter/capacity"
	"caplint/linter/dialect"
	"caplint/linter/document"
	"caplint/linter/finding"
	"caplint/linter/policy"
	"caplint/linter/quota"
	"caplint/linter/report"
	"caplint/linter/waiver"
)

// gathered is what a project's units add up to.
type gathered struct {
	outcomes []*outcome
	findings []finding.Finding
	totalled []*capacity.Holding // what its quotas count
	checked  []*capacity.Holding // what the files being checked take
	inputs   []*document.Value
}

// judge applies what spans the project, adds it all to a result, and returns the holdings of the files being checked.
func (p *project) judge(ctx context.Context, result *Result, now time.Time) ([]*capacity.Holding, error) {
	g := p.gather(result)
	waivers, faults := p.waivers(now)
	findings := slices.Concat(g.findings, faults, p.strays, p.checkParameterFiles(g.outcomes))

	judge := quota.Judge{
		Config: p.Config, Engine: p.engine, Waivers: waivers, Checked: p.Checked, Baselined: p.Baseline != nil || p.workspace.NewBaseline,
	}
	findings = append(findings, judge.Idle(p.listed, g.totalled)...)
	for _, q := range p.Quotas {
		use, found, err := judge.Run(ctx, q, g.totalled)
		if err != nil {
			return nil, err
		}
		findings, result.Waived = append(findings, found...), result.Waived+use.Waived
		result.Quotas = append(result.Quotas, report.Quota{
			Name: q.Name, Unit: q.Unit, Per: string(q.Per), Max: q.Max, Bounds: use.Bounds, Peak: use.Peak,
			Holder: use.Holder, Config: p.Path, Waived: use.Waived > 0 && found == nil,
		})
	}
	found, err := p.projectRules(ctx, g, waivers)
	if err != nil {
		return nil, err
	}

	findings = p.sift(result, waivers, append(findings, found...))
	result.Findings, result.Projects = append(result.Findings, findings...), append(result.Projects, p.Terms)
	return g.checked, nil
}

// gather adds up the deployments that count. A module counts through its callers, and a plan in place of its source.
func (p *project) gather(result *Result) (g gathered) {
	called := map[string]bool{}
	latest, sources := map[rendering]dialect.Stage{}, map[rendering]bool{}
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
			continue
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
	g.totalled, g.checked = capacity.Join(g.totalled), capacity.Join(g.checked)
	return g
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

// waivers returns the waivers that may be used, and a finding for each comment that may not.
func (p *project) waivers(now time.Time) (set *waiver.Set, faults []finding.Finding) {
	valid := slices.Clone(p.Waivers)
	seen := map[spot]bool{}
	for _, w := range p.Comments {
		if seen[spotOf(w.Span)] { // a module's file is read once for each of its callers
			continue
		}
		seen[spotOf(w.Span)] = true
		fault := p.engine.Unknown(document.NewString(w.Rule, w.Span))
		if slices.Contains(p.Locked, w.Rule) {
			fault = new(finding.New(finding.InvalidWaiver, w.Span, "%s is locked in the config, so only the config can waive it", w.Rule))
		}
		if fault == nil {
			valid = append(valid, w)
		} else if fault.Rule, fault.Fix = finding.InvalidWaiver, nil; p.checked[w.Span.Path()] {
			faults = append(faults, *fault)
		}
	}
	return waiver.NewSet(p.Folder, now, valid), faults
}

func (p *project) projectRules(ctx context.Context, g gathered, waivers *waiver.Set) (findings []finding.Finding, err error) {
	if p.workspace.CountOnly {
		return nil, nil
	}
	if rules := p.engine.Route(policy.Project, ""); rules != nil {
		waived := func(c *capacity.Claim) []string {
			return slices.DeleteFunc(slices.Clone(rules.Waivable), func(id string) bool { return !waivers.Waive(id, c.Places()...) })
		}
		findings, err = rules.Run(ctx, policy.ProjectInput(capacity.TakeInventory(g.totalled).Claims(), g.inputs, p.Relative, p.Checked, waived))
	}
	for _, draw := range capacity.Draws(slices.Concat(g.totalled, g.checked)) {
		if rules := p.engine.Route(policy.Plan, ""); err == nil && rules != nil && p.checked[draw.Holding.Site.Path()] {
			var found []finding.Finding
			found, err = rules.Run(ctx, policy.PlanInput(draw))
			findings = append(findings, found...)
		}
	}
	return findings, err
}
