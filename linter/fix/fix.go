// Package fix applies the edits that findings carry, and writes files whole or not at all.
package fix

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/moby/sys/atomicwriter"
	"golang.org/x/sync/errgroup"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"caplint/linter/finding"
	"caplint/linter/paths"
	"caplint/linter/source"
)

// Edits are the fixes for one file, in order and without overlap.
type Edits []*finding.Fix

// Plan groups the fixes of some findings by file. Where two disagree on a place, neither is the one right answer.
func Plan(findings []finding.Finding) (files []Edits) {
	var all Edits
	for _, f := range findings {
		if f.Fix != nil && f.Fix.Span.Path() != source.Stdin {
			all = append(all, f.Fix)
		}
	}
	slices.SortStableFunc(all, func(a, b *finding.Fix) int { return a.Span.Compare(b.Span) })
	all = slices.CompactFunc(all, func(a, b *finding.Fix) bool { return a.Span.Compare(b.Span) == 0 && a.Text == b.Text })
	for i, edit := range all {
		if i > 0 && all[i-1].Span.Contains(edit.Span) || i+1 < len(all) && edit.Span.Contains(all[i+1].Span) {
			continue
		}
		if len(files) == 0 || files[len(files)-1].Path() != edit.Span.Path() {
			files = append(files, nil)
		}
		files[len(files)-1] = append(files[len(files)-1], edit)
	}
	return files
}

// Path returns the path of the file.
func (e Edits) Path() string { return e[0].Span.Path() }

// Text returns the file's text with the edits made.
func (e Edits) Text() string {
	var text strings.Builder
	original, done := e[0].Span.File.Text, int32(0)
	for _, edit := range e {
		text.WriteString(original[done:edit.Span.Start] + edit.Text)
		done = edit.Span.End
	}
	return text.String() + original[done:]
}

var encodings = []encoding.Encoding{
	unicode.UTF8, unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
}

// Apply rewrites the file in the encoding that it has: the one that gives back its bytes from the text that was checked.
func (e Edits) Apply() error {
	raw, err := os.ReadFile(e.Path())
	if err != nil {
		return source.Cause(err)
	}
	if info, err := os.Stat(e.Path()); err == nil && info.Mode().Perm()&0o200 == 0 {
		return errors.New("it is read-only")
	}
	for _, candidate := range encodings {
		if again, _ := candidate.NewEncoder().Bytes([]byte(e[0].Span.File.Text)); bytes.Equal(again, raw) {
			fixed, err := candidate.NewEncoder().Bytes([]byte(e.Text()))
			if err != nil {
				return err
			}
			return Write(e.Path(), fixed)
		}
	}
	if now, err := source.Decode(e.Path(), raw); err == nil && now.Text == e[0].Span.File.Text {
		return errors.New("it has bytes that are not UTF-8 or UTF-16, which would be lost; save it as UTF-8")
	}
	return errors.New("it has changed since it was checked")
}

// ApplyAll fixes files, several at a time since each waits for the disk, and returns the error of each.
func ApplyAll(ctx context.Context, files []Edits) []error {
	failures := make([]error, len(files))
	var group errgroup.Group
	group.SetLimit(16)
	for i, edits := range files {
		group.Go(func() error {
			if failures[i] = ctx.Err(); failures[i] == nil {
				failures[i] = edits.Apply()
			}
			return nil
		})
	}
	_ = group.Wait() // the errors are in failures
	return failures
}

// Write replaces a file in one step, keeping its mode, its owner and any symbolic link to it. A device or a pipe is just written to.
func Write(path string, content []byte) error {
	mode := fs.FileMode(0o644)
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return source.Cause(os.WriteFile(path, content, mode))
	} else if err == nil {
		mode = info.Mode().Perm()
		defer restoreOwner(path, info)
	}
	path = paths.Real(path)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return source.Cause(err)
	}
	return source.Cause(atomicwriter.WriteFile(path, content, mode))
}
