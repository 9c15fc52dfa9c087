// Package finding describes what is wrong with a document, and the rules that say so.
package finding

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"caplint/linter/document"
	"caplint/linter/source"
	"caplint/linter/suggest"
	"caplint/linter/words"
)

// Finding is one fault at one place.
type Finding struct {
	Rule     string
	Severity Severity
	Message  string
	Hint     string      // the likely fix, in words: `did you mean "best-effort"?`
	Span     source.Span // within one line
	Trail    []Location  // the way from Span to where the value is used, in order
	Related  []Location
	Fix      *Fix

	// Subject names what the finding is about, without line numbers: a
	// resource and a path in it, or a quota. A baseline knows a finding by it.
	Subject string
	// Amount is what it measured, so that a baseline can tell when that grows. It is 0 for nothing, or for no bound.
	Amount float64
	// Overall says that the amount is a total, so that the finding is the same one wherever it is marked.
	Overall bool
}

// Location is another place that bears on a finding.
type Location struct {
	Span    source.Span
	Message string
}

// Fix is an edit that is the one right answer to a finding.
type Fix struct {
	Title string
	Span  source.Span
	Text  string
}

// New returns an error at a place.
func New(rule string, at source.Span, format string, args ...any) Finding {
	return Finding{Rule: rule, Severity: Error, Span: at.FirstLine(), Message: fmt.Sprintf(format, args...)}
}

// About returns an error at the place where a value was written, with the way to its use.
func About(rule string, v *document.Value, format string, args ...any) Finding {
	return New(rule, v.Span, format, args...).Via(v)
}

// Unreadable returns the finding for a file that cannot be read or parsed.
func Unreadable(file *source.File, err error) Finding {
	fault, parsed := errors.AsType[*document.Error](err)
	// Without its structure, a file's secrets cannot be told from the rest of it.
	if parsed && mayHoldSecrets(fault.Span.File) {
		fault.Span.File.Span(0, len(fault.Span.File.Text)).Conceal()
	}
	switch {
	case parsed && fault.Limit:
		return New(LimitExceeded, fault.Span, "%s", fault.Message)
	case parsed:
		return New(Syntax, fault.Span, "%s", fault.Message)
	case errors.Is(err, source.ErrTooLarge):
		return New(LimitExceeded, file.Span(0, 0), "cannot check the file: %v", err)
	}
	return New(Syntax, file.Span(0, 0), "cannot read the file: %v", err)
}

func mayHoldSecrets(file *source.File) bool {
	text := strings.ToLower(file.Path + " " + file.Text)
	return words.AnyIn(text, "noecho", "sensitive", "secret", "password", ".tfvars")
}

// Via adds the way that a value came.
func (f Finding) Via(v *document.Value) Finding {
	f.Trail = nil
	for use := v.Via; use != nil; use = use.Earlier {
		if at := use.Span.FirstLine(); at.File != nil && at != f.Span {
			f.Trail = append(f.Trail, Location{at, use.Note})
		}
	}
	slices.Reverse(f.Trail)
	return f
}

// As sets the severity.
func (f Finding) As(severity Severity) Finding {
	f.Severity = severity
	return f
}

// Suggesting adds a hint, if there is a match.
func (f Finding) Suggesting(match suggest.Match) Finding {
	if match.Name != "" {
		f.Hint = strings.TrimPrefix(match.Question(), "; ")
	}
	return f
}

// Correcting adds a hint and, if the match is the sole one and the wrong word
// stands once in the finding's span, the edit. It is not for a word that
// decides how much or which hardware is bought.
func (f Finding) Correcting(wrong string, match suggest.Match) Finding {
	if text := f.Span.Shown(); match.Sole && wrong != "" && strings.Count(text, wrong) == 1 {
		start := int(f.Span.Start) + strings.Index(text, wrong)
		f.Fix = &Fix{Title: fmt.Sprintf("Change to %q", match.Name), Span: f.Span.File.Span(start, start+len(wrong)), Text: match.Name}
	}
	return f.Suggesting(match)
}

// Sentence returns the message with its hint, for a report that has no line to put the hint on.
func (f Finding) Sentence() string {
	if f.Hint == "" {
		return f.Message
	}
	return f.Message + "; " + f.Hint
}

// Merge sorts findings by place and keeps one of each, the most severe.
func Merge(findings []Finding) []Finding {
	same := func(a, b Finding) int {
		return cmp.Or(a.Span.Compare(b.Span), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message))
	}
	slices.SortStableFunc(findings, func(a, b Finding) int { return cmp.Or(same(a, b), cmp.Compare(b.Severity, a.Severity)) })
	return slices.CompactFunc(findings, func(a, b Finding) bool { return same(a, b) == 0 })
}

// Duplicates returns a warning for each key that a document has twice in one map.
func Duplicates(d document.Document) (findings []Finding) {
	for _, twice := range d.Duplicates {
		f := New(DuplicateKey, twice.Last, "%q is set twice, and the first is ignored", twice.Name).As(Warning)
		f.Related = []Location{{twice.First.FirstLine(), "first set here"}}
		findings = append(findings, f)
	}
	return findings
}

// Faults is an error made of findings: those that keep a check from being done at all.
type Faults []Finding

func (faults Faults) Error() string {
	return strings.Join(words.Each(faults, func(f Finding) string {
		return fmt.Sprintf("%s:%d: %s", f.Span.Path(), f.Span.From().Line, f.Sentence())
	}), "\n")
}

// OrNil returns the faults as an error, or nil if there are none.
func (faults Faults) OrNil() error {
	if len(faults) == 0 {
		return nil
	}
	return Faults(Merge(faults))
}

// Others returns the finding's other places: its value's way to its use, then the related ones.
func (f Finding) Others() []Location { return slices.Concat(f.Trail, f.Related) }
