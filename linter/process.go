package linter

import (
	"context"
	"path/filepath"
	"slices"

	"caplint/linter/capacity"
	"caplint/linter/definition"
	"caplint/linter/dialect"
	"caplint/linter/document"
	"caplint/linter/finding"
	"caplint/linter/policy"
)

// outcome is all that is kept of one deployment.
type outcome struct {
	unit     *unit
	findings []finding.Finding
	remarks  []finding.Finding // about its files' comments
	holdings []*capacity.Holding
	// resources counts them; inputs holds them, if a project rule will read them.
	resources int
	inputs    []*document.Value

	given      string
	parameters []string
	shared     bool
	modules    []string
	rendering  rendering
	stage      dialect.Stage
	partial    bool
}

// rendering is one tool in one folder, of whose source, state and plans only the latest count.
type rendering struct{ tool, folder string }

// count takes a deployment through the schema and the count, and returns the subjects for the rules as well.
func (p *project) count(u *unit, d *dialect.Deployment, g given) (*outcome, []policy.Subject) {
	o := &outcome{unit: u, findings: d.Findings, given: g.file, parameters: d.Parameters, shared: d.Shared, modules: d.Modules, stage: d.Stage}
	if o.rendering = (rendering{d.Tool, filepath.Dir(u.path)}); u.module {
		o.rendering.folder = u.path
	}
	resources, subjects := p.checkSchema(d, o)
	for _, use := range d.Attributes {
		o.findings = append(o.findings, definition.CheckAttribute(use)...)
	}

	for _, r := range resources {
		if meant := p.Library.NearType(r.Type); meant.Sole && meant.Distance <= 1 {
			r.Type = meant.Name // it has been reported, and a slip must not hide what it takes
		}
	}
	o.holdings = p.InstanceTypes.Count(resources)
	for _, gap := range d.Gaps {
		if h := p.InstanceTypes.Hidden(gap); h != nil {
			o.holdings, o.partial = append(o.holdings, h), o.partial || gap.Partial
		}
	}
	for i := 0; g.file != "" && len(d.Parameters) > 0 && i < len(o.holdings); i++ {
		o.holdings[i].Deployment = p.Relative(g.file)
	}
	return o, subjects
}

// process counts a deployment, and runs the resource rules on it.
func (p *project) process(ctx context.Context, u *unit, d *dialect.Deployment, g given) (*outcome, error) {
	o, subjects := p.count(u, d, g)
	if p.workspace.CountOnly {
		return o, nil
	}
	projectRules := p.engine.Route(policy.Project, "")
	for _, s := range subjects {
		if projectRules != nil && projectRules.Resources && !s.CheckOnly && !s.When.Overrides() {
			o.inputs = append(o.inputs, s.Input(true).Value)
		}
		// A module that is not being checked may call one that is.
		if rules := p.engine.Route(policy.Resource, s.Type); rules != nil && (u.checked || u.module) {
			found, err := rules.Run(ctx, s.Input(rules.Fleets))
			if err != nil {
				return nil, err
			}
			o.findings = append(o.findings, inBranch(found, s.Resource)...)
		}
	}
	return o, nil
}

// inBranch says, of findings in a variant that the defaults do not give, which values do.
func inBranch(findings []finding.Finding, r *capacity.Resource) []finding.Finding {
	if len(findings) == 0 || !r.When.Overrides() {
		return findings
	}
	overrides := slices.DeleteFunc(slices.Clone(r.When), func(s document.Setting) bool { return !s.Override })
	for i := range findings {
		findings[i].Related = append(findings[i].Related, finding.Location{Span: r.Span.FirstLine(), Message: "with " + overrides.String()})
	}
	return findings
}

// checkSchema returns each variant with its properties checked, and the distinct ones as subjects for the rules.
func (p *project) checkSchema(d *dialect.Deployment, o *outcome) (resources []*capacity.Resource, subjects []policy.Subject) {
	type variant struct {
		name       string
		properties *document.Value
	}
	seen := make(map[variant]*document.Value, len(d.Resources))
	file := p.Relative(o.unit.path)
	for i := range d.Resources {
		r := &capacity.Resource{Resource: &d.Resources[i]}
		resources = append(resources, r)
		if i == 0 || r.Span != d.Resources[i-1].Span {
			o.resources++
		}
		if r.Properties = seen[variant{r.Name, r.Resource.Properties}]; r.Properties != nil && r.Resource.Properties != nil {
			continue
		}
		checked := p.Library.Check(r.Resource)
		r.Properties, seen[variant{r.Name, r.Resource.Properties}] = checked.Properties, checked.Properties
		o.findings = append(o.findings, checked.Findings...)
		if r.Span.Path() != o.unit.path {
			file = p.Relative(r.Span.Path())
		}
		subjects = append(subjects, policy.Subject{Resource: r, Type: r.Type, Key: r.Span, Properties: r.Properties, File: file})
		for _, part := range checked.Parts {
			subjects = append(subjects, policy.Subject{Resource: r, Type: part.Type, Key: part.Key, Properties: part.Properties, File: file})
		}
	}
	return resources, subjects
}
