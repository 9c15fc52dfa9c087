package policy

import (
	"io/fs"
	"slices"
	"testing"

	"caplint/linter/source"
	"caplint/policies"
)

func TestBuiltInRulesPassTheirTests(t *testing.T) {
	names, _ := fs.Glob(policies.Files, "*.rego")
	files := []*source.File{embedded("lib/caplint_test.rego")}
	for _, name := range names {
		files = append(files, embedded(name))
	}
	engine, _ := New(Settings{})
	passed, failed, err := engine.Test(t.Context(), files)
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range failed {
		t.Errorf("%s: %s", f.Span.Path(), f.Message)
	}
	for _, b := range builtIns() {
		if !slices.Contains(names, b.id+"_test.rego") {
			t.Errorf("%s has no tests", b.id)
		}
	}
	if passed < len(builtIns()) {
		t.Errorf("only %d tests ran", passed)
	}
}

func TestEveryRuleIsDescribed(t *testing.T) {
	for _, b := range builtIns() {
		if r, err := readRule(embedded(b.id+".rego"), ""); err != nil || r.ID != b.id || compileBuiltIn(r) == nil {
			t.Errorf("%s.rego must compile to a rule of that id: %v", b.id, err)
		}
	}
	engine, _ := New(Settings{})
	for _, rule := range engine.Rules() {
		if rule.Title == rule.ID || rule.Description == rule.Title {
			t.Errorf("%s lacks a title or a description", rule.ID)
		}
	}
}
