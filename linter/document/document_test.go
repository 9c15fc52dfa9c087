package document_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"caplint/linter/document"
	"caplint/linter/source"
)

func parse(t *testing.T, path, text string) *document.Value {
	t.Helper()
	documents, err := document.Parse(&source.File{Path: path, Text: text})
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return documents[0].Root
}

func TestSpansCoverWhatWasWritten(t *testing.T) {
	for text, want := range map[string]string{
		"k: plain words # note":                "plain words",
		"k: 'it''s'\n":                         "'it''s'",
		`k: "a\"b" `:                           `"a\"b"`,
		"k: two\n  lines\nj: 1":                "two\n  lines",
		"k: |-\n  a\n\n  b\nj: 1":              "|-\n  a\n\n  b",
		"k: &anchor !!str 8":                   "8",
		"k: !Ref  Name":                        "!Ref  Name",
		"k: [a, {b: c}] # ]":                   "[a, {b: c}]",
		"名字😀: x\r\nk: 值\r\n":                   "值",
		"a: \"\u2028\"\nk: after":              "after",
		"j: &x shared\nk: *x":                  "shared",
		"j: &x {k: merged}\n<<: *x":            "merged",
		"{\t\"😀\\ud83d\\ude00\": 1,\"k\":1e3}": "1e3",
	} {
		if got := parse(t, "", text).Get("k").Span.Text(); got != want {
			t.Errorf("in %q, k is at %q, want %q", text, got, want)
		}
	}
}

func TestScalars(t *testing.T) {
	for text, want := range map[string]string{
		"0x10": "a number 16", "1_000": "a number 1000", "+8": "a number 8", "8.0": "a number 8.0", `"8"`: "a string 8", "True": "a boolean true",
		"~": "null ", ".inf": "a string .inf", "2015-09-01": "a string 2015-09-01", "yes": "a string yes",
	} {
		if v := parse(t, "", "k: "+text).Get("k"); fmt.Sprint(v.Kind, " ", v.Text) != want {
			t.Errorf("%s is %s %s, want %s", text, v.Kind, v.Text, want)
		}
	}
}

func TestFaultsHaveAPlaceAndACause(t *testing.T) {
	for _, c := range []struct{ path, text, want string }{
		{"a.json", "{\n\"a\": 1,\n}", "2:7 invalid JSON: no comma is allowed after the last item"},
		{"a.json", "{\n// why\n}", "2:1 invalid JSON: comments are not allowed"},
		{"a.JSON", "{\"a\": [1\n", "1:8 invalid JSON: the file ends before"},
		{"a.yaml", "a:\n\tb: 1", "2:1 invalid YAML: indent with spaces"},
		{"a.yaml", "a: 1\nb: \"open\nc: 2\n", "2:4 invalid YAML"},
		{"a.yaml", "a: 1\nb: x\x01", "2:5 invalid YAML: control characters"},
		{"a.yaml", "a: &x [*x]", "1:8 invalid YAML: alias *x is inside"},
		{"a.yaml", "<<: 1", "1:5 invalid YAML: << merges maps"},
		{"a.yaml", "a\x00:\x00", "1:2 the file holds NUL bytes"},
		{"a.json", strings.Repeat("[", 100_000), "1:202 values are nested deeper"},
		{"a.yaml", "a: " + strings.Repeat("[", 100_000), "values are nested deeper"},
	} {
		_, err := document.Parse(&source.File{Path: c.path, Text: c.text})
		fault, ok := errors.AsType[*document.Error](err)
		if !ok || !strings.Contains(fmt.Sprintf("%d:%d %s", fault.Span.From().Line, fault.Span.From().Column, fault.Message), c.want) {
			t.Errorf("%.40q gives %+v, want %s", c.text, err, c.want)
		}
	}
}

func TestLocatorSeesThroughEscapes(t *testing.T) {
	for _, text := range []string{"k: |\n  a = 1\n    名 = needle\n",
		`{"k": "a\n\t\"\u540d\ud83d\ude00\" needle"}`, "k: 'it''s\n  a needle'", "k: \"a\\\n  \\ needle\""} {
		v := parse(t, "", text).Get("k")
		start := strings.Index(v.Text, "needle")
		if got := v.Locator()(start, start+len("needle")).Text(); got != "needle" {
			t.Errorf("in %q, the needle is at %q", text, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"a: &x {b: [1, 'c']}\n<<: *x\n---\n- !Ref |\n  d\n",
		`{"a": ["\ud83d\ude00", 1e9, null]}`, "? [a]\n: \"b\\\n c\"\r\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		file, _ := source.Decode("", []byte(text))
		documents, _ := document.Parse(file)
		for _, d := range documents {
			d.Root.Walk(func(v *document.Value) bool {
				if at := v.Span; at.Start > at.End || int(at.End) > len(file.Text) || at.From().Line > at.To().Line {
					t.Fatalf("a value is at %d to %d", at.Start, at.End)
				}
				v.Locator()(0, len(v.Text))
				return true
			})
		}
	})
}

func TestTooManyEntriesAreRefused(t *testing.T) {
	for _, entry := range []string{"0,", "[]", "\n"} {
		_, err := document.Parse(&source.File{Text: strings.Repeat(entry, document.MaxEntries+1)})
		if fault, ok := errors.AsType[*document.Error](err); !ok || !fault.Limit {
			t.Errorf("so many of %q gave %v, want a limit", entry, err)
		}
	}
}
