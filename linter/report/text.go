package report

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"caplint/linter/finding"
	"caplint/linter/source"
	"caplint/linter/words"
)

// The colours, as terminal codes.
const (
	Bold   = "1"
	Dim    = "2"
	Red    = "1;31"
	Green  = "1;32"
	Yellow = "1;33"
	Cyan   = "1;36"
)

var severityColours = map[finding.Severity]string{finding.Error: Red, finding.Warning: Yellow, finding.Note: Cyan}

// Paint colours text, if the style has colour.
func (s Style) Paint(colour, text string) string {
	if !s.Colour || text == "" {
		return text
	}
	return "\x1b[" + colour + "m" + text + "\x1b[0m"
}

func (s Style) place(at source.Span) string {
	from := at.From()
	return fmt.Sprintf("%s:%d:%d", Leading(Name(s.Folder, at.Path())), from.Line, from.Column)
}

// Text writes each finding with its line, then what was checked and each quota's use.
func Text(out *bytes.Buffer, r *Result, style Style) {
	if Findings(out, r.Findings, style); len(r.Findings) > 0 {
		out.WriteByte('\n')
	}
	fmt.Fprintln(out, style.Paint(Bold, r.summary()))
	if len(r.Quotas) == 0 {
		fmt.Fprintf(out, "They take %s. No quota is set: to set one, run caplint init.\n", r.total())
		return
	}
	out.WriteByte('\n')
	quotaTable(r.Quotas, style).Text(out, style)
	if r.Uncounted > 0 {
		fmt.Fprintf(out, "\nNo quota counts %s outside the config's paths.\n", words.Count(r.Uncounted, "file"))
	}
}

// Findings writes findings for a terminal.
func Findings(out *bytes.Buffer, findings []finding.Finding, style Style) {
	for _, f := range findings {
		colour := severityColours[f.Severity]
		fmt.Fprintf(out, "%s: %s %s %s\n", style.Paint(Bold, style.place(f.Span)),
			style.Paint(colour, f.Severity.String()+":"), Plain(f.Message), style.Paint(Dim, "["+Plain(f.Rule)+"]"))
		before, marked, after := excerpt(f.Span)
		if line := before + marked + after; strings.Trim(line, "* …") != "" {
			number := fmt.Sprintf("%5d", f.Span.From().Line)
			carets := strings.Repeat("^", max(uniseg.StringWidth(marked), 1))
			fmt.Fprintf(out, "%s %s\n", style.Paint(Dim, number+" |"), strings.TrimRight(Plain(line), " "))
			fmt.Fprintf(out, "%s %*s%s\n", style.Paint(Dim, strings.Repeat(" ", len(number))+" |"),
				uniseg.StringWidth(before), "", style.Paint(colour, strings.TrimSpace(carets+" "+Plain(f.Hint))))
		} else if f.Hint != "" {
			fmt.Fprintf(out, "      %s %s\n", style.Paint(Dim, "="), Plain(f.Hint))
		}
		for _, other := range f.Others() {
			fmt.Fprintf(out, "      %s %s %s\n", style.Paint(Dim, "="), Plain(other.Message), style.Paint(Dim, "("+style.place(other.Span)+")"))
		}
	}
}

// excerpt returns a span with what is around it on its line, cut to a readable width.
func excerpt(at source.Span) (before, marked, after string) {
	const around = 72
	text, start, end := at.File.Text, int(at.Start), int(at.End)
	whole := func(i int) int {
		for i < len(text) && !utf8.RuneStart(text[i]) {
			i++
		}
		return i
	}
	shown := func(from, to int) string { return Plain(at.File.Span(from, to).Shown()) }
	start, end = whole(start), whole(min(end, start+around))
	from, to := whole(max(start-around, 0)), whole(min(end+around, len(text)))
	if i := strings.LastIndexAny(text[from:start], "\r\n"); i >= 0 {
		from += i + 1
	} else if from > 0 {
		before = "…"
	}
	if i := strings.IndexAny(text[end:to], "\r\n"); i >= 0 {
		to = end + i
	} else if to < len(text) {
		after = "…"
	}
	return before + shown(from, start), shown(start, end), shown(end, to) + after
}
