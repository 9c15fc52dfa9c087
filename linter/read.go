package linter

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"caplint/linter/dialect"
	"caplint/linter/dialect/api"
	"caplint/linter/dialect/cloudformation"
	"caplint/linter/dialect/kubernetes"
	"caplint/linter/dialect/pulumi"
	"caplint/linter/dialect/ros"
	"caplint/linter/dialect/terraform"
	"caplint/linter/document"
	"caplint/linter/finding"
	"caplint/linter/paths"
	"caplint/linter/source"
	"caplint/linter/waiver"
	"caplint/linter/words"
)

// dialects are tried in order. Bare properties come last, since anything may resemble them.
var dialects = []dialect.Dialect{ros.Dialect, cloudformation.Dialect, kubernetes.Dialect, terraform.Shown, pulumi.Dialect, api.Dialect}

// read takes each unit that is new or has changed through the stages that need no other, on all cores.
func (p *project) read(ctx context.Context) error {
	var pending []*unit
	for _, u := range p.order {
		if !u.done {
			pending = append(pending, u)
		}
	}
	var done atomic.Int64
	err := inParallel(ctx, pending, func(u *unit) error {
		if progress := p.workspace.Progress; progress != nil {
			defer func() { progress(int(done.Add(1)), len(pending)) }()
		}
		return p.readUnit(ctx, u)
	})
	if err != nil {
		return err
	}
	return p.join(ctx)
}

func (p *project) readUnit(ctx context.Context, u *unit) error {
	r := reading{project: p, unit: u, opened: map[string]*source.File{}}
	u.read, u.outcomes, u.shared, u.waivers, u.doubts = nil, nil, nil, nil, nil
	evaluate := r.evaluator()
	for i, given := range p.givens(u) {
		for _, d := range evaluate(given) {
			// Only what takes parameters is deployed again by another file of them.
			if i > 0 && len(d.Parameters) == 0 {
				continue
			}
			if d.Shared {
				u.shared = append(u.shared, d)
			}
			o, err := p.process(ctx, u, d, given)
			if err != nil {
				return err
			}
			// A module is read on a hint, and is no capacity document if nothing came of that.
			if !u.module || len(o.holdings)+len(d.Resources)+len(d.Findings)+len(d.Modules) > 0 {
				u.outcomes = append(u.outcomes, o)
			}
		}
	}
	r.tryVariables(evaluate)
	for _, file := range r.opened {
		if len(u.outcomes) > 0 {
			waivers, faults := waiver.Comments(file)
			u.waivers, u.outcomes[0].remarks = append(u.waivers, waivers...), append(u.outcomes[0].remarks, faults...)
		}
	}
	if file := r.opened[u.path]; u.named && u.outcomes == nil && file != nil && mentions(file.Text, false) {
		f := finding.New(finding.NotChecked, file.Span(0, 0), "the file is of no shape that is known, so it is neither checked nor counted")
		f.Hint = "if it is bare properties, name its type with --kind"
		u.doubts = append(u.doubts, f.As(finding.Warning))
	}
	u.done = true
	return nil
}

// reading is one unit being read.
type reading struct {
	*project
	unit   *unit
	opened map[string]*source.File
}

func (r reading) kind() string {
	if !r.unit.checked {
		return ""
	}
	return r.workspace.Kind
}

func (r reading) open(path string) (*source.File, error) {
	if file := r.opened[path]; file != nil {
		return file, nil
	}
	if path != r.unit.path {
		target := paths.Real(path)
		r.unit.read = append(r.unit.read, slices.Compact([]string{path, target})...)
		if !r.checked[path] && filepath.Dir(target) != filepath.Dir(path) && !r.inside(target) {
			return nil, errLeaves
		}
	}
	file, err := r.workspace.files.open(path)
	if err == nil {
		r.opened[path] = file
	}
	return file, err
}

func (r reading) list(folder string) []string {
	r.unit.read = append(r.unit.read, folder)
	return r.workspace.files.list(folder)
}

// evaluator parses the unit, and returns what evaluates it for one deployment.
func (r reading) evaluator() func(given) []*dialect.Deployment {
	inputs := func(g given) dialect.Inputs {
		return dialect.Inputs{Parameters: g.values, Region: g.region, Named: r.unit.named, Kind: r.kind(), Open: r.open, List: r.list, Inside: r.inside}
	}
	if r.unit.module {
		return func(g given) []*dialect.Deployment { return terraform.Folder(r.unit.path, inputs(g)) }
	}
	unrelated := func(given) []*dialect.Deployment { return nil }
	file, err := r.open(r.unit.path)
	var documents []document.Document
	if err != nil {
		file = &source.File{Path: r.unit.path}
	} else if text := strings.ReplaceAll(file.Text, "\x00", ""); !r.unit.named && r.kind() == "" && !mentions(text, true) {
		return unrelated
	} else if documents, err = document.Parse(file); err != nil && !r.isBroken(text, err) {
		return unrelated
	}
	return func(g given) (deployments []*dialect.Deployment) {
		for _, d := range documents {
			deployments = append(deployments, recognise(d, inputs(g))...)
		}
		if err != nil {
			f := finding.Unreadable(file, err)
			deployments = append(deployments, &dialect.Deployment{Findings: []finding.Finding{f}, Gaps: []dialect.Gap{dialect.Unreadable(f.Span)}})
		}
		return deployments
	}
}

func recognise(d document.Document, in dialect.Inputs) []*dialect.Deployment {
	for _, candidate := range dialects {
		if deployments := candidate.Read(d.Root, in); deployments != nil {
			deployments[0].Report(finding.Duplicates(d)...)
			return deployments
		}
	}
	return nil
}

// mentions reports whether text has a mark of any dialect or, if they will do, a hint.
func mentions(text string, hints bool) bool {
	for _, d := range dialects {
		for _, mark := range d.Marks {
			all := true
			for word := range strings.FieldsSeq(mark) {
				all = all && strings.Contains(text, word)
			}
			if all {
				return true
			}
		}
		if hints && words.AnyIn(text, d.Hints...) {
			return true
		}
	}
	return false
}

// isBroken reports whether a file that does not parse is a capacity document. A Helm template is not meant to parse.
func (r reading) isBroken(text string, err error) bool {
	if fault, _ := errors.AsType[*document.Error](err); fault != nil && fault.Limit {
		return true
	}
	helm := strings.Contains(text, "{{") && words.AnyIn(text, "{{-", ".Values", ".Release", "{{ include")
	return !helm && (mentions(text, false) || r.unit.named && (IsCandidate(r.unit.path) || r.unit.path == source.Stdin))
}
