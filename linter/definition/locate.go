package definition

import (
	"caplint/linter/dialect"
	"caplint/linter/document"
	"caplint/linter/source"
)

// Located is the part of a resource that a place in a file is on.
type Located struct {
	Parent *Shape          // of the map that it is in
	Map    *document.Value // that map
	Field  *Field          // nil for a key that the definition does not list
	Shape  *Shape          // of the value, which for an item is not the field's
	Value  *document.Value
	OnKey  bool
}

// Locate finds what is at a place among a resource's properties, for an editor.
func (l *Library) Locate(r *dialect.Resource, at source.Span) (Located, bool) {
	shape := l.Shape(r.Type, r.Surface.Variant)
	return locate(Located{Shape: shape, Value: r.Properties}, r.Surface, at)
}

func locate(here Located, surface dialect.Surface, at source.Span) (Located, bool) {
	v, s := here.Value, here.Shape
	if v == nil || s == nil {
		return here, false
	}
	for _, item := range v.Items {
		below := here
		if below.Value = item; s.kind == list { // otherwise it is a block
			below.Shape = s.Each
		}
		if found, ok := locate(below, surface, at); ok {
			return found, true
		}
	}
	if s.kind == list && v.Kind == document.Map && s.Each != nil {
		s = s.Each
	}
	for _, written := range v.Fields {
		below := Located{Parent: s, Map: v, Field: s.Lookup(written.Name, surface), Shape: s.Each, Value: written.Value}
		if below.Field != nil {
			below.Shape = below.Field.Shape
		}
		if found, ok := locate(below, surface, at); ok {
			return found, true
		}
		// A key that stands for a bare map shares its place with that map's first key.
		if below.OnKey = written.Key.Contains(at); below.OnKey {
			return below, true
		}
	}
	return here, v.Scalar() && v.Span.Contains(at)
}
