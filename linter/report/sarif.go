package report

import (
	"bytes"
	"cmp"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/owenrumney/go-sarif/v2/sarif"

	"caplint/linter/finding"
	"caplint/linter/source"
	"caplint/linter/words"
)

// GitHub's limits on SARIF.
const (
	maxResults     = 25_000
	maxDescription = 1024
	maxLocations   = 100
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

// SARIF writes SARIF 2.1.0, as GitHub code scanning and the VS Code viewer need it.
func SARIF(out *bytes.Buffer, r *Result, style Style) {
	run := sarif.NewRun(sarif.Tool{Driver: &sarif.ToolComponent{Name: "caplint", Version: &style.Version, Rules: []*sarif.ReportingDescriptor{}}})
	run.ColumnKind = "utf16CodeUnits"
	findings := r.Findings
	if len(findings) > maxResults {
		findings = r.worstFirst()
		left := fmt.Sprintf("GitHub takes %d results, so %s are left out.", maxResults, tally(findings[maxResults:]))
		run.Invocations = []*sarif.Invocation{{
			ExecutionSuccessful:        new(true),
			ToolExecutionNotifications: []*sarif.Notification{{Level: "warning", Message: sarif.NewTextMessage(left)}},
		}}
		findings = findings[:maxResults]
	}
	indexes := map[string]uint{}
	identify := fingerprints(r.Root)
	for _, f := range findings {
		if _, described := indexes[f.Rule]; !described {
			indexes[f.Rule] = uint(len(indexes))
			run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, sarifRule(r.Describe(f.Rule)))
		}
		result := sarifResult(r.Root, f)
		// GitHub's upload adds its own key, and warns if a tool has given it another value.
		result.RuleIndex, result.PartialFingerprints = new(indexes[f.Rule]), map[string]any{"caplint/v1": identify(f)}
		run.Results = append(run.Results, result)
	}
	WriteJSON(out, &sarif.Report{Version: string(sarif.Version210), Schema: sarifSchema, Runs: []*sarif.Run{run}})
}

func sarifRule(rule finding.Rule) *sarif.ReportingDescriptor {
	first, _, _ := strings.Cut(rule.Description, "\n\n")
	severity := cmp.Or(rule.Severity, finding.Error)
	more := fmt.Sprintf("\n\nRun `caplint explain %s` to read this offline.", rule.ID)
	return sarif.NewRule(rule.ID).
		WithShortDescription(sarif.NewMultiformatMessageString(Clip(rule.Title, maxDescription))).
		WithFullDescription(sarif.NewMultiformatMessageString(Clip(strings.Join(strings.Fields(first), " "), maxDescription))).
		WithHelp(sarif.NewMultiformatMessageString(rule.Description + more).WithMarkdown(rule.Description + more)).
		WithDefaultConfiguration(sarif.NewReportingConfiguration().WithLevel(severity.String())).
		WithProperties(sarif.Properties{
			"precision": "very-high", "problem.severity": strings.Replace(severity.String(), "note", "recommendation", 1),
		})
}

// Clip cuts text to a number of characters.
func Clip(text string, characters int) string {
	if runes := []rune(text); len(runes) > characters {
		return string(runes[:characters-1]) + "…"
	}
	return text
}

// A message's own brackets are escaped only where they would make a link, since the VS Code viewer shows the backslashes.
var unlink = strings.NewReplacer("](", `\](`)

func sarifMessage(text string) *sarif.Message {
	if strings.Contains(text, "](") {
		text = unlink.Replace(strings.NewReplacer(`\`, `\\`, "[", `\[`).Replace(text))
	}
	return sarif.NewTextMessage(text)
}

func sarifResult(root string, f finding.Finding) *sarif.Result {
	result := &sarif.Result{
		RuleID: &f.Rule, Level: new(f.Severity.String()), Message: *sarifMessage(f.Sentence()),
		Locations: []*sarif.Location{sarifLocation(root, f.Span)},
	}
	others := f.Others()
	var links []string
	for i, other := range others[:min(len(others), maxLocations)] {
		result.RelatedLocations = append(result.RelatedLocations, sarifLocation(root, other.Span).
			WithId(i+1).WithMessage(sarifMessage(other.Message)))
		name := strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(filepath.Base(other.Span.Path()))
		links = append(links, fmt.Sprintf("[%s:%d](%d)", name, other.Span.From().Line, i+1))
	}
	if links != nil { // GitHub shows a related location only if the message links to it
		*result.Message.Text += " (see " + words.And(links) + ")"
	}
	if f.Trail != nil {
		flow := sarif.NewThreadFlow()
		for _, step := range slices.Concat([]finding.Location{{Span: f.Span, Message: "written here"}}, f.Trail) {
			flow.AddLocation(sarif.NewThreadFlowLocation().WithLocation(sarifLocation(root, step.Span).WithMessage(sarifMessage(step.Message))))
		}
		result.CodeFlows = []*sarif.CodeFlow{{ThreadFlows: []*sarif.ThreadFlow{flow}}}
	}
	if f.Fix != nil {
		edit := &sarif.Replacement{DeletedRegion: *sarifRegion(f.Fix.Span), InsertedContent: &sarif.ArtifactContent{Text: &f.Fix.Text}}
		change := &sarif.ArtifactChange{
			ArtifactLocation: sarif.ArtifactLocation{URI: new(uri(root, f.Fix.Span.Path()))}, Replacements: []*sarif.Replacement{edit},
		}
		result.Fixes = []*sarif.Fix{{Description: sarifMessage(f.Fix.Title), ArtifactChanges: []*sarif.ArtifactChange{change}}}
	}
	return result
}

func sarifLocation(root string, at source.Span) *sarif.Location {
	return &sarif.Location{
		PhysicalLocation: &sarif.PhysicalLocation{ArtifactLocation: &sarif.ArtifactLocation{URI: new(uri(root, at.Path()))}, Region: sarifRegion(at)},
	}
}

func sarifRegion(at source.Span) *sarif.Region {
	from, to := at.From(), at.To()
	return &sarif.Region{StartLine: &from.Line, StartColumn: &from.UTF16, EndLine: &to.Line, EndColumn: &to.UTF16}
}

// uri names a file from the repository's root. GitHub refuses a colon that is not encoded.
func uri(root, path string) string {
	name := Name(root, path)
	if strings.HasPrefix(name, "../") {
		return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
	}
	return strings.ReplaceAll(strings.Join(words.Each(strings.Split(name, "/"), url.PathEscape), "/"), ":", "%3A")
}
