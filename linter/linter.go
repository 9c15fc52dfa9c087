// Package linter is the pipeline:
//
//	files → documents → dialects → resources ─┬→ schema ────────────────┐
//	                                          ├→ resource rules ────────┤→ findings → waivers → baseline
//	                                          └→ claims → project rules ┘
//
// Each stage is a package below this one. A Workspace keeps what each file
// gave, so that checking again after an edit reads only that file.
package linter

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"caplint/linter/capacity"
	"caplint/linter/config"
	"caplint/linter/document"
	"caplint/linter/finding"
	"caplint/linter/paths"
	"caplint/linter/report"
	"caplint/linter/source"
)

// Options says what to check, and how.
type Options struct {
	Paths []string
	// Stdin is a document from standard input, if there is one.
	Stdin *source.File
	// Config names the config file. If it is "", each path has the nearest.
	Config         string
	Policies       []string
	Parameters     map[string]*document.Value
	ParameterFiles []string
	Kind           string
	// Baseline names the baseline, in place of the config's. NoBaseline sets both aside, and so does NewBaseline, for findings that will become one.
	Baseline                string
	NoBaseline, NewBaseline bool
	// NewPolicy says that a rule is about to be written, so that its folder need not exist yet.
	NewPolicy bool
	// Incidental says that the paths are what an editor has open, so that being named makes no file special.
	Incidental bool
	// Alone checks the paths as fixtures: with the project's rules, but none of its other files, quotas or waivers.
	Alone bool
	// CountOnly skips the rules.
	CountOnly bool
	// Progress is told how many of the files have been read. It may be called from several goroutines.
	Progress func(done, all int)
}

// Result is what a check found.
type Result struct {
	report.Result
	Projects []*Terms

	projects []*project
}

// MadeFrom reports whether a file is one of the documents or settings that were read.
func (r *Result) MadeFrom(path string) bool {
	return slices.ContainsFunc(r.projects, func(p *project) bool {
		u := cmp.Or(p.units[path], p.units[filepath.Dir(path)])
		return p.isSetting(path) || isConfig(path) || u != nil && slices.Contains(u.members, path) && (u.named || u.module || len(u.outcomes) > 0) ||
			slices.ContainsFunc(p.order, func(reader *unit) bool { return slices.Contains(reader.read, path) })
	})
}

// Grown returns a test of whether a file, or the module that it is part of, surely takes more than it did in an earlier result.
func (r *Result) Grown(earlier *Result) func(path string) bool {
	now, before := r.byUnit(), earlier.byUnit()
	return func(path string) bool { return now[unitPath(path)].Low > before[unitPath(path)].High }
}

// byUnit adds up claims where they are written and, if that is in a module, where it is called.
func (r *Result) byUnit() map[string]capacity.Bounds {
	sums := map[string]capacity.Bounds{}
	for _, s := range r.Inventory.Claims() {
		for _, path := range slices.Compact([]string{unitPath(s.Holding.Span.Path()), unitPath(s.Holding.Site.Path())}) {
			sums[path] = sums[path].Plus(s.Bounds)
		}
	}
	return sums
}

// ErrNothing means that no capacity document was found, so that a pass would say nothing.
var ErrNothing = errors.New("found no capacity document to check")

// Workspace checks some paths, as often as they change. It is not safe for concurrent use.
type Workspace struct {
	Options
	files    *files
	projects []*project // nil when they must be found again
	previous []*project
	failed   bool     // to find them, so that any change may mend it
	settings []string // the folders of the settings that were last tried, even if they did not load
}

// Open returns a workspace. Nothing is read until it is checked.
func Open(options Options) *Workspace {
	w := &Workspace{Options: options, files: &files{edited: map[string]*source.File{}}}
	if options.Stdin != nil {
		w.files.edited[source.Stdin] = options.Stdin
	}
	return w
}

// Check runs the pipeline. An error means that the check could not be done.
func (w *Workspace) Check(ctx context.Context) (*Result, error) {
	if w.projects == nil {
		if err := w.findProjects(); err != nil {
			w.projects, w.failed = nil, true
			return nil, err
		}
		w.failed = false
	}
	if len(w.projects) == 0 {
		return nil, ErrNothing
	}
	result := &Result{Result: report.Result{Root: w.root()}, projects: w.projects}
	var holdings []*capacity.Holding
	for _, p := range w.projects {
		if err := p.read(ctx); err != nil {
			return nil, err
		}
		own, err := p.judge(ctx, result, time.Now())
		if err != nil {
			return nil, err
		}
		holdings = append(holdings, own...)
	}
	if err := w.checkParameterNames(result); err != nil {
		return nil, err
	}
	result.Findings = finding.Merge(result.Findings)
	result.Inventory = capacity.TakeInventory(holdings)
	result.Describe = w.describe
	return result, nil
}

// Empty reports whether the check met nothing at all.
func (r *Result) Empty() bool {
	return r.Files == 0 && !slices.ContainsFunc(r.Findings, func(f finding.Finding) bool { return f.Severity == finding.Error })
}

func (w *Workspace) describe(id string) finding.Rule {
	for _, p := range w.projects {
		if rule, ok := p.engine.Rule(id); ok {
			return rule
		}
	}
	return finding.Rule{ID: id, Title: id, Description: id}
}

// root returns the folder that reports name files from: the repository, or else the nearest thing to one.
func (w *Workspace) root() string {
	first, here := w.projects[0], paths.Real(".")
	inside := first.Folder
	if len(first.targets) > 0 && first.targets[0] != source.Stdin {
		inside = first.targets[0]
	}
	if repository := paths.Repository(inside); repository != "" {
		return repository
	} else if paths.Within(here, inside) {
		return here
	}
	return first.Folder
}

// findProjects gives each path to the project of its nearest config, and finds that project's files.
func (w *Workspace) findProjects() error {
	w.projects, w.settings = []*project{}, nil
	for _, path := range w.Paths {
		if _, err := os.Stat(path); err != nil && w.files.edited[path] == nil {
			return fmt.Errorf("%s: %w", path, source.Cause(err))
		}
		if err := w.assignNamed(path); err != nil {
			return err
		}
	}
	if w.Stdin != nil {
		if err := w.assign(source.Stdin); err != nil {
			return err
		}
	}
	// Walking may meet a folder with a config of its own, which is then a project too.
	for i := 0; i < len(w.projects); i++ {
		nested, err := w.projects[i].discover()
		for j := 0; err == nil && j < len(nested); j++ {
			err = w.assign(nested[j])
		}
		if err != nil {
			return err
		}
	}
	w.previous = w.projects
	return nil
}

// assignNamed assigns a path as it was given. A link that leads to no project belongs to the one that it is in.
func (w *Workspace) assignNamed(path string) error {
	target, beside := paths.Real(path), paths.Real(filepath.Dir(path))
	if info, err := os.Lstat(path); err == nil && info.Mode()&os.ModeSymlink != 0 && config.Find(target) == "" && config.Find(beside) != "" {
		return w.assignTo(beside, target)
	}
	return w.assign(target)
}

func (w *Workspace) assign(target string) error {
	switch {
	case target == source.Stdin:
		return w.assignTo(paths.Real("."), target)
	case isFolder(target):
		return w.assignTo(target, target)
	}
	return w.assignTo(filepath.Dir(target), target)
}

// assignTo gives a path to the project of a folder.
func (w *Workspace) assignTo(folder, target string) error {
	path := config.Find(folder)
	if w.Config != "" {
		path = paths.Real(w.Config)
	}
	has := func(p *project) bool { return p.Path == path }
	if !slices.ContainsFunc(w.projects, has) {
		p, err := w.load(path, folder)
		if err != nil {
			return err
		}
		if i := slices.IndexFunc(w.previous, has); i >= 0 {
			p.units = w.previous[i].units
		}
		w.projects = append(w.projects, p)
	}
	p := w.projects[slices.IndexFunc(w.projects, has)]
	p.targets = append(p.targets, target)
	return nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
