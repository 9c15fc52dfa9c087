// Package scaffold writes the files that a project starts from: its config, and a first rule.
package scaffold

import (
	"bytes"
	"embed"
	"math"
	"strconv"
	"strings"
	"text/template"

	"caplint/linter/capacity"
)

//go:embed templates
var templates embed.FS

func render(name string, data any) []byte {
	var text bytes.Buffer
	t := template.Must(template.New(name).Funcs(template.FuncMap{"quote": strconv.Quote}).ParseFS(templates, "templates/"+name))
	if err := t.Execute(&text, data); err != nil {
		panic(err) // tests render every template
	}
	return text.Bytes()
}

type ceiling struct {
	Name string
	Max  string
}

// Config returns a commented config whose quotas are what the project takes today.
func Config(inventory capacity.Inventory) []byte {
	var data struct {
		Units, Models []ceiling
		Unknown       int
	}
	most := func(b capacity.Bounds) string {
		if b.High != capacity.Unlimited {
			b.Low = b.High
		}
		const largestQuota = 1e9
		return strconv.FormatFloat(min(math.Ceil(b.Low.Float()), largestQuota), 'f', 0, 64)
	}
	for _, u := range inventory {
		data.Units = append(data.Units, ceiling{string(u.Unit), most(u.Bounds)})
	}
	for _, g := range inventory[0].GroupBy(func(s capacity.Share) string { return s.Model.Name }) {
		if g.Key != "" {
			data.Models = append(data.Models, ceiling{g.Key, most(g.Bounds)})
		}
	}
	data.Unknown = inventory.Unknown()
	return render("config.yaml.tmpl", data)
}

// File is a file to write, by its path from the folder of policies.
type File struct {
	Name    string
	Content []byte
}

// Rule returns a working rule of an id, with its test and a fixture.
func Rule(id string) []File {
	data := struct{ ID, Package string }{id, strings.ReplaceAll(strings.ToLower(id), "-", "_")}
	return []File{
		{id + ".rego", render("rule.rego.tmpl", data)},
		{id + "_test.rego", render("rule_test.rego.tmpl", data)},
		{"fixtures/" + id + ".yaml", render("fixture.yaml.tmpl", data)},
	}
}
