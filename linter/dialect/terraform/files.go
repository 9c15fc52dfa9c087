package terraform

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"caplint/linter/finding"
	"caplint/linter/source"
)

// This file reads what lies beside a module's source.

// relative returns path.module, or else path.root. Both start from the root module, as in Terraform.
func (m *module) relative(own bool) string {
	if folder, err := filepath.Rel(m.base, m.folder); own && err == nil {
		return filepath.ToSlash(folder)
	}
	return "."
}

// file is Terraform's function of that name, for the JSON and YAML in the project. Anything else is unknown.
func (r *run) file(args []cty.Value) (cty.Value, error) {
	written := args[0].AsString()
	name := filepath.FromSlash(path.Join(r.base, written))
	if r.in.Inside == nil || path.IsAbs(written) || !slices.Contains([]string{".json", ".yaml", ".yml"}, path.Ext(written)) || !r.in.Inside(name) {
		return cty.DynamicVal, nil
	}
	file, err := r.in.Open(name)
	if err != nil || !r.spend(len(file.Text)/8, func() source.Span { return file.Span(0, 0) }) {
		return cty.DynamicVal, nil //nolint:nilerr // it may be generated before Terraform runs, so try must not fall back
	}
	return cty.StringVal(file.Text), nil
}

// automatic reports whether Terraform reads a file of variables without being told to.
func automatic(name string) bool {
	base := strings.TrimSuffix(path.Base(name), ".json")
	return base == "terraform.tfvars" || strings.HasSuffix(base, ".auto.tfvars")
}

// reportUnusedVariables warns of each file of variables that was not read, if it sets one that capacity was evaluated with.
func (m *module) reportUnusedVariables() {
	for _, name := range m.list(m.folder) {
		if !IsVariables(name) || automatic(name) || m.in.Open == nil || len(m.Resources) == 0 {
			continue
		}
		file, err := m.in.Open(filepath.FromSlash(name))
		if err != nil {
			continue
		}
		values, _ := Variables(file) // its faults are reported once it is used
		values.Conceal()
		for field := range values.Entries() {
			if _, used := m.bound["var."+field.Name]; used {
				f := finding.New(finding.NotChecked, field.Key, "nothing is deployed with this file, so its %s is neither checked nor counted", field.Name)
				f.Hint = "name it under parameters in .caplint.yaml"
				m.Report(f.As(finding.Warning))
				break
			}
		}
	}
}
