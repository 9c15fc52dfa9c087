// Package policy runs Rego rules: the built-in ones, and an organisation's own.
package policy

import (
	"cmp"
	"io/fs"
	"path"
	"strings"
	"sync"

	"caplint/linter/document"
	"caplint/linter/finding"
	"caplint/linter/source"
	"caplint/linter/words"
	"caplint/policies"
)

// Scope says what a rule's input is.
type Scope string

// The scopes. Only built-in rules have the last two.
const (
	Resource Scope = "resource" // one resource
	Project  Scope = "project"  // every claim and resource
	Quota    Scope = "quota"    // the use of one quota
	Plan     Scope = "plan"     // machines that draw on a training plan
)

// rule is a Rego package that yields findings.
type rule struct {
	finding.Rule
	scope Scope
	limit string // the key under limits in the config that turns it on
	// keys are those of which an input needs one, at any depth, for the rule to be worth compiling and running.
	keys []string
	file *source.File
	own  bool
}

// describe reads the fields that every rule has.
func describe(id string, metadata, custom *document.Value) (finding.Rule, error) {
	r := finding.Rule{ID: cmp.Or(custom.Get("id").Str(), id), Title: metadata.Get("title").Str(), Severity: finding.Error}
	r.Title = cmp.Or(r.Title, r.ID)
	r.Description = cmp.Or(strings.TrimSpace(metadata.Get("description").Str()), r.Title)
	if types := custom.Get("types"); types.Is(document.List) {
		r.Types = words.Each(types.Items, (*document.Value).Str)
	} else if types.Scalar() {
		r.Types = []string{types.Text}
	}
	if severity := custom.Get("severity"); severity != nil {
		return r, r.Severity.UnmarshalText([]byte(severity.Text))
	}
	return r, nil
}

// readRule reads a rule's metadata without parsing its Rego, which most runs never need.
func readRule(file *source.File, id string) (*rule, error) {
	var block strings.Builder
	_, after, _ := strings.Cut(file.Text, "# METADATA")
	for line := range strings.Lines(strings.TrimLeft(after, " \r\n")) {
		text, isComment := strings.CutPrefix(line, "#")
		if !isComment {
			break
		}
		block.WriteString(text)
	}
	var metadata *document.Value
	if documents, _ := document.Parse(&source.File{Text: block.String()}); len(documents) > 0 { // OPA reports a block that does not parse
		metadata = documents[0].Root
	}
	custom := metadata.Get("custom")
	described, err := describe(id, metadata, custom)
	r := &rule{Rule: described, scope: Scope(cmp.Or(custom.Get("scope").Str(), string(Resource))), limit: custom.Get("limit").Str(), file: file}
	for key := range custom.Get("keys").Values() {
		r.keys = append(r.keys, key.Text)
	}
	return r, err
}

// builtIn is a built-in rule whose metadata is read on demand.
type builtIn struct {
	id   string
	text string
	read func() *rule
}

var builtIns = sync.OnceValue(func() (all []builtIn) {
	names, _ := fs.Glob(policies.Files, "*.rego") // the pattern is well-formed
	for _, name := range names {
		if isTest(name) {
			continue
		}
		file, id := embedded(name), strings.TrimSuffix(name, ".rego")
		all = append(all, builtIn{id, file.Text, sync.OnceValue(func() *rule {
			r, _ := readRule(file, id) // a test reads every one
			return r
		})})
	}
	return all
})

var natives = sync.OnceValue(func() (all []finding.Rule) {
	documents, _ := document.Parse(embedded("native.yaml")) // a test reads it
	for entry := range documents[0].Root.Entries() {
		described, _ := describe(entry.Name, entry.Value, entry.Value)
		all = append(all, described)
	}
	return all
})

func embedded(name string) *source.File {
	text, _ := policies.Files.ReadFile(name) // only embedded names are asked for
	return &source.File{Path: path.Join("policies", name), Text: string(text)}
}

func isTest(name string) bool { return strings.HasSuffix(name, "_test.rego") }
