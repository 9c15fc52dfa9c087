// Package quota measures a project against its quotas, and gathers what the quota rules need to judge each use.
package quota

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"caplint/linter/capacity"
	"caplint/linter/config"
	"caplint/linter/document"
	"caplint/linter/finding"
	"caplint/linter/policy"
	"caplint/linter/source"
	"caplint/linter/suggest"
	"caplint/linter/waiver"
	"caplint/linter/words"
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
}

// Over reports whether the quota is sure to be broken.
func (u Use) Over() bool { return u.Low > u.Max }

// Judge applies a config's quotas.
type Judge struct {
	Config  *config.Config
	Engine  *policy.Engine
	Waivers *waiver.Set
	// Checked reports whether a file is among those being checked, which is where findings go.
	Checked func(path string) bool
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
			use = Use{q, usage.Bounds, usage.Peak, h.identity}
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
		if q.Paths != nil && !q.Paths.Match(j.Config.Relative(h.Site.Path())) {
			continue
		}
		key := [3]string{}
		if q.Per != config.PerProject {
			key = [3]string{h.Site.Path(), h.Deployment}
		}
		if q.Per == config.PerResource {
			name, _, _ := strings.Cut(h.Name[strings.LastIndex(h.Name, "].")+1:], "[") // its instances are one resource
			key[2] = fmt.Sprint(h.Name[:strings.LastIndex(h.Name, "].")+1], name, "\x00", h.Span.Start)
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

func (j Judge) judge(ctx context.Context, q *config.Quota, h holder, usage *capacity.Usage) ([]finding.Finding, error) {
	// A waiver takes its own claims out of the total. What the others add is judged all the same.
	if usage.Low > q.Max && j.Waivers.Any(Exceeded) {
		filter := q.Filter
		exempt := map[*capacity.Claim]bool{}
		for _, s := range usage.Shares() {
			exempt[s.Claim] = j.Waivers.Waive(Exceeded, places(s.Claim)...)
		}
		filter.Exempt = func(c *capacity.Claim) bool { return exempt[c] }
		usage = capacity.Measure(h.holdings, filter)
	}
	use := policy.Use{Quota: q.Name, Subject: h.name, Unit: q.Unit, Max: q.Max, Bounds: usage.Bounds, Reach: usage.Low}
	if q.Per == config.PerProject && (q.Paths != nil || q.Model.Name != "" || q.Cloud != "" || q.Region != "") {
		use.Subject = "what it covers"
	}
	// Only a use that can pass its ceiling needs its particulars, and the rules.
	switch {
	case usage.Low > q.Max:
		use.Contributors = j.contributors(usage)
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
			f.Subject, f.Amount = strings.TrimSpace(q.Name+" "+h.identity), use.Reach.Float()
		}
	}
	return findings, err
}

// places are where a waiver of a claim may stand.
func places(c *capacity.Claim) []source.Span {
	at := []source.Span{c.Holding.Site, c.Holding.Span, c.Count().Span}
	for use := c.Count().Via; use != nil; use = use.Earlier {
		at = append(at, use.Span)
	}
	return at
}

// mark returns where a finding about a value of a holding goes: where the value
// was written or, if that file is not being checked, the first place on its way that is.
func (j Judge) mark(h *capacity.Holding, v *document.Value) (at *document.Value, checked bool) {
	if j.Checked(v.Span.Path()) {
		return v, true
	}
	at = &document.Value{Span: h.Site}
	for use := v.Via; use != nil; use = use.Earlier {
		if j.Checked(use.Span.Path()) {
			at.Span = use.Span
		}
	}
	return at, j.Checked(at.Span.Path())
}

func (j Judge) marksChecked(c *capacity.Claim) bool {
	_, checked := j.mark(c.Holding, c.Count())
	return checked
}

// leading returns the first item that a finding can be marked at, then the first few others, which are related to it.
func leading[T any](items []T, markable func(T) bool) []T {
	const mostRelated = 9
	first := slices.IndexFunc(items, markable)
	if first < 0 {
		return nil
	}
	marked := items[first]
	others := slices.Delete(items, first, first+1)
	return append([]T{marked}, others[:min(len(others), mostRelated)]...)
}

func (j Judge) contributors(usage *capacity.Usage) (remarks []policy.Remark) {
	for _, c := range leading(usage.Contributions(), func(c capacity.Contribution) bool { return j.marksChecked(c.Claim) }) {
		s := usage.ShareOf(c)
		at, checked := j.mark(s.Holding, s.Count())
		if !checked {
			at = s.Count()
		}
		remarks = append(remarks, policy.Remark{At: at, Name: s.Name(), Text: s.Name() + " takes " + s.Arithmetic()})
	}
	return remarks
}

// doubts gives one remark for each parameter, or other cause, that keeps the total from being known.
func (j Judge) doubts(usage *capacity.Usage) (remarks []policy.Remark) {
	seen := map[source.Span]int{}
	for _, s := range usage.Shares() {
		for _, doubt := range s.Doubts() {
			at, checked := j.mark(s.Holding, doubt.Value)
			if i, again := seen[at.Span]; again {
				remarks[i].Certain = remarks[i].Certain || s.Certain
			} else if checked || s.Reason != "" && s.Holding.Type == "" {
				// What cannot be seen at all is said wherever it is, since nothing else would say it.
				seen[at.Span] = len(remarks)
				remarks = append(remarks, policy.Remark{At: at, Name: s.Name(), Text: doubt.Text, Certain: s.Certain})
			}
		}
	}
	if remarks == nil {
		return j.distantDoubt(usage)
	}
	return remarks
}

// distantDoubt keeps a checked file from passing on a guess when all the doubt is in other files.
func (j Judge) distantDoubt(usage *capacity.Usage) []policy.Remark {
	var cause []policy.Remark
	adds := false
	for _, s := range usage.Shares() {
		adds = adds || j.Checked(s.Holding.Site.Path())
		if doubts := s.Doubts(); len(doubts) > 0 && (cause == nil || s.Certain && !cause[0].Certain) {
			cause = []policy.Remark{{At: doubts[0].Value, Name: s.Name(), Text: doubts[0].Text, Certain: s.Certain}}
		}
	}
	if !adds {
		return nil
	}
	return cause
}

// growths returns the worst case and, if it is past the ceiling, the settings that add most to it.
func (j Judge) growths(q *config.Quota, usage *capacity.Usage) (total capacity.Amount, remarks []policy.Remark) {
	reach := usage.Reach()
	if reach.Amount <= q.Max {
		return reach.Amount, nil
	}
	growths := slices.DeleteFunc(reach.Growths, func(g capacity.Growth) bool {
		waived := j.Waivers.Waive(Reachable, places(g.Largest)...)
		if waived && reach.Amount != capacity.Unlimited {
			reach.Amount -= min(g.Added, reach.Amount)
		}
		return waived
	})
	slices.SortStableFunc(growths, func(a, b capacity.Growth) int { return cmp.Compare(b.Added, a.Added) })
	for _, g := range leading(growths, func(g capacity.Growth) bool { return j.marksChecked(g.Largest) }) {
		at, _ := j.mark(g.Largest.Holding, g.Largest.Count())
		settings := words.And(words.Each(g.Settings, func(s document.Setting) string { return s.Parameter + "=" + s.Value }))
		remarks = append(remarks, policy.Remark{At: at, Name: settings, Text: fmt.Sprintf("%s would add %s", settings, g.Added)})
	}
	return reach.Amount, remarks
}

// Idle reports a quota that limits nothing: its paths match none of the project's files, or its model is unheard of.
func (j Judge) Idle(q *config.Quota, files []string, holdings []*capacity.Holding) (findings []finding.Finding) {
	if q.Paths != nil && !slices.ContainsFunc(files, func(path string) bool { return q.Paths.Match(j.Config.Relative(path)) }) {
		findings = append(findings, finding.New(finding.UnusedQuota, q.Written.Field("paths").Key, "no file that is counted matches the paths of quota %q", q.Name).As(finding.Warning))
	}
	catalog := j.Config.InstanceTypes
	if q.Model.Name == "" || catalog.KnowsModel(q.Model) {
		return findings
	}
	claimed := capacity.Measure(holdings, capacity.Filter{Unit: q.Unit, Model: q.Model}).Shares()
	if !slices.ContainsFunc(claimed, func(s capacity.Share) bool { return s.Model.Name != "" }) {
		model := q.Written.Get("model")
		f := finding.About(finding.UnusedQuota, model, "no instance type or claim has the model %q, so quota %q limits nothing", model.Text, q.Name)
		findings = append(findings, f.Suggesting(suggest.Among(q.Model.Name, catalog.Models()...)))
	}
	return findings
}
