package policy

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/storage"
	"github.com/open-policy-agent/opa/v1/storage/inmem"

	"caplint/linter/dialect"
	"caplint/linter/document"
	"caplint/linter/finding"
	"caplint/linter/source"
	"caplint/linter/suggest"
	"caplint/linter/words"
)

// Settings is what a config says about rules.
type Settings struct {
	Own          []*source.File // an organisation's Rego
	Data, Limits *document.Value
	Severities   map[string]finding.Severity
}

// Engine runs rules. It compiles a built-in one only when something that it applies to is met. It is safe for concurrent use.
type Engine struct {
	settings Settings
	own      []*query
	store    func() storage.Store
	routes   sync.Map // route → func() *Route
	compiled sync.Map // id → func() *query
}

type route struct {
	scope        Scope
	resourceType string
}

// Route is the rules for one kind of input.
type Route struct {
	engine *Engine
	rules  []*rule
	// Fleets says that some rule reads the claims or machines of a resource, and Resources the resources of a project.
	Fleets, Resources bool
}

// New compiles an organisation's rules, if it has any.
func New(settings Settings) (*Engine, error) {
	e := &Engine{settings: settings}
	e.store = sync.OnceValue(func() storage.Store {
		data := map[string]any{"config": orEmpty(settings.Data), "limits": orEmpty(settings.Limits)}
		return inmem.NewFromObjectWithOpts(data, inmem.OptReturnASTValuesOnRead(true))
	})
	return e, e.compileOwn(settings.Own)
}

func orEmpty(v *document.Value) any { return cmp.Or(v, &document.Value{Kind: document.Map}).Native() }

// Rules describes every rule, sorted by id.
func (e *Engine) Rules() []finding.Rule {
	all := slices.Clone(natives())
	for _, b := range builtIns() {
		all = append(all, b.read().Rule)
	}
	for _, q := range e.own {
		all = append(all, q.Rule)
	}
	slices.SortFunc(all, func(a, b finding.Rule) int { return cmp.Compare(a.ID, b.ID) })
	return all
}

// Rule describes one rule, if it exists.
func (e *Engine) Rule(id string) (finding.Rule, bool) {
	if i := slices.IndexFunc(builtIns(), func(b builtIn) bool { return b.id == id }); i >= 0 {
		return builtIns()[i].read().Rule, true
	}
	if i := slices.IndexFunc(e.own, func(q *query) bool { return q.ID == id }); i >= 0 {
		return e.own[i].Rule, true
	}
	if i := slices.IndexFunc(natives(), func(r finding.Rule) bool { return r.ID == id }); i >= 0 {
		return natives()[i], true
	}
	return finding.Rule{}, false
}

// IsOwn reports whether a rule is the organisation's.
func (e *Engine) IsOwn(id string) bool {
	return slices.ContainsFunc(e.own, func(q *query) bool { return q.ID == id })
}

// Severity returns the severity that a rule has here, which is Off for a ready-made rule whose limit is not set.
func (e *Engine) Severity(r finding.Rule) finding.Severity {
	for _, b := range builtIns() {
		if b.id == r.ID && b.read().limit != "" && e.settings.Limits.Get(b.read().limit) == nil {
			return finding.Off
		}
	}
	if set, ok := e.settings.Severities[r.ID]; ok {
		return set
	}
	return r.Severity
}

// OwnTypes returns the resource types that the organisation's rules name, each at its rule's file.
func (e *Engine) OwnTypes() (types []*document.Value) {
	for _, q := range e.own {
		for _, name := range q.Types {
			at := strings.Index(q.file.Text, name)
			types = append(types, document.NewString(name, q.file.Span(at, at+len(name))))
		}
	}
	return types
}

// Unknown returns a finding if there is no rule of an id.
func (e *Engine) Unknown(id *document.Value) *finding.Finding {
	if _, exists := e.Rule(id.Text); exists {
		return nil
	}
	ids := words.Each(e.Rules(), func(r finding.Rule) string { return r.ID })
	return new(finding.About(finding.InvalidValue, id, "there is no rule %q", id.Text).Correcting(id.Text, suggest.Among(id.Text, ids...)))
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

// Input is what rules are given. Every part of it keeps its place, so that a finding's path leads to a line.
type Input struct {
	Value *document.Value
	// Key is where a finding with no path is marked, and Subject what it is about.
	Key      source.Span
	Subject  string
	Spelling dialect.Spelling
}

// Run evaluates the rules. An error means that one of them failed, or ran too long.
func (r *Route) Run(ctx context.Context, in Input) (findings []finding.Finding, err error) {
	var input *ast.Term
	for _, rule := range r.rules {
		if !rule.wakes(in.Value) {
			continue
		}
		if input == nil {
			input = term(in.Value, asNull)
		}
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
