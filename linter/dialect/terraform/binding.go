package terraform

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/zclconf/go-cty/cty"

	"caplint/linter/document"
	"caplint/linter/source"
)

// binding is a value twice over: as HCL computes with it, and with the places where its parts were written.
type binding struct {
	value   cty.Value
	written func() *document.Value
}

// A reference goes through HCL as a marked string, so that it comes out of any list, loop or output intact.
const referenceMark = "\x00"

func bind(v *document.Value) binding {
	return binding{toCty(v), func() *document.Value { return v }}
}

func unknown(parameter string, at func() source.Span) binding {
	return binding{cty.DynamicVal, func() *document.Value { return document.NewUnknown(parameter, at()) }}
}

func object(fields map[string]binding, at source.Span) binding {
	values := make(map[string]cty.Value, len(fields))
	for name, field := range fields {
		values[name] = field.value
	}
	return binding{cty.ObjectVal(values), sync.OnceValue(func() *document.Value {
		v := document.NewMap(nil, at)
		for _, name := range slices.Sorted(maps.Keys(fields)) {
			v.Fields = append(v.Fields, document.Field{Name: name, Key: at, Value: fields[name].written()})
		}
		return v
	})}
}

func tuple(items []binding, at source.Span) binding {
	values := make([]cty.Value, len(items))
	for i, item := range items {
		values[i] = item.value
	}
	return binding{cty.TupleVal(values), sync.OnceValue(func() *document.Value {
		v := document.NewList(nil, at)
		for _, item := range items {
			v.Items = append(v.Items, item.written())
		}
		return v
	})}
}

// derived binds a value that was computed at a place. Each part that is found unchanged in an operand keeps its place there.
func derived(value cty.Value, at func() source.Span, operands ...binding) binding {
	return binding{value, sync.OnceValue(func() *document.Value {
		sources := make([]*document.Value, len(operands))
		for i, operand := range operands {
			sources[i] = operand.written()
		}
		return adopt(fromCty(value, at()), sources)
	})}
}

func adopt(v *document.Value, sources []*document.Value) *document.Value {
	const widest = 64 // operands to look through, which keeps a long list linear
	var parts []*document.Value
	for _, from := range sources {
		if from.Equal(v) {
			found := *from
			found.Leeway = nil // other values of the operand may give other results
			return &found
		}
		for _, item := range from.Items[:min(len(from.Items), widest)] {
			parts = append(parts, from.Part(item))
		}
		for _, field := range from.Fields[:min(len(from.Fields), widest)] {
			parts = append(parts, from.Part(field.Value))
		}
	}
	if cause := document.NewList(sources, v.Span).FirstUnknown(); v.Is(document.Unknown) && v.Refers() == "" && cause.Parameter() != "" {
		blamed := document.NewUnknown(cause.Parameter(), cause.Span)
		blamed.Via = cause.Via
		return blamed
	}
	if i := slices.IndexFunc(parts, v.Equal); i >= 0 {
		return adopt(v, parts[i:i+1])
	}
	for i, item := range v.Items {
		near := parts
		if len(sources) == 1 && i < len(sources[0].Items) {
			near = append([]*document.Value{sources[0].Part(sources[0].Items[i])}, parts...)
		}
		v.Items[i] = adopt(item, near)
	}
	for i, field := range v.Fields {
		var namesakes []*document.Value
		for _, from := range slices.Concat(sources, parts) {
			if own := from.Field(field.Name); own.Value != nil {
				if len(namesakes) == 0 || own.Value.Equal(field.Value) && !slices.ContainsFunc(namesakes, field.Value.Equal) {
					v.Fields[i].Key = own.Key
				}
				namesakes = append(namesakes, own.Value)
			}
		}
		v.Fields[i].Value = adopt(field.Value, namesakes)
	}
	return v
}

// entries returns the keys and values of a collection, if they are known.
func (b binding) entries() (keys, values []binding, known bool) {
	if !b.value.IsKnown() || b.value.IsNull() || !b.value.CanIterateElements() || b.value.Type().IsSetType() && !b.value.IsWhollyKnown() {
		return nil, nil, false
	}
	fields := sync.OnceValue(func() map[string]*document.Value {
		byName := map[string]*document.Value{}
		for field := range b.written().Entries() {
			byName[field.Name] = field.Value
		}
		return byName
	})
	at := func() source.Span { return b.written().Span }
	for key, value := range b.value.Elements() {
		i := len(keys)
		part := binding{value, func() *document.Value {
			whole := b.written()
			switch {
			case i < len(whole.Items):
				return whole.Part(whole.Items[i])
			case key.Type() == cty.String && fields()[key.AsString()] != nil:
				return fields()[key.AsString()]
			}
			return fromCty(value, whole.Span)
		}}
		if values = append(values, part); b.value.Type().IsSetType() {
			keys = append(keys, part)
		} else {
			keys = append(keys, derived(key, at))
		}
	}
	return keys, values, true
}

func toCty(v *document.Value) cty.Value {
	switch v.Kind {
	case document.Null:
		return cty.NullVal(cty.DynamicPseudoType)
	case document.Bool:
		return cty.BoolVal(v.Text == "true")
	case document.Number:
		n, _ := v.Float()
		return cty.MustParseNumberVal(document.NewNumber(n, v.Span).Text)
	case document.String:
		return cty.StringVal(v.Text)
	case document.List:
		items := make([]cty.Value, len(v.Items))
		for i, item := range v.Items {
			items[i] = toCty(item)
		}
		return cty.TupleVal(items)
	case document.Map:
		fields := make(map[string]cty.Value, len(v.Fields))
		for _, field := range v.Fields {
			fields[field.Name] = toCty(field.Value)
		}
		return cty.ObjectVal(fields)
	}
	if resource := v.Refers(); resource != "" {
		return cty.StringVal(referenceMark + resource + referenceMark)
	}
	return cty.DynamicVal
}

func fromCty(value cty.Value, at source.Span) *document.Value {
	switch t := value.Type(); {
	case !value.IsKnown():
		return document.NewUnknown("", at)
	case value.IsNull():
		return &document.Value{Span: at}
	case t == cty.Bool:
		return document.NewBool(value.True(), at)
	case t == cty.Number:
		n, _ := value.AsBigFloat().Float64()
		return document.NewNumber(n, at)
	case t == cty.String:
		switch parts := strings.Split(value.AsString(), referenceMark); {
		case len(parts) == 1:
			return document.NewString(parts[0], at)
		case len(parts) == 3 && parts[2] == "": // a link that ends in the reference is one too
			return document.NewReference(parts[1], at)
		}
	case t.IsObjectType() || t.IsMapType():
		v := document.NewMap(nil, at)
		for key, field := range value.Elements() {
			v.Fields = append(v.Fields, document.Field{Name: key.AsString(), Key: at, Value: fromCty(field, at)})
		}
		return v
	case value.CanIterateElements():
		v := document.NewList(nil, at)
		for _, item := range value.Elements() {
			v.Items = append(v.Items, fromCty(item, at))
		}
		return v
	}
	return document.NewUnknown("", at)
}
