package linter_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"caplint/linter"
	"caplint/linter/expect"
	"caplint/linter/finding"
)

// extract writes files, given in txtar form, into a new folder.
func extract(tb testing.TB, archive *txtar.Archive) string {
	tb.Helper()
	folder, err := filepath.EvalSymlinks(tb.TempDir())
	if err == nil {
		err = txtar.Write(archive, folder)
	}
	if err != nil {
		tb.Fatal(err)
	}
	return folder
}

func project(tb testing.TB, files map[string]string) string {
	tb.Helper()
	archive := &txtar.Archive{}
	for name, text := range files {
		archive.Files = append(archive.Files, txtar.File{Name: name, Data: []byte(text)})
	}
	return extract(tb, archive)
}

func check(tb testing.TB, paths ...string) *linter.Result {
	tb.Helper()
	result, err := linter.Open(linter.Options{Paths: paths}).Check(tb.Context())
	if err != nil {
		tb.Fatal(err)
	}
	return result
}

// totals writes an inventory as a case's file of that name does: "gpu 8 to 16; tpu 4; 1 unknown".
func totals(result *linter.Result) string {
	var parts []string
	for _, u := range result.Inventory {
		parts = append(parts, fmt.Sprint(u.Unit, " ", u.Bounds))
	}
	if unknown := result.Inventory.Unknown(); unknown > 0 {
		parts = append(parts, fmt.Sprint(unknown, " unknown"))
	}
	return strings.Join(parts, "; ")
}

func describe(f finding.Finding) string {
	at := f.Span.From()
	return fmt.Sprintf("%s:%d:%d: %s %s: %s", filepath.Base(f.Span.Path()), at.Line, at.Column, f.Severity, f.Rule, f.Sentence())
}

// eachCase runs a test on each top folder of each archive in fixtures/.
func eachCase(t *testing.T, test func(t *testing.T, folder string)) {
	t.Helper()
	archives, _ := filepath.Glob("../fixtures/*/*.txtar")
	for _, path := range archives {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		root := extract(t, archive)
		cases, _ := os.ReadDir(root)
		for _, c := range cases {
			t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar")+"/"+c.Name(), func(t *testing.T) {
				t.Parallel()
				test(t, filepath.Join(root, c.Name()))
			})
		}
	}
}

func TestFixtures(t *testing.T) {
	eachCase(t, func(t *testing.T, folder string) {
		result := check(t, folder)
		wants, err := expect.Below(folder)
		if err != nil {
			t.Fatal(err)
		}
		for _, difference := range expect.Compare(wants, result.Findings) {
			t.Error(describe(difference))
		}
		wanted, _ := os.ReadFile(filepath.Join(folder, "totals"))
		switch got, want := totals(result), strings.TrimSpace(string(wanted)); {
		case want == "nothing" != result.Empty():
			t.Errorf("%d files were recognised", result.Files)
		case want != "" && want != "nothing" && got != want:
			t.Errorf("totals are %q, want %q", got, want)
		}
	})
}

func TestEveryRuleHasFixtures(t *testing.T) {
	terms, err := linter.Load(linter.Options{}, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for _, rule := range terms.Engine().Rules() {
		archive, err := txtar.ParseFile("../fixtures/rules/" + rule.ID + ".txtar")
		if err != nil {
			t.Error(err)
			continue
		}
		in := func(folder string, wanted bool) bool {
			return slices.ContainsFunc(archive.Files, func(f txtar.File) bool {
				return strings.HasPrefix(f.Name, folder) && strings.Contains(string(f.Data), "# want: "+rule.ID) == wanted
			})
		}
		if !in("fires", true) || !in("passes", false) || in("passes", true) {
			t.Errorf("%s needs a case fires/ that wants it, and a case passes/ that does not", rule.ID)
		}
	}
}
