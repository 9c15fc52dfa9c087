// Package paths matches and names files relative to a folder.
package paths

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Relative returns a file's path from a folder, with forward slashes.
func Relative(folder, file string) string {
	if rest, below := strings.CutPrefix(file, folder); below && len(rest) > 0 && os.IsPathSeparator(rest[0]) {
		return filepath.ToSlash(rest[1:])
	}
	if relative, err := filepath.Rel(folder, file); err == nil {
		return filepath.ToSlash(relative)
	}
	return filepath.ToSlash(file)
}

// Within reports whether a path is a folder or is below it.
func Within(folder, file string) bool {
	rest, below := strings.CutPrefix(file, folder)
	return below && (rest == "" || os.IsPathSeparator(rest[0]) || os.IsPathSeparator(folder[len(folder)-1]))
}

// Real returns a path as absolute, with its links resolved as far as it exists.
func Real(name string) string {
	absolute, err := filepath.Abs(name)
	if err != nil {
		return name
	}
	if resolved, err := filepath.EvalSymlinks(absolute); err == nil {
		return resolved
	}
	if folder := filepath.Dir(absolute); folder != absolute {
		return filepath.Join(Real(folder), filepath.Base(absolute))
	}
	return absolute
}

// Above returns the nearest folder, at or above one, that holds any of some names, and the path of that entry. Both are "" if none does.
func Above(folder string, names ...string) (holder, entry string) {
	for {
		for _, name := range names {
			if _, err := os.Lstat(filepath.Join(folder, name)); err == nil {
				return folder, filepath.Join(folder, name)
			}
		}
		if folder == filepath.Dir(folder) {
			return "", ""
		}
		folder = filepath.Dir(folder)
	}
}

// Repository returns the root of the git repository that a folder is in, or "".
func Repository(folder string) string {
	root, _ := Above(folder, ".git")
	return root
}

// Globs are patterns, in which ** stands for any folders. One that matches a folder matches all below it.
type Globs []string

// Clean returns a pattern in its plain form.
func Clean(pattern string) string { return path.Clean(strings.ReplaceAll(pattern, `\`, "/")) }

// Match reports whether any pattern matches a relative path.
func (g Globs) Match(relative string) bool {
	return slices.ContainsFunc(g, func(pattern string) bool {
		return pattern == "." || relative == pattern || strings.HasPrefix(relative, pattern+"/") ||
			doublestar.MatchUnvalidated(pattern, relative) || doublestar.MatchUnvalidated(pattern+"/**", relative)
	})
}
