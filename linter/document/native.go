package document

import (
	"encoding/json"
	"maps"
	"slices"

	"caplint/linter/source"
)

// Equal reports whether two values hold the same data. Nothing is converted: 1 is not "1".
func (v *Value) Equal(other *Value) bool {
	switch {
	case v.Absent() || other.Absent():
		return v.Absent() == other.Absent()
	case v.Kind != other.Kind || v.Kind == Unknown || len(v.Fields) != len(other.Fields):
		return false
	case v.Kind == Number && v.Text != other.Text:
		a, _ := v.Float()
		b, _ := other.Float()
		return a == b
	}
	return v.Text == other.Text && slices.EqualFunc(v.Items, other.Items, (*Value).Equal) &&
		!slices.ContainsFunc(v.Fields, func(f Field) bool { return !f.Value.Equal(other.Get(f.Name)) })
}

// Walk calls visit for the value and, while that returns true, for all below it.
func (v *Value) Walk(visit func(*Value) bool) {
	if v == nil || !visit(v) {
		return
	}
	for _, item := range v.Elements() {
		item.Walk(visit)
	}
	for field := range v.Entries() {
		field.Value.Walk(visit)
	}
}

// FirstUnknown returns the first unknown value in the tree, or nil.
func (v *Value) FirstUnknown() (unknown *Value) {
	v.Walk(func(part *Value) bool {
		if unknown == nil && part.Kind == Unknown {
			unknown = part
		}
		return unknown == nil
	})
	return unknown
}

// Native returns the value as encoding/json would decode it, with nil for what is unknown.
func (v *Value) Native() any {
	switch {
	case v.Is(Bool):
		return v.Text == "true"
	case v.Is(Number):
		return json.Number(v.Text)
	case v.Is(String):
		return v.Text
	case v.Is(List):
		items := make([]any, len(v.Items))
		for i, item := range v.Items {
			items[i] = item.Native()
		}
		return items
	case v.Is(Map):
		fields := make(map[string]any, len(v.Fields))
		for _, field := range v.Fields {
			fields[field.Name] = field.Value.Native()
		}
		return fields
	}
	return nil
}

// FromNative is the reverse of Native. Every part of the result is at one place.
func FromNative(data any, at source.Span) *Value {
	switch data := data.(type) {
	case nil:
		return &Value{Span: at}
	case bool:
		return NewBool(data, at)
	case string:
		return NewString(data, at)
	case json.Number:
		return &Value{Kind: Number, Text: string(data), Span: at}
	case int:
		return NewNumber(float64(data), at)
	case float64:
		return NewNumber(data, at)
	case []any:
		v := NewList(nil, at)
		for _, item := range data {
			v.Items = append(v.Items, FromNative(item, at))
		}
		return v
	case map[string]any:
		v := NewMap(nil, at)
		for _, name := range slices.Sorted(maps.Keys(data)) {
			v.Fields = append(v.Fields, Field{name, at, FromNative(data[name], at)})
		}
		return v
	}
	return NewUnknown("", at)
}

// Without returns a map that lacks some fields.
func (v *Value) Without(names ...string) *Value {
	if !v.Is(Map) {
		return v
	}
	rest := *v
	rest.Fields = slices.DeleteFunc(slices.Clone(v.Fields), func(f Field) bool { return slices.Contains(names, f.Name) })
	return &rest
}

// With returns a map that also has some fields, in place of any of the same names.
func (v *Value) With(fields ...Field) *Value {
	if len(fields) == 0 {
		return v
	}
	more := NewMap(nil, fields[0].Key)
	if v != nil {
		*more = *v
	}
	more.Fields = new(Document).keyed(slices.Concat(more.Fields, fields))
	return more
}

// Converted returns the value with other data, at the same place and with the same history.
func (v *Value) Converted(kind Kind, text string) *Value {
	converted := *v
	if converted.Kind, converted.Text = kind, text; kind == Unknown && v.Leeway == nil {
		converted.Leeway = &Leeway{Open: true}
	}
	return &converted
}

// Overlaid returns a map with another laid over it, at every depth.
func (v *Value) Overlaid(over *Value) *Value {
	merged := func(below, above *Value) *Value {
		return NewMap(slices.Collect(below.Entries()), below.Span).Overlaid(above)
	}
	block := func(v *Value) bool { return v.Is(List) && len(v.Items) == 1 && v.Items[0].Is(Map) } // as older providers write a map
	fields := slices.Collect(over.Entries())
	for i, field := range fields {
		if below := v.Get(field.Name); below.Is(Map) && field.Value.Is(Map) {
			fields[i].Value = merged(below, field.Value)
		} else if block(below) && block(field.Value) {
			fields[i].Value = NewList([]*Value{merged(below.Items[0], field.Value.Items[0])}, field.Value.Span)
		}
	}
	return v.With(fields...)
}

// Rewrite copies a tree from the top down. Where replace returns a value, that takes the part's place.
func (v *Value) Rewrite(replace func(*Value) *Value) *Value {
	if v == nil {
		return nil
	}
	if replaced := replace(v); replaced != nil {
		return replaced
	}
	if len(v.Items)+len(v.Fields) == 0 {
		return v
	}
	copied := *v
	copied.Items, copied.Fields = slices.Clone(v.Items), slices.Clone(v.Fields)
	for i, item := range v.Items {
		copied.Items[i] = item.Rewrite(replace)
	}
	for i, field := range v.Fields {
		copied.Fields[i].Value = field.Value.Rewrite(replace)
	}
	return &copied
}
