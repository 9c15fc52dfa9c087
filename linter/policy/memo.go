package policy

import (
	"encoding/binary"
	"strings"
	"sync"
	"sync/atomic"
	"unicode"

	"caplint/linter/document"
)

// memo lets a built-in rule judge once all the resources that differ only in fields it never
// names. Rego is the dearest stage for a small document, and a project's values repeat.
type memo struct {
	named    map[string]bool
	verdicts sync.Map // an input's outline → []verdict
	size     atomic.Int64
}

// memoBytes bounds what a memo keeps, since an editor's session has no end.
const memoBytes = 4 << 20

func newMemo(rego string) *memo {
	m := &memo{named: map[string]bool{}}
	_, code, _ := strings.Cut(rego, "\npackage ")
	for word := range strings.FieldsFuncSeq(code, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' }) {
		m.named[word] = true
	}
	return m
}

// recall returns the verdicts on an input, and has it judged only if none like it has been. A nil memo recalls nothing.
func (m *memo) recall(input *document.Value, judge func() ([]verdict, error)) ([]verdict, error) {
	if m == nil {
		return judge()
	}
	outline, _ := m.outline(make([]byte, 0, 256), input)
	if known, ok := m.verdicts.Load(string(outline)); ok {
		return known.([]verdict), nil
	}
	verdicts, err := judge()
	if err == nil && m.size.Add(int64(len(outline))) < memoBytes {
		m.verdicts.Store(string(outline), verdicts)
	}
	return verdicts, err
}

// outline writes a value without its unnamed fields, except those that lead to a named one, and reports whether it holds any.
func (m *memo) outline(out []byte, v *document.Value) (_ []byte, holdsNamed bool) {
	out = appendText(append(out, byte(v.Kind)), v.Text)
	var deeper bool
	for _, item := range v.Items {
		out, deeper = m.outline(append(out, ','), item)
		holdsNamed = holdsNamed || deeper
	}
	for _, field := range v.Fields {
		before := len(out)
		if out, deeper = m.outline(appendText(append(out, ':'), field.Name), field.Value); deeper || m.named[field.Name] {
			holdsNamed = true
		} else {
			out = out[:before]
		}
	}
	return append(out, ';'), holdsNamed
}

func appendText(out []byte, text string) []byte {
	return append(binary.AppendUvarint(out, uint64(len(text))), text...)
}
