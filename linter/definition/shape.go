// Package definition checks resources against the CUE definitions of their types.
//
// CUE's evaluator takes longer to start than a whole check should, and stops at
// the first faults of a struct. So a definition is read into a Shape, which is
// walked field by field; a property test holds the two to the same verdicts.
package definition

import (
	"cmp"
	"iter"
	"slices"

	"caplint/linter/document"
	"caplint/linter/finding"
)

// Shape is what a definition allows at one place. It is never changed once made.
type Shape struct {
	Doc    string
	Fields []*Field // of a map
	Each   *Shape   // a list's items, or the values of a map with free keys
	traits

	kind        kind
	firmness    finding.Severity // of a value of the wrong kind
	constraints []constraint
	unlisted    strictness
}

// Field is a named part of a map's shape.
type Field struct {
	Name     string
	Shape    *Shape
	Required finding.Severity // of its absence
}

// traits are what attributes say; the schema package lists them.
type traits struct {
	Hardware bool

	instanceType, time, quoted bool
	aliases                    []string
	resourceType               string
}

type kind uint8

const (
	anything kind = iota
	boolean
	number
	integer
	text
	list
	record
)

func (k kind) String() string {
	return [...]string{"anything", "true or false", "a number", "a whole number", "a string", "a list", "a map"}[k]
}

// strictness is what becomes of a key that a map's shape does not list.
type strictness uint8

const (
	open         strictness = iota // it passes, unless it is one slip from a field that buys hardware
	lagging                        // a near miss is a warning
	spellchecked                   // a near miss is an error, and any other key a warning
	closed                         // it is an error
)

// Field returns the field of a name, or nil.
func (s *Shape) Field(name string) *Field {
	for _, field := range s.Fields {
		if field.Name == name {
			return field
		}
	}
	return nil
}

// Kind says in words what kind of value is wanted.
func (s *Shape) Kind() string {
	if s.time {
		return "a timestamp"
	}
	return s.kind.String()
}

// Enum returns the values that are allowed, if they are listed.
func (s *Shape) Enum() []*document.Value {
	var members []*document.Value
	for _, c := range s.constraints {
		if c.members != nil && (members == nil || len(c.members) < len(members)) {
			members = c.members
		}
	}
	if s.kind == boolean && members == nil {
		return []*document.Value{{Kind: document.Bool, Text: "true"}, {Kind: document.Bool, Text: "false"}}
	}
	return members
}

// Limits says in words what else is asked of a value.
func (s *Shape) Limits() iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, c := range s.constraints {
			if !yield(c.wants()) {
				return
			}
		}
	}
}

// and returns the shape that asks for all that both ask for: CUE's &.
func (s *Shape) and(other *Shape) *Shape {
	if s == nil || other == nil {
		return cmp.Or(s, other)
	}
	both := *s
	both.Doc = cmp.Or(s.Doc, other.Doc)
	both.Each = s.Each.and(other.Each)
	both.unlisted = max(s.unlisted, other.unlisted)
	both.constraints = slices.Concat(s.constraints, other.constraints)
	both.traits = s.traits.and(other.traits)
	switch {
	case other.kind == anything:
	case s.kind == anything, other.firmness > s.firmness, s.kind == number && other.kind == integer && s.firmness == other.firmness:
		both.kind, both.firmness = other.kind, other.firmness
	}
	both.Fields = slices.Clone(s.Fields)
	for _, field := range other.Fields {
		both.add(field)
	}
	return &both
}

// add puts a field in a shape that is still being made.
func (s *Shape) add(field *Field) {
	for i, own := range s.Fields {
		if own.Name == field.Name {
			s.Fields[i] = &Field{own.Name, own.Shape.and(field.Shape), max(own.Required, field.Required)}
			return
		}
	}
	s.Fields = append(s.Fields, field)
}

func (t traits) and(other traits) traits {
	return traits{
		Hardware:     t.Hardware || other.Hardware,
		instanceType: t.instanceType || other.instanceType,
		time:         t.time || other.time,
		quoted:       t.quoted || other.quoted,
		aliases:      slices.Concat(t.aliases, other.aliases),
		resourceType: cmp.Or(t.resourceType, other.resourceType),
	}
}
