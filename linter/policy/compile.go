package policy

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"
	"github.com/open-policy-agent/opa/v1/types"

	"caplint/linter/finding"
	"caplint/linter/paths"
	"caplint/linter/source"
)

// Failure is the rule id of an error in a policy.
const Failure = "policy"

// query is a rule, ready to run.
type query struct {
	*rule
	program
	body     ast.Body
	warns    []bool // for each set of findings that the body yields, whether it is a warn
	memo     *memo
	clauses  []*ast.Rule      // that add to those sets
	anything func() *ast.Term // stands for an unknown map
}

// program is compiled modules, and their files by name.
type program struct {
	compiler *ast.Compiler
	files    map[string]*source.File
}

// under is caplint.under(patterns, path), which matches as the config's paths do.
var under = &ast.Builtin{Name: "caplint.under", Decl: types.NewFunction(types.Args(types.NewArray(nil, types.S), types.S), types.B)}

func init() {
	topdown.RegisterBuiltinFunc(under.Name, func(_ topdown.BuiltinContext, operands []*ast.Term, yield func(*ast.Term) error) error {
		var patterns paths.Globs
		if list, ok := operands[0].Value.(*ast.Array); ok {
			list.Foreach(func(pattern *ast.Term) { patterns = append(patterns, paths.Clean(text(pattern))) })
		}
		return yield(ast.BooleanTerm(patterns.Match(text(operands[1]))))
	})
	ast.RegisterBuiltin(under)
}

// capabilities leaves out whatever reaches the network, the environment or files. A JSON schema can, by $ref.
var capabilities = sync.OnceValue(func() *ast.Capabilities {
	c := ast.CapabilitiesForThisVersion()
	c.AllowNet = []string{}
	c.Builtins = slices.DeleteFunc(c.Builtins, func(b *ast.Builtin) bool {
		return slices.Contains([]string{"http.send", "net.lookup_ip_addr", "opa.runtime", "json.match_schema", "json.verify_schema"}, b.Name)
	})
	return c
})

func compile(files []*source.File, annotations bool) (program, error) {
	p := program{files: map[string]*source.File{}}
	modules := map[string]*ast.Module{}
	var faults finding.Faults
	for _, file := range files {
		p.files[file.Path] = file
		module, err := ast.ParseModuleWithOpts(file.Path, file.Text, ast.ParserOptions{ProcessAnnotation: annotations, Capabilities: capabilities()})
		if err != nil {
			faults = append(faults, p.explain(file, err)...)
		} else {
			modules[file.Path] = module
		}
	}
	if faults != nil {
		return p, faults
	}
	p.compiler = ast.NewCompiler().WithCapabilities(capabilities())
	if p.compiler.Compile(modules); p.compiler.Failed() {
		return p, p.explain(files[0], p.compiler.Errors)
	}
	return p, nil
}

func (p program) explain(file *source.File, err error) (faults finding.Faults) {
	all, ok := errors.AsType[ast.Errors](err)
	if !ok {
		return finding.Faults{finding.New(Failure, file.Span(0, 0), "%v", err)}
	}
	for _, e := range all {
		f := finding.New(Failure, p.span(e.Location).Or(file.Span(0, 0)), "%s", e.Message)
		if name, undefined := strings.CutPrefix(e.Message, "undefined function "); undefined && ast.BuiltinMap[name] != nil {
			f.Hint = "rules get no network, environment or files"
		}
		faults = append(faults, f)
	}
	return faults
}

func (p program) span(at *ast.Location) source.Span {
	if at == nil || p.files[at.File] == nil {
		return source.Span{}
	}
	start := p.files[at.File].Offset(at.Row, at.Col)
	return p.files[at.File].Span(start, start+len(at.Text)).FirstLine()
}

// yields reports whether a rule of a name holds findings, and whether they are warnings. The names are conftest's.
func yields(name string) (ok, warns bool) {
	kind, _, _ := strings.Cut(name, "_")
	return kind == "deny" || kind == "violation" || kind == "warn", kind == "warn"
}

// newQuery asks for every set of findings in a package at once. It returns nil if there is none.
func (p program) newQuery(r *rule, pkg ast.Ref) (*query, error) {
	q, names := &query{rule: r, program: p}, map[string]bool{}
	for _, module := range p.compiler.Modules {
		for i := 0; module.Package.Path.Equal(pkg) && i < len(module.Rules); i++ {
			head := module.Rules[i].Head
			if ok, warns := yields(head.Ref()[0].String()); ok && len(head.Args) == 0 {
				if head.RuleKind() != ast.MultiValue {
					return nil, finding.Faults{
						finding.New(Failure, p.span(head.Location), "%s must be a set of findings: %[1]s contains message if {…}", head.Ref()[0]),
					}
				}
				if names[head.Ref()[0].String()] = warns; head.Key != nil {
					q.clauses = append(q.clauses, module.Rules[i])
				}
			}
		}
	}
	if len(names) == 0 {
		return nil, nil //nolint:nilnil // a package of helpers
	}
	q.anything = sync.OnceValue(func() *ast.Term { return fieldsRead(p.compiler.Modules[q.file.Path]) })
	var sets []*ast.Term
	for _, name := range slices.Sorted(maps.Keys(names)) {
		sets, q.warns = append(sets, ast.NewTerm(pkg.Append(ast.StringTerm(name)))), append(q.warns, names[name])
	}
	var err error
	q.body, err = p.compiler.QueryCompiler().Compile(ast.NewBody(ast.Equality.Expr(ast.NewTerm(result), ast.ArrayTerm(sets...))))
	return q, err
}

const result = ast.Var("result")

func compileBuiltIn(r *rule) *query {
	p, err := compile([]*source.File{r.file}, false)
	if err != nil {
		panic(err) // a test compiles every one
	}
	q, err := p.newQuery(r, p.compiler.Modules[r.file.Path].Package.Path)
	if err != nil {
		panic(err)
	}
	if r.scope == Resource && r.limit == "" { // a limit is data, which may name any field
		q.memo = newMemo(r.file.Text)
	}
	return q
}

func library() *source.File { return embedded("lib/caplint.rego") }

// compileOwn compiles an organisation's modules together, and makes a rule of each package that yields findings.
func (e *Engine) compileOwn(files []*source.File) error {
	files = slices.DeleteFunc(slices.Clone(files), func(f *source.File) bool { return isTest(f.Path) })
	if len(files) == 0 {
		return nil
	}
	p, err := compile(append(files, library()), true)
	if err != nil {
		return err
	}
	// A package's metadata may be in any one of its files.
	described := map[string]*source.File{}
	for _, file := range files {
		if name := p.compiler.Modules[file.Path].Package.Path.String(); described[name] == nil ||
			!strings.Contains(described[name].Text, "# METADATA") && strings.Contains(file.Text, "# METADATA") {
			described[name] = file
		}
	}
	var faults finding.Faults
	for _, name := range slices.Sorted(maps.Keys(described)) {
		pkg := p.compiler.Modules[described[name].Path].Package
		fault := func(format string, args ...any) {
			faults = append(faults, finding.New(Failure, p.span(pkg.Location), format, args...))
		}
		r, badMetadata := readRule(described[name], strings.TrimPrefix(name, "data."))
		r.own, r.limit, r.keys = true, "", nil
		q, err := p.newQuery(r, pkg.Path)
		switch _, taken := e.Rule(r.ID); {
		case err != nil:
			return err
		case q == nil && !slices.ContainsFunc(files, func(f *source.File) bool { return strings.Contains(f.Text, name) }):
			fault("package %s has no deny or warn rule, and no other package uses it", strings.TrimPrefix(name, "data."))
		case q == nil:
		case badMetadata != nil:
			fault("%v", badMetadata)
		case r.scope != Resource && r.scope != Project:
			fault("scope must be resource or project, not %q", r.scope)
		case taken:
			fault("another rule has the id %q", r.ID)
		default:
			e.own = append(e.own, q)
		}
	}
	return faults.OrNil()
}

func text(t *ast.Term) string {
	if t == nil {
		return ""
	} else if s, ok := t.Value.(ast.String); ok {
		return string(s)
	}
	return fmt.Sprint(t.Value)
}
