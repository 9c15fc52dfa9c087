package linter

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"caplint/linter/capacity"
	"caplint/linter/config"
	"caplint/linter/dialect"
	"caplint/linter/dialect/terraform"
	"caplint/linter/document"
	"caplint/linter/finding"
	"caplint/linter/paths"
	"caplint/linter/suggest"
)

// given is what one deployment of a unit is given.
type given struct {
	file   string // of its parameters, or ""
	values map[string]*document.Value
	region string
}

// givens returns a deployment for each parameter file that applies to a unit, or else one.
// What the command line gives applies to the files being checked, in place of what the config does.
func (p *project) givens(u *unit) (all []given) {
	region := ""
	for _, d := range p.Deployments {
		switch {
		case !p.deploys(d, u.members):
		case d.File == "":
			region = cmp.Or(region, d.Region)
		case !slices.ContainsFunc(all, func(g given) bool { return g.file == d.File && g.region == d.Region }):
			all = append(all, given{file: d.File, region: d.Region})
		}
	}
	if files := p.workspace.ParameterFiles; files != nil && u.checked {
		all = nil
		for _, file := range files {
			all = append(all, given{file: paths.Real(file)})
		}
	}
	if all == nil {
		all = append(all, given{})
	}
	for i := range all {
		g := &all[i]
		if g.region = cmp.Or(g.region, region); g.file == "" && p.workspace.Parameters == nil {
			continue
		}
		if g.values = valuesOf(p.parameters[g.file]); u.checked {
			maps.Copy(g.values, p.workspace.Parameters)
		}
	}
	return all
}

func (p *project) deploys(d config.Deployment, files []string) bool {
	return d.Paths == nil || slices.ContainsFunc(files, func(path string) bool { return p.matches(d.Paths, path) })
}

// checkParameterFiles reports each value that none of the templates it is for declares, and each entry that is for no template.
func (p *project) checkParameterFiles(outcomes []*outcome) (findings []finding.Finding) {
	declared := map[string][]string{}
	for _, o := range outcomes {
		if o.given != "" {
			declared[o.given] = append(declared[o.given], o.parameters...)
		}
	}
	for file, names := range declared {
		slices.Sort(names)
		for field := range p.parameters[file].Entries() {
			if _, found := slices.BinarySearch(names, field.Name); !found {
				field.Value.Conceal() // it may be a secret under a misspelt name
				findings = append(findings, dialect.UndeclaredParameter(field, "no template that this file is for declares", names))
			}
		}
	}
	for _, d := range p.Deployments {
		if !slices.ContainsFunc(p.order, func(u *unit) bool { return p.deploys(d, u.members) }) {
			findings = append(findings, finding.New(finding.UnusedQuota, d.Written.Head(), "no file matches the paths of this entry").
				As(finding.Warning))
		}
	}
	return findings
}

// checkParameterNames refuses a --parameter that no template declares.
func (w *Workspace) checkParameterNames(result *Result) error {
	var declared []string
	for i := 0; len(w.Parameters) > 0 && i < len(w.projects); i++ {
		for _, u := range w.projects[i].units {
			for _, o := range u.outcomes {
				if u.checked {
					declared = append(declared, o.parameters...)
				}
			}
		}
	}
	unread := slices.ContainsFunc(result.Findings, func(f finding.Finding) bool { return f.Rule == finding.Syntax })
	for _, name := range slices.Sorted(maps.Keys(w.Parameters)) {
		if !slices.Contains(declared, name) && !unread {
			return fmt.Errorf("--parameter: no template declares a parameter %q%s", name, suggest.Among(name, declared...).Question())
		}
	}
	return nil
}

// tryVariables warns of each .tfvars that no deployment of a module is given, if the module would take more with it.
func (r reading) tryVariables(evaluate func(given) []*dialect.Deployment) {
	u := r.unit
	if !u.module || !u.checked || r.workspace.CountOnly || len(u.outcomes) != 1 || r.givens(u)[0].values != nil {
		return
	}
	for _, path := range u.members {
		if !terraform.IsVariables(path) || terraform.IsAutomatic(path) {
			continue
		}
		file, err := r.open(path)
		if err != nil {
			continue
		}
		values, _ := terraform.Variables(file) // its faults are reported once it is used
		trial := given{values: valuesOf(values)}
		file.Span(0, len(file.Text)).Conceal()
		for _, d := range evaluate(trial) {
			o, _ := r.count(u, d, trial)
			if more, _, found := capacity.Excess(o.holdings, u.outcomes[0].holdings); found {
				f := finding.New(finding.NotChecked, file.Span(0, 0),
					"with this file the module takes %s, but nothing is deployed with it", more.Unit.Count(more.Bounds))
				f.Hint = "to check and count it, name it under parameters in .caplint.yaml"
				u.outcomes[0].findings = append(u.outcomes[0].findings, f.As(finding.Warning))
			}
		}
	}
}

func valuesOf(parameters *document.Value) map[string]*document.Value {
	values := map[string]*document.Value{}
	for field := range parameters.Entries() {
		values[field.Name] = field.Value
	}
	return values
}
