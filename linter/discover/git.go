package discover

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/gitignore"
	"github.com/go-git/go-git/v5/plumbing/format/index"

	"caplint/linter/paths"
	"caplint/linter/source"
	"caplint/linter/words"
)

// inherited returns the patterns of the .gitignore files above a folder, or none if they hide the folder itself.
func inherited(folder string) (ignores []gitignore.Pattern) {
	root := paths.Repository(folder)
	for above := folder; root != "" && above != root; {
		above = filepath.Dir(above)
		ignores = append(patterns(above), ignores...)
	}
	if gitignore.NewMatcher(ignores).Match(segments(folder), true) {
		return nil
	}
	return ignores
}

func patterns(folder string) (parsed []gitignore.Pattern) {
	file, err := source.Read(filepath.Join(folder, ".gitignore"))
	if err != nil {
		return nil
	}
	for line := range strings.Lines(file.Text) {
		if line = strings.TrimRight(line, "\r\n"); strings.TrimSpace(line) != "" && line[0] != '#' {
			parsed = append(parsed, gitignore.ParsePattern(line, segments(folder)))
		}
	}
	return parsed
}

func segments(path string) []string { return strings.Split(filepath.ToSlash(path), "/") }

// tracked reports whether git tracks a file, or any below a folder. No pattern hides those.
func (w *Walker) tracked(path string) bool {
	root := paths.Repository(filepath.Dir(path))
	files, read := w.indexes[root]
	if !read && root != "" {
		files = trackedIn(root)
		w.indexes[root] = files
	}
	name := paths.Relative(root, path)
	_, isFile := slices.BinarySearch(files, name)
	i, _ := slices.BinarySearch(files, name+"/")
	return isFile || i < len(files) && strings.HasPrefix(files[i], name+"/")
}

// trackedIn returns the sorted names in a repository's index, or none if it has none.
func trackedIn(root string) []string {
	folder := filepath.Join(root, ".git")
	if link, err := source.Read(folder); err == nil { // a linked work tree, or a submodule
		if folder = strings.TrimSpace(strings.TrimPrefix(link.Text, "gitdir:")); !filepath.IsAbs(folder) {
			folder = filepath.Join(root, folder)
		}
	}
	file, err := os.Open(filepath.Join(folder, "index"))
	if err != nil {
		return nil
	}
	defer file.Close()
	var decoded index.Index
	_ = index.NewDecoder(file).Decode(&decoded) // the entries come before any extension that it does not know
	return words.Each(decoded.Entries, func(e *index.Entry) string { return e.Name })
}
