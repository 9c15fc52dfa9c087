package linter

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"caplint/linter/baseline"
	"caplint/linter/config"
	"caplint/linter/definition"
	"caplint/linter/dialect/terraform"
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

	order   []*unit
	units   map[string]*unit // by path
	joined  map[string]*unit // by folder, the manifests that refer to each other
	folders []string
	listed  []string            // the files that its quotas total
	strays  []finding.Finding   // from walking
	unseen  []string            // the folders and links that walking could not look into
	links   map[string][]string // by where they lead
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
	p := &project{
		Terms: &Terms{Config: &config.Config{Folder: folder}}, workspace: w,
		settings: map[string]bool{}, parameters: map[string]*document.Value{}, links: map[string][]string{},
	}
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
	p.note(path)
	file, err := p.workspace.files.open(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return file, nil
}

func (p *project) note(setting string) {
	p.settings[setting], p.workspace.settings = true, append(p.workspace.settings, filepath.Dir(setting))
}

func (p *project) isSetting(path string) bool {
	return p.settings[path] || p.settings[filepath.Join(filepath.Dir(path), "*"+filepath.Ext(path))]
}

// own reads the organisation's files of one language.
func (p *project) own(roots []string, extension string) ([]*source.File, error) {
	files, folders, err := p.workspace.files.below(roots, extension)
	for _, folder := range folders {
		p.note(filepath.Join(folder, "*"+extension))
	}
	p.Own = append(p.Own, files...)
	if err == nil && files == nil && roots != nil && !p.workspace.NewPolicy {
		err = fmt.Errorf("%s holds no %s file", roots[0], extension)
	}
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
	if err == nil && own != nil {
		err = own.CheckNames()
	}
	return err
}

func (p *project) loadPolicies() error {
	folders := slices.Concat(p.Policies, words.Each(p.workspace.Policies, paths.Real))
	p.fixtures = words.Each(folders, func(folder string) string { return filepath.Join(folder, Fixtures) })
	if p.workspace.NewPolicy {
		folders = slices.DeleteFunc(folders, func(folder string) bool { return !isFolder(folder) })
	} else if p.AbsentPolicies != nil {
		return p.AbsentPolicies
	}
	files, err := p.own(folders, ".rego")
	if err != nil {
		return err
	}
	if p.workspace.CountOnly {
		files = nil
	}
	p.engine, err = policy.New(policy.Settings{Own: files, Data: p.Data, Limits: p.Limits, Severities: p.Rules})
	if err != nil || p.workspace.CountOnly {
		return err
	}
	var faults finding.Faults
	for _, name := range p.engine.OwnTypes() {
		if match, never := p.Library.Misnamed(name.Text); never {
			faults = append(faults, finding.About(policy.Failure, name, "there is no type %q, so the rule would never run", name.Text).
				Suggesting(match))
		}
	}
	return cmp.Or(faults.OrNil(), p.CheckRules(p.engine.Unknown))
}

// adopt takes on the deployments of a config further down, so that its templates count here as they do there.
func (p *project) adopt(path string) error {
	file, err := p.workspace.files.open(path)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	inner, err := config.Load(file)
	if err != nil {
		return err
	}
	for _, d := range inner.Deployments {
		if d.Paths == nil {
			d.Paths = paths.Globs{"."}
		}
		d.Paths = words.Each(d.Paths, func(pattern string) string { return paths.Clean(p.Relative(inner.Folder) + "/" + pattern) })
		p.Deployments = append(p.Deployments, d)
	}
	return p.loadParameters()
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
			file.Span(0, len(file.Text)).Conceal() // which of its values are secrets is not known yet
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
	if path == "" || p.workspace.NoBaseline || p.workspace.NewBaseline {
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
