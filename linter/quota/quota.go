// Package quota measures a project against its quotas, and gathers what the quota rules need to judge each use.
package quota

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"caplint/linter/capacity"
	"caplint/linter/config"
	"caplint/linter/finding"
	"caplint/linter/paths"
	"caplint/linter/policy"
	"caplint/linter/waiver"
)

// The rules that judge quotas.
const (
	Exceeded  = "gpu-quota"
	Unknown   = "gpu-count-unknown"
	Reachable = "gpu-quota-reachable"
)

// Use is how much of a quota is taken: by the project, or by the file or resource that takes most.
type Use struct {
	*config.Quota
	capacity.Bounds
	Peak   time.Time
	Holder string // the file or resource
	Waived int    // overruns that waivers excuse
}

// Judge applies a config's quotas.
type Judge struct {
	Config  *config.Config
	Engine  *policy.Engine
	Waivers *waiver.Set
	// Checked reports whether a file is among those being checked, which is where findings go.
	Checked func(path string) bool
	// Matches reports whether patterns match a file, under any of its names.
	Matches func(patterns paths.Globs, path string) bool
	// Baselined says that a baseline may accept an overrun, which must then not hide what is unknown beside it.
	Baselined bool
}

// holder is the project, a file or a resource, with its holdings.
type holder struct {
	name, identity string
	holdings       []*capacity.Holding
}

// Run measures a quota and has the rules judge it.
func (j Judge) Run(ctx context.Context, q *config.Quota, holdings []*capacity.Holding) (use Use, findings []finding.Finding, err error) {
	use.Quota = q
	for _, h := range j.holders(q, holdings) {
		usage := capacity.Measure(h.holdings, q.Filter)
		if cmp.Or(cmp.Compare(usage.Low, use.Low), cmp.Compare(usage.High, use.High)) > 0 {
			use.Bounds, use.Peak, use.Holder = usage.Bounds, usage.Peak, h.identity
		}
		if usage.Low > q.Max && j.Waivers.Any(Exceeded) {
			if usage = j.lessWaived(q, h, usage); usage.Low <= q.Max {
				use.Waived++
			}
		}
		found, err := j.judge(ctx, q, h, usage)
		if err != nil {
			return use, nil, err
		}
		findings = append(findings, found...)
	}
	return use, findings, nil
}

func (j Judge) holders(q *config.Quota, holdings []*capacity.Holding) (holders []holder) {
	index := map[[3]string]int{}
	for _, h := range holdings {
		if q.Paths != nil && !j.Matches(q.Paths, h.Site.Path()) {
			continue
		}
		key := [3]string{}
		if q.Per == config.PerFile || q.Per == config.PerResource {
			key = [3]string{h.Site.Path(), h.Deployment}
		}
		if q.Per == config.PerResource {
			name, _ := capacity.SplitInstance(h.Name) // its instances are one resource
			key[2] = fmt.Sprint(name, "\x00", h.Span.Start)
		}
		i, seen := index[key]
		if !seen {
			i, index[key] = len(holders), len(holders)
			holders = append(holders, j.holder(q, key))
		}
		holders[i].holdings = append(holders[i].holdings, h)
	}
	return holders
}

func (j Judge) holder(q *config.Quota, key [3]string) holder {
	if q.Per == config.PerProject {
		return holder{name: "the project"}
	}
	resource, _, _ := strings.Cut(key[2], "\x00")
	h := holder{name: cmp.Or(resource, "the file"), identity: strings.TrimSpace(j.Config.Relative(key[0]) + " " + resource)}
	if key[1] != "" {
		h.name, h.identity = h.name+" with "+key[1], h.identity+" with "+key[1]
	}
	return h
}

// lessWaived takes the claims that are waived out of a total. What the others add is judged all the same.
func (j Judge) lessWaived(q *config.Quota, h holder, usage *capacity.Usage) *capacity.Usage {
	exempt := map[*capacity.Claim]bool{}
	for _, s := range usage.Shares() {
		exempt[s.Claim] = j.Waivers.Waive(Exceeded, s.Places()...)
	}
	filter := q.Filter
	filter.Exempt = func(c *capacity.Claim) bool { return exempt[c] }
	return capacity.Measure(h.holdings, filter)
}

func (j Judge) judge(ctx context.Context, q *config.Quota, h holder, usage *capacity.Usage) ([]finding.Finding, error) {
	use := policy.Use{Quota: q.Name, Subject: h.name, Unit: q.Unit, Max: q.Max, Bounds: usage.Bounds, Reach: usage.Low}
	if q.Per == config.PerProject && (q.Paths != nil || q.Model.Name != "" || q.Cloud != "" || q.Region != "") {
		use.Subject = "what it covers"
	}
	// Only a use that can pass its ceiling needs its particulars, and the rules.
	switch {
	case usage.Low > q.Max:
		if use.Contributors = j.contributors(usage); j.Baselined && !usage.Exact() {
			use.Doubts = j.doubts(usage)
		}
	case usage.High > q.Max:
		use.Doubts = j.doubts(usage)
	default:
		use.Reach, use.Growths = j.growths(q, usage)
	}
	rules := j.Engine.Route(policy.Quota, "")
	if rules == nil || len(use.Contributors)+len(use.Doubts)+len(use.Growths) == 0 {
		return nil, nil
	}
	findings, err := rules.Run(ctx, use.Input())
	for i := range findings {
		if f := &findings[i]; f.Rule == Unknown {
			f.Subject = ""
		} else {
			f.Subject, f.Amount, f.Overall = strings.TrimSpace(q.Name+" "+h.identity), use.Reach.Float(), true
		}
	}
	return findings, err
}
