package report

import (
	"bytes"
	"fmt"
	"time"

	"caplint/linter/capacity"
	"caplint/linter/finding"
	"caplint/linter/source"
)

type jsonPlace struct {
	File      string `json:"file"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"endLine"`
	EndColumn int    `json:"endColumn"`
}

func placeOf(folder string, at source.Span) jsonPlace {
	from, to := at.From(), at.To()
	return jsonPlace{Name(folder, at.Path()), from.Line, from.Column, to.Line, to.Column}
}

type jsonNote struct {
	Message string `json:"message"`
	jsonPlace
}

type jsonFix struct {
	Text string `json:"text"`
	jsonPlace
}

type jsonFinding struct {
	Rule     string           `json:"rule"`
	Severity finding.Severity `json:"severity"`
	jsonNote
	Hint    string     `json:"hint,omitempty"`
	Related []jsonNote `json:"related,omitempty"`
	Fix     *jsonFix   `json:"fix,omitempty"`
}

type jsonQuota struct {
	Name   string           `json:"name"`
	Unit   capacity.Unit    `json:"unit"`
	Per    string           `json:"per"`
	Max    capacity.Amount  `json:"max"`
	Used   capacity.Amount  `json:"used"`
	AtMost *capacity.Amount `json:"atMost"` // null if nothing bounds it
	Holder string           `json:"holder,omitempty"`
	Peak   time.Time        `json:"peak,omitzero"`
}

type jsonTotals struct {
	Totals  map[capacity.Unit]capacity.Amount `json:"totals"`
	Unknown int                               `json:"unknown"`
	Peaks   map[capacity.Unit]time.Time       `json:"peaks,omitempty"`
	Quotas  []jsonQuota                       `json:"quotas"`
}

// Limited returns an upper bound for JSON, in which none is null.
func Limited(high capacity.Amount) *capacity.Amount {
	if high == capacity.Unlimited {
		return nil
	}
	return &high
}

func totalsOf(r *Result) jsonTotals {
	t := jsonTotals{
		Totals: map[capacity.Unit]capacity.Amount{}, Unknown: r.Inventory.Unknown(), Peaks: map[capacity.Unit]time.Time{}, Quotas: []jsonQuota{},
	}
	for _, u := range r.Inventory {
		if t.Totals[u.Unit] = u.Low; !u.Peak.IsZero() {
			t.Peaks[u.Unit] = u.Peak
		}
	}
	for _, q := range r.Quotas {
		t.Quotas = append(t.Quotas, jsonQuota{q.Name, q.Unit, q.Per, q.Max, q.Low, Limited(q.High), q.Holder, q.Peak})
	}
	return t
}

// JSON writes the findings, a summary and the totals.
func JSON(out *bytes.Buffer, r *Result, style Style) {
	findings := make([]jsonFinding, len(r.Findings))
	for i, f := range r.Findings {
		findings[i] = jsonFinding{Rule: f.Rule, Severity: f.Severity, jsonNote: jsonNote{f.Message, placeOf(style.Folder, f.Span)}, Hint: f.Hint}
		for _, other := range f.Others() {
			findings[i].Related = append(findings[i].Related, jsonNote{other.Message, placeOf(style.Folder, other.Span)})
		}
		if f.Fix != nil {
			findings[i].Fix = &jsonFix{f.Fix.Text, placeOf(style.Folder, f.Fix.Span)}
		}
	}
	WriteJSON(out, struct {
		Findings []jsonFinding  `json:"findings"`
		Summary  map[string]int `json:"summary"`
		jsonTotals
	}{findings, map[string]int{
		"files": r.Files, "resources": r.Resources, "waived": r.Waived, "baselined": r.Baselined,
		"errors": r.Count(finding.Error), "warnings": r.Count(finding.Warning), "notes": r.Count(finding.Note),
	}, totalsOf(r)})
}

// Env writes the counts as name=value lines, for a shell or a workflow's outputs.
func Env(out *bytes.Buffer, r *Result, _ Style) {
	fmt.Fprintf(out, "errors=%d\nwarnings=%d\nnotes=%d\n", r.Count(finding.Error), r.Count(finding.Warning), r.Count(finding.Note))
	gpus, _ := r.Inventory[0].Low.MarshalJSON() // it cannot fail
	fmt.Fprintf(out, "gpus=%s\nunknown=%d\n", gpus, r.Inventory.Unknown())
}
