package quota

import (
	"regexp"
	"slices"

	"caplint/linter/capacity"
	"caplint/linter/config"
	"caplint/linter/dialect"
	"caplint/linter/finding"
	"caplint/linter/paths"
	"caplint/linter/source"
	"caplint/linter/suggest"
)

// Idle reports the settings that limit nothing, given the files and holdings that are counted.
func (j Judge) Idle(files []string, holdings []*capacity.Holding) (findings []finding.Finding) {
	warn := func(at source.Span, format string, args ...any) {
		findings = append(findings, finding.New(finding.UnusedQuota, at, format, args...).As(finding.Warning))
	}
	matchNone := func(patterns paths.Globs) bool {
		return patterns != nil && !slices.ContainsFunc(files, func(path string) bool { return j.Matches(patterns, path) })
	}
	for _, q := range j.Config.Quotas {
		if matchNone(q.Paths) {
			warn(q.Written.Field("paths").Key, "no file that is counted matches the paths of quota %q", q.Name)
		}
		if q.Region != "" && q.Cloud != "" && !regionForms[q.Cloud].MatchString(q.Region) {
			warn(q.Written.Get("region").Span, "%s is not the name of a region of %s, so quota %q limits nothing", q.Region, q.Cloud, q.Name)
		}
		findings = append(findings, j.unheardOf(q, holdings)...)
	}
	for pattern := range j.Config.Limits.Get("guaranteedPaths").Values() {
		if j.Checked("") && matchNone(paths.Globs{paths.Clean(pattern.Text)}) {
			warn(pattern.Span, "no file that is counted matches %s", pattern.Describe())
		}
	}
	for id, severity := range j.Config.Rules {
		if limit := j.Engine.Limit(id); limit != "" && severity != finding.Off && j.Config.Limits.Get(limit) == nil {
			warn(j.Config.RuleName(id), "%s does nothing until limits.%s is set", id, limit)
		}
	}
	return findings
}

// regionForms tell one cloud's regions from another's, which may differ by only a hyphen.
var regionForms = map[dialect.Cloud]*regexp.Regexp{
	dialect.AWS: regexp.MustCompile(`-\d+$`), dialect.GCP: regexp.MustCompile(`^[a-z]+-[a-z]+\d+$`),
	dialect.Alibaba: regexp.MustCompile(`-(\d+|[a-z]+)$`),
}

// unheardOf reports a quota's model that is in no catalog and no claim.
func (j Judge) unheardOf(q *config.Quota, holdings []*capacity.Holding) []finding.Finding {
	catalog := j.Config.InstanceTypes
	if q.Model.Name == "" || catalog.KnowsModel(q.Model) {
		return nil
	}
	claimed := capacity.Measure(holdings, capacity.Filter{Unit: q.Unit, Model: q.Model}).Shares()
	if slices.ContainsFunc(claimed, func(s capacity.Share) bool { return s.Model.Name != "" }) {
		return nil
	}
	model := q.Written.Get("model")
	f := finding.About(finding.UnusedQuota, model, "no instance type or claim has the model %q, so quota %q limits nothing", model.Text, q.Name)
	return []finding.Finding{f.Suggesting(suggest.Among(q.Model.Name, catalog.Models()...))}
}
