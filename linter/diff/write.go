package diff

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	"caplint/linter/capacity"
	"caplint/linter/report"
	"caplint/linter/words"
)

// Formats are the formats of a diff, by name.
var Formats = map[string]func(*bytes.Buffer, *Diff, report.Style){"text": text, "markdown": markdown, "json": asJSON}

// delta gives the change with its sign: "+64".
func (c Change) delta() string {
	switch grown := c.After.Low - c.Before.Low; {
	case !c.After.Exact() || !c.Before.Exact():
		return c.Before.String() + " → " + c.After.String()
	case grown < 0:
		return "-" + (-grown).String()
	default:
		return "+" + grown.String()
	}
}

func (c Change) what() string { return cmp.Or(c.Model, c.Unit.Plural()) }

func (q QuotaChange) use() string {
	if q.Before == nil || q.Before.Bounds == q.Bounds {
		return fmt.Sprintf("%s %s of %s", q.Name, q.Bounds, q.Max)
	}
	return fmt.Sprintf("%s %s → %s of %s", q.Name, q.Before.Bounds, q.Bounds, q.Max)
}

// Headline says it in a line: "+64 H100 on aws; prod-h100 96 → 160 of 128".
func (d *Diff) Headline() string {
	parts := words.Each(d.Hardware, func(c Change) string {
		return c.delta() + " " + c.what() + " on " + cmp.Or(string(c.Cloud), "an unknown cloud")
	})
	if len(parts) == 0 {
		parts = append(parts, "No change in capacity since "+d.Base)
	}
	const most = 12
	parts = append(parts, words.Each(d.Quotas, QuotaChange.use)...)
	if len(parts) > most {
		parts = append(parts[:most], fmt.Sprintf("and %d more", len(parts)-most))
	}
	return strings.Join(parts, "; ")
}

func (d *Diff) table() *report.Table {
	t := &report.Table{Heading: []string{"Change", "Of", "Resource", "File", "Before", "After"}, Right: []int{0, 4, 5}}
	for _, c := range d.Resources {
		delta := c.delta()
		if !c.Before.Exact() || !c.After.Exact() {
			delta = "?"
		}
		t.Add(delta, c.what(), c.Resource, c.File, c.Before.String(), c.After.String())
	}
	return t
}

// over says which quotas the change leaves broken.
func (d *Diff) over() (lines []string) {
	for _, q := range d.Quotas {
		if q.Low > q.Max {
			lines = append(lines, fmt.Sprintf("Quota %s is over by %s.", q.Name, q.Low.Minus(q.Max)))
		}
	}
	return lines
}

func text(out *bytes.Buffer, d *Diff, style report.Style) {
	fmt.Fprintln(out, style.Paint(report.Bold, report.Leading(d.Headline())))
	for _, line := range d.over() {
		fmt.Fprintln(out, style.Paint(report.Red, report.Plain(line)))
	}
	if len(d.Resources) > 0 {
		out.WriteByte('\n')
		d.table().Text(out, style)
	}
	if len(d.Loosened) > 0 {
		fmt.Fprintln(out, "\n"+style.Paint(report.Yellow, "Loosened by this change:"))
	}
	for _, line := range d.Loosened {
		fmt.Fprintln(out, "  - "+report.Plain(line))
	}
	for _, note := range d.Notes {
		fmt.Fprintln(out, "\nNote: "+report.Plain(note)+".")
	}
}

func markdown(out *bytes.Buffer, d *Diff, _ report.Style) {
	const mostLoosened = 200
	room := out.Len() + report.MaxSummary
	fmt.Fprintf(out, "### Capacity change\n\n**%s**\n\n", report.Escape(d.Headline()))
	for _, line := range d.over() {
		fmt.Fprintf(out, "❌ %s\n\n", report.Escape(line))
	}
	if len(d.Loosened) > 0 {
		out.WriteString("⚠️ **Loosened by this change**\n\n")
		for _, line := range d.Loosened[:min(len(d.Loosened), mostLoosened)] {
			fmt.Fprintf(out, "- %s\n", report.Escape(report.Clip(line, 300)))
		}
		if left := len(d.Loosened) - mostLoosened; left > 0 {
			fmt.Fprintf(out, "- and %d more\n", left)
		}
		out.WriteByte('\n')
	}
	if len(d.Resources) > 0 {
		if left := len(d.Resources) - d.table().Markdown(out, room); left > 0 {
			fmt.Fprintf(out, "Left out for want of room: %s.\n\n", words.Count(left, "smaller change"))
		}
	}
	for _, note := range d.Notes {
		fmt.Fprintf(out, "Note: %s.\n\n", report.Escape(note))
	}
}

func asJSON(out *bytes.Buffer, d *Diff, _ report.Style) {
	type bounds struct {
		Min capacity.Amount  `json:"min"`
		Max *capacity.Amount `json:"max"`
	}
	type change struct {
		File     string           `json:"file,omitempty"`
		Resource string           `json:"resource,omitempty"`
		Quota    string           `json:"quota,omitempty"`
		Ceiling  *capacity.Amount `json:"ceiling,omitempty"`
		Cloud    string           `json:"cloud,omitempty"`
		Unit     capacity.Unit    `json:"unit"`
		Model    string           `json:"model,omitempty"`
		Before   *bounds          `json:"before"`
		After    *bounds          `json:"after"`
	}
	of := func(b capacity.Bounds) *bounds { return &bounds{b.Low, report.Limited(b.High)} }
	list := func(changes []Change) []change {
		all := []change{}
		for _, c := range changes {
			all = append(all, change{
				File: c.File, Resource: c.Resource, Cloud: string(c.Cloud), Unit: c.Unit, Model: c.Model, Before: of(c.Before), After: of(c.After),
			})
		}
		return all
	}
	quotas := []change{}
	for _, q := range d.Quotas {
		if quotas = append(quotas, change{Quota: q.Name, Ceiling: &q.Max, Unit: q.Unit, After: of(q.Bounds)}); q.Before != nil {
			quotas[len(quotas)-1].Before = of(q.Before.Bounds)
		}
	}
	report.WriteJSON(out, map[string]any{
		"base": d.Base, "headline": d.Headline(), "hardware": list(d.Hardware), "resources": list(d.Resources), "quotas": quotas,
		"loosened": append([]string{}, d.Loosened...), "notes": append([]string{}, d.Notes...),
	})
}
