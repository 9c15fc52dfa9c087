package terraform

import (
	"regexp"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"caplint/linter/finding"
	"caplint/linter/source"
)

// meter prepares a node of a parsed file. HCL evaluates with no limit, so loops
// and the arguments of functions are wrapped in a check; and a function that is
// not known here must give an unknown value, not an error that try would catch.
func (r *run) meter(node hclsyntax.Node) hcl.Diagnostics {
	wrap := func(e hclsyntax.Expression, loop bool) hclsyntax.Expression {
		return &metered{&hclsyntax.ParenthesesExpr{Expression: e, SrcRange: e.Range()}, r, loop}
	}
	switch e := node.(type) {
	case *hclsyntax.LiteralValueExpr:
		if astronomical(e.Val) {
			e.Val = cty.DynamicVal
		}
	case *hclsyntax.ForExpr:
		e.CollExpr, e.ValExpr = wrap(e.CollExpr, true), wrap(e.ValExpr, false)
	case *hclsyntax.FunctionCallExpr:
		if e.Name == "sensitive" && len(e.Args) == 1 {
			r.span(e.Args[0].Range()).Conceal()
		}
		// A file is read only to be decoded, so that no message can quote the whole of one.
		if (e.Name == "jsondecode" || e.Name == "yamldecode") && len(e.Args) == 1 {
			if inner, ok := e.Args[0].(*hclsyntax.FunctionCallExpr); ok && inner.Name == "file" {
				inner.Name = dataFile
			}
		}
		if _, known := functions()[e.Name]; !known && e.Name != dataFile && !typeKeywords[e.Name] {
			e.Name, e.Args, e.ExpandFinal = unknownFunction, nil, false
		}
		for i, argument := range e.Args {
			switch argument.(type) {
			case *hclsyntax.FunctionCallExpr, *hclsyntax.ForExpr:
				if !typeKeywords[e.Name] {
					e.Args[i] = wrap(argument, false)
				}
			}
		}
	}
	return nil
}

var hugeExponent = regexp.MustCompile(`^[-+]?[\d.]+[eEpP][-+]?\d{5,}$`)

// astronomical reports whether a value is a number, or reads as one, whose digits would take minutes to write out.
func astronomical(v cty.Value) bool {
	switch {
	case !v.IsKnown() || v.IsNull():
	case v.Type() == cty.Number:
		exponent := v.AsBigFloat().MantExp(nil)
		return max(exponent, -exponent) > 1<<15
	case v.Type() == cty.String:
		return len(v.AsString()) < 40 && hugeExponent.MatchString(v.AsString())
	}
	return false
}

var typeKeywords = map[string]bool{"list": true, "map": true, "set": true, "object": true, "tuple": true, "optional": true}

// metered is an expression whose result is held to the limits.
type metered struct {
	*hclsyntax.ParenthesesExpr
	run  *run
	loop bool // a loop turns once for each of its items
}

// Value implements hcl.Expression.
func (m *metered) Value(context *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	at := func() source.Span { return m.run.span(m.Range()) }
	if !m.run.spend(1, at) {
		return cty.DynamicVal, nil
	}
	value, diagnostics := m.Expression.Value(context)
	turns := 0
	if m.loop && value.IsKnown() && !value.IsNull() && value.CanIterateElements() {
		turns = value.LengthInt()
	}
	if !m.run.spend(turns, at) || !m.loop && !m.run.fits(value, m.Range()) {
		return cty.DynamicVal, nil
	}
	return value, diagnostics
}

// fits reports whether a value is within the limit of size, and says so if it is not.
func (r *run) fits(value cty.Value, at hcl.Range) bool {
	room := MaxValue
	var count func(cty.Value)
	count = func(v cty.Value) {
		switch room--; {
		case !v.IsKnown() || v.IsNull():
		case astronomical(v):
			room = -1
		case v.Type() == cty.String:
			room -= len(v.AsString()) / 8
		case v.CanIterateElements():
			v.ForEachElement(func(_, item cty.Value) (stop bool) {
				count(item)
				return room < 0
			})
		}
	}
	if count(value); room < 0 {
		r.Report(finding.New(finding.LimitExceeded, r.span(at), "the value expands past the limit of %d values", MaxValue))
	}
	return r.spend((MaxValue-room)/8, func() source.Span { return r.span(at) }) && room >= 0
}
