package template

import (
	"maps"
	"slices"
	"strings"

	"caplint/linter/dialect"
	"caplint/linter/document"
	"caplint/linter/finding"
	"caplint/linter/source"
	"caplint/linter/suggest"
	"caplint/linter/words"
)

// Section is a set of the places where an expression may stand.
type Section uint8

// The sections. A local may be used from any, so nothing is barred from it.
const (
	Body       Section = 1 << iota // Resources and Outputs
	Conditions                     // and Rules
	Count
	Locals
)

func (s Section) String() string {
	return map[Section]string{Body: "Resources or Outputs", Conditions: "Conditions or Rules", Count: "Count"}[s]
}

// Verifier checks the names and calls in one entry of a template, in every branch, without evaluating them.
type Verifier struct {
	*Template
	Section Section
	// Counted says that the entry is a resource with a Count, so that it has an index.
	Counted bool

	from  node
	depth int
}

// Verifier returns a verifier for an entry of Resources, Conditions or Locals, or of any other section.
func (t *Template) Verifier(section, name string, in Section) *Verifier {
	t.verified = append(t.verified, node{section, name})
	return &Verifier{Template: t, Section: in, from: node{section, name}}
}

func (v *Verifier) report(f finding.Finding) {
	f.Subject = v.Qualify(v.from.name)
	v.Report(f)
}

// Verify checks an expression.
func (v *Verifier) Verify(expression *document.Value) {
	c, isCall := callIn(expression)
	if !isCall {
		for i := 0; expression != nil && i < len(expression.Items); i++ {
			v.Verify(expression.Items[i])
		}
		for i := 0; expression != nil && i < len(expression.Fields); i++ {
			v.field(expression.Fields[i])
		}
		return
	}
	if v.depth++; v.depth == v.MaxNesting+1 && v.MaxNesting > 0 {
		v.report(finding.New(finding.ServiceLimit, c.key.Key, "functions are nested deeper than the service's limit of %d levels", v.MaxNesting))
	}
	switch f := v.Functions[c.name]; {
	case c.name == "Condition":
		v.Operand(expression)
	case f == nil:
		v.unknownFunction(c)
	default:
		if f.NotIn&v.Section != 0 && !v.Anywhere {
			v.report(finding.New(finding.InvalidFunction, c.key.Key, "%s cannot be used in %s", c.name, v.Section))
		}
		v.arguments(c)
	}
	v.depth--
}

func (v *Verifier) field(field document.Field) {
	if !v.holdsTemplate(field) {
		v.Verify(field.Value)
	} else if c, isCall := callIn(field.Value); isCall {
		v.Operand(c.argument.Items[0])
		for _, field.Value = range c.argument.Items[1:] {
			v.field(field)
		}
	}
}

func (v *Verifier) unknownFunction(c call) {
	spell := func(name string) string { return name }
	if strings.HasPrefix(c.key.Name, "!") {
		spell = func(name string) string { return "!" + strings.TrimPrefix(name, "Fn::") }
	}
	match := suggest.Among(c.key.Name, words.Each(slices.Collect(maps.Keys(v.Functions)), spell)...)
	f := finding.New(finding.InvalidFunction, c.key.Key, "unknown function %s", c.key.Name).Correcting(c.key.Name, match)
	if match.Name == "" && c.key.Name[0] != '!' { // it may be data for another service, such as an OOS template
		f = f.As(finding.Warning)
	}
	v.report(f)
	v.Verify(c.argument)
}

func (v *Verifier) arguments(c call) {
	wrong := func(usage string) {
		v.report(finding.New(finding.InvalidFunction, c.key.Key, "%s takes %s", c.name, usage))
	}
	switch argument := c.argument; c.name {
	case "Ref":
		if argument.Is(document.String) {
			v.name(argument.Text, argument.Span)
		} else if v.Verify(argument); !IsCall(argument) {
			wrong("a name")
		}
	case "Fn::GetAtt":
		resource, attribute := v.attributeOf(argument)
		if resource.Is(document.String) {
			v.attribute(resource.Text, within(resource.Span, resource.Text), attribute)
		} else if !IsCall(resource) && !IsCall(argument) {
			wrong("[resource, attribute]")
		}
		v.Verify(argument)
	case "Fn::Sub":
		text, variables := subParts(argument)
		if len(argument.Items) > 2 || !text.Is(document.String) && !IsCall(text) || !variables.Absent() && !variables.Is(document.Map) {
			wrong("text, or [text, variables]")
		} else if !IsCall(variables) {
			v.slots(text, variables)
		}
		v.Verify(argument)
	case "Fn::If":
		if len(argument.Items) != 3 {
			wrong("[condition, value if true, value if false]")
			return
		}
		v.Operand(argument.Items[0])
		v.Verify(argument.Items[1])
		v.Verify(argument.Items[2])
	case "Fn::And", "Fn::Or":
		if len(argument.Items) < 2 {
			wrong("a list of two or more conditions")
		}
		for _, operand := range argument.Items {
			v.Operand(operand)
		}
	case "Fn::Not":
		if operand := operandOfNot(c); operand.Is(document.List) {
			wrong("one condition")
		} else {
			v.Operand(operand)
		}
	default:
		v.Verify(argument)
	}
}

// Operand checks a condition's name, or an expression in its place.
func (v *Verifier) Operand(operand *document.Value) {
	name := conditionName(operand)
	if name == nil {
		v.Verify(operand)
	} else if _, ok := v.conditions[name.Text]; ok {
		v.link(node{"Conditions", name.Text}, name.Span)
	} else {
		// No fix: the nearest condition may switch on other hardware.
		v.report(finding.New(finding.UnresolvedReference, name.Span, "no condition is named %q", name.Text).
			Suggesting(v.nearest(name.Text, nil, "Conditions")))
	}
}

func (v *Verifier) slots(text, variables *document.Value) {
	written, from := text.Span.Text(), 0
	slots(text.Text, func(string) {}, func(name string) {
		at := text.Span
		if i := strings.Index(written[from:], "${"+name+"}"); i >= 0 {
			from += i + len("${")
			at = at.File.Span(int(at.Start)+from, int(at.Start)+from+len(name))
		}
		resource, attribute, dotted := v.splitAttribute(name)
		switch {
		case variables.Get(name) != nil:
		case dotted && v.parameters[name] == nil:
			v.attribute(resource, within(at, resource), document.NewString(attribute, at))
		default:
			v.name(strings.TrimSpace(name), at, variables.Names()...)
		}
	})
}

// within narrows a span to a word that it starts with.
func within(at source.Span, word string) source.Span {
	if strings.HasPrefix(at.Text(), word) {
		at.End = at.Start + int32(len(word))
	}
	return at
}

func (v *Verifier) name(name string, at source.Span, more ...string) {
	pseudo, isPseudo := strings.CutPrefix(name, v.Prefix)
	_, isLocal := v.locals[name]
	resource, isResource := v.resource(name)
	switch {
	case v.parameters[name] != nil:
		v.parameter(name)
	case isLocal:
		v.link(node{"Locals", name}, at)
	case isPseudo && pseudo == "Index" && slices.Contains(v.Pseudo, pseudo):
		if !v.Counted && v.Section != Locals {
			v.report(finding.New(finding.UnresolvedReference, at, "%s has a value only in a resource that has a Count", name))
		}
	case isPseudo && slices.Contains(v.Pseudo, pseudo):
	case isResource && v.Section&(Conditions|Count) != 0:
		v.report(finding.New(finding.UnresolvedReference, at, "%s cannot refer to resource %s, which does not exist yet", v.Section, name))
	case isResource:
		v.link(node{"Resources", resource.Name}, at)
	default:
		pseudos := words.Each(v.Pseudo, func(name string) string { return v.Prefix + name })
		f := finding.New(finding.UnresolvedReference, at, "no parameter or resource is named %q", name).
			Suggesting(v.nearest(name, append(pseudos, more...), "Parameters", "Locals", "Resources"))
		if v.Generated {
			v.doubt(f)
			return
		} else if f.Hint == "" && at.Start >= 2 && at.File.Text[at.Start-2:at.Start] == "${" {
			f.Hint = "for the text itself, write ${!" + name + "}"
		}
		v.report(f)
	}
}

// Resource checks the name of a resource that the entry depends on.
func (v *Verifier) Resource(name string, at source.Span) (document.Field, bool) {
	resource, ok := v.resource(name)
	if ok {
		v.link(node{"Resources", resource.Name}, at)
		return resource, true
	}
	f := finding.New(finding.UnresolvedReference, at, "no resource is named %q", name).Suggesting(v.nearest(name, nil, "Resources"))
	if v.Generated {
		v.doubt(f)
	} else {
		v.report(f)
	}
	return resource, false
}

// doubt reports a name that a transform may yet declare: as a warning, and only if it is a near miss.
func (v *Verifier) doubt(f finding.Finding) {
	if f.Hint != "" {
		v.report(f.As(finding.Warning))
	}
}

// nearest suggests a name. Each search is through them all, so only a template's first faults get one.
func (v *Verifier) nearest(name string, names []string, sections ...string) suggest.Match {
	const most = 200
	if v.suggested++; v.suggested > most {
		return suggest.Match{}
	}
	for _, section := range sections {
		names = append(names, v.Root.Get(section).Names()...)
	}
	return suggest.Among(name, names...)
}

func (v *Verifier) attribute(name string, at source.Span, attribute *document.Value) {
	if _, isLocal := v.locals[name]; isLocal {
		v.link(node{"Locals", name}, at)
	} else if resource, ok := v.Resource(name, at); ok && attribute.Is(document.String) {
		v.Attributes = append(v.Attributes, dialect.Attribute{Type: resource.Value.Get("Type").Str(), Name: attribute.Text, Span: attribute.Span})
	}
}

// VerifyConditions checks the Conditions section.
func (t *Template) VerifyConditions() {
	for condition := range t.Root.Get("Conditions").Entries() {
		t.Verifier("Conditions", condition.Name, Conditions).Operand(condition.Value)
	}
}
