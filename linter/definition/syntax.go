package definition

import (
	"strconv"
	"strings"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/literal"
	"cuelang.org/go/cue/token"

	"caplint/linter/document"
	"caplint/linter/finding"
)

// reader makes shapes from the syntax of one CUE package.
type reader struct {
	declared map[string][]*ast.Field // top-level fields, which references name
	shapes   map[string]*Shape
	base     style
	// skipped lists what a shape cannot express. The built-in schema has none;
	// in a user's schema CUE's evaluator judges it.
	skipped []ast.Node
}

// style is what the surroundings of an expression say about it.
type style struct {
	severity finding.Severity
	unlisted strictness // of a struct with `...`, or outside a definition
	closes   bool       // inside a definition
	says     string
}

var (
	basicKinds = map[string]kind{"_": anything, "bool": boolean, "number": number, "int": integer, "string": text}
	validators = map[string]struct {
		op token.Token
		of kind
	}{"MinRunes": {token.GEQ, text}, "MaxRunes": {token.LEQ, text}, "MinItems": {token.GEQ, list}, "MaxItems": {token.LEQ, list}}
)

func newReader(base style, files ...*ast.File) *reader {
	r := &reader{declared: map[string][]*ast.Field{}, shapes: map[string]*Shape{}, base: base}
	for _, file := range files {
		for _, decl := range file.Decls {
			if field, ok := decl.(*ast.Field); ok {
				r.declared[label(field)] = append(r.declared[label(field)], field)
			}
		}
	}
	return r
}

// find returns the declarations at a path from the top level.
func (r *reader) find(path ...string) []*ast.Field {
	found := r.declared[path[0]]
	for _, name := range path[1:] {
		var next []*ast.Field
		for _, field := range children(found) {
			if label(field) == name {
				next = append(next, field)
			}
		}
		found = next
	}
	return found
}

func children(parents []*ast.Field) (fields []*ast.Field) {
	for _, parent := range parents {
		if body, ok := parent.Value.(*ast.StructLit); ok {
			for _, decl := range body.Elts {
				if field, ok := decl.(*ast.Field); ok {
					fields = append(fields, field)
				}
			}
		}
	}
	return fields
}

// shapeAt returns the shape declared at a path, or nil.
func (r *reader) shapeAt(path ...string) (shape *Shape) {
	in := r.base
	in.closes = strings.HasPrefix(path[0], "#")
	for _, field := range r.find(path...) {
		shape = shape.and(r.field(field, in))
	}
	return shape
}

func (r *reader) field(field *ast.Field, in style) *Shape {
	var own traits
	in.says = ""
	for _, attribute := range field.Attrs {
		switch name, body := attribute.Split(); name {
		case "hardware":
			own.Hardware = true
		case "instanceType":
			own.instanceType = true
		case "time":
			own.time = true
		case "quoted":
			own.quoted = true
		case "alias":
			own.aliases = strings.Split(body, ", ")
		case "type":
			own.resourceType = body
		case "lagging":
			in.severity = finding.Warning
		case "spellchecked":
			in.unlisted = spellchecked
		case "says":
			in.says, _ = strconv.Unquote(body)
		}
	}
	shape := *r.expression(field.Value, in)
	shape.traits = shape.traits.and(own)
	if own.instanceType && len(shape.constraints) == 1 {
		extensible := shape.constraints[0]
		extensible.extensible = true
		shape.constraints = []constraint{extensible}
	}
	for _, comment := range ast.Comments(field) {
		if comment.Doc {
			shape.Doc = strings.Join(strings.Fields(comment.Text()), " ")
		}
	}
	return &shape
}

func (r *reader) expression(expr ast.Expr, in style) *Shape {
	of := func(k kind, constraints ...constraint) *Shape {
		for i := range constraints {
			constraints[i].severity = in.severity
		}
		return &Shape{kind: k, firmness: in.severity, constraints: constraints}
	}
	if members, k := r.members(expr, 0); members != nil {
		return of(k, oneOf(members))
	}
	switch e := expr.(type) {
	case *ast.ParenExpr:
		return r.expression(e.X, in)
	case *ast.Ident:
		if k, ok := basicKinds[e.Name]; ok {
			return of(k)
		}
		if shape := r.reference(e.Name); shape != nil {
			return shape
		}
	case *ast.BinaryExpr:
		if e.Op == token.AND {
			return r.expression(e.X, in).and(r.expression(e.Y, in))
		}
	case *ast.UnaryExpr:
		_, compares := comparisons[e.Op]
		switch operand := constant(e.X); {
		case compares && operand.Is(document.Number):
			return of(number, bound(e.Op, operand))
		case e.Op == token.MAT && operand.Is(document.String):
			return of(text, matching(operand.Text, in.says))
		}
	case *ast.CallExpr:
		if function, ok := e.Fun.(*ast.SelectorExpr); ok && len(e.Args) == 1 {
			name, _, _ := ast.LabelName(function.Sel)
			limit, known := constant(e.Args[0]).Float()
			if validator, ok := validators[name]; ok && known {
				return of(validator.of, length(validator.op, int(limit), validator.of))
			}
		}
	case *ast.ListLit:
		if len(e.Elts) != 1 {
			break
		}
		if rest, ok := e.Elts[0].(*ast.Ellipsis); ok {
			shape := of(list)
			if rest.Type != nil {
				shape.Each = r.expression(rest.Type, in)
			}
			return shape
		}
	case *ast.StructLit:
		return r.record(e, of(record), in)
	}
	r.skipped = append(r.skipped, expr)
	return of(anything)
}

func (r *reader) reference(name string) *Shape {
	shape, read := r.shapes[name]
	if !read {
		r.shapes[name] = nil // a definition that holds itself is left to CUE
		shape = r.shapeAt(name)
		r.shapes[name] = shape
	}
	return shape
}

func (r *reader) record(body *ast.StructLit, shape *Shape, in style) *Shape {
	inner, closes := in, in.closes
	inner.unlisted = r.base.unlisted
	for _, decl := range body.Elts {
		switch d := decl.(type) {
		case *ast.Ellipsis:
			closes = false
		case *ast.EmbedDecl:
			shape = shape.and(r.expression(d.Expr, inner))
		case *ast.Field:
			switch name := label(d); {
			case anyKey(d.Label):
				shape.Each, closes = r.field(d, inner), false
			case name == "" || strings.HasPrefix(name, "#") || strings.HasPrefix(name, "_"):
				r.skipped = append(r.skipped, d)
			case d.Constraint == token.NOT:
				shape.add(&Field{name, r.field(d, inner), in.severity})
			default:
				shape.add(&Field{name, r.field(d, inner), finding.Off})
			}
		default:
			r.skipped = append(r.skipped, d)
		}
	}
	if shape.unlisted = in.unlisted; closes {
		shape.unlisted = closed
	}
	return shape
}

// members returns the constants of an enum, and their kind.
func (r *reader) members(expr ast.Expr, depth int) ([]*document.Value, kind) {
	var members []*document.Value
	k := anything
	for rest := []ast.Expr{expr}; len(rest) > 0; {
		next := rest[len(rest)-1]
		rest = rest[:len(rest)-1]
		if either, ok := next.(*ast.BinaryExpr); ok && either.Op == token.OR {
			rest = append(rest, either.Y, either.X)
			continue
		}
		more, of := r.alternative(next, next != expr, depth)
		if more == nil || k != anything && k != of {
			return nil, anything
		}
		members, k = append(members, more...), of
	}
	return members, k
}

func (r *reader) alternative(expr ast.Expr, amongOthers bool, depth int) ([]*document.Value, kind) {
	const deepest = 8
	if name, ok := expr.(*ast.Ident); ok && amongOthers && depth < deepest && len(r.declared[name.Name]) == 1 {
		return r.members(r.declared[name.Name][0].Value, depth+1)
	}
	if marked, ok := expr.(*ast.UnaryExpr); ok && marked.Op == token.MUL {
		expr = marked.X
	}
	v := constant(expr)
	if v == nil {
		return nil, anything
	}
	return []*document.Value{v}, map[document.Kind]kind{document.Bool: boolean, document.Number: number, document.String: text}[v.Kind]
}

// constant returns the value of a literal, or nil.
func constant(expr ast.Expr) *document.Value {
	switch e := expr.(type) {
	case *ast.UnaryExpr:
		if v := constant(e.X); e.Op == token.SUB && v.Is(document.Number) {
			return v.Converted(document.Number, "-"+v.Text)
		}
	case *ast.BasicLit:
		_, notDecimal := strconv.ParseFloat(e.Value, 64)
		switch {
		case e.Kind == token.TRUE || e.Kind == token.FALSE:
			return &document.Value{Kind: document.Bool, Text: e.Value}
		case e.Kind == token.STRING:
			text, _ := literal.Unquote(e.Value) // the parser has accepted it
			return &document.Value{Kind: document.String, Text: text}
		case notDecimal == nil:
			return &document.Value{Kind: document.Number, Text: e.Value}
		}
	}
	return nil
}

func label(field *ast.Field) string {
	name, _, _ := ast.LabelName(field.Label)
	return name
}

// anyKey reports whether a label is [string].
func anyKey(label ast.Label) bool {
	pattern, ok := label.(*ast.ListLit)
	if !ok || len(pattern.Elts) != 1 {
		return false
	}
	name, ok := pattern.Elts[0].(*ast.Ident)
	return ok && name.Name == "string"
}
