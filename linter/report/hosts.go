package report

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"strings"

	"caplint/linter/baseline"
	"caplint/linter/finding"
)

// GitHub's limits on what one step shows.
const (
	maxAnnotations = 10 // of each level
	maxMessage     = 4096
	// MaxSummary is half of the step's 1 MiB, as a diff shares it.
	MaxSummary = 500 << 10
)

var (
	escapeMessage  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	escapeProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// GitHub writes workflow commands that annotate a pull request.
func GitHub(out *bytes.Buffer, r *Result, _ Style) {
	shown := map[finding.Severity]int{}
	var left []finding.Finding
	for _, f := range r.worstFirst() {
		if shown[f.Severity]++; shown[f.Severity] > maxAnnotations {
			left = append(left, f)
			continue
		}
		message := Plain(f.Sentence())
		for _, other := range f.Others() {
			message += fmt.Sprintf("\n%s (%s:%d)", Plain(other.Message), Plain(Name(r.Root, other.Span.Path())), other.Span.From().Line)
		}
		from, to := f.Span.From(), f.Span.To()
		fmt.Fprintf(out, "::%s file=%s,line=%d,endLine=%d,col=%d,endColumn=%d,title=%s::%s\n",
			strings.Replace(f.Severity.String(), "note", "notice", 1), escapeProperty.Replace(Plain(Name(r.Root, f.Span.Path()))),
			from.Line, to.Line, from.Column, to.Column, escapeProperty.Replace(Plain(f.Rule)), escapeMessage.Replace(Clip(message, maxMessage)))
	}
	if left != nil {
		fmt.Fprintf(out, "GitHub shows %d annotations of each level, so these are left out: %s.\n", maxAnnotations, tally(left))
	}
	fmt.Fprintln(out, r.summary())
}

// Markdown writes a job summary or a comment.
func Markdown(out *bytes.Buffer, r *Result, style Style) {
	room := out.Len() + MaxSummary
	fmt.Fprintf(out, "### caplint\n\n%s They take %s.\n\n", r.summary(), r.total())
	if style.Folder = r.Root; len(r.Quotas) > 0 {
		quotaTable(r.Quotas, style).Markdown(out, room)
	}
	if len(r.Findings) == 0 {
		return
	}
	t := Table{Heading: []string{"Severity", "Where", "Finding", "Rule"}}
	findings := r.worstFirst()
	marks := map[finding.Severity]string{finding.Error: "❌", finding.Warning: "⚠️", finding.Note: "ℹ️"}
	for _, f := range findings[:min(len(findings), MaxSummary/32)] {
		t.Add(marks[f.Severity]+"\u00a0"+f.Severity.String(),
			fmt.Sprint(Name(r.Root, f.Span.Path()), ":", f.Span.From().Line), Clip(f.Sentence(), maxMessage), f.Rule)
	}
	if written := t.Markdown(out, room); written < len(findings) {
		fmt.Fprintf(out, "Left out for want of room: %s.\n", tally(findings[written:]))
	}
}

// GitLab writes a Code Quality report.
func GitLab(out *bytes.Buffer, r *Result, _ Style) {
	type location struct {
		Path  string         `json:"path"`
		Lines map[string]int `json:"lines"`
	}
	type issue struct {
		Description string   `json:"description"`
		CheckName   string   `json:"check_name"`
		Fingerprint string   `json:"fingerprint"`
		Severity    string   `json:"severity"`
		Location    location `json:"location"`
	}
	severities := map[finding.Severity]string{finding.Error: "major", finding.Warning: "minor", finding.Note: "info"}
	issues, identify := []issue{}, fingerprints(r.Root)
	for _, f := range r.worstFirst() {
		issues = append(issues, issue{
			f.Sentence(), f.Rule, identify(f), severities[f.Severity],
			location{Name(r.Root, f.Span.Path()), map[string]int{"begin": f.Span.From().Line}},
		})
	}
	WriteJSON(out, issues)
}

// fingerprints returns what gives each finding in turn a name of its own that survives moved lines.
func fingerprints(root string) func(finding.Finding) string {
	seen := map[baseline.Identity]int{}
	return func(f finding.Finding) string {
		id := baseline.Identify(root, f)
		seen[id]++
		sum := sha256.Sum256(fmt.Appendf(nil, "%s\x00%s\x00%s\x00%s\x00%d", id.File, id.Rule, id.Subject, id.Text, seen[id]))
		return fmt.Sprintf("%x", sum[:16])
	}
}
