package definition

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/build"
	"cuelang.org/go/cue/cuecontext"
	"cuelang.org/go/cue/errors"
	"cuelang.org/go/cue/parser"

	"caplint/linter/dialect"
	"caplint/linter/document"
	"caplint/linter/finding"
	"caplint/linter/source"
	"caplint/linter/suggest"
	"caplint/linter/words"
)

// Own is an organisation's CUE. It may use all of the language, so after its
// shape has given the plainer messages, CUE's evaluator judges the rest.
type Own struct {
	pack
	context *cue.Context
	value   cue.Value
}

// CompileOwn compiles CUE files as one package.
func CompileOwn(files []*source.File) (*Own, error) {
	instance := build.NewContext().NewInstance("", nil)
	var parsed []*ast.File
	for _, file := range files {
		syntax, err := parser.ParseFile(file.Path, file.Text, parser.ParseComments)
		if err == nil {
			err = instance.AddSyntax(syntax)
		}
		if err != nil {
			return nil, positioned(err)
		}
		parsed = append(parsed, syntax)
	}
	own := &Own{context: cuecontext.New(), pack: pack{reader: newReader(style{severity: finding.Error}, parsed...)}}
	own.value = own.context.BuildInstance(instance)
	if err := own.value.Validate(); err != nil {
		return nil, positioned(err)
	}
	if len(own.Types()) == 0 {
		return nil, fmt.Errorf(`%s: the schemas define no type; write one as types: "NAME": {…}`, files[0].Path)
	}
	return own, nil
}

// Types names the types that it defines.
func (o *Own) Types() []string { return o.types() }

// CheckNames refuses a type or field that is a slip from a built-in one, since it would tighten nothing.
func (o *Own) CheckNames() error {
	builtIn := NewLibrary(nil, nil)
	for _, name := range o.Types() {
		path := []string{"types", name}
		meant, _ := builtIn.Misnamed(name)
		if meant.Name == "" {
			path, meant = misspelt(o.shape(path...), builtIn.Shape(name, ""), path)
		}
		if meant.Name != "" {
			at := o.find("types", name)[0].Pos()
			return fmt.Errorf("%s: there is no %s, so it would tighten nothing%s", at, strings.Join(path[1:], "."), meant.Question())
		}
	}
	return nil
}

func misspelt(own, builtIn *Shape, path []string) ([]string, suggest.Match) {
	if own == nil || builtIn == nil {
		return nil, suggest.Match{}
	}
	for _, field := range own.Fields {
		at, meant := slices.Concat(path, []string{field.Name}), suggest.Nearest(field.Name, builtIn.spelt(dialect.Exact))
		if known := builtIn.Field(field.Name); known != nil {
			at, meant = misspelt(field.Shape, known.Shape, at)
		}
		if meant.Name != "" {
			return at, meant
		}
	}
	return misspelt(own.Each, builtIn.Each, path)
}

func positioned(err error) error {
	first := errors.Errors(err)[0]
	format, args := first.Msg()
	if positions := errors.Positions(first); len(positions) > 0 {
		return fmt.Errorf("%s: %s", positions[0], fmt.Sprintf(format, args...))
	}
	return first
}

// judge reports what CUE refuses in properties that have passed their shape.
func (o *Own) judge(c *checker, properties *document.Value) {
	o.mu.Lock()
	defer o.mu.Unlock()
	definition := o.value.LookupPath(cue.MakePath(cue.Str("types"), cue.Str(c.Type)))
	if !definition.Exists() {
		return
	}
	reported := map[string]bool{}
	for _, fault := range errors.Errors(definition.Unify(o.context.BuildExpr(expression(properties))).Validate(cue.Final())) {
		path := fault.Path()
		path = words.Each(path[min(len(path), len(definition.Path().Selectors())):], func(step string) string {
			name, _ := strconv.Unquote(step) // most steps are not quoted
			return cmp.Or(name, step)
		})
		place, subject := properties.Follow(path, c.key()), strings.Join(path, ".")
		if reported[subject] || place.Value.Is(document.Unknown) {
			continue
		}
		reported[subject] = true
		name, by := c.Name, "your schema"
		if len(path) > 0 {
			name = c.Surface.Spelling.Of(path[len(path)-1])
		}
		for _, at := range errors.Positions(fault) {
			if at.Filename() != "" {
				by = fmt.Sprintf("%s:%d", filepath.Base(at.Filename()), at.Line())
			}
		}
		f := finding.About(finding.InvalidValue, place.Marked(), "%s must not be %s, says %s", name, place.Value.Describe(), by)
		if !place.Found {
			if c.missed[subject] {
				continue
			}
			f = finding.About(finding.MissingProperty, place.Marked(), "%s is missing; %s requires it", name, by)
		}
		c.path = path
		c.report(f)
	}
}

// expression writes a value as CUE, with _ for what is unknown.
func expression(v *document.Value) ast.Expr {
	switch v.Kind {
	case document.Map:
		body := &ast.StructLit{}
		for _, field := range v.Fields {
			body.Elts = append(body.Elts, &ast.Field{Label: ast.NewString(field.Name), Value: expression(field.Value)})
		}
		return body
	case document.List:
		items := ast.NewList()
		for _, item := range v.Items {
			items.Elts = append(items.Elts, expression(item))
		}
		return items
	case document.String:
		return ast.NewString(v.Text)
	case document.Bool, document.Number:
		if literal, err := parser.ParseExpr("", v.Text); err == nil {
			return literal
		}
	}
	return ast.NewIdent("_")
}
