// Package config reads .caplint.yaml, and the parameter files that it names.
package config

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"caplint/linter/capacity"
	"caplint/linter/dialect"
	"caplint/linter/document"
	"caplint/linter/finding"
	"caplint/linter/paths"
	"caplint/linter/source"
	"caplint/linter/waiver"
)

// Name is the config file's usual name.
const Name = ".caplint.yaml"

// Names are the names that it is found by.
var Names = []string{Name, ".caplint.yml"}

// Config is a project's settings. schema/config says what each means.
type Config struct {
	Path   string // "" if there is no file
	Folder string

	Paths, Exclude    paths.Globs
	Quotas            []*Quota
	Rules             map[string]finding.Severity
	Locked            []string
	InstanceTypes     capacity.Catalog
	Deployments       []Deployment
	Policies, Schemas []string // absolute
	Data, Limits      *document.Value
	Waivers           []waiver.Waiver
	Baseline          string // absolute

	// AbsentPolicies is the error for folders of policies that do not exist, which only writing the first rule may overlook.
	AbsentPolicies error

	ruleNames []*document.Value // every rule id that it mentions
}

// Quota is a ceiling.
type Quota struct {
	Name string
	Max  capacity.Amount
	Per  Scope
	capacity.Filter
	Paths   paths.Globs
	Written *document.Value
}

// Scope is what one ceiling is for.
type Scope string

// The scopes.
const (
	PerProject  Scope = "project"
	PerFile     Scope = "file"
	PerResource Scope = "resource"
)

// Deployment is an entry of parameters: one way that some templates are deployed.
type Deployment struct {
	Paths   paths.Globs
	File    string // absolute, or ""
	Region  string
	Written *document.Value
}

// Find returns the path of the nearest config file at or above a folder, or "".
func Find(folder string) string {
	_, path := paths.Above(folder, Names...)
	return path
}

// Relative returns a file's path as the config's patterns see it.
func (c *Config) Relative(path string) string { return paths.Relative(c.Folder, path) }

// resolve returns the absolute form of a path in the config.
func (c *Config) resolve(written string) string {
	if written == "" {
		return ""
	} else if filepath.IsAbs(written) {
		return paths.Real(written)
	}
	return paths.Real(filepath.Join(c.Folder, filepath.FromSlash(paths.Clean(written))))
}

// CheckRules returns an error for each rule id in the config that does not exist.
func (c *Config) CheckRules(unknown func(id *document.Value) *finding.Finding) error {
	var faults finding.Faults
	for _, id := range c.ruleNames {
		if fault := unknown(id); fault != nil {
			faults = append(faults, *fault)
		}
	}
	return faults.OrNil()
}

// RuleName returns where the config first names a rule.
func (c *Config) RuleName(id string) source.Span {
	return c.ruleNames[slices.IndexFunc(c.ruleNames, func(name *document.Value) bool { return name.Text == id })].Span
}

// describe names a quota that has no name, by what it limits.
func (q *Quota) describe() string {
	parts := []string{string(q.Cloud), q.Region, strings.TrimSpace(q.Model.Name + " " + q.Model.Memory), string(q.Unit)}
	if q.Per != PerProject {
		parts = append(parts, "per "+string(q.Per))
	}
	if q.Paths != nil {
		parts = append(parts, "in "+strings.Join(q.Paths, ", "))
	}
	return strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
}

// Parameters reads a file of parameter values: a map, a list of ParameterKey
// and ParameterValue, or either of those under Parameters.
func Parameters(file *source.File) (*document.Value, error) {
	root, faults := only(file)
	if wrapped := root.Get("Parameters"); wrapped.Is(document.Map) || wrapped.Is(document.List) {
		root = wrapped
	}
	d := dialect.Deployment{Findings: faults}
	var fields []document.Field
	for pair := range root.Values() {
		key := pair.Get("ParameterKey")
		if !key.Is(document.String) || pair.Get("ParameterValue") == nil && pair.Get("UsePreviousValue") == nil {
			d.Report(finding.New(finding.MissingProperty, pair.Head(), "each parameter in a list needs a ParameterKey and a ParameterValue"))
			continue
		}
		fields = append(fields, document.Field{
			Name: key.Text, Key: key.Span, Value: cmp.Or(pair.Get("ParameterValue"), document.NewUnknown(key.Text, key.Span)),
		})
	}
	if root.Is(document.List) {
		root = document.NewMap(fields, root.Span)
	}
	for i := 0; root.Is(document.Map) && i < len(root.Fields); i++ {
		if field := &root.Fields[i]; field.Value.Text == "$[iact3-auto]" { // which Alibaba's test tool fills in
			field.Value = document.NewUnknown(field.Name, field.Value.Span)
		}
	}
	if !root.Absent() && !root.Is(document.Map) {
		d.Report(finding.New(finding.InvalidType, root.Span, "a parameter file must be a map or a list in JSON or YAML, not %s", root.Kind))
	}
	return root, finding.Faults(d.Findings).OrNil()
}
