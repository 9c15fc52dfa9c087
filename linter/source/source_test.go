package source_test

import (
	"strings"
	"testing"

	"caplint/linter/source"
)

func TestPositions(t *testing.T) {
	long := strings.Repeat("名", 1000)
	file := &source.File{Text: "a\r\nb\r😀名x\n" + long + "y"}
	for word, want := range map[string]source.Position{
		"b": {Line: 2, Column: 1, UTF16: 1}, "x": {Line: 3, Column: 3, UTF16: 4}, "y": {Line: 4, Column: 1001, UTF16: 1001},
	} {
		offset := strings.Index(file.Text, word)
		if got := file.Position(offset); got != want || file.Offset(want.Line, want.UTF16) != offset {
			t.Errorf("%s is at %v, want %v; that is offset %d, want %d", word, got, want, file.Offset(want.Line, want.UTF16), offset)
		}
	}
	if got := file.Offset(1, 99); got != 1 {
		t.Errorf("a column past the line's end is offset %d, want 1", got)
	}
}

func TestShownHidesSecrets(t *testing.T) {
	file := &source.File{Text: "ab secret cd"}
	file.Span(5, 9).Conceal()
	file.Span(3, 6).Conceal()
	if got := file.Span(0, 11).Shown() + file.Span(8, 12).Shown(); got != "ab ****** c* cd" {
		t.Errorf("shown as %q", got)
	}
}
