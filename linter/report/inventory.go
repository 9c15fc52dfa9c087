package report

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"math"
	"path"
	"strconv"
	"strings"
	"time"

	"caplint/linter/capacity"
	"caplint/linter/words"
)

// InventoryWriter writes the claims of a result, grouped by a key if one is named.
type InventoryWriter func(out *bytes.Buffer, r *Result, style Style, groupBy string)

// InventoryFormats are the formats of an inventory, by name.
var InventoryFormats = map[string]InventoryWriter{
	"table": inventoryText, "text": inventoryText, "json": inventoryJSON, "csv": inventoryCSV, "markdown": inventoryMarkdown,
}

// GroupKeys are what claims can be grouped by, given the folder that files are named from.
var GroupKeys = map[string]func(s capacity.Share, folder string) string{
	"cloud":  func(s capacity.Share, _ string) string { return string(s.Cloud) },
	"model":  func(s capacity.Share, _ string) string { return s.Model.Name },
	"region": func(s capacity.Share, _ string) string { return s.Region },
	"folder": func(s capacity.Share, folder string) string { return path.Dir(Name(folder, s.Holding.Site.Path())) },
}

type group struct {
	Key     string           `json:"key"`
	Unit    capacity.Unit    `json:"unit"`
	Count   capacity.Amount  `json:"count"`
	Max     *capacity.Amount `json:"max"`
	Peak    time.Time        `json:"peak,omitzero"`
	written string
}

func groups(r *Result, style Style, by string) (all []group) {
	if by == "" {
		return nil
	}
	for _, u := range r.Inventory {
		for _, g := range u.GroupBy(func(s capacity.Share) string { return cmp.Or(GroupKeys[by](s, style.Folder), "unknown") }) {
			all = append(all, group{g.Key, u.Unit, g.Low, Limited(g.High), g.Peak, g.String()})
		}
	}
	return all
}

type claim struct {
	File         string           `json:"file"`
	Line         int              `json:"line"`
	Resource     string           `json:"resource"`
	Type         string           `json:"type,omitempty"`
	Parameters   string           `json:"parameters,omitempty"`
	Cloud        string           `json:"cloud"`
	Region       string           `json:"region"`
	Unit         capacity.Unit    `json:"unit"`
	Model        string           `json:"model"`
	InstanceType string           `json:"instanceType,omitempty"`
	Count        *capacity.Amount `json:"count"` // null if it is not known
	Min          capacity.Amount  `json:"min"`
	Max          *capacity.Amount `json:"max"`
	Counted      capacity.Amount  `json:"counted"`
	Start        time.Time        `json:"start,omitzero"`
	End          time.Time        `json:"end,omitzero"`
	// SettledBy names the parameters that would make it known, and Why says how.
	SettledBy []string `json:"settledBy,omitempty"`
	Why       []string `json:"why,omitempty"`

	share capacity.Share
}

func claims(r *Result, style Style) []claim {
	shares := r.Inventory.Claims()
	all := make([]claim, len(shares))
	for i, s := range shares {
		c := claim{
			File: Name(style.Folder, s.Holding.Site.Path()), Line: s.Holding.Site.From().Line,
			Resource: s.Name(), Type: s.Holding.Type, Parameters: s.Holding.Deployment,
			Cloud: string(s.Cloud), Region: s.Region, Unit: s.Unit, Model: s.Model.Name, InstanceType: s.InstanceType,
			Min: s.Low, Max: Limited(s.High), Counted: s.Taken, Start: s.Window.Start, End: s.Window.End, share: s,
		}
		if s.Exact() {
			c.Count = &s.Low
		}
		for _, doubt := range s.Doubts() {
			if c.Why = append(c.Why, doubt.Text); doubt.Parameter != "" {
				c.SettledBy = append(c.SettledBy, doubt.Parameter)
			}
		}
		all[i] = c
	}
	return all
}

func inventoryJSON(out *bytes.Buffer, r *Result, style Style, by string) {
	WriteJSON(out, struct {
		Claims []claim `json:"claims"`
		Groups []group `json:"groups,omitempty"`
		jsonTotals
	}{claims(r, style), groups(r, style, by), totalsOf(r)})
}

func inventoryCSV(out *bytes.Buffer, r *Result, style Style, by string) {
	number := func(a *capacity.Amount) string {
		if a == nil {
			return ""
		}
		return strconv.FormatFloat(a.Float(), 'f', -1, 64)
	}
	stamp := func(t time.Time) string {
		return strings.TrimPrefix(t.Format(time.RFC3339), time.Time{}.Format(time.RFC3339))
	}
	rows := [][]string{{by, "unit", "count", "max", "peak"}}
	for _, g := range groups(r, style, by) {
		rows = append(rows, []string{g.Key, string(g.Unit), number(&g.Count), number(g.Max), stamp(g.Peak)})
	}
	if by == "" {
		rows[0] = strings.Fields("file line resource type parameters cloud region unit model instanceType count min max counted start end settledBy")
		for _, c := range claims(r, style) {
			rows = append(rows, []string{
				c.File, strconv.Itoa(c.Line), c.Resource, c.Type, c.Parameters, c.Cloud, c.Region, string(c.Unit), c.Model, c.InstanceType,
				number(c.Count), number(&c.Min), number(c.Max), number(&c.Counted), stamp(c.Start), stamp(c.End), strings.Join(c.SettledBy, " "),
			})
		}
	}
	writer := csv.NewWriter(out)
	for _, row := range rows {
		_ = writer.Write(words.Each(row, func(cell string) string { // a buffer takes every write
			if cell = Leading(cell); strings.IndexAny(cell, "=+-@") == 0 { // which a spreadsheet would run
				return "'" + cell
			}
			return cell
		}))
	}
	writer.Flush()
}

// inventoryTables returns the claims or their groups, the unknowns, and the quotas. Any may be empty.
func inventoryTables(r *Result, style Style, by string) []*Table {
	listed := &Table{
		Heading: []string{"Where", "Resource", "With", "Cloud", "Region", "Model", "Count", "Unit", "Counted", "From", "Until"}, Right: []int{6, 8},
	}
	unknown := &Table{Heading: []string{"Not known", "Resource", "What would settle it"}}
	for _, c := range claims(r, style) {
		counted, where := "", fmt.Sprint(c.File, ":", c.Line)
		if c.Counted != c.Min {
			counted = c.Counted.String()
		}
		listed.Add(where, c.Resource, c.Parameters, c.Cloud, c.Region, c.Model,
			c.share.String(), string(c.Unit), counted, Moment(c.Start), Moment(c.End))
		for _, why := range c.Why {
			unknown.Add(where, c.Resource, why)
		}
	}
	if by != "" {
		listed = &Table{Heading: []string{strings.ToUpper(by[:1]) + by[1:], "Count", "Unit", "Peak"}, Right: []int{1}}
		for _, g := range groups(r, style, by) {
			listed.Add(g.Key, g.written, string(g.Unit), Moment(g.Peak))
		}
	}
	return []*Table{listed, unknown, quotaTable(r.Quotas, style)}
}

func inventoryTotal(r *Result) string {
	text := "Total: " + r.total()
	if peak := r.Inventory[0].Peak; !peak.IsZero() {
		text += ", at the peak from " + Moment(peak)
	}
	return text + "."
}

func inventoryText(out *bytes.Buffer, r *Result, style Style, by string) {
	for _, t := range inventoryTables(r, style, by) {
		if len(t.Rows) > 0 {
			t.Text(out, style)
			out.WriteByte('\n')
		}
	}
	fmt.Fprintln(out, style.Paint(Bold, inventoryTotal(r)))
}

func inventoryMarkdown(out *bytes.Buffer, r *Result, style Style, by string) {
	for _, t := range inventoryTables(r, style, by) {
		if len(t.Rows) > 0 {
			t.Markdown(out, math.MaxInt)
		}
	}
	fmt.Fprintln(out, inventoryTotal(r))
}
