package linter

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"caplint/linter/config"
	"caplint/linter/dialect"
	"caplint/linter/discover"
	"caplint/linter/finding"
	"caplint/linter/paths"
	"caplint/linter/policy"
	"caplint/linter/source"
	"caplint/linter/waiver"
)

// unit is what is read as one: a file, or a folder of Terraform.
type unit struct {
	path    string
	module  bool
	members []string
	selection

	done     bool
	read     []string // the other files and folders that it was made from
	outcomes []*outcome
	// shared are its deployments that others in its folder may refer to. They are kept to be joined.
	shared  []*dialect.Deployment
	waivers []waiver.Waiver
	doubts  []finding.Finding // about a file that gave no deployment
	// from are the deployments that a joined unit was made of.
	from []*dialect.Deployment
}

// selection is why a unit is read.
type selection struct {
	named    bool // outright
	checked  bool
	totalled bool
}

// totals reports whether anything is judged across the project, so that files must be read that are not being checked.
func (p *project) totals() bool {
	return len(p.Quotas)+len(p.Deployments) > 0 || !p.workspace.Alone && p.engine.Route(policy.Project, "") != nil
}

// inside reports whether a path is part of the project, and so may be read without having been named.
func (p *project) inside(path string) bool {
	return paths.Within(extent(p.Folder), path) ||
		slices.ContainsFunc(p.targets, func(target string) bool { return paths.Within(extent(target), path) })
}

// extent returns the repository that a path is in, or else the path.
func extent(path string) string { return cmp.Or(paths.Repository(path), path) }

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
	p.folders, p.unseen = append(p.folders, walker.Folders...), append(p.unseen, walker.Unseen...)
	for _, link := range walker.Links {
		if !slices.Contains(p.links[link.Target], link.Path) {
			p.links[link.Target] = append(p.links[link.Target], link.Path)
		}
	}
	return walker, named
}

func (p *project) excluded(path string) bool {
	return p.Exclude != nil && p.Exclude.Match(p.Relative(path)) || withinAny(p.fixtures, path)
}

// Fixtures is the folder, in a folder of policies, that holds the documents which test them.
const Fixtures = "fixtures"

// roots returns the paths below which the files that quotas total are.
func (p *project) roots() (roots []string) {
	for _, pattern := range p.Paths {
		if isPattern(pattern) {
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
func (p *project) discover() (nested []string, err error) {
	targets, roots := slices.Clone(p.targets), p.roots()
	if slices.ContainsFunc(targets, p.isSetting) { // a changed ceiling or parameter file bears on everything
		targets = append(slices.DeleteFunc(targets, p.isSetting), roots...)
	}
	for i, pattern := range p.Paths {
		if !isPattern(pattern) {
			p.literalRoots = append(p.literalRoots, roots[i])
		}
	}
	walked, named := p.walk(targets)
	files := slices.Concat(walked.Files, named)
	p.strays, p.checked, nested = walked.Findings, setOf(files), p.nestedProjects(files)
	p.whole = p.totals() || !slices.ContainsFunc(roots, func(root string) bool { return !withinAny(targets, root) })
	if p.totals() && !slices.Equal(roots, targets) {
		others, alone := p.walk(roots)
		files = slices.Concat(files, others.Files, alone)
	}
	if p.workspace.Incidental {
		named = nil
	}
	slices.Sort(files)
	files = slices.Compact(files)
	for _, path := range files {
		if isConfig(path) && filepath.Dir(path) != p.Folder && p.workspace.Config == "" && len(p.Quotas) > 0 {
			if err := p.adopt(path); err != nil {
				return nil, err
			}
		}
	}
	p.group(files, setOf(named), nested)
	return nested, nil
}

// nestedProjects returns the outermost folders, other than its own, whose configs are among some files.
func (p *project) nestedProjects(files []string) (folders []string) {
	for _, path := range files {
		if isConfig(path) && filepath.Dir(path) != p.Folder && p.workspace.Config == "" {
			folders = append(folders, filepath.Dir(path))
		}
	}
	slices.Sort(folders)
	return slices.CompactFunc(folders, func(inner, outer string) bool { return paths.Within(outer, inner) })
}

// group makes units of sorted files. One that is as it was before keeps what it gave.
func (p *project) group(files []string, named map[string]bool, nested []string) {
	before := p.units
	p.units = make(map[string]*unit, len(files))
	for _, path := range files {
		totalled := p.totalled(path)
		if p.isSetting(path) || isConfig(path) || !totalled && !p.checked[path] {
			continue
		}
		key := unitPath(path)
		if p.units[key] == nil {
			p.units[key] = &unit{path: key, module: key != path}
			p.order = append(p.order, p.units[key])
		}
		u := p.units[key]
		u.members = append(u.members, path)
		u.named = u.named || named[path]
		u.totalled = u.totalled || totalled
		u.checked = u.checked || p.checked[path] && !withinAny(nested, path)
		if p.whole = p.whole && p.checked[path]; totalled {
			p.listed = append(p.listed, path)
		}
	}
	for i, u := range p.order {
		if old := before[u.path]; old != nil && old.selection == u.selection && slices.Equal(old.members, u.members) {
			p.units[u.path], p.order[i] = old, old
		}
	}
}

// unitPath returns the path of the unit that a file is in.
func unitPath(file string) string {
	if isTerraform(file) {
		return filepath.Dir(file)
	}
	return file
}

func setOf(names []string) map[string]bool {
	set := make(map[string]bool, len(names))
	for _, name := range names {
		set[name] = true
	}
	return set
}

func withinAny(folders []string, path string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return paths.Within(folder, path) })
}

func isConfig(path string) bool { return slices.Contains(config.Names, filepath.Base(path)) }

func isPattern(path string) bool { return strings.ContainsAny(path, "*?[{") }

// totalled reports whether quotas count a file.
func (p *project) totalled(path string) bool {
	return p.Paths == nil || path == source.Stdin || p.matches(p.Paths, path) || withinAny(p.literalRoots, path)
}

// matches reports whether patterns match a file, by its own path or through a link to it or to a folder above it.
func (p *project) matches(patterns paths.Globs, path string) bool {
	for above := path; len(p.links) > 0 && above != filepath.Dir(above); above = filepath.Dir(above) {
		for _, link := range p.links[above] {
			if patterns.Match(p.Relative(link + path[len(above):])) {
				return true
			}
		}
	}
	return patterns.Match(p.Relative(path))
}

// hasLink reports whether walking met a link at a path.
func (p *project) hasLink(path string) bool {
	for _, links := range p.links {
		if slices.Contains(links, path) {
			return true
		}
	}
	return false
}

// forget drops what was made from a file, and reports whether anything was.
func (p *project) forget(path string) (known bool) {
	if u := p.units[path]; u != nil && !u.module {
		u.done, known = false, true
	}
	folder := filepath.Dir(path)
	for _, u := range p.order {
		if slices.Contains(u.read, path) || u.module && slices.Contains(u.members, path) {
			u.done, known = false, true
		} else if slices.Contains(u.read, folder) && IsCandidate(path) {
			u.done = false // a file has come or gone in a folder that it listed
		}
	}
	return known
}
