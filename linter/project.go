package linter

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"caplint/linter/baseline"
	"caplint/linter/config"
	"caplint/linter/definition"
	"caplint/linter/dialect/terraform"
	"caplint/linter/discover"
	"caplint/linter/document"
	"caplint/linter/finding"
	"caplint/linter/paths"
	"caplint/linter/policy"
	"caplint/linter/source"
	"caplint/linter/waiver"
	"caplint/linter/words"
)

// Terms is what a project is held to.
type Terms struct {
	*config.Config
	Library  *definition.Library
	Baseline *baseline.Baseline // nil if it has none
	// Own is its Rego and CUE.
	Own []*source.File
	// Comments are the waivers in its files.
	Comments []waiver.Waiver

	engine *policy.Engine
	// checked holds the files that findings are reported in, and whole says that those are all that it counts.
	checked map[string]bool
	whole   bool
}

// Engine returns the project's rules.
func (t *Terms) Engine() *policy.Engine { return t.engine }

// Checked reports whether a file was checked or, for "", whether the whole project was.
func (t *Terms) Checked(path string) bool { return t.checked[path] || path == "" && t.whole }

// project is the files under one config, or under none.
type project struct {
	*Terms
	workspace *Workspace
	targets   []string

	settings   map[string]bool            // the files and folders that its terms come from
	parameters map[string]*document.Value // by file

	fixtures     []string // the folders of documents that test its policies
	literalRoots []string // the entries of paths that are no patterns, with their links resolved

	order   []string // of its units
	units   map[string]*unit
	joined  map[string]*unit // by folder, the manifests that refer to each other
	folders []string
	listed  []string          // the files that its quotas total
	strays  []finding.Finding // from walking
}

// Load reads the terms that apply in a folder.
func Load(options Options, folder string) (*Terms, error) {
	w := Open(options)
	if err := w.assign(paths.Real(folder)); err != nil {
		return nil, err
	}
	return w.projects[0].Terms, nil
}

// load reads a config, which may be "", and all that it names.
func (w *Workspace) load(path, folder string) (*project, error) {
	p := &project{Terms: &Terms{Config: &config.Config{Folder: folder}}, workspace: w, settings: map[string]bool{}, parameters: map[string]*document.Value{}}
	if here := paths.Real("."); paths.Within(here, folder) {
		p.Folder = here
	}
	if path != "" {
		file, err := p.setting(path)
		if err == nil {
			p.Config, err = config.Load(file)
		}
		if err != nil {
			return nil, err
		}
	}
	if w.Alone {
		p.Paths, p.Quotas, p.Deployments, p.Waivers, p.Config.Baseline = nil, nil, nil, nil, ""
	}
	for _, step := range []func() error{p.loadSchemas, p.loadPolicies, p.loadParameters, p.loadBaseline} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return p, nil
}

func (p *project) setting(path string) (*source.File, error) {
	p.settings[path] = true
	file, err := p.workspace.files.open(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return file, nil
}

func (p *project) isSetting(path string) bool {
	return p.settings[path] || p.settings[filepath.Join(filepath.Dir(path), "*"+filepath.Ext(path))]
}

// own reads the organisation's files of one language.
func (p *project) own(roots []string, extension string) ([]*source.File, error) {
	files, folders, err := p.workspace.files.below(roots, extension)
	for _, folder := range folders {
		p.settings[filepath.Join(folder, "*"+extension)] = true
	}
	p.Own = append(p.Own, files...)
	return files, err
}

func (p *project) loadSchemas() error {
	files, err := p.own(p.Schemas, ".cue")
	var own *definition.Own
	if err == nil && files != nil {
		own, err = definition.CompileOwn(files)
	}
	p.Library = definition.NewLibrary(own, func(name string) bool { _, added := p.InstanceTypes[name]; return added })
	if kind := p.workspace.Kind; err == nil && kind != "" && p.Library.Shape(kind, "") == nil {
		return fmt.Errorf("--kind: there is no type %q%s", kind, p.Library.NearType(kind).Question())
	}
	return err
}

func (p *project) loadPolicies() error {
	folders := slices.Concat(p.Policies, words.Each(p.workspace.Policies, paths.Real))
	p.fixtures = words.Each(folders, func(folder string) string { return filepath.Join(folder, Fixtures) })
	files, err := p.own(folders, ".rego")
	if err != nil {
		return err
	}
	if p.workspace.CountOnly {
		files = nil
	}
	if p.engine, err = policy.New(policy.Settings{Own: files, Data: p.Data, Limits: p.Limits, Severities: p.Rules}); err != nil || p.workspace.CountOnly {
		return err
	}
	var faults finding.Faults
	for _, name := range p.engine.OwnTypes() {
		if match := p.Library.NearType(name.Text); match.Name != "" {
			faults = append(faults, finding.About(policy.Failure, name, "there is no type %q, so the rule would never run", name.Text).Suggesting(match))
		}
	}
	return cmp.Or(faults.OrNil(), p.CheckRules(p.engine.Unknown))
}

func (p *project) loadParameters() error {
	named := words.Each(p.workspace.ParameterFiles, paths.Real)
	for _, d := range p.Deployments {
		named = append(named, d.File)
	}
	for _, path := range named {
		if _, read := p.parameters[path]; read || path == "" {
			continue
		}
		file, err := p.setting(path)
		if err != nil {
			return err
		}
		if terraform.IsVariables(path) {
			values, faults := terraform.Variables(file)
			p.parameters[path], err = values, finding.Faults(faults).OrNil()
		} else {
			p.parameters[path], err = config.Parameters(file)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *project) loadBaseline() error {
	path := p.Config.Baseline
	if p.workspace.Baseline != "" {
		path = paths.Real(p.workspace.Baseline)
	}
	if path == "" || p.workspace.NoBaseline {
		return nil
	}
	file, err := p.setting(path)
	if err != nil {
		return fmt.Errorf("%w; make it with caplint check --write-baseline", err)
	}
	if p.Baseline, err = baseline.Read(file); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// totals reports whether anything is judged across the project, so that files must be read that are not being checked.
func (p *project) totals() bool {
	return len(p.Quotas)+len(p.Deployments) > 0 || !p.workspace.Alone && p.engine.Route(policy.Project, "") != nil
}

// inside reports whether a path is part of the project, and so may be read without having been named.
func (p *project) inside(path string) bool {
	return paths.Within(cmp.Or(paths.Repository(p.Folder), p.Folder), path) ||
		slices.ContainsFunc(p.targets, func(target string) bool { return paths.Within(cmp.Or(paths.Repository(target), target), path) })
}

// walk returns the files at some paths.
func (p *project) walk(roots []string) (walker *discover.Walker, named []string) {
	walker = &discover.Walker{Wanted: IsCandidate, Inside: p.inside, Excluded: p.excluded}
	for _, root := range roots {
		if isFolder(root) {
			walker.Walk(root)
		} else if !p.workspace.Incidental || !p.excluded(root) {
			named = append(named, root)
		}
	}
	p.folders = append(p.folders, walker.Folders...)
	return walker, named
}

func (p *project) excluded(path string) bool {
	return p.Exclude != nil && p.Exclude.Match(p.Relative(path)) ||
		slices.ContainsFunc(p.fixtures, func(folder string) bool { return paths.Within(folder, path) })
}

// Fixtures is the folder, in a folder of policies, that holds the documents which test them.
const Fixtures = "fixtures"

// roots returns the paths below which the files that quotas total are.
func (p *project) roots() (roots []string) {
	for _, pattern := range p.Paths {
		if strings.ContainsAny(pattern, "*?[{") {
			pattern, _ = doublestar.SplitPattern(pattern)
		}
		roots = append(roots, paths.Real(filepath.Join(p.Folder, filepath.FromSlash(pattern))))
	}
	if roots == nil && p.Path != "" {
		return []string{p.Folder}
	}
	return roots
}

// discover finds the project's units. It returns the folders in it that have a config of their own.
func (p *project) discover() (nested []string) {
	targets := slices.Clone(p.targets)
	if slices.ContainsFunc(targets, p.isSetting) { // a changed ceiling or parameter file bears on everything
		targets = append(slices.DeleteFunc(targets, p.isSetting), p.roots()...)
	}
	walked, named := p.walk(targets)
	p.strays, p.checked = walked.Findings, map[string]bool{}
	outright := map[string]bool{}
	for _, path := range named {
		outright[path] = true
	}
	for _, path := range slices.Concat(walked.Files, named) {
		p.checked[path] = true
		if folder := filepath.Dir(path); slices.Contains(config.Names, filepath.Base(path)) && folder != p.Folder && p.workspace.Config == "" {
			nested = append(nested, folder)
		}
	}
	slices.Sort(nested)
	nested = slices.CompactFunc(nested, func(inner, outer string) bool { return paths.Within(outer, inner) })

	counted := map[string]bool{}
	for i, root := range p.roots() {
		if p.Paths != nil && !strings.ContainsAny(p.Paths[i], "*?[{") {
			p.literalRoots = append(p.literalRoots, root)
		}
	}
	if roots := p.roots(); p.totals() && !slices.Equal(roots, targets) {
		others, files := p.walk(roots)
		for _, path := range slices.Concat(others.Files, files) {
			counted[path] = true
		}
	}
	p.whole = true
	fresh := map[string]*unit{}
	for _, path := range slices.Sorted(maps.Keys(merged(counted, p.checked))) {
		totalled := p.totalled(path)
		if p.isSetting(path) || slices.Contains(config.Names, filepath.Base(path)) || !totalled && !p.checked[path] {
			continue
		}
		key := path
		if isTerraform(path) {
			key = filepath.Dir(path)
		}
		if fresh[key] == nil {
			fresh[key], p.order = &unit{path: key, module: key != path}, append(p.order, key)
		}
		u := fresh[key]
		u.members = append(u.members, path)
		u.named = u.named || outright[path] && !p.workspace.Incidental
		u.totalled = u.totalled || totalled
		u.checked = u.checked || p.checked[path] && !slices.ContainsFunc(nested, func(folder string) bool { return paths.Within(folder, path) })
		if p.whole = p.whole && p.checked[path]; totalled {
			p.listed = append(p.listed, path)
		}
	}
	p.whole = p.whole && (p.totals() || !slices.ContainsFunc(p.roots(), func(root string) bool {
		return !slices.ContainsFunc(targets, func(target string) bool { return paths.Within(target, root) })
	}))
	for key, u := range fresh {
		if old := p.units[key]; old != nil && old.selection == u.selection && slices.Equal(old.members, u.members) {
			fresh[key] = old
		}
	}
	p.units = fresh
	return nested
}

func merged(a, b map[string]bool) map[string]bool {
	maps.Copy(a, b)
	return a
}

// totalled reports whether quotas count a file.
func (p *project) totalled(path string) bool {
	return p.Paths == nil || path == source.Stdin || p.Paths.Match(p.Relative(path)) ||
		slices.ContainsFunc(p.literalRoots, func(root string) bool { return paths.Within(root, path) })
}

// forget drops what was made from a file, and reports whether anything was.
func (p *project) forget(path string) (known bool) {
	if u := p.units[path]; u != nil && !u.module {
		u.done, known = false, true
	}
	for _, u := range p.units {
		if slices.Contains(u.read, path) || u.module && slices.Contains(u.members, path) {
			u.done, known = false, true
		} else if slices.Contains(u.read, filepath.Dir(path)) && IsCandidate(path) {
			u.done = false // a file has come or gone in a folder that it listed
		}
	}
	return known
}
