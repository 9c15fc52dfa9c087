package report

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/rivo/uniseg"

	"caplint/linter/capacity"
	"caplint/linter/words"
)

// Table is rows under a heading, for a terminal or for Markdown. A column that is empty throughout is left out.
type Table struct {
	Heading []string
	Rows    [][]Cell
	Right   []int // the columns that are numbers
}

// Cell is text, which the table escapes, and its colour on a terminal.
type Cell struct{ Text, Colour string }

// Add adds a row of plain cells.
func (t *Table) Add(texts ...string) {
	row := make([]Cell, len(texts))
	for i, text := range texts {
		row[i].Text = text
	}
	t.Rows = append(t.Rows, row)
}

func (t *Table) columns() (used []int) {
	for i := range t.Heading {
		if slices.ContainsFunc(t.Rows, func(row []Cell) bool { return row[i].Text != "" }) {
			used = append(used, i)
		}
	}
	return used
}

// Text writes the table in aligned columns.
func (t *Table) Text(out *bytes.Buffer, style Style) {
	heading := make([]Cell, len(t.Heading))
	for i, text := range t.Heading {
		heading[i] = Cell{strings.ToUpper(text), Dim}
	}
	rows, columns := append([][]Cell{heading}, t.Rows...), t.columns()
	widths := make([]int, len(heading))
	for _, row := range rows {
		for i := range row {
			row[i].Text = Leading(row[i].Text)
			widths[i] = max(widths[i], uniseg.StringWidth(row[i].Text))
		}
	}
	for _, row := range rows {
		var line strings.Builder
		for _, i := range columns {
			text, padding := row[i].Text, strings.Repeat(" ", widths[i]-uniseg.StringWidth(row[i].Text))
			if row[i].Colour != "" {
				text = style.Paint(row[i].Colour, text)
			}
			if slices.Contains(t.Right, i) {
				text, padding = padding+text, ""
			}
			line.WriteString(text + padding + "  ")
		}
		fmt.Fprintln(out, strings.TrimRight(line.String(), " "))
	}
}

// Markdown writes the table, and stops before out would pass a size. It returns how many rows it wrote.
func (t *Table) Markdown(out *bytes.Buffer, room int) (written int) {
	columns := t.columns()
	line := func(cell func(i int) string) string {
		return "| " + strings.Join(words.Each(columns, cell), " | ") + " |\n"
	}
	out.WriteString(line(func(i int) string { return t.Heading[i] }))
	out.WriteString(line(func(i int) string {
		if slices.Contains(t.Right, i) {
			return "--:"
		}
		return "---"
	}))
	for _, row := range t.Rows {
		text := line(func(i int) string { return Escape(row[i].Text) })
		if out.Len()+len(text) > room {
			break
		}
		out.WriteString(text)
		written++
	}
	out.WriteByte('\n')
	return written
}

// Moment writes the time of a peak, or nothing if there is none.
func Moment(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return strings.TrimSuffix(t.Format("2006-01-02 15:04 UTC"), " 00:00 UTC")
}

func quotaTable(quotas []Quota, style Style) *Table {
	t := &Table{Heading: []string{"Quota", "Use", "Taken", "Of", "", "Peak", "Most by", "Config"}, Right: []int{2}}
	several := slices.ContainsFunc(quotas, func(q Quota) bool { return q.Config != quotas[0].Config })
	for _, q := range quotas {
		state := Cell{Colour: Green}
		switch {
		case q.Waived:
			state = Cell{"over by " + q.Low.Minus(q.Max).String() + ", waived", Yellow}
		case q.Low > q.Max:
			state = Cell{"over by " + q.Low.Minus(q.Max).String(), Red}
		case q.High > q.Max:
			state = Cell{"may be over", Yellow}
		}
		limit := q.Unit.Count(capacity.Bounds{Low: q.Max, High: q.Max})
		if q.Per != "project" {
			limit, q.Peak = limit+" per "+q.Per, time.Time{}
		}
		config := ""
		if several {
			config = Name(style.Folder, q.Config)
		}
		t.Rows = append(t.Rows, []Cell{
			{Text: q.Name}, {bar(q), state.Colour}, {Text: q.String()}, {Text: limit},
			state, {Text: Moment(q.Peak)}, {Text: q.Holder}, {Text: config},
		})
	}
	return t
}

// bar draws what is taken, then what may be, then what is free. It is full only when the quota is.
func bar(q Quota) string {
	const width = 20
	cells := func(a capacity.Amount) int {
		switch {
		case a == 0:
			return 0
		case a >= q.Max:
			return width
		}
		return max(int(a.Float()/q.Max.Float()*width), 1)
	}
	return strings.Repeat("█", cells(q.Low)) + strings.Repeat("▒", cells(q.High)-cells(q.Low)) + strings.Repeat("░", width-cells(q.High))
}
