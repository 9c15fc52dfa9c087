// Package discover finds the files that may be capacity documents.
package discover

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/gitignore"

	"caplint/linter/finding"
	"caplint/linter/paths"
	"caplint/linter/source"
)

// skipped are folders that hold only what tools have downloaded or keep for themselves.
var skipped = []string{".git", ".terraform", ".terragrunt-cache", "node_modules"}

// Walker walks folders. It honours .gitignore as git does, and meets each file once however many links lead to it.
type Walker struct {
	// Wanted picks files by name.
	Wanted func(name string) bool
	// Excluded picks files and folders by path.
	Excluded func(path string) bool
	// Inside reports whether a link may be followed to a path.
	Inside func(path string) bool

	Files    []string
	Folders  []string
	Findings []finding.Finding
	// Links are those that were met, and Unseen the folders and links whose files could not be listed.
	Links  []Link
	Unseen []string

	seen    map[string]bool
	links   []string
	indexes map[string][]string // by repository, the files that git tracks
}

// Link is a symbolic link, and where it leads in the end.
type Link struct{ Path, Target string }

// Walk adds the files below a folder. The folder was named outright, so neither .gitignore nor an exclusion can hide it.
func (w *Walker) Walk(root string) {
	if w.seen == nil {
		w.seen, w.indexes = map[string]bool{}, map[string][]string{}
	}
	excluded := w.Excluded
	if excluded(root) {
		excluded = func(string) bool { return false }
	}
	w.folder(root, inherited(root), excluded)
	// Links come last, so that a file is known by its own path where it can be.
	for len(w.links) > 0 {
		link := w.links[0]
		w.links = w.links[1:]
		w.follow(link, excluded)
	}
}

func (w *Walker) folder(path string, ignores []gitignore.Pattern, excluded func(string) bool) {
	if w.seen[path] {
		return
	}
	w.seen[path], w.Folders = true, append(w.Folders, path)
	entries, err := os.ReadDir(path)
	if err != nil {
		w.Findings = append(w.Findings, finding.Unreadable(&source.File{Path: path}, source.Cause(err)))
		w.Unseen = append(w.Unseen, path)
	}
	if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == ".gitignore" }) {
		ignores = append(slices.Clip(ignores), patterns(path)...)
	}
	matcher, steps := gitignore.NewMatcher(ignores), segments(path)
	for _, entry := range entries {
		isLink := entry.Type()&fs.ModeSymlink != 0
		if entry.IsDir() && slices.Contains(skipped, entry.Name()) ||
			!entry.IsDir() && !isLink && (!entry.Type().IsRegular() || !w.Wanted(entry.Name())) {
			continue
		}
		child := filepath.Join(path, entry.Name())
		switch {
		case len(ignores) > 0 && matcher.Match(append(steps, entry.Name()), entry.IsDir()) && !w.tracked(child), excluded(child):
		case isLink:
			w.links = append(w.links, child)
		case entry.IsDir():
			w.folder(child, ignores, excluded)
		default:
			w.add(child)
		}
	}
}

func (w *Walker) add(file string) {
	if !w.seen[file] {
		w.seen[file], w.Files = true, append(w.Files, file)
	}
}

func (w *Walker) follow(link string, excluded func(string) bool) {
	info, err := os.Stat(link)
	isFolder, target := err == nil && info.IsDir(), paths.Real(link)
	if err == nil && !paths.Within(target, link) {
		w.Links = append(w.Links, Link{link, target})
	}
	switch here := (&source.File{Path: link}); {
	case !isFolder && !w.Wanted(filepath.Base(link)), isFolder && slices.Contains(skipped, filepath.Base(link)):
	case err != nil:
		w.Findings = append(w.Findings,
			finding.New(finding.NotChecked, here.Span(0, 0), "the link cannot be followed: %v", source.Cause(err)).As(finding.Warning))
	case !w.Inside(target):
		w.Findings = append(w.Findings, finding.New(finding.NotChecked, here.Span(0, 0),
			"the link leaves the project, so it is not followed; to check it, name it").As(finding.Warning))
		w.Unseen = append(w.Unseen, link)
	case isFolder:
		// A link to a folder above would bring in more than was asked for, and then itself.
		if !paths.Within(target, link) {
			w.folder(target, inherited(target), excluded)
		}
	case strings.HasSuffix(link, ".tf"): // it is part of the module that links to it
		w.add(link)
	case info.Mode().IsRegular():
		w.add(target)
	}
}
