package config

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"caplint/linter/capacity"
	"caplint/linter/definition"
	"caplint/linter/dialect"
	"caplint/linter/document"
	"caplint/linter/finding"
	"caplint/linter/paths"
	"caplint/linter/source"
	"caplint/linter/waiver"
	"caplint/linter/words"
)

// Type is the config's own type, in schema/config.
const Type = "caplint.Config"

// Load reads a config file and lints it. Any fault is an error, so that no ceiling is ever ignored.
func Load(file *source.File) (*Config, error) {
	root, faults := only(file)
	if faults != nil {
		return nil, finding.Faults(faults)
	}
	checked := definition.NewLibrary(nil, nil).Check(&dialect.Resource{Type: Type, Name: "the config", Span: file.Span(0, 0), Properties: root})
	if checked.Findings != nil {
		return nil, finding.Faults(checked.Findings)
	}
	l := loader{
		Config: &Config{Path: file.Path, Folder: filepath.Dir(file.Path), Rules: map[string]finding.Severity{}, InstanceTypes: capacity.Catalog{}},
	}
	l.read(checked.Properties)
	return l.Config, l.faults.OrNil()
}

// only returns the one document of a file, which may be empty.
func only(file *source.File) (root *document.Value, faults []finding.Finding) {
	documents, err := document.Parse(file)
	if err != nil {
		return nil, []finding.Finding{finding.Unreadable(file, err)}
	}
	for _, d := range documents {
		for _, f := range finding.Duplicates(d) {
			faults = append(faults, f.As(finding.Error))
		}
		if root.Absent() {
			root = d.Root
		} else if !d.Root.Absent() {
			faults = append(faults, finding.New(finding.Syntax, d.Root.Head(), "the file must hold one document, and this is a second"))
		}
	}
	return root, faults
}

type loader struct {
	*Config
	faults finding.Faults
}

func (l *loader) read(v *document.Value) {
	l.Paths, l.Exclude = l.globs(v.Get("paths")), l.globs(v.Get("exclude"))
	for root := range v.Get("paths").Values() {
		if !strings.ContainsAny(root.Text, "*?[{") {
			l.existing(root)
		}
	}
	l.Data, l.Limits, l.Baseline = v.Get("data"), v.Get("limits"), l.resolve(v.Get("baseline").Str())
	policies := loader{Config: l.Config}
	for folder := range v.Get("policies").Values() {
		l.Policies = append(l.Policies, policies.existing(folder))
	}
	l.AbsentPolicies = policies.faults.OrNil()
	for folder := range v.Get("schemas").Values() {
		l.Schemas = append(l.Schemas, l.existing(folder))
	}
	for rule := range v.Get("rules").Entries() {
		var severity finding.Severity
		_ = severity.UnmarshalText([]byte(rule.Value.Text)) // the schema has checked it
		l.Rules[rule.Name], l.ruleNames = severity, append(l.ruleNames, document.NewString(rule.Name, rule.Key))
	}
	for rule := range v.Get("locked").Values() {
		l.Locked, l.ruleNames = append(l.Locked, rule.Text), append(l.ruleNames, rule)
	}
	for added := range v.Get("instanceTypes").Entries() {
		var hardware capacity.Hardware
		if count := amount(added.Value.Get("gpus")); count > 0 {
			hardware = capacity.Hardware{Unit: unit(added.Value), Model: capacity.ParseModel(added.Value.Get("model").Str()), Count: count}
		}
		l.InstanceTypes[added.Name] = hardware
	}
	for entry := range v.Get("parameters").Values() {
		l.Deployments = append(l.Deployments, Deployment{
			Paths: l.globs(entry.Get("paths")), File: l.existing(entry.Get("file")), Region: entry.Get("region").Str(), Written: entry,
		})
	}
	for entry := range v.Get("waivers").Values() {
		rule := entry.Get("rule")
		expires, _ := entry.Get("expires").Time() // absent is never
		l.ruleNames = append(l.ruleNames, rule)
		l.Waivers = append(l.Waivers, waiver.Waiver{
			Rule: rule.Text, Reason: entry.Get("reason").Text, Expires: expires, Span: rule.Span, Paths: l.globs(entry.Get("paths")),
		})
	}
	l.readQuotas(v.Get("quotas"))
}

func (l *loader) readQuotas(list *document.Value) {
	named := map[string]int{}
	for v := range list.Values() {
		q := &Quota{Max: amount(v.Get("max")), Per: Scope(cmp.Or(v.Get("per").Str(), string(PerProject))), Paths: l.globs(v.Get("paths")), Written: v}
		q.Filter = capacity.Filter{
			Unit: unit(v), Model: capacity.ParseModel(v.Get("model").Str()),
			Cloud: dialect.Cloud(v.Get("cloud").Str()), Region: capacity.RegionOf(v.Get("region").Str()),
		}
		q.Name = cmp.Or(v.Get("name").Str(), q.describe())
		if named[q.Name]++; named[q.Name] > 1 && v.Get("name") != nil {
			l.faults = append(l.faults, finding.About(finding.DuplicateKey, v.Get("name"), "two quotas are named %q", q.Name))
		} else if named[q.Name] > 1 {
			q.Name = fmt.Sprint(q.Name, " ", named[q.Name])
		}
		l.Quotas = append(l.Quotas, q)
	}
}

func amount(v *document.Value) capacity.Amount {
	n, _ := v.Float()
	return capacity.AmountOf(n)
}

func unit(v *document.Value) capacity.Unit {
	return capacity.Unit(cmp.Or(v.Get("unit").Str(), string(capacity.GPU)))
}

func (l *loader) globs(list *document.Value) paths.Globs {
	if list == nil || len(list.Items) == 0 {
		return nil
	}
	return words.Each(list.Items, func(v *document.Value) string {
		pattern := paths.Clean(v.Text)
		if filepath.IsAbs(v.Text) {
			pattern = l.Relative(paths.Real(v.Text))
		}
		if !doublestar.ValidatePattern(pattern) {
			l.faults = append(l.faults,
				finding.About(finding.InvalidValue, v, "%s is not a valid pattern: a bracket or brace is not closed", v.Describe()))
		}
		return pattern
	})
}

// existing resolves a path that must exist, if there is one.
func (l *loader) existing(v *document.Value) string {
	path := l.resolve(v.Str())
	if _, err := os.Stat(path); v != nil && err != nil {
		l.faults = append(l.faults, finding.About(finding.InvalidValue, v, "there is no file or folder %s beside the config", v.Describe()))
	}
	return path
}
