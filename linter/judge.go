package linter

import (
	"context"
	"slices"
	"time"

	"caplint/linter/capacity"
	"caplint/linter/document"
	"caplint/linter/finding"
	"caplint/linter/policy"
	"caplint/linter/quota"
	"caplint/linter/report"
	"caplint/linter/waiver"
)

// judge applies what spans the project, adds it all to a result, and returns the holdings of the files being checked.
func (p *project) judge(ctx context.Context, result *Result, now time.Time) ([]*capacity.Holding, error) {
	g := p.gather(result)
	waivers, faults := p.waivers(now)
	findings := slices.Concat(g.findings, faults, p.strays, p.checkParameterFiles(g.outcomes))

	judge := quota.Judge{
		Config: p.Config, Engine: p.engine, Waivers: waivers, Checked: p.Checked, Matches: p.matches,
		Baselined: p.Baseline != nil || p.workspace.NewBaseline,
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
