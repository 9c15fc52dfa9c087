package definition

import (
	"math"
	"strings"

	"caplint/linter/document"
	"caplint/linter/finding"
)

// convert returns a value as the kind that a shape wants, as the resource's dialect would convert it, or nil.
func (c *checker) convert(v *document.Value, s *Shape) *document.Value {
	surface := c.Surface
	switch s.kind {
	case anything:
		return v
	case boolean:
		if word := strings.ToLower(v.Text); v.Kind == document.String && surface.ParsesText && (word == "true" || word == "false") {
			return v.Converted(document.Bool, word)
		}
		return only(v, document.Bool)
	case number, integer:
		n, ok := v.Float()
		switch {
		case !ok, v.Kind == document.String && !surface.ParsesText && !s.quoted, s.kind == integer && n != math.Trunc(n):
			return nil
		case v.Kind == document.String || strings.ContainsAny(v.Text, ".eE"):
			return v.Converted(document.Number, document.NewNumber(n, v.Span).Text)
		}
		return v
	case text:
		if v.Kind == document.String || !v.Scalar() || !surface.PrintsScalars {
			return only(v, document.String)
		}
		for _, member := range s.Enum() {
			if strings.EqualFold(member.Text, v.Text) { // true passes for "True"
				return v.Converted(document.String, member.Text)
			}
		}
		return v.Converted(document.String, v.Text)
	case list:
		if surface.Blocks && v.Kind == document.Map && s.Each != nil && s.Each.kind == record {
			return document.NewList([]*document.Value{v}, v.Span)
		}
		return only(v, document.List)
	}
	if v.Kind == document.String && s.firmness < finding.Error && strings.HasPrefix(strings.TrimSpace(v.Text), "{") {
		return document.NewUnknown("", v.Span) // ROS takes some maps as JSON text, and its list does not say which
	}
	if surface.Blocks && v.Kind == document.List && len(v.Items) == 1 && (v.Items[0].Is(document.Map) || v.Items[0].Is(document.Unknown)) {
		return v.Part(v.Items[0])
	}
	return only(v, document.Map)
}

func only(v *document.Value, kind document.Kind) *document.Value {
	if v.Kind != kind {
		return nil
	}
	return v
}

// described names a value of the wrong kind. "8" would seem a fine number if its kind were not said.
func described(v *document.Value, wanted kind) string {
	_, numeric := v.Float()
	switch {
	case v.Kind == document.String && (numeric && wanted != text || wanted == boolean):
		return "the string " + v.Describe()
	case v.Kind == document.Number && wanted == text:
		return "the number " + v.Describe()
	}
	return v.Describe()
}
