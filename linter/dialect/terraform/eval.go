package terraform

import (
	"maps"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"caplint/linter/document"
	"caplint/linter/source"
)

// scope is where an expression stands.
type scope struct {
	*module
	names map[string]binding // count, each, and the variables of loops
	// blind makes every name of the module unknown, which leaves only what is written out.
	blind bool
	// assumed is how conditions have fallen wherever the resource in hand exists.
	assumed document.Settings
	// undecided collects the dynamic blocks whose for_each is unknown; present is one to take as being there.
	undecided *[]*hclsyntax.Block
	present   *hclsyntax.Block
}

func (s scope) with(name string, b binding) scope {
	names := map[string]binding{}
	maps.Copy(names, s.names)
	names[name], s.names = b, names
	return s
}

// address returns the first two names of a traversal: var.x.
func address(steps hcl.Traversal) string {
	if len(steps) > 1 {
		if second, ok := steps[1].(hcl.TraverseAttr); ok {
			return steps.RootName() + "." + second.Name
		}
	}
	return steps.RootName()
}

// head returns what a traversal starts from, and the steps that are left.
func (s scope) head(steps hcl.Traversal) (binding, hcl.Traversal) {
	if b, ok := s.names[steps.RootName()]; ok {
		return b, steps[1:]
	}
	name := address(steps)
	if s.blind || !strings.Contains(name, ".") {
		return unknown("", func() source.Span { return s.span(steps.SourceRange()) }), nil
	}
	return s.lookup(name, steps[:2].SourceRange()), steps[2:]
}

// eval has HCL compute an expression. Whatever it cannot compute is unknown.
func (s scope) eval(expression hclsyntax.Expression) binding {
	at := func() source.Span { return s.span(expression.Range()) }
	if !s.spend(1, at) {
		return unknown("", at)
	}
	context := s.context.NewChild()
	context.Variables = map[string]cty.Value{}
	members := map[string]map[string]cty.Value{}
	for _, steps := range expression.Variables() {
		b, _ := s.head(steps)
		root, name, dotted := strings.Cut(address(steps), ".")
		if _, own := s.names[root]; own || !dotted {
			context.Variables[root] = b.value
			continue
		}
		if members[root] == nil {
			members[root] = map[string]cty.Value{}
		}
		members[root][name] = b.value
	}
	for root, values := range members {
		context.Variables[root] = cty.ObjectVal(values)
	}
	value, diagnostics := expression.Value(context)
	if diagnostics.HasErrors() && (value == cty.NilVal || value.IsWhollyKnown()) {
		value = cty.DynamicVal
	}
	return binding{value, sync.OnceValue(func() *document.Value { return s.trace(expression, value) })}
}

// trace finds where each part of an expression's value was written.
func (s scope) trace(expression hclsyntax.Expression, value cty.Value) *document.Value {
	at := s.span(expression.Range())
	var operands []hclsyntax.Expression
	var traced *document.Value
	switch e := expression.(type) {
	case *metered:
		return s.trace(e.Expression, value)
	case *hclsyntax.ParenthesesExpr:
		return s.trace(e.Expression, value)
	case *hclsyntax.TemplateWrapExpr:
		return s.trace(e.Wrapped, value)
	case *hclsyntax.ScopeTraversalExpr:
		b, rest := s.head(e.Traversal)
		if traced = follow(b.written(), rest); traced != nil && traced.Span != at {
			traced = traced.Through(at, "through "+address(e.Traversal))
		}
	case *hclsyntax.RelativeTraversalExpr:
		traced = follow(s.eval(e.Source).written(), e.Traversal)
	case *hclsyntax.IndexExpr:
		if key := s.eval(e.Key).value; key.IsKnown() {
			traced = follow(s.eval(e.Collection).written(), hcl.Traversal{hcl.TraverseIndex{Key: key}})
		}
	case *hclsyntax.ConditionalExpr:
		traced = s.conditional(e)
	case *hclsyntax.TupleConsExpr:
		traced = document.NewList(nil, at)
		for _, item := range e.Exprs {
			traced.Items = append(traced.Items, s.eval(item).written())
		}
	case *hclsyntax.ObjectConsExpr:
		traced = s.entries(e)
	case *hclsyntax.ForExpr:
		traced = s.loop(e, value)
	case *hclsyntax.FunctionCallExpr:
		operands = e.Args
	}
	if traced != nil {
		return traced
	}
	var sources []binding
	for _, operand := range operands {
		sources = append(sources, s.eval(operand))
	}
	// An unknown result is put down to the first unknown variable in it.
	if _, plain := expression.(*hclsyntax.ScopeTraversalExpr); operands == nil && !value.IsWhollyKnown() && !plain {
		for _, steps := range expression.Variables() {
			sources = append(sources, s.eval(&hclsyntax.ScopeTraversalExpr{Traversal: steps, SrcRange: steps.SourceRange()}))
		}
	}
	return derived(value, func() source.Span { return at }, sources...).written()
}

// follow returns nil if the steps lead nowhere. Below an unknown value, everything is unknown.
func follow(v *document.Value, steps hcl.Traversal) *document.Value {
	for _, step := range steps {
		var name string
		switch step := step.(type) {
		case hcl.TraverseAttr:
			name = step.Name
		case hcl.TraverseIndex:
			name = fromCty(step.Key, source.Span{}).Text
		}
		if v.Is(document.Unknown) {
			below := document.NewUnknown(v.Parameter(), v.Span)
			below.Via = v.Via
			return below
		}
		place := v.Follow([]string{name}, v.Span)
		if v = place.Value; !place.Found {
			return nil
		}
	}
	return v
}

// conditional gives the branch that is taken or, if that is undecided, an unknown value that may be either.
func (s scope) conditional(e *hclsyntax.ConditionalExpr) *document.Value {
	condition := s.eval(e.Condition).written()
	switch condition.Str() {
	case "true":
		return s.eval(e.TrueResult).written()
	case "false":
		return s.eval(e.FalseResult).written()
	}
	branches := []hclsyntax.Expression{e.TrueResult, e.FalseResult}
	tested := e.Condition
	if not, ok := tested.(*hclsyntax.UnaryOpExpr); ok && not.Op == hclsyntax.OpLogicalNot {
		tested, branches[0], branches[1] = not.Val, branches[1], branches[0]
	}
	name := s.prefix + s.span(tested.Range()).Shown()
	var choices []document.Choice
	for i, outcome := range []string{"true", "false"} {
		when, branch := document.Settings{{Parameter: name, Value: outcome, Branch: true}}, s.eval(branches[i]).written()
		if s.assumed.Implies(when) {
			return branch
		} else if _, possible := s.assumed.With(when); !possible {
			continue
		}
		inner := branch.Choices()
		if !branch.Is(document.Unknown) || branch.Leeway.Open {
			inner = []document.Choice{{Value: branch}}
		}
		for _, choice := range inner {
			if both, fits := when.With(choice.When); fits {
				choices = append(choices, document.Choice{Value: choice.Value, When: both})
			}
		}
	}
	const most = 64
	if len(choices) > most {
		return nil
	}
	return &document.Value{Kind: document.Unknown, Span: s.span(e.Range()), Leeway: &document.Leeway{
		Parameter: condition.Parameter(), Choices: func() []document.Choice { return choices },
	}}
}

func (s scope) entries(e *hclsyntax.ObjectConsExpr) *document.Value {
	var fields []document.Field
	for _, item := range e.Items {
		key := fromCty(s.eval(item.KeyExpr).value, source.Span{})
		if !key.Scalar() {
			return nil
		}
		fields = append(fields, document.Field{Name: key.Text, Key: s.span(item.KeyExpr.Range()), Value: s.eval(item.ValueExpr).written()})
	}
	return document.NewMap(nil, s.span(e.Range())).With(fields...)
}

func (s scope) loop(e *hclsyntax.ForExpr, result cty.Value) *document.Value {
	keys, values, known := s.eval(e.CollExpr).entries()
	if !known || !result.IsKnown() || e.Group {
		return nil
	}
	var items []*document.Value
	var fields []document.Field
	for i := range keys {
		turn := s.with(e.KeyVar, keys[i]).with(e.ValVar, values[i])
		switch {
		case e.CondExpr != nil && turn.eval(e.CondExpr).written().Text != "true":
		case e.KeyExpr == nil:
			items = append(items, turn.eval(e.ValExpr).written())
		default:
			fields = append(fields, document.Field{
				Name: turn.eval(e.KeyExpr).written().Text, Key: s.span(e.KeyExpr.Range()), Value: turn.eval(e.ValExpr).written(),
			})
		}
	}
	if e.KeyExpr == nil {
		return document.NewList(items, s.span(e.Range()))
	}
	return document.NewMap(nil, s.span(e.Range())).With(fields...)
}
