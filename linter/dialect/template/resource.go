package template

import (
	"cmp"
	"slices"

	"caplint/linter/dialect"
	"caplint/linter/document"
	"caplint/linter/finding"
)

// VerifyResource checks the names and calls of a resource.
func (t *Template) VerifyResource(name string, body *document.Value) {
	v := t.Verifier("Resources", name, Body)
	v.Counted = body.Get("Count") != nil
	if condition := body.Get("Condition"); !condition.Absent() {
		v.Operand(condition)
	}
	dependencies := body.Get("DependsOn")
	dependencies.Walk(func(dependency *document.Value) bool {
		if dependency.Is(document.String) && dependency.Text != "" {
			v.Resource(dependency.Text, dependency.Span)
		}
		return dependency.Is(document.List)
	})
	v.Verify(dependencies)
	v.Verify(body.Get("Properties"))
	v.Verify(body.Get("DeletionPolicy"))
	v.Section = Count
	v.Verify(body.Get("Count"))
}

// Variants evaluates a resource once for each way that its conditions can fall.
// For each variant that is switched on, expand adds what the language makes of it.
func (t *Template) Variants(declared document.Field, from document.Settings,
	expand func(s *Scope, r dialect.Resource) []dialect.Resource) []dialect.Resource {
	body := declared.Value
	base := dialect.Resource{
		Type: body.Get("Type").Str(), Name: t.Qualify(declared.Name), Span: declared.Key, Key: body.Field("Properties").Key,
		TypeSpan: body.Get("Type").Site(), Surface: dialect.Surface{ParsesText: true, PrintsScalars: true},
	}
	if t.Region != "" {
		base.Region = &document.Value{Kind: document.String, Text: t.Region}
	}
	var variants []dialect.Resource
	shared := map[string]*document.Value{} // equal variants share their properties, and so are checked once
	evaluate := func(s *Scope) {
		made := expand(s, base)
		if t.forbidden(s.When) && len(s.When) > len(from) {
			return
		}
		for i := range made {
			if made[i].When = s.When; s.Hypothetical() {
				made[i].CheckOnly = true
			}
			if trace := made[i].Name + s.Trace(); shared[trace] != nil {
				made[i].Properties = shared[trace]
			} else {
				shared[trace] = made[i].Properties
			}
		}
		variants = append(variants, made...)
	}
	undecided := false
	complete := t.Explore(from, func(s *Scope) {
		if condition := body.Get("Condition"); condition.Absent() || s.Holds(condition) {
			evaluate(s)
		}
		undecided = undecided || slices.ContainsFunc(s.When, func(setting document.Setting) bool { return setting.Branch })
	})
	if len(variants) == 0 {
		// Nothing that was tried switches it on. It is checked all the same, and counted if something untried might.
		evaluate(&Scope{Template: t, When: from})
		for i := 0; (complete || !undecided) && i < len(variants); i++ {
			variants[i].CheckOnly = true
		}
	}
	if !complete {
		t.Report(finding.New(finding.NotChecked, declared.Key,
			"the conditions of %s can fall in too many ways to try them all; those nearest the defaults were checked", declared.Name).
			As(finding.Note))
		for i := range variants {
			variants[i].Unexplored = undecided
		}
	}
	return variants
}

// Product multiplies counts, any of which may be nil for one, and keeps their leeway.
func (s *Scope) Product(a, b *document.Value) *document.Value {
	if a == nil || b == nil {
		return cmp.Or(a, b)
	}
	return s.Derive(func(n []float64) float64 { return n[0] * n[1] }, a, b)
}

// Derive computes a count from others by a monotone function, and keeps their leeway and the last one's place.
func (s *Scope) Derive(compute func([]float64) float64, counts ...*document.Value) *document.Value {
	last := counts[len(counts)-1]
	f := &Function{Takes: []Kinds{Any}, Variadic: true, Monotone: true, Compute: func(c *Call) *document.Value {
		numbers := make([]float64, len(c.Args))
		for i, v := range c.Args {
			numbers[i], _ = v.Float()
		}
		derived := document.NewNumber(compute(numbers), last.Span)
		derived.Via = last.Via
		return derived
	}}
	return s.apply(f, "Count", document.NewList(counts, last.Span), last.Span)
}
