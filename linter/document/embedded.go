package document

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"caplint/linter/source"
)

// Locator returns a function that finds a range of a string's own bytes in the
// file that the string is written in, through its indentation and escapes.
func (v *Value) Locator() func(start, end int) source.Span {
	written := v.Span.Text()
	at, quote := 0, byte(0)
	switch {
	case written == "" || v.Plain:
	case written[0] == '|' || written[0] == '>':
		at = lineEnd(written, 0)
	case written[0] == '"' || written[0] == '\'':
		at, quote = 1, written[0]
	}
	// White space is all that folding changes, so the other characters pair off in order.
	starts, ends := make([]int32, len(v.Text)+1), make([]int32, len(v.Text)+1)
	for i, r := range v.Text {
		start := at
		for !blank(v.Text[i]) && at < len(written) {
			width, isBlank := writtenCharacter(written[at:], quote)
			if start, at = at, at+width; !isBlank {
				break
			}
		}
		starts[i], ends[min(i+utf8.RuneLen(r), len(v.Text))] = int32(start), int32(at)
	}
	starts[len(v.Text)] = int32(at)
	return func(start, end int) source.Span {
		base := int(v.Span.Start)
		start, end = min(max(start, 0), len(v.Text)), min(max(end, 0), len(v.Text))
		return v.Span.File.Span(base+int(starts[start]), min(base+int(ends[end]), int(v.Span.End)))
	}
}

// writtenCharacter measures the first character of a string as it is written, which may be an escape.
func writtenCharacter(text string, quote byte) (width int, isBlank bool) {
	switch {
	case quote == '\'' && strings.HasPrefix(text, "''"):
		return 2, false
	case quote != '"' || text[0] != '\\' || len(text) < 2:
		_, width = utf8.DecodeRuneInString(text)
		return width, blank(text[0])
	}
	width = min(2+map[byte]int{'x': 2, 'u': 4, 'U': 8}[text[1]], len(text))
	code, _ := strconv.ParseUint(text[2:width], 16, 32)
	if utf16.IsSurrogate(rune(code)) {
		return min(2*width, len(text)), false
	}
	return width, blank(text[1]) || strings.IndexByte("nrt", text[1]) >= 0 || code != 0 && code < utf8.RuneSelf && blank(byte(code))
}

// Embedded parses a string that holds one JSON or YAML document, with places in the outer file. It returns nil if it cannot.
func Embedded(text *Value) *Value {
	documents, err := Parse(&source.File{Text: text.Text})
	if err != nil || len(documents) != 1 || text.Span.File == nil {
		return nil
	}
	locate, moved := text.Locator(), map[*Value]*Value{}
	var move func(v *Value) *Value
	move = func(v *Value) *Value {
		if moved[v] == nil {
			outer := &Value{Kind: v.Kind, Plain: v.Plain, Text: v.Text, Span: locate(int(v.Span.Start), int(v.Span.End))}
			for _, item := range v.Items {
				outer.Items = append(outer.Items, move(item))
			}
			for _, f := range v.Fields {
				outer.Fields = append(outer.Fields, Field{f.Name, locate(int(f.Key.Start), int(f.Key.End)), move(f.Value)})
			}
			moved[v] = outer
		}
		return moved[v]
	}
	return move(documents[0].Root)
}
