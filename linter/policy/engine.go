package policy

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/open-policy-agent/opa/v1/storage"
	"github.com/open-policy-agent/opa/v1/storage/inmem"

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

// Limit returns the key under limits in the config that turns a rule on, or "" if it needs none.
func (e *Engine) Limit(id string) string {
	if i := slices.IndexFunc(builtIns(), func(b builtIn) bool { return b.id == id }); i >= 0 {
		return builtIns()[i].read().limit
	}
	return ""
}

// Severity returns the severity that a rule has here, which is Off for a ready-made rule whose limit is not set.
func (e *Engine) Severity(r finding.Rule) finding.Severity {
	if limit := e.Limit(r.ID); limit != "" && e.settings.Limits.Get(limit) == nil {
		return finding.Off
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
