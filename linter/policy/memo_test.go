package policy

import (
	"testing"

	"caplint/linter/document"
	"caplint/linter/source"
)

func TestInputsAreJudgedAgainIfANamedFieldDiffers(t *testing.T) {
	m := newMemo("# mentions Other\npackage p\ndeny contains 1 if input.Min > input.Items[_].Max")
	for _, c := range []struct {
		input  string
		judged bool
	}{
		{`{Min: 1, Other: 1}`, true},
		{`{Min: 1, Other: 2}`, false},
		{`{Min: 1, Other: {Deeper: 2}}`, false},
		{`{Min: "1"}`, true},
		{`{Min: 2}`, true},
		{`{Min: 1, Other: {Max: 2}}`, true},
		{`{Min: 1, Another: {Max: 2}}`, true},
		{`{Items: [{Max: 1}]}`, true},
		{`{Items: [{Name: a}, {Max: 1}]}`, true},
		{`{Items: [{Name: b}, {Max: 1}]}`, false},
		{`{Items: [{Max: 1}, {Name: b}]}`, true},
	} {
		documents, err := document.Parse(&source.File{Text: c.input})
		if err != nil {
			t.Fatal(err)
		}
		judged := false
		if _, err := m.recall(documents[0].Root, func() ([]verdict, error) { judged = true; return nil, nil }); err != nil || judged != c.judged {
			t.Errorf("%s: judged is %v, want %v (%v)", c.input, judged, c.judged, err)
		}
	}
}
