// Package waiver sets findings aside, by comments in a file or by entries in the config.
package waiver

import (
	"slices"
	"strings"
	"time"

	"caplint/linter/finding"
	"caplint/linter/paths"
	"caplint/linter/source"
)

// Waiver sets aside the findings of one rule.
type Waiver struct {
	Rule, Reason string
	Expires      time.Time   // its last day; zero for never
	Span         source.Span // where it names its rule
	// Covers is the node that a comment is for. An entry in the config has Paths instead, and nil is every file.
	Covers source.Span
	Paths  paths.Globs
}

// Inline reports whether the waiver is a comment.
func (w Waiver) Inline() bool { return w.Covers.File != nil }

// Node returns the key or block that a comment is for, with its indentation.
func (w Waiver) Node() string {
	head := w.Covers.FirstLine().Text()
	return head[:strings.IndexAny(head+":", ":={#")]
}

// Expired reports whether its last day, in UTC, is over.
func (w Waiver) Expired(now time.Time) bool {
	const day = 24 * time.Hour
	return !w.Expires.IsZero() && !now.Before(w.Expires.Truncate(day).Add(day))
}

// Set is the waivers of one check. It remembers which were needed.
type Set struct {
	folder  string
	now     time.Time
	all     []*Waiver
	inForce map[key][]*Waiver
	used    map[*Waiver]bool
}

type key struct{ rule, file string } // the file is "" for the config's

// NewSet gathers waivers whose paths are relative to a folder.
func NewSet(folder string, now time.Time, waivers []Waiver) *Set {
	s := &Set{folder: folder, now: now, inForce: map[key][]*Waiver{}, used: map[*Waiver]bool{}}
	for i := range waivers {
		w := &waivers[i]
		if s.all = append(s.all, w); !w.Expired(now) {
			s.inForce[key{w.Rule, w.Covers.Path()}] = append(s.inForce[key{w.Rule, w.Covers.Path()}], w)
		}
	}
	return s
}

// Any reports whether any waiver of a rule is in force.
func (s *Set) Any(rule string) bool {
	return slices.ContainsFunc(s.all, func(w *Waiver) bool { return w.Rule == rule && !w.Expired(s.now) })
}

// Waive reports whether a rule is waived at any of some places, and notes the waivers as needed.
func (s *Set) Waive(rule string, places ...source.Span) (waived bool) {
	for _, at := range places {
		for _, w := range s.inForce[key{rule, at.Path()}] {
			if w.Covers.Contains(at) {
				s.used[w], waived = true, true
			}
		}
		for _, w := range s.inForce[key{rule, ""}] {
			if at.File != nil && (w.Paths == nil || w.Paths.Match(paths.Relative(s.folder, at.Path()))) {
				s.used[w], waived = true, true
			}
		}
	}
	return waived
}

// Covers reports whether a finding is waived: where it is marked, or anywhere on its value's way to its use.
func (s *Set) Covers(f finding.Finding) bool {
	waived := s.Waive(f.Rule, f.Span)
	for _, step := range f.Trail {
		waived = s.Waive(f.Rule, step.Span) || waived
	}
	return waived
}

// Review reports the waivers that have expired, and those that nothing needed although all that they cover was checked.
func (s *Set) Review(reported, whollyChecked func(Waiver) bool) (findings []finding.Finding) {
	for _, w := range s.all {
		var f finding.Finding
		switch {
		case !reported(*w):
			continue
		case w.Expired(s.now):
			f = finding.New(finding.ExpiredWaiver, w.Span, "the waiver of %s expired after %s", w.Rule, w.Expires.Format(time.DateOnly))
		case !s.used[w] && whollyChecked(*w):
			f = finding.New(finding.UnusedWaiver, w.Span, "the waiver of %s covers no finding", w.Rule)
		default:
			continue
		}
		findings = append(findings, f.As(finding.Warning))
	}
	return findings
}
