// Package report writes findings and totals: for terminals, for code hosts and for other programs.
package report

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"caplint/linter/capacity"
	"caplint/linter/finding"
	"caplint/linter/paths"
	"caplint/linter/source"
	"caplint/linter/words"
)

// Result is all that a report knows.
type Result struct {
	Findings []finding.Finding // sorted by place
	Describe func(rule string) finding.Rule
	// Inventory is what the files that were checked take. Quotas are totalled over their whole projects.
	Inventory capacity.Inventory
	Quotas    []Quota
	// Root is the repository's folder.
	Root string

	Files, Resources  int
	Uncounted         int // files that are checked, but outside the paths that quotas total
	Waived, Baselined int
}

// Quota is the use of a quota: by the project, or by the file or resource that takes most.
type Quota struct {
	Name, Per, Holder string
	Config            string
	Unit              capacity.Unit
	Max               capacity.Amount
	capacity.Bounds
	Peak time.Time
	// Waived says that it is over only by claims that are waived.
	Waived bool
}

// Style is how a report is to look.
type Style struct {
	Folder  string // that text names files from
	Colour  bool
	Version string
}

// Writer writes a result in one format.
type Writer func(out *bytes.Buffer, r *Result, style Style)

// Formats are the formats of a check, by name.
var Formats = map[string]Writer{"text": Text, "json": JSON, "sarif": SARIF, "github": GitHub, "markdown": Markdown, "gitlab": GitLab, "env": Env}

// Names lists some formats for a message.
func Names[T any](formats map[string]T) []string { return slices.Sorted(maps.Keys(formats)) }

// Count counts the findings of a severity.
func (r *Result) Count(severity finding.Severity) (n int) {
	for _, f := range r.Findings {
		if f.Severity == severity {
			n++
		}
	}
	return n
}

// worstFirst returns the findings by severity, for a report that may have to leave some out.
func (r *Result) worstFirst() []finding.Finding {
	return slices.SortedStableFunc(slices.Values(r.Findings), func(a, b finding.Finding) int { return cmp.Compare(b.Severity, a.Severity) })
}

// tally counts findings in words: "2 errors and 1 warning".
func tally(findings []finding.Finding) string {
	var parts []string
	for _, severity := range []finding.Severity{finding.Error, finding.Warning, finding.Note} {
		if n := (&Result{Findings: findings}).Count(severity); n > 0 {
			parts = append(parts, words.Count(n, severity.String()))
		}
	}
	return cmp.Or(words.And(parts), "no findings")
}

// summary says what was checked and what came of it.
func (r *Result) summary() string {
	text := fmt.Sprintf("Checked %s in %s: %s", words.Count(r.Resources, "resource"), words.Count(r.Files, "file"), tally(r.Findings))
	var aside []string
	if r.Waived > 0 {
		aside = append(aside, fmt.Sprint(r.Waived, " waived"))
	}
	if r.Baselined > 0 {
		aside = append(aside, fmt.Sprint(r.Baselined, " in the baseline"))
	}
	if aside != nil {
		text += " (" + strings.Join(aside, ", ") + ")"
	}
	return text + "."
}

// total says what the files take: "72 GPUs and 32 Trainium chips".
func (r *Result) total() string {
	text := words.And(words.Each(r.Inventory, func(u capacity.UnitUsage) string { return u.Unit.Count(u.Bounds) }))
	if unknown := r.Inventory.Unknown(); unknown > 0 {
		text += fmt.Sprintf(" (%s not known)", words.Count(unknown, "claim"))
	}
	return text
}

// Name names a file from a folder.
func Name(folder, path string) string {
	if path == source.Stdin {
		return path
	}
	return paths.Relative(folder, path)
}

// WriteJSON writes indented JSON that is safe in a runner's log.
func WriteJSON(out *bytes.Buffer, v any) {
	start := out.Len()
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(v); err != nil {
		panic(err) // reports hold only what encodes
	}
	if text := out.Bytes()[start:]; bytes.Contains(text, []byte(legacyCommand)) {
		text = bytes.ReplaceAll(text, []byte(legacyCommand), []byte(`#\u0023[`))
		out.Truncate(start)
		out.Write(text)
	}
}
