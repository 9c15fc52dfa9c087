package policy

import (
	"context"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/storage"
)

// An unknown value is null in the input. That keeps `not x` and `x > 64` silent, as null is defined and
// sorts below every number, but it trips `x < 1` and `x != "a"`. Leaving the value out does the
// opposite. So a user's verdict stands only if it is given both ways. Neither way keeps `not x.y` silent
// if x is unknown, so it must be given a third way too, in which x has every field that the rule reads.

// confirmed returns the verdicts that do not rest on an unknown value.
func (q *query) confirmed(ctx context.Context, store storage.Store, in Input, verdicts []verdict) []verdict {
	key := func(v verdict) string {
		if v.path == nil {
			return v.message
		}
		return strings.Join(v.path, "\x00")
	}
	nulled, omitted := term(in.Value, ast.InternedNullTerm), term(in.Value, nil)
	stands := map[string]bool{}
	again, _ := q.verdicts(ctx, store, in, omitted, false) // an error is no confirmation
	for _, v := range again {
		stands[key(v)] = true
	}
	// A message that only quotes an unknown value cannot be made without it, so there the conditions are tried alone.
	for _, clause := range q.clauses {
		if holds, _ := q.run(ctx, store, binding(conditions(clause), ast.BooleanTerm(true)), omitted, true, false); holds == nil {
			continue
		}
		found := ast.SetComprehensionTerm(clause.Head.Key, clause.Body)
		if members, _ := q.run(ctx, store, binding(nil, found), nulled, true, false); members != nil {
			members.Value.(ast.Set).Foreach(func(member *ast.Term) {
				if v := q.verdict(member); strings.Contains(v.message, "null") {
					stands[key(v)] = true
				}
			})
		}
	}
	third, err := q.verdicts(ctx, store, in, term(in.Value, q.anything()), false)
	repeated := map[string]bool{}
	for _, v := range third {
		repeated[key(v)] = true
	}
	return slices.DeleteFunc(verdicts, func(v verdict) bool {
		alike := err == nil && (v.path != nil || !strings.Contains(v.message, "null"))
		return !stands[key(v)] || alike && !repeated[key(v)]
	})
}

// fieldsRead returns a map that has each run of fields that a module reads, wherever the run starts.
func fieldsRead(module *ast.Module) *ast.Term {
	root := map[string]any{}
	ast.WalkRefs(module, func(ref ast.Ref) bool {
		for start := range ref {
			at := root
			for _, step := range ref[start:] {
				name, ok := step.Value.(ast.String)
				if !ok {
					break
				}
				if at[string(name)] == nil {
					at[string(name)] = map[string]any{}
				}
				at = at[string(name)].(map[string]any)
			}
		}
		return false
	})
	return ast.NewTerm(ast.MustInterfaceToValue(root))
}

// conditions returns a compiled clause's body without the steps that only lead to its message.
func conditions(clause *ast.Rule) (kept ast.Body) {
	needed := ast.VarSet{}
	for i, step := range slices.Backward(clause.Body) {
		operands := step.Operands()
		var made *ast.Term
		switch {
		case step.Negated || !step.IsCall():
		case step.IsEquality():
			made = operands[0]
		case step.Operator().Equal(ast.Sprintf.Ref()) && len(operands) == 3:
			made = operands[2]
		}
		if made != nil {
			if name, ok := made.Value.(ast.Var); ok && !needed.Contains(name) && !clause.Body[:i].Vars(ast.VarVisitorParams{}).Contains(name) {
				continue
			}
		}
		needed.Update(step.Vars(ast.VarVisitorParams{}))
		kept = append(kept, step)
	}
	slices.Reverse(kept)
	return kept
}

// binding returns a body that goes on to bind result to a value.
func binding(body ast.Body, value *ast.Term) ast.Body {
	body = append(body.Copy(), ast.Equality.Expr(ast.NewTerm(result), value))
	for i, step := range body {
		step.Index = i
	}
	return body
}
