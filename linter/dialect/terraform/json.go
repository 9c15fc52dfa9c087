package terraform

import (
	"errors"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"caplint/linter/document"
	"caplint/linter/source"
)

// HCL's own JSON parser needs each provider's schema to tell blocks from
// attributes. Definitions take either, so .tf.json is turned into native syntax.

var labelsOf = map[string]int{"resource": 2, "module": 1, "variable": 1, "output": 1, "provider": 1, "locals": 0}

type jsonFile struct {
	name      string
	templates bool // strings may hold ${…}
}

func parseJSON(name string, t text, isConfig bool) (*hclsyntax.Body, *document.Error) {
	documents, err := document.Parse(&source.File{Path: ".json", Text: t.content})
	if fault, ok := errors.AsType[*document.Error](err); ok {
		fault.Span = t.locate(int(fault.Span.Start), int(fault.Span.End))
		return nil, fault
	}
	f, body := jsonFile{name, isConfig}, &hclsyntax.Body{}
	for _, d := range documents {
		if !isConfig {
			return f.body(d.Root), nil
		}
		for field := range d.Root.Entries() {
			if labels, ok := labelsOf[field.Name]; ok {
				body.Blocks = append(body.Blocks, f.blocks(hclsyntax.Block{Type: field.Name, TypeRange: f.at(field.Key)}, field.Value, labels)...)
			}
		}
	}
	return body, nil
}

func (f jsonFile) at(s source.Span) hcl.Range {
	return hcl.Range{Filename: f.name, Start: hcl.Pos{Byte: int(s.Start)}, End: hcl.Pos{Byte: int(s.End)}}
}

// blocks reads a level of maps for each label. At any level, a list repeats what is below it.
func (f jsonFile) blocks(head hclsyntax.Block, v *document.Value, labels int) (blocks hclsyntax.Blocks) {
	for _, item := range v.Items {
		blocks = append(blocks, f.blocks(head, item, labels)...)
	}
	if labels == 0 && v.Is(document.Map) {
		head.Body = f.body(v)
		return hclsyntax.Blocks{&head}
	}
	for _, field := range v.Fields {
		labelled := head
		labelled.Labels = slices.Concat(head.Labels, []string{field.Name})
		labelled.LabelRanges = slices.Concat(head.LabelRanges[:len(head.Labels)], []hcl.Range{f.at(field.Key)})
		blocks = append(blocks, f.blocks(labelled, field.Value, labels-1)...)
	}
	return blocks
}

func (f jsonFile) body(v *document.Value) *hclsyntax.Body {
	body := &hclsyntax.Body{Attributes: hclsyntax.Attributes{}, SrcRange: f.at(v.Span)}
	for _, field := range v.Fields {
		head := hclsyntax.Block{Type: field.Name, TypeRange: f.at(field.Key)}
		switch {
		case field.Name == "//":
		case f.templates && field.Name == "dynamic":
			body.Blocks = append(body.Blocks, f.blocks(head, field.Value, 1)...)
		case f.templates && (field.Name == "content" && v.Get("for_each") != nil || holdsDynamic(field.Value)):
			body.Blocks = append(body.Blocks, f.blocks(head, field.Value, 0)...)
		default:
			body.Attributes[field.Name] = &hclsyntax.Attribute{
				Name: field.Name, NameRange: f.at(field.Key), SrcRange: f.at(field.Key), Expr: f.expression(field.Value),
			}
		}
	}
	return body
}

func holdsDynamic(v *document.Value) (found bool) {
	v.Walk(func(part *document.Value) bool {
		found = found || part.Get("dynamic").Is(document.Map)
		return !found
	})
	return found
}

func (f jsonFile) expression(v *document.Value) hclsyntax.Expression {
	switch {
	case v.Kind == document.List:
		tuple := &hclsyntax.TupleConsExpr{SrcRange: f.at(v.Span)}
		for _, item := range v.Items {
			tuple.Exprs = append(tuple.Exprs, f.expression(item))
		}
		return tuple
	case v.Kind == document.Map:
		object := &hclsyntax.ObjectConsExpr{SrcRange: f.at(v.Span)}
		for _, field := range v.Without("//").Fields {
			object.Items = append(object.Items, hclsyntax.ObjectConsItem{
				KeyExpr: f.expression(document.NewString(field.Name, field.Key)), ValueExpr: f.expression(field.Value),
			})
		}
		return object
	case f.templates && (strings.Contains(v.Text, "${") || strings.Contains(v.Text, "%{")):
		if _, deep := tooDeep([]byte(`a = "` + v.Text)); !deep {
			start := hcl.Pos{Line: 1, Column: 1, Byte: int(v.Span.Start) + 1}
			if template, diagnostics := hclsyntax.ParseTemplate([]byte(v.Text), f.name, start); !diagnostics.HasErrors() {
				return template
			}
		}
		v = document.NewUnknown("", v.Span)
	}
	return &hclsyntax.LiteralValueExpr{Val: toCty(v), SrcRange: f.at(v.Span)}
}
