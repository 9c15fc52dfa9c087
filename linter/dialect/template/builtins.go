package template

import (
	"maps"
	"strings"

	"caplint/linter/document"
	"caplint/linter/finding"
	"caplint/linter/suggest"
	"caplint/linter/words"
)

// Functions returns the functions that both languages have, together with one language's own.
func Functions(own map[string]*Function) map[string]*Function {
	all := map[string]*Function{
		"Ref":        {special: ref},
		"Fn::GetAtt": {special: getAtt, NotIn: Conditions | Count},
		"Fn::Sub":    {special: sub, NotIn: Conditions | Count},
		"Fn::If":     {special: choose},
		"Fn::And":    {special: connective(false), NotIn: Body | Count},
		"Fn::Or":     {special: connective(true), NotIn: Body | Count},
		"Fn::Not":    {special: not, NotIn: Body | Count},
		"Fn::Equals": {Usage: "[value, value]", Takes: []Kinds{Any, Any}, Needs: Nothing,
			NotIn: Body | Count, Compute: func(c *Call) *document.Value {
				if same, known := c.Same(c.Args[0], c.Args[1]); known {
					return document.NewBool(same, c.At)
				}
				return c.Unknown()
			}},
		"Fn::FindInMap": {Usage: "[map, key, key]", Takes: []Kinds{String, Scalar, Scalar}, Needs: Nothing, Compute: FindInMap},
		"Fn::Join":      {Usage: "[separator, list]", Takes: []Kinds{String, List}, Compute: join},
		"Fn::Split": {Usage: "[separator, text]", Takes: []Kinds{String, Scalar | Null}, Compute: func(c *Call) *document.Value {
			return Split(c.Args[1], c.Args[0].Text)
		}},
		"Fn::GetAZs": {Single: true, Takes: []Kinds{String | Null}},
	}
	maps.Copy(all, own)
	return all
}

func ref(s *Scope, c call) *document.Value {
	name := s.Eval(c.argument)
	if !name.Is(document.String) {
		return document.NewUnknown("", c.at)
	}
	return s.resolve(name.Text, c.argument.Span)
}

// attributeOf returns the resource and the attribute that Fn::GetAtt names. Either may be an expression, or nil.
func (t *Template) attributeOf(argument *document.Value) (resource, attribute *document.Value) {
	if len(argument.Items) >= 2 {
		return argument.Part(argument.Items[0]), argument.Part(argument.Items[1])
	}
	if name, rest, ok := t.splitAttribute(argument.Text); ok {
		return argument.Converted(document.String, name), argument.Converted(document.String, rest)
	}
	return nil, nil
}

// splitAttribute cuts Resource.Attribute. Both may hold dots, so the cut is after a resource that exists, if one does.
func (t *Template) splitAttribute(text string) (resource, attribute string, ok bool) {
	for i := len(text) - 1; i > 0; i-- {
		if _, exists := t.resource(text[:i]); text[i] == '.' && exists {
			return text[:i], text[i+1:], true
		}
	}
	return strings.Cut(text, ".")
}

func getAtt(s *Scope, c call) *document.Value {
	resource, _ := s.attributeOf(c.argument)
	return s.reference(resource.Str(), c.at)
}

// FindInMap looks a value up in Mappings. A miss is an error, unless a fourth argument gives a DefaultValue.
func FindInMap(c *Call) *document.Value {
	v, within := c.template.Root.Get("Mappings"), "Mappings"
	for _, key := range c.Args[:3] {
		if key.Kind == document.Unknown {
			return c.Unknown()
		}
		next := v.Get(key.Text)
		if fallback := c.Arg(3).Get("DefaultValue"); next == nil && fallback != nil {
			return fallback
		} else if next == nil {
			keys := v.Names()
			return c.Report(finding.About(finding.UnresolvedReference, key, "%s has no key %s", within, key.Describe()).
				Suggesting(suggest.Among(key.Text, keys...)))
		}
		v, within = next, "mapping "+c.Args[0].Text
	}
	return Literal(v).Through(c.At, "through "+within)
}

func join(c *Call) *document.Value {
	texts, size := make([]string, len(c.Args[1].Items)), 0
	for i, item := range c.Args[1].Elements() {
		if !item.Scalar() && !item.Absent() {
			return c.Fail(item, "joins strings, not %s", item.Describe())
		}
		texts[i], size = item.Text, size+len(item.Text)+len(c.Args[0].Text)
	}
	return c.Text(size, func() string { return strings.Join(texts, c.Args[0].Text) })
}

// slots calls text with each run of a Fn::Sub string, and slot with each name in ${…}.
func slots(template string, text, slot func(string)) {
	for {
		before, rest, opened := strings.Cut(template, "${")
		name, after, closed := strings.Cut(rest, "}")
		if !opened || !closed {
			text(template)
			return
		}
		if text(before); strings.HasPrefix(name, "!") {
			text("${")
			template = rest[1:]
		} else {
			slot(name)
			template = after
		}
	}
}

func subParts(argument *document.Value) (text, variables *document.Value) {
	if len(argument.Items) == 0 {
		return argument, nil
	}
	if text = argument.Part(argument.Items[0]); len(argument.Items) > 1 {
		variables = argument.Part(argument.Items[1])
	}
	return text, variables
}

// concatenate is what is left of Fn::Sub once its names are resolved.
var concatenate = &Function{Takes: []Kinds{Any}, Optional: 1, Variadic: true, Compute: func(c *Call) *document.Value {
	size := 0
	texts := words.Each(c.Args, func(v *document.Value) string {
		text := v.Text
		if v.Kind == document.List || v.Kind == document.Map {
			text = settingText(v)
		}
		size += len(text)
		return text
	})
	return c.Text(size, func() string { return strings.Join(texts, "") })
}}

func sub(s *Scope, c call) *document.Value {
	text, variables := subParts(c.argument)
	if text, variables = s.Eval(text), s.Eval(variables); !text.Is(document.String) || variables.Is(document.Unknown) {
		return document.NewUnknown("", c.at)
	}
	parts := document.NewList(nil, c.at)
	slots(text.Text, func(run string) {
		if run != "" {
			parts.Items = append(parts.Items, document.NewString(run, text.Span))
		}
	}, func(name string) {
		v := variables.Get(name)
		if resource, _, dotted := s.splitAttribute(name); v == nil && dotted && s.parameters[name] == nil {
			v = s.reference(resource, text.Span)
		} else if v == nil {
			v = s.resolve(strings.TrimSpace(name), text.Span)
		}
		if v.Is(document.Null) && v.Via != nil { // an optional parameter, to be filled in
			v = v.Converted(document.Unknown, "")
		}
		if v != nil {
			parts.Items = append(parts.Items, v)
		}
	})
	if len(parts.Items) == 1 && (parts.Items[0].Is(document.Unknown) || parts.Items[0].Scalar()) {
		if only := parts.Items[0]; only.Scalar() {
			return only.Converted(document.String, only.Text)
		}
		return parts.Items[0]
	}
	return s.apply(concatenate, "Fn::Sub", parts, text.Span)
}
