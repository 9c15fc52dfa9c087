// Package baseline records the findings that a project accepts for now, so that only new ones fail.
package baseline

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"

	"caplint/linter/finding"
	"caplint/linter/paths"
	"caplint/linter/source"
)

// Version is that of the file format. Every later release must read every earlier version.
const Version = 1

// Entry stands for findings that are alike. It has no line numbers and no
// message, so it survives both moved lines and reworded releases.
type Entry struct {
	Identity
	// Count is how many such findings are accepted.
	Count int `json:"count"`
	// Amount is the most that a quota overrun, or whatever else was measured, may come to.
	Amount float64 `json:"amount,omitempty"`
}

// Identity is what a finding is known by.
type Identity struct {
	File    string `json:"file,omitempty"` // relative to the baseline; a project's quota is in no one file
	Rule    string `json:"rule"`
	Subject string `json:"subject,omitempty"`
	Text    string `json:"text,omitempty"` // what the finding marks
}

// Identify returns the identity of a finding, with its file relative to a folder.
func Identify(folder string, f finding.Finding) Identity {
	if f.Overall {
		return Identity{Rule: f.Rule, Subject: f.Subject}
	}
	const longest = 60
	marked := f.Span
	marked.End = min(marked.End, marked.Start+4*longest)
	text := []rune(marked.Shown())
	return Identity{File: paths.Relative(folder, f.Span.Path()), Rule: f.Rule, Subject: f.Subject, Text: string(text[:min(len(text), longest)])}
}

// Baseline is a set of accepted findings.
type Baseline struct {
	folder  string
	Entries []Entry
}

// New returns an empty baseline, to be kept at a path.
func New(path string) *Baseline { return &Baseline{folder: filepath.Dir(path)} }

// Read parses a baseline file.
func Read(file *source.File) (*Baseline, error) {
	var stored struct {
		Version  int
		Findings []Entry
	}
	switch err := json.Unmarshal([]byte(file.Text), &stored); {
	case err != nil:
		return nil, fmt.Errorf("it is not a baseline: %w", err)
	case stored.Version > Version:
		return nil, fmt.Errorf("it is of version %d, and this release reads up to %d; upgrade caplint", stored.Version, Version)
	case stored.Version < 1:
		return nil, fmt.Errorf("it is not a baseline: it has no version")
	}
	return &Baseline{folder: filepath.Dir(file.Path), Entries: stored.Findings}, nil
}

// Filter returns the findings that the baseline does not accept, and those that it does.
func (b *Baseline) Filter(findings []finding.Finding) (fresh, accepted []finding.Finding) {
	left := make(map[Identity]Entry, len(b.Entries))
	for _, e := range b.Entries {
		left[e.Identity] = e
	}
	for _, f := range findings {
		id := Identify(b.folder, f)
		switch e := left[id]; {
		case e.Count > 0 && (e.Amount == 0 || f.Amount > 0 && f.Amount <= e.Amount):
			e.Count--
			left[id], accepted = e, append(accepted, f)
			continue
		case e.Count > 0:
			f.Hint = fmt.Sprintf("it has grown from the %v in the baseline", e.Amount)
		}
		fresh = append(fresh, f)
	}
	return fresh, accepted
}

// Record replaces the entries for what was checked with some findings, and keeps the others.
// The function says whether a file was checked, or with "" whether the whole project was.
func (b *Baseline) Record(findings []finding.Finding, checked func(path string) bool) {
	entries := map[Identity]Entry{}
	for _, f := range findings {
		id := Identify(b.folder, f)
		entries[id] = Entry{id, entries[id].Count + 1, max(entries[id].Amount, f.Amount)}
	}
	b.Entries = slices.DeleteFunc(b.Entries, func(e Entry) bool {
		path := ""
		if e.File != "" {
			path = filepath.Join(b.folder, filepath.FromSlash(e.File))
		}
		return entries[e.Identity].Count > 0 || checked(path)
	})
	for _, e := range entries {
		b.Entries = append(b.Entries, e)
	}
	slices.SortFunc(b.Entries, func(x, y Entry) int {
		return cmp.Or(cmp.Compare(x.File, y.File), cmp.Compare(x.Rule, y.Rule), cmp.Compare(x.Subject, y.Subject), cmp.Compare(x.Text, y.Text))
	})
}

// Bytes returns the file, with an entry to a line so that a change is easy to review.
func (b *Baseline) Bytes() []byte {
	var file bytes.Buffer
	fmt.Fprintf(&file, "{\n  \"version\": %d,\n  \"findings\": [", Version)
	encoder := json.NewEncoder(&file)
	encoder.SetEscapeHTML(false)
	for i, e := range b.Entries {
		if i > 0 {
			file.WriteByte(',')
		}
		file.WriteString("\n    ")
		_ = encoder.Encode(e) // an entry always encodes
		file.Truncate(file.Len() - 1)
	}
	file.WriteString("\n  ]\n}\n")
	return file.Bytes()
}
