package terraform

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"caplint/linter/document"
	"caplint/linter/source"
)

func (m *module) sensitive(name string) bool {
	return m.flag(name, "sensitive") == "true" || m.flag(name, "ephemeral") == "true"
}

// flag returns a setting of a variable, or "".
func (m *module) flag(variable, name string) string {
	if attribute := m.variables[variable].Body.Attributes[name]; attribute != nil {
		return scope{module: m, blind: true}.eval(attribute.Expr).written().Text
	}
	return ""
}

func (m *module) variable(name string) binding {
	block := m.variables[name]
	unset := unknown(m.prefix+name, func() source.Span { return m.span(block.LabelRanges[0]) })
	var b binding
	switch argument, fallback := m.arguments[name], block.Body.Attributes["default"]; {
	case m.sensitive(name): // which no value would settle
		return unknown("", func() source.Span { return m.span(block.LabelRanges[0]) })
	case argument != nil:
		if b = argument(); b.value.IsNull() && fallback != nil && m.flag(name, "nullable") == "false" {
			b = scope{module: m}.eval(fallback.Expr)
		}
	case fallback != nil:
		b = scope{module: m}.eval(fallback.Expr)
	default:
		return unset
	}
	wanted, defaults := m.typeOf(name)
	value := b.value
	if defaults != nil && !value.IsNull() {
		value = defaults.Apply(value)
	}
	// A value of the wrong type is passed on as it is, to be reported where it is used.
	converted, err := convert.Convert(value, wanted)
	if err != nil || converted.RawEquals(b.value) || !converted.IsKnown() {
		return b
	}
	return derived(converted, func() source.Span { return b.written().Span }, b)
}

func (m *module) typeOf(name string) (cty.Type, *typeexpr.Defaults) {
	attribute := m.variables[name].Body.Attributes["type"]
	if attribute == nil {
		return cty.DynamicPseudoType, nil
	}
	expression := attribute.Expr
	if quoted, ok := expression.(*hclsyntax.LiteralValueExpr); ok && quoted.Val.Type() == cty.String && quoted.Val.IsKnown() { // as .tf.json has it
		if parsed, ok := parseExpression(quoted.Val.AsString()); ok {
			expression = parsed
		}
	}
	wanted, defaults, diagnostics := typeexpr.TypeConstraintWithDefaults(expression)
	if diagnostics.HasErrors() {
		return cty.DynamicPseudoType, nil
	}
	return wanted, defaults
}

func parseExpression(text string) (hclsyntax.Expression, bool) {
	if _, deep := tooDeep([]byte(text)); deep {
		return nil, false
	}
	expression, diagnostics := hclsyntax.ParseExpression([]byte(text), "", hcl.InitialPos)
	return expression, !diagnostics.HasErrors()
}

// given binds a value from outside. As on Terraform's command line, text for a list or a map is HCL.
func (m *module) given(name string, v *document.Value) binding {
	at := v.Span.Or(m.span(m.variables[name].LabelRanges[0]))
	if wanted, _ := m.typeOf(name); v.Is(document.String) && !wanted.IsPrimitiveType() && wanted != cty.DynamicPseudoType {
		if expression, ok := parseExpression(v.Text); ok {
			return derived(scope{module: m, blind: true}.eval(expression).value, func() source.Span { return at })
		}
	}
	placed := *v
	placed.Span = at
	return bind(&placed)
}
