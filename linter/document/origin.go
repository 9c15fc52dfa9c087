package document

import (
	"strconv"

	"caplint/linter/source"
)

// Use is one step on a value's way from where it was written to where it is used.
type Use struct {
	Span    source.Span
	Note    string // "through parameter Replicas"
	Earlier *Use
}

// Through returns the value as it arrives through a reference at a place.
func (v *Value) Through(at source.Span, note string) *Value {
	if v == nil {
		return nil
	}
	used := *v
	used.Via = &Use{Span: at, Note: note, Earlier: v.Via}
	return &used
}

// Part returns a child of the value, which has come the same way as its parent.
func (v *Value) Part(child *Value) *Value {
	if v.Via == nil || child == nil {
		return child
	}
	part := *child
	part.Via = v.Via.after(child.Via)
	return &part
}

func (u *Use) after(earlier *Use) *Use {
	switch {
	case earlier == nil:
		return u
	case u == nil:
		return earlier
	}
	return &Use{Span: u.Span, Note: u.Note, Earlier: u.Earlier.after(earlier)}
}

// Site returns the last place on the value's way: where it is used.
func (v *Value) Site() source.Span {
	switch {
	case v == nil:
		return source.Span{}
	case v.Via != nil:
		return v.Via.Span
	}
	return v.Span
}

// Place is as far as a path leads into a tree.
type Place struct {
	Value *Value
	Key   source.Span // the last key on the way
	Found bool        // the path led to its end
}

// Follow follows field names and list indexes from a value whose own key is given.
func (v *Value) Follow(path []string, key source.Span) Place {
	for _, step := range path {
		next := v.Field(step)
		if i, err := strconv.Atoi(step); err == nil && v.Is(List) && i >= 0 && i < len(v.Items) {
			next.Value = v.Part(v.Items[i])
			next.Key = next.Value.Head()
		}
		if next.Value == nil {
			return Place{Value: v, Key: key}
		}
		v, key = next.Value, next.Key.Or(key)
	}
	return Place{Value: v, Key: key, Found: true}
}

// Marked returns what a finding about the place points at: a scalar itself, anything else at its key.
func (p Place) Marked() *Value {
	if p.Value.Scalar() {
		return p.Value
	}
	return &Value{Span: p.Key}
}

// Head returns where a value that has no key begins: for a map, its first key.
func (v *Value) Head() source.Span {
	if v.Is(Map) && len(v.Fields) > 0 && v.Fields[0].Key.Start == v.Span.Start {
		return v.Fields[0].Key
	}
	return v.Span.FirstLine()
}
