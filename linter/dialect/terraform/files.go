package terraform

import (
	"path"
	"path/filepath"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"caplint/linter/source"
)

// This file reads what lies beside a module's source.

// dataFile is what a call of file is renamed to, where it is evaluated. No identifier can be it.
const dataFile = "data file"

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
