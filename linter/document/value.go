// Package document turns JSON and YAML into trees in which every key and value
// knows its place. Dialects evaluate those trees into trees of the same type.
package document

import (
	"iter"
	"math"
	"strconv"

	"caplint/linter/source"
)

// Kind is the type of a value.
type Kind uint8

// The kinds of value. Only a dialect makes an Unknown one.
const (
	Null Kind = iota
	Bool
	Number
	String
	List
	Map
	Unknown
)

// String names the kind as a message would: "a list".
func (k Kind) String() string {
	return [...]string{"null", "a boolean", "a number", "a string", "a list", "a map", "an unknown value"}[k]
}

// Value is a node of a tree. It is never changed once made, so trees share
// their parts. A nil *Value is an absent one, and is safe to read from.
type Value struct {
	Kind   Kind
	Plain  bool   // a YAML scalar without quotes
	Text   string // a scalar: "true", a number in JSON's form, or the string itself
	Items  []*Value
	Fields []Field     // of a map, or all that an unknown map may hold
	Span   source.Span // where it was written
	Via    *Use        // how it got from there to here
	Leeway *Leeway     // what else it may be at deployment
}

// Field is an entry of a map. A YAML tag reads as a map with one field: `!Ref x` is {"!Ref": x}.
type Field struct {
	Name  string
	Key   source.Span
	Value *Value
}

// NewString returns a string that was written, or computed, at a place.
func NewString(text string, at source.Span) *Value { return &Value{Kind: String, Text: text, Span: at} }

// NewBool returns a boolean.
func NewBool(b bool, at source.Span) *Value {
	return &Value{Kind: Bool, Text: strconv.FormatBool(b), Span: at}
}

// NewNumber returns a number. An overflow stays the largest number there is.
func NewNumber(n float64, at source.Span) *Value {
	format := byte('f')
	if math.Abs(n) >= 1e21 {
		format, n = 'g', math.Copysign(min(math.Abs(n), math.MaxFloat64), n)
	}
	return &Value{Kind: Number, Text: strconv.FormatFloat(n, format, -1, 64), Span: at}
}

// NewList returns a list.
func NewList(items []*Value, at source.Span) *Value {
	return &Value{Kind: List, Items: items, Span: at}
}

// NewMap returns a map.
func NewMap(fields []Field, at source.Span) *Value {
	return &Value{Kind: Map, Fields: fields, Span: at}
}

// Is reports whether the value is present and of a kind.
func (v *Value) Is(kind Kind) bool { return v != nil && v.Kind == kind }

// Absent reports whether the value is missing or null.
func (v *Value) Absent() bool { return v == nil || v.Kind == Null }

// Scalar reports whether the value is a boolean, a number or a string.
func (v *Value) Scalar() bool { return v.Is(Bool) || v.Is(Number) || v.Is(String) }

// Str returns a scalar's text, and "" for any other value.
func (v *Value) Str() string {
	if v == nil {
		return ""
	}
	return v.Text
}

// Float returns the value of a number, or of a string that holds one.
func (v *Value) Float() (n float64, ok bool) {
	if !v.Is(Number) && (!v.Is(String) || !decimal(v.Text)) {
		return 0, false
	}
	n, _ = strconv.ParseFloat(v.Text, 64) // out of range gives an infinity, which is wanted
	return n, true
}

// Field returns a map's field, or the zero Field.
func (v *Value) Field(name string) Field {
	if v != nil {
		for _, field := range v.Fields {
			if field.Name == name {
				field.Value = v.Part(field.Value)
				return field
			}
		}
	}
	return Field{}
}

// Get follows field names down through maps.
func (v *Value) Get(names ...string) *Value {
	for _, name := range names {
		v = v.Field(name).Value
	}
	return v
}

// Entries yields a map's fields, and nothing for any other value.
func (v *Value) Entries() iter.Seq[Field] {
	return func(yield func(Field) bool) {
		for i := 0; v != nil && i < len(v.Fields); i++ {
			field := v.Fields[i]
			if field.Value = v.Part(field.Value); !yield(field) {
				return
			}
		}
	}
}

// Elements yields a list's items, and nothing for any other value.
func (v *Value) Elements() iter.Seq2[int, *Value] {
	return func(yield func(int, *Value) bool) {
		for i := 0; v != nil && i < len(v.Items); i++ {
			if !yield(i, v.Part(v.Items[i])) {
				return
			}
		}
	}
}

// Describe names the value in a message: a scalar as written, anything else by its kind.
func (v *Value) Describe() string {
	const longest = 80
	switch {
	case v == nil:
		return Null.String()
	case !v.Scalar():
		return v.Kind.String()
	}
	text := v.Text
	if runes := []rune(text[:min(len(text), 4*longest+4)]); len(runes) > longest {
		text = string(runes[:longest]) + "…"
	}
	if v.Kind == String {
		return strconv.Quote(text)
	}
	return text
}

// decimal reports whether text is a number in decimal digits. ParseFloat alone would take "inf" and "0x1p2".
func decimal(text string) bool {
	for _, c := range []byte(text) {
		if (c < '0' || c > '9') && c != '.' && c != '-' && c != '+' && c != 'e' && c != 'E' {
			return false
		}
	}
	n, err := strconv.ParseFloat(text, 64)
	return err == nil || math.IsInf(n, 0)
}

// Names returns the names of a map's fields.
func (v *Value) Names() (names []string) {
	for field := range v.Entries() {
		names = append(names, field.Name)
	}
	return names
}

// Values is Elements without the indexes.
func (v *Value) Values() iter.Seq[*Value] {
	return func(yield func(*Value) bool) {
		for _, item := range v.Elements() {
			if !yield(item) {
				return
			}
		}
	}
}
