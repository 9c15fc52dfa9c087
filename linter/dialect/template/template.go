// Package template evaluates the language that ROS and CloudFormation share:
// parameters, conditions, mappings, references and functions. A Language says
// what one of them adds or does otherwise.
package template

import (
	"slices"
	"strings"

	"caplint/linter/dialect"
	"caplint/linter/document"
	"caplint/linter/finding"
	"caplint/linter/source"
)

// Language is one cloud's form of the template language.
type Language struct {
	Prefix    string   // of pseudo-parameters: "AWS::"
	Pseudo    []string // their names, without it
	Functions map[string]*Function
	// ParameterKind returns the kind of value of a parameter type, and whether there is such a type.
	ParameterKind  func(name string) (Kind, bool)
	ParameterTypes []string // for messages
	// PartialPattern is the severity of a value that AllowedPattern matches only in part.
	PartialPattern finding.Severity
	// MaxNesting limits how deep functions nest, if it is not 0.
	MaxNesting int
	// Anywhere says that functions are not held to their sections, as a transform may lift that.
	Anywhere bool
	// Nested names the property that holds a template of its own, whose functions are that one's, if it is not "".
	Nested string
	// Dynamic marks text that the service fills in at deployment, if it is not "".
	Dynamic string
}

// Template is a template whose sections have been indexed.
type Template struct {
	*Run
	Root      *document.Value
	Resources map[string]document.Field

	prefix     string // sets a nested stack's names apart from its parent's
	given      map[string]*document.Value
	parameters map[string]*parameter
	pseudo     map[string]*parameter
	conditions map[string]document.Field
	locals     map[string]document.Field
	literals   map[string][]*document.Value // what conditions compare each parameter with
	edges      map[node][]edge
	verified   []node
}

// Run is what a template shares with the stacks that are nested in it.
type Run struct {
	*Language
	*dialect.Deployment
	Region string

	// Generated says that a transform adds resources, which may be referred to.
	Generated bool

	spent, suggested int
	fixed            map[string]bool // parameters whose values were given
}

// Index reads a template's sections. Given values stand in for the defaults of its parameters.
func (r *Run) Index(root *document.Value, prefix string, given map[string]*document.Value) *Template {
	t := &Template{
		Run: r, Root: root, prefix: prefix, given: given,
		parameters: map[string]*parameter{}, pseudo: map[string]*parameter{}, edges: map[node][]edge{},
	}
	section := func(name string) map[string]document.Field {
		v := t.Expect(root.Field(name), document.Map)
		entries := map[string]document.Field{}
		for field := range v.Entries() {
			entries[field.Name] = field
		}
		return entries
	}
	t.Resources, t.conditions, t.locals = section("Resources"), section("Conditions"), section("Locals")
	t.Expect(root.Field("Mappings"), document.Map)
	for field := range t.Expect(root.Field("Parameters"), document.Map).Entries() {
		t.parameters[field.Name] = &parameter{name: prefix + field.Name, declaration: field}
		// A secret may share a line with a finding even if nothing uses it.
		if truthy(Literal(field.Value.Get("NoEcho")).Str()) {
			field.Value.Get("Default").Conceal()
			given[field.Name].Conceal()
		}
	}
	t.literals = comparedLiterals(root.Get("Conditions"), root.Get("Locals"))
	return t
}

// Qualify returns a name as it is known in the whole deployment.
func (t *Template) Qualify(name string) string { return t.prefix + name }

// call is a function call as it is written.
type call struct {
	name     string // "Ref" or "Fn::Join", however it was written
	key      document.Field
	argument *document.Value
	at       source.Span
}

// callIn returns the call that a value is, if it is one.
func callIn(v *document.Value) (call, bool) {
	if !v.Is(document.Map) || len(v.Fields) != 1 {
		return call{}, false
	}
	name := v.Fields[0].Name
	switch short, tagged := strings.CutPrefix(name, "!"); {
	case name == "Ref", len(name) > 3 && strings.EqualFold(name[:3], "Fn:"):
	case short == "Ref" || short == "Condition" && tagged:
		name = short
	case tagged && v.Fields[0].Key.Text() == name:
		name = "Fn::" + short
	default:
		return call{}, false
	}
	return call{name: name, key: v.Fields[0], argument: v.Part(v.Fields[0].Value), at: v.Span}, true
}

// holdsTemplate reports whether a field's value is a template of its own, or a choice among some.
func (l *Language) holdsTemplate(field document.Field) bool {
	c, isCall := callIn(field.Value)
	return l.Nested != "" && field.Name == l.Nested && (!isCall || c.name == "Fn::If" && len(c.argument.Items) == 3)
}

// IsCall reports whether a value is a function call.
func IsCall(v *document.Value) bool {
	_, is := callIn(v)
	return is
}

// conditionName returns the name in an operand that names a condition, or nil.
func conditionName(operand *document.Value) *document.Value {
	if operand.Is(document.Map) && len(operand.Fields) == 1 && strings.TrimPrefix(operand.Fields[0].Name, "!") == "Condition" {
		operand = operand.Part(operand.Fields[0].Value)
	}
	if !operand.Is(document.String) || Literal(operand).Kind == document.Bool {
		return nil
	}
	return operand
}

// Literal reads data as both services do: by YAML 1.1, in which an unquoted yes, no, on or off is a boolean.
func Literal(v *document.Value) *document.Value {
	if v.Is(document.String) && v.Plain && len(v.Text) <= 3 {
		switch v.Text {
		case "yes", "Yes", "YES", "on", "On", "ON":
			return v.Converted(document.Bool, "true")
		case "no", "No", "NO", "off", "Off", "OFF":
			return v.Converted(document.Bool, "false")
		}
	}
	return v
}

// comparedLiterals finds the values that conditions test each parameter for.
func comparedLiterals(sections ...*document.Value) map[string][]*document.Value {
	literals := map[string][]*document.Value{}
	for _, section := range sections {
		section.Walk(func(v *document.Value) bool {
			c, ok := callIn(v)
			if !ok || c.name != "Fn::Equals" && c.name != "Fn::Contains" || len(c.argument.Items) != 2 {
				return true
			}
			for i, side := range c.argument.Items {
				ref, _ := callIn(side)
				other := c.argument.Items[1-i]
				for _, literal := range slices.Concat(other.Items, []*document.Value{other}) {
					if ref.name == "Ref" && literal.Scalar() {
						literals[ref.argument.Text] = append(literals[ref.argument.Text], Literal(literal))
					}
				}
			}
			return true
		})
	}
	return literals
}
