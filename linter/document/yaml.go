package document

import (
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v4"

	"caplint/linter/source"
)

type yamlReader struct {
	Document
	cursor
	anchors map[*yaml.Node]anchored
	values  int // read so far, with aliases expanded
	aliased int
	deepest int
}

// anchored is a value that aliases share, with the size and height that each of them adds.
type anchored struct {
	value        *Value
	size, height int
}

func parseYAML(file *source.File) ([]Document, error) {
	loader, err := yaml.NewLoader(strings.NewReader(file.Text))
	if err != nil {
		return nil, err
	}
	r := yamlReader{cursor: cursor{file: file}, anchors: map[*yaml.Node]anchored{}}
	var documents []Document
	for {
		var node yaml.Node
		if err := loader.Load(&node); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return documents, r.explain(err)
		}
		root, err := r.value(node.Content[0], 0)
		if err != nil {
			return documents, err
		}
		documents = append(documents, Document{Root: root, Duplicates: r.Duplicates})
		r.Duplicates = nil
	}
}

func (r *yamlReader) value(node *yaml.Node, depth int) (*Value, error) {
	start := r.seek(node.Line, node.Column)
	if node.Kind == yaml.AliasNode {
		return r.alias(node, r.file.Span(start, start+1+len(node.Value)), depth)
	}
	if depth > MaxDepth {
		return nil, TooDeep(r.file.Span(start, start+1))
	}
	before, deepest := r.values, r.deepest
	r.values, r.deepest = r.values+1, depth
	v, err := r.content(node, start, depth)
	if err != nil {
		return nil, err
	}
	if node.Style&yaml.TaggedStyle != 0 && !strings.HasPrefix(node.Tag, "!!") {
		tag := r.file.Span(start, start+len(node.Tag))
		v = NewMap([]Field{{node.Tag, tag, v}}, r.file.Span(start, int(max(v.Span.End, tag.End))))
	}
	if node.Anchor != "" {
		r.anchors[node] = anchored{v, r.values - before, r.deepest - depth}
	}
	r.deepest = max(r.deepest, deepest)
	return v, nil
}

func (r *yamlReader) alias(node *yaml.Node, at source.Span, depth int) (*Value, error) {
	target, ok := r.anchors[node.Alias]
	r.values, r.aliased, r.deepest = r.values+target.size, r.aliased+target.size, max(r.deepest, depth+target.height)
	switch {
	case !ok:
		return nil, &Error{Span: at, Message: fmt.Sprintf("invalid YAML: alias *%s is inside the value that it stands for", node.Value)}
	case r.aliased > MaxAliased:
		return nil, &Error{Span: at, Limit: true, Message: fmt.Sprintf("aliases expand past the limit of %d values", MaxAliased)}
	case r.deepest > MaxDepth:
		return nil, TooDeep(at)
	}
	return target.value.Through(at, "through alias *"+node.Value), nil
}

func (r *yamlReader) content(node *yaml.Node, start, depth int) (*Value, error) {
	if node.Anchor != "" || node.Style&yaml.TaggedStyle != 0 {
		start = skipProperties(r.file.Text, start, node)
	}
	if node.Kind == yaml.ScalarNode {
		return scalar(node, r.file.Span(start, scalarEnd(r.file.Text, start, node))), nil
	}
	children, end := make([]*Value, len(node.Content)), start
	for i, child := range node.Content {
		v, err := r.value(child, depth+1)
		if err != nil {
			return nil, err
		}
		children[i], end = v, max(end, int(v.Site().End))
	}
	if node.Style&yaml.FlowStyle != 0 {
		end += strings.IndexAny(r.file.Text[end:], "]}") + 1
	}
	if node.Kind == yaml.SequenceNode {
		return NewList(children, r.file.Span(start, end)), nil
	}
	fields, err := r.fields(node, children)
	return NewMap(fields, r.file.Span(start, end)), err
}

// fields pairs keys with values, then adds what merge keys bring: own keys win, then earlier merges.
func (r *yamlReader) fields(node *yaml.Node, children []*Value) ([]Field, error) {
	fields := make([]Field, 0, len(children)/2)
	var merged []*Value
	for i := 0; i+1 < len(children); i += 2 {
		key, value := children[i], children[i+1]
		switch {
		case node.Content[i].ShortTag() != "!!merge":
			fields = append(fields, Field{key.Text, key.Site(), value})
		case value.Kind == List:
			for _, item := range value.Elements() {
				merged = append(merged, item)
			}
		default:
			merged = append(merged, value)
		}
	}
	if fields = r.keyed(fields); merged == nil {
		return fields, nil
	}
	taken := map[string]bool{}
	for _, field := range fields {
		taken[field.Name] = true
	}
	for _, from := range merged {
		if from.Kind != Map {
			return nil, &Error{Span: from.Site(), Message: "invalid YAML: << merges maps, not " + from.Kind.String()}
		}
		for field := range from.Entries() {
			if !taken[field.Name] {
				fields, taken[field.Name] = append(fields, field), true
			}
		}
	}
	return fields, nil
}

func scalar(node *yaml.Node, at source.Span) *Value {
	v := &Value{Kind: String, Text: node.Value, Span: at, Plain: node.Style&^yaml.TaggedStyle == 0}
	switch node.ShortTag() {
	case "!!null":
		v.Kind, v.Text = Null, ""
	case "!!bool":
		v.Kind, v.Text = Bool, strings.ToLower(node.Value)
	case "!!int", "!!float":
		var n float64
		if decimal(node.Value) && jsontext.Value(node.Value).IsValid() {
			v.Kind = Number
		} else if node.Decode(&n) == nil && !math.IsInf(n, 0) && !math.IsNaN(n) {
			v.Kind, v.Text = Number, NewNumber(n, at).Text
		}
	case "!!str":
		v.Plain = v.Plain && node.Style&yaml.TaggedStyle == 0
	}
	return v
}

func (r *yamlReader) explain(err error) error {
	fault, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return &Error{Span: r.file.Span(0, 0), Message: "invalid YAML: " + err.Error()}
	}
	mark := fault.Mark
	// An unclosed quote or a key without its colon is noticed later than it was written.
	if fault.ContextMark.Line > 0 && (strings.Contains(fault.ContextMsg, "quoted scalar") || strings.Contains(fault.ContextMsg, "simple key")) {
		mark = fault.ContextMark
	}
	offset := r.seek(mark.Line, mark.Column)
	if fault.Stage == yaml.ReaderStage {
		offset = mark.Index
	}
	at := r.file.Span(offset, offset+1)
	switch {
	case strings.Contains(fault.Message, "max depth"):
		return TooDeep(at)
	case strings.Contains(fault.Message, "unknown anchor"): // the library would quote it, and it may be a password
		return &Error{Span: at, Message: "invalid YAML: the alias names no anchor; if it is text that starts with *, quote it"}
	case at.Text() == "\t":
		return &Error{Span: at, Message: "invalid YAML: indent with spaces, not tabs"}
	}
	return &Error{Span: at, Message: strings.TrimSpace("invalid YAML: " + fault.Message + " " + fault.ContextMsg)}
}
