package linter

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"caplint/linter/config"
	"caplint/linter/dialect"
	"caplint/linter/paths"
	"caplint/linter/source"
)

// This file is what an editor or a watcher asks of a workspace between checks.

// Target sets the paths to check. What is known of their projects is kept.
func (w *Workspace) Target(paths []string) { w.Paths, w.projects = paths, nil }

// Resources evaluates a file as if it had some text, and returns its resources with the terms of its project.
func (w *Workspace) Resources(path, text string) (resources []dialect.Resource, terms *Terms) {
	for _, p := range w.previous {
		if u := cmp.Or(p.units[path], p.units[filepath.Dir(path)]); u != nil && u.checked {
			r := reading{
				project: p, unit: &unit{path: u.path, module: u.module, selection: selection{named: true}},
				opened: map[string]*source.File{path: {Path: path, Text: text}},
			}
			for _, d := range r.evaluator()(given{}) {
				resources = append(resources, d.Resources...)
			}
			return resources, p.Terms
		}
	}
	return nil, nil
}

// Edit gives a file the text that an editor has for it or, with nil, its text on disk again.
func (w *Workspace) Edit(path string, file *source.File) {
	if delete(w.files.edited, path); file != nil {
		w.files.edited[path] = file
	}
	w.Changed(path)
}

// Changed notes that a file or folder was written, made or removed, or with "" that any may have been.
// It reports whether that may matter.
func (w *Workspace) Changed(path string) (matters bool) {
	name := filepath.Base(path)
	info, err := os.Lstat(path)
	// A link, like a setting, can change which quotas and parameters apply to files that have not changed.
	settles := func(p *project) bool { return p.isSetting(path) || p.hasLink(path) }
	if path == "" || w.failed || isConfig(path) || err == nil && info.Mode()&os.ModeSymlink != 0 || slices.ContainsFunc(w.previous, settles) {
		w.projects, w.previous = nil, nil
		return true
	}
	known := false
	for _, p := range w.previous {
		known = p.forget(path) || known
	}
	_, edited := w.files.edited[path]
	if gone := err != nil && !edited; known && !gone {
		return true
	}
	if matters = known || IsCandidate(name) || name == ".gitignore" || isFolder(path) || slices.Contains(w.Folders(), path); matters {
		w.projects = nil
	}
	return matters
}

// Folders lists the folders in which a change may matter.
func (w *Workspace) Folders() (folders []string) {
	folders = slices.Clone(w.settings)
	for _, p := range w.previous {
		folders = append(folders, p.folders...)
		root := extent(p.Folder)
		for _, u := range p.order {
			for _, read := range u.read { // which may be where walking did not go
				if folder := filepath.Dir(read); paths.Within(root, folder) {
					folders = append(folders, folder)
				}
			}
		}
	}
	for _, path := range w.Paths {
		if path = paths.Real(path); !isFolder(path) {
			path = filepath.Dir(path)
		}
		folders = append(folders, path, filepath.Dir(cmp.Or(config.Find(path), filepath.Join(path, config.Name))))
	}
	slices.Sort(folders)
	return slices.Compact(folders)
}
