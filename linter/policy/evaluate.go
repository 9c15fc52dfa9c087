package policy

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/storage"
	"github.com/open-policy-agent/opa/v1/topdown"

	"caplint/linter/document"
	"caplint/linter/finding"
	"caplint/linter/source"
)

// TimeLimit is how long an organisation's rule may take over one input.
const TimeLimit = 5 * time.Second

// term converts an input. If nothing is given to stand for an unknown value, a map leaves it out.
func term(v *document.Value, unknown *ast.Term) *ast.Term {
	switch v.Kind {
	case document.Bool:
		return ast.InternedTerm(v.Text == "true")
	case document.Number:
		return ast.NewTerm(ast.Number(v.Text))
	case document.String:
		return ast.StringTerm(v.Text)
	case document.List:
		items := make([]*ast.Term, len(v.Items))
		for i, item := range v.Items {
			items[i] = term(item, unknown)
		}
		return ast.ArrayTerm(items...)
	case document.Map:
		fields := make([][2]*ast.Term, 0, len(v.Fields))
		for _, field := range v.Fields {
			if unknown != nil || field.Value.Kind != document.Unknown {
				fields = append(fields, [2]*ast.Term{ast.StringTerm(field.Name), term(field.Value, unknown)})
			}
		}
		return ast.ObjectTerm(fields...)
	case document.Unknown:
		return cmp.Or(unknown, ast.InternedNullTerm)
	}
	return ast.InternedNullTerm
}

// run evaluates a compiled body, and returns what it binds to result, or nil.
// A function that is given an unknown value is only undefined; if strict, any other failure of one is an error.
func (p program) run(ctx context.Context, store storage.Store, body ast.Body, input *ast.Term, limited, strict bool) (found *ast.Term, err error) {
	transaction, err := store.NewTransaction(ctx)
	if err != nil {
		return nil, err
	}
	defer store.Abort(ctx, transaction)
	q := topdown.NewQuery(body).WithCompiler(p.compiler).WithStore(store).WithTransaction(transaction).WithInput(input)
	var failures []topdown.Error
	if limited {
		var stop context.CancelFunc
		ctx, stop = context.WithTimeout(ctx, TimeLimit)
		defer stop()
		cancel := topdown.NewCancel()
		defer context.AfterFunc(ctx, cancel.Cancel)()
		q = q.WithCancel(cancel).WithBuiltinErrorList(&failures)
	}
	err = q.Iter(ctx, func(bound topdown.QueryResult) error {
		found = bound[result]
		return nil
	})
	for i := 0; strict && err == nil && i < len(failures); i++ {
		if !strings.Contains(failures[i].Message, "null") {
			err = &failures[i]
		}
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return found, err
}

// verdict is one finding as a rule gives it.
type verdict struct {
	message string
	warns   bool
	path    []string // from the root of the input; nil if it gave none
	related []verdict
	amount  float64
}

func (q *query) verdicts(ctx context.Context, store storage.Store, in Input, input *ast.Term, strict bool) (verdicts []verdict, err error) {
	sets, err := q.run(ctx, store, q.body, input, q.own, strict)
	if err != nil {
		return nil, q.failure(err, in)
	}
	for i := 0; sets != nil && i < len(q.warns); i++ {
		for _, member := range sets.Value.(*ast.Array).Elem(i).Value.(ast.Set).Slice() {
			v := q.verdict(member)
			if v.message == "" {
				return nil, q.failure(errors.New(`a finding must be a string, or an object with a "message", not `+member.String()), in)
			}
			v.warns = q.warns[i]
			verdicts = append(verdicts, v)
		}
	}
	return verdicts, nil
}

func (q *query) verdict(t *ast.Term) (v verdict) {
	object, ok := t.Value.(ast.Object)
	if !ok {
		if _, ok := t.Value.(ast.String); ok {
			v.message = text(t)
		}
		return v
	}
	each := func(key string, visit func(*ast.Term)) {
		if list := object.Get(ast.StringTerm(key)); list != nil {
			if items, ok := list.Value.(*ast.Array); ok {
				items.Foreach(visit)
			}
		}
	}
	v.message = text(object.Get(ast.StringTerm("message"))) + text(object.Get(ast.StringTerm("msg")))
	v.amount, _ = strconv.ParseFloat(text(object.Get(ast.StringTerm("amount"))), 64) // most have none
	if q.scope == Resource && object.Get(ast.StringTerm("path")) != nil {
		v.path = []string{"properties"}
	}
	for _, key := range []string{"path", "at"} {
		each(key, func(step *ast.Term) { v.path = append(v.path, text(step)) })
	}
	each("related", func(other *ast.Term) { v.related = append(v.related, q.verdict(other)) })
	return v
}

func (q *query) failure(err error, in Input) error {
	at, why := q.span(q.compiler.Modules[q.file.Path].Package.Location), err.Error()
	if failed, ok := errors.AsType[*topdown.Error](err); ok {
		at, why = q.span(failed.Location).Or(at), failed.Message
	} else if errors.Is(err, context.DeadlineExceeded) {
		why = "it ran past the limit of " + TimeLimit.String() + " and was stopped"
	} else if errors.Is(err, context.Canceled) {
		return err
	}
	f := finding.New(Failure, at, "rule %s failed on %s: %s", q.ID, in.Subject, why)
	if in.Key.File != nil {
		f.Related = []finding.Location{{Span: in.Key.FirstLine(), Message: "its input"}}
	}
	return finding.Faults{f}
}

var placeholder = regexp.MustCompile(`\{field:(\w+)\}`)

func (q *query) findings(ctx context.Context, store storage.Store, in Input, input func() *ast.Term) (findings []finding.Finding, err error) {
	verdicts, err := q.memo.recall(in.Value, func() ([]verdict, error) { return q.verdicts(ctx, store, in, input(), q.own) })
	if err != nil {
		return nil, err
	}
	if q.own && len(verdicts) > 0 && in.Value.FirstUnknown() != nil {
		verdicts = q.confirmed(ctx, store, in, verdicts)
	}
	for _, v := range verdicts {
		place := in.Value.Follow(v.path, in.Key)
		if place.Value.Is(document.Unknown) {
			continue
		}
		message := placeholder.ReplaceAllStringFunc(v.message, func(name string) string {
			return in.Spelling.Of(placeholder.FindStringSubmatch(name)[1])
		})
		f := finding.About(q.ID, place.Marked(), "%s", message).As(q.Severity)
		if f.Span = f.Span.Or(in.Key.FirstLine()); f.Span.File == nil {
			f.Span = q.span(q.compiler.Modules[q.file.Path].Package.Location)
		}
		if v.warns {
			f.Severity = min(f.Severity, finding.Warning)
		}
		if f.Subject, f.Amount, f.Overall = in.Subject, v.amount, v.amount > 0 && q.scope == Project; !f.Overall {
			f.Subject = subject(in.Subject, v.path)
		}
		for _, other := range v.related {
			if at := in.Value.Follow(other.path, source.Span{}).Value.Span; at.File != nil {
				f.Related = append(f.Related, finding.Location{Span: at.FirstLine(), Message: other.message})
			}
		}
		findings = append(findings, f)
	}
	return findings, nil
}

// subject names a place without the indexes that change when lists do.
func subject(name string, path []string) string {
	for i, step := range path {
		if i > 0 && strings.Trim(step, "0123456789") != "" {
			name += "." + step
		}
	}
	return name
}
