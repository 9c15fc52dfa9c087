// Package terraform reads Terraform and OpenTofu: a folder of source, the
// workspace inside a ROS template, and the output of `terraform show -json`.
package terraform

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty/function"

	"caplint/linter/dialect"
	"caplint/linter/document"
	"caplint/linter/finding"
	"caplint/linter/source"
	"caplint/linter/words"
)

// The limits of evaluation, set well above any real module.
const (
	MaxInstances = 10_000    // of one resource or module, by count or for_each
	MaxSteps     = 2_000_000 // expressions and loop turns in one root module
	MaxValue     = 200_000   // values in the result of one function, loop or local
	MaxModules   = 32        // levels of modules
)

const tool = "terraform"

var surface = dialect.Surface{Spelling: dialect.Snake, ParsesText: true, PrintsScalars: true, Blocks: true, Variant: "provider"}

// IsSource reports whether a file is part of a module's source.
func IsSource(name string) bool {
	extension := path.Ext(strings.TrimSuffix(strings.ToLower(name), ".json"))
	return extension == ".tf" || extension == ".tofu"
}

// IsVariables reports whether a file holds values for a module's variables.
func IsVariables(name string) bool {
	return path.Ext(strings.TrimSuffix(strings.ToLower(name), ".json")) == ".tfvars"
}

// IsAutomatic reports whether Terraform reads a file of variables without being told to.
func IsAutomatic(name string) bool {
	base := strings.TrimSuffix(filepath.Base(name), ".json")
	return base == "terraform.tfvars" || strings.HasSuffix(base, ".auto.tfvars")
}

// Folder evaluates a folder as a root module. It returns nil if no word in it has to do with capacity.
func Folder(folder string, in dialect.Inputs) []*dialect.Deployment {
	relevant := false
	for _, name := range in.List(folder) {
		if IsSource(name) && !relevant {
			file, err := in.Open(name)
			relevant = err != nil || mayHoldCapacity(file.Text)
		}
	}
	if !relevant {
		return nil
	}
	d := &dialect.Deployment{Tool: tool}
	newRun(d, in, func(folder string) []string {
		return words.Each(in.List(filepath.FromSlash(folder)), filepath.ToSlash)
	}, func(name string) (text, bool) {
		file, err := in.Open(filepath.FromSlash(name))
		if err != nil {
			d.Report(finding.Unreadable(&source.File{Path: filepath.FromSlash(name)}, err))
			return text{}, false
		}
		return text{file.Text, file.Span}, true
	}).root(filepath.ToSlash(folder), "")
	return d.One()
}

func mayHoldCapacity(text string) bool {
	return words.AnyIn(strings.ReplaceAll(text, "\x00", ""), "module", "google_co", "google_tpu", "awscc_sagemaker", "alicloud_", "machine_type", `"ml.`)
}

// Workspace evaluates the Terraform inside a ROS template, which maps paths to their text, into the
// template's deployment. The prefix sets the names of a nested stack apart.
func Workspace(d *dialect.Deployment, workspace *document.Value, prefix string, in dialect.Inputs) {
	files := map[string]*document.Value{}
	for file := range workspace.Entries() {
		if d.Expect(file, document.String) != nil {
			files[path.Join("/", file.Name)] = file.Value
		}
	}
	newRun(d, in, func(folder string) []string {
		return slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(name string) bool { return path.Dir(name) != folder })
	}, func(name string) (text, bool) {
		return text{files[name].Text, lazyLocator(files[name])}, true
	}).root("/", prefix)
	d.Modules = nil // they are no folders of the project
}

func lazyLocator(v *document.Value) func(start, end int) source.Span {
	var locate func(start, end int) source.Span
	return func(start, end int) source.Span {
		if locate == nil {
			locate = v.Locator()
		}
		return locate(start, end)
	}
}

// Variables reads a .tfvars file as a map.
func Variables(file *source.File) (*document.Value, []finding.Finding) {
	d := &dialect.Deployment{}
	r := newRun(d, dialect.Inputs{}, nil, func(string) (text, bool) { return text{file.Text, file.Span}, true })
	return document.NewMap(r.variablesIn(filepath.ToSlash(file.Path)), file.Span(0, 0)), d.Findings
}

// run is the evaluation of one root module and all that it calls.
type run struct {
	*dialect.Deployment
	in      dialect.Inputs
	list    func(folder string) []string
	open    func(name string) (text, bool)
	texts   map[string]text
	configs map[string]*config
	steps   int
	// base is the root module's folder, and context holds the functions.
	base    string
	context *hcl.EvalContext
}

// text is a file's text, and a way to find its bytes in the project.
type text struct {
	content string
	locate  func(start, end int) source.Span
}

func newRun(d *dialect.Deployment, in dialect.Inputs, list func(string) []string, open func(string) (text, bool)) *run {
	r := &run{Deployment: d, in: in, list: list, open: open, texts: map[string]text{}, configs: map[string]*config{}}
	r.context = (&hcl.EvalContext{Functions: functions()}).NewChild()
	r.context.Functions = map[string]function.Function{dataFile: define(1, r.file)}
	return r
}

func (r *run) root(folder, prefix string) {
	// Later layers win: terraform.tfvars, then *.auto.tfvars, then what is given.
	layers := map[string][]*document.Value{}
	names := slices.DeleteFunc(slices.Clone(r.list(folder)), func(name string) bool { return !IsAutomatic(name) })
	rank := func(name string) int { return strings.Count(path.Base(name), ".auto.tfvars") }
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(rank(a), rank(b)) })
	for _, name := range names {
		for _, field := range r.variablesIn(name) {
			layers[field.Name] = append(layers[field.Name], field.Value)
		}
	}
	for name, value := range r.in.Parameters {
		if !value.Absent() {
			layers[name] = append(layers[name], value)
		}
	}
	r.base = folder
	m := r.module(folder, prefix)
	m.arguments = map[string]func() binding{}
	for _, name := range slices.Sorted(maps.Keys(m.variables)) {
		r.Parameters = append(r.Parameters, name)
		given := layers[name]
		for _, value := range given {
			if m.sensitive(name) {
				value.Conceal()
			}
		}
		if len(given) > 0 {
			m.arguments[name] = func() binding { return m.given(name, given[len(given)-1]) }
		}
	}
	m.evaluate()
}

// spend charges work to the run, and reports whether it is still within its limit.
func (r *run) spend(steps int, at func() source.Span) bool {
	if r.steps <= MaxSteps && r.steps+steps > MaxSteps {
		r.Report(finding.New(finding.LimitExceeded, at(), "the module takes more than the limit of %d steps to evaluate", MaxSteps))
	}
	r.steps += steps
	return r.steps <= MaxSteps
}
