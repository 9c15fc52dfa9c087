package linter

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"caplint/linter/dialect/terraform"
	"caplint/linter/paths"
	"caplint/linter/source"
)

// files reads from disk, except where an editor has newer text.
type files struct{ edited map[string]*source.File }

func (f *files) open(path string) (*source.File, error) {
	if file, ok := f.edited[path]; ok {
		return &source.File{Path: path, Text: file.Text}, nil // a copy, as each reading conceals its own secrets
	}
	return source.Read(path)
}

// list returns the files in a folder, sorted.
func (f *files) list(folder string) (names []string) {
	entries, _ := os.ReadDir(folder) // one that cannot be read has none
	for _, entry := range entries {
		if !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			names = append(names, filepath.Join(folder, entry.Name()))
		}
	}
	for path := range f.edited { // one may not have been saved yet
		if filepath.Dir(path) == folder {
			names = append(names, path)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// below returns the files with an extension in some folders, and the folders that it looked in.
func (f *files) below(roots []string, extension string) (found []*source.File, folders []string, err error) {
	for _, root := range roots {
		err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case entry.IsDir():
				folders = append(folders, path)
			case filepath.Ext(path) == extension && !slices.ContainsFunc(found, func(f *source.File) bool { return f.Path == path }):
				if entry.Type()&fs.ModeSymlink != 0 && !paths.Within(paths.Repository(root)+string(filepath.Separator), paths.Real(path)) {
					return fmt.Errorf("%s: %w", path, errLeaves)
				}
				file, err := f.open(path)
				if err != nil {
					return fmt.Errorf("%s: %w", path, err)
				}
				found = append(found, file)
			}
			return nil
		})
		if err != nil {
			return nil, folders, err
		}
	}
	return found, folders, nil
}

var errLeaves = errors.New("it is a link that leaves the project")

// IsCandidate reports whether a file's name says that it may be a capacity document, or bear on one.
func IsCandidate(name string) bool {
	return slices.Contains([]string{".json", ".yaml", ".yml", ".template"}, strings.ToLower(filepath.Ext(name))) || isTerraform(name)
}

func isTerraform(name string) bool { return terraform.IsSource(name) || terraform.IsVariables(name) }
