package policy

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"

	"caplint/linter/document"
	"caplint/linter/finding"
)

type route struct {
	scope        Scope
	resourceType string
}

// Route is the rules for one kind of input.
type Route struct {
	engine *Engine
	rules  []*rule
	first  sync.Once
	// Fleets says that some rule reads the claims or machines of a resource, and Resources the resources of a project.
	Fleets, Resources bool
	// Waivable lists the rules that ask which claims are waived.
	Waivable []string
}

// Route returns the rules of a scope that are on and, for a resource, apply to its type. It returns nil if there are none.
func (e *Engine) Route(scope Scope, resourceType string) *Route {
	entry, ok := e.routes.Load(route{scope, resourceType})
	if !ok {
		entry, _ = e.routes.LoadOrStore(route{scope, resourceType}, sync.OnceValue(func() *Route { return e.newRoute(scope, resourceType) }))
	}
	return entry.(func() *Route)()
}

func (e *Engine) newRoute(scope Scope, resourceType string) *Route {
	var candidates []*rule
	for _, b := range builtIns() {
		// A rule that applies says so in its metadata, so the others need not be read.
		mark := "scope: " + string(scope)
		if scope == Resource {
			mark = resourceType
		}
		if strings.Contains(b.text, mark) || e.settings.Limits != nil && strings.Contains(b.text, "  limit: ") {
			candidates = append(candidates, b.read())
		}
	}
	for _, q := range e.own {
		candidates = append(candidates, q.rule)
	}
	r := &Route{engine: e}
	for _, c := range candidates {
		if c.scope == scope && e.Severity(c.Rule) != finding.Off && (scope != Resource || c.Types == nil || slices.Contains(c.Types, resourceType)) {
			r.rules = append(r.rules, c)
			r.Fleets = r.Fleets || c.own || strings.Contains(c.file.Text, "input.machines")
			r.Resources = r.Resources || c.own
			if strings.Contains(c.file.Text, ".waived") {
				r.Waivable = append(r.Waivable, c.ID)
			}
		}
	}
	if r.rules == nil {
		return nil
	}
	return r
}

func (e *Engine) query(r *rule) *query {
	if r.own {
		return e.own[slices.IndexFunc(e.own, func(q *query) bool { return q.rule == r })]
	}
	entry, ok := e.compiled.Load(r)
	if !ok {
		entry, _ = e.compiled.LoadOrStore(r, sync.OnceValue(func() *query { return compileBuiltIn(r) }))
	}
	return entry.(func() *query)()
}

// Run evaluates the rules. An error means that one of them failed, or ran too long.
func (r *Route) Run(ctx context.Context, in Input) (findings []finding.Finding, err error) {
	awake := slices.DeleteFunc(slices.Clone(r.rules), func(rule *rule) bool { return !rule.wakes(in.Value) })
	r.first.Do(func() {
		for _, rule := range slices.Backward(awake) {
			go r.engine.query(rule) // a run of one file is mostly compiling, which other cores can share
		}
	})
	input := sync.OnceValue(func() *ast.Term { return term(in.Value, ast.InternedNullTerm) })
	for _, rule := range awake {
		found, err := r.engine.query(rule).findings(ctx, r.engine.store(), in, input)
		if err != nil {
			return nil, err
		}
		findings = append(findings, found...)
	}
	return findings, nil
}

// wakes reports whether an input has any of the keys that the rule cannot fire without.
func (r *rule) wakes(input *document.Value) bool { return r.keys == nil || hasKey(input, r.keys) }

func hasKey(v *document.Value, keys []string) bool {
	for _, field := range v.Fields {
		if slices.Contains(keys, field.Name) || hasKey(field.Value, keys) {
			return true
		}
	}
	return slices.ContainsFunc(v.Items, func(item *document.Value) bool { return hasKey(item, keys) })
}
