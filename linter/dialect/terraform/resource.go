package terraform

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"caplint/linter/dialect"
	"caplint/linter/document"
	"caplint/linter/finding"
	"caplint/linter/source"
)

// instance is one instance of a resource or a module call.
type instance struct {
	scope
	address   string
	copies    *document.Value // how many it stands for; nil for one
	checkOnly bool
}

// expand makes each instance that count or for_each asks for, and returns what a reference to them all gives.
func (m *module) expand(block *hclsyntax.Block, address string, build func(*hclsyntax.Block, instance) binding) binding {
	one := instance{scope: scope{module: m}, address: address, copies: m.copies, checkOnly: m.checkOnly}
	meta := cmp.Or(block.Body.Attributes["count"], block.Body.Attributes["for_each"])
	if meta == nil {
		return build(block, one)
	}
	repeat, at := one.eval(meta.Expr), m.span(meta.Expr.Range())
	keys, values, count := m.repeats(meta, repeat)
	if n, known := count.Float(); known && n > MaxInstances {
		m.Report(finding.About(finding.LimitExceeded, count, "%s is %s, and at most %d instances are evaluated", meta.Name, count.Text, MaxInstances))
		keys = nil
	}
	if len(keys) == 0 {
		// One instance stands for any number. If there are none, what is written out in it is still checked.
		anything := unknown(count.Parameter(), func() source.Span { return at })
		one.scope = one.with("count", object(map[string]binding{"index": anything}, at)).
			with("each", object(map[string]binding{"key": anything, "value": anything}, at))
		one.assumed = m.existsWhen(meta)
		if count.Text == "0" {
			one.blind, one.checkOnly = true, true
			build(block, one)
			return bind(&document.Value{Kind: map[string]document.Kind{"count": document.List, "for_each": document.Map}[meta.Name], Span: at})
		}
		one.copies = times(m.copies, count)
		if made := build(block, one); meta.Name == "count" && block.Type == "resource" {
			return tuple([]binding{made}, at) // so that a reference to its first instance finds it
		}
		return anything
	}
	list, named := []binding{}, map[string]binding{}
	for i, key := range keys {
		each := one
		if each.copies == nil { // a count of 1 that marks where the number of instances is written
			each.copies = count.Converted(document.Number, "1")
			each.copies.Leeway = nil
		}
		if meta.Name == "count" {
			each.scope, each.address = one.with("count", object(map[string]binding{"index": key}, at)), fmt.Sprintf("%s[%d]", address, i)
			list = append(list, build(block, each))
		} else {
			each.scope = one.with("each", object(map[string]binding{"key": key, "value": values[i]}, at))
			each.address = fmt.Sprintf("%s[%q]", address, key.written().Text)
			named[key.written().Text] = build(block, each)
		}
		if !m.spend(10, func() source.Span { return at }) {
			m.Gaps = append(m.Gaps, dialect.Unreadable(at))
			break
		}
	}
	if meta.Name == "count" {
		return tuple(list, at)
	}
	return object(named, at)
}

// existsWhen returns how a condition must fall, as in `count = c ? 1 : 0`, for there to be any instance.
func (m *module) existsWhen(meta *hclsyntax.Attribute) document.Settings {
	repeat := scope{module: m, blind: true}.eval(meta.Expr).written()
	if meta.Name == "for_each" {
		repeat = sizeOf(repeat)
	}
	some := slices.DeleteFunc(slices.Clone(repeat.Choices()), func(c document.Choice) bool { return c.Value.Str() == "0" })
	if len(some) != 1 {
		return nil
	}
	return some[0].When
}

// repeats returns the keys and values of the instances if they are known, and how many there are.
func (m *module) repeats(meta *hclsyntax.Attribute, repeat binding) (keys, values []binding, count *document.Value) {
	written := repeat.written()
	if meta.Name == "for_each" {
		if keys, values, known := repeat.entries(); known {
			if repeat.value.Type().IsTupleType() || repeat.value.Type().IsListType() {
				keys = values
			}
			return keys, values, document.NewNumber(float64(len(keys)), m.span(meta.Expr.Range()))
		}
		return nil, nil, sizeOf(written)
	}
	switch n, numeric := written.Float(); {
	case written.Is(document.Unknown):
		return nil, nil, written
	case !numeric || n < 0 || n != math.Trunc(n):
		m.Report(finding.About(finding.InvalidValue, written, "count must be a whole number of at least 0, not %s", written.Describe()))
		return nil, nil, document.NewUnknown("", written.Span)
	default:
		for i := 0; n <= MaxInstances && i < int(n); i++ {
			keys = append(keys, bind(document.NewNumber(float64(i), written.Span)))
		}
		return keys, nil, written.Converted(document.Number, document.NewNumber(n, written.Span).Text)
	}
}

// sizeOf returns the size of an unknown collection: that of each branch, if it is an undecided condition.
func sizeOf(collection *document.Value) *document.Value {
	size := document.NewUnknown(collection.Parameter(), collection.Span)
	var sizes []document.Choice
	for _, choice := range collection.Choices() {
		if choice.Value.Is(document.Unknown) {
			return size
		}
		sizes = append(sizes, document.Choice{
			Value: document.NewNumber(float64(len(choice.Value.Items)+len(choice.Value.Fields)), size.Span), When: choice.When,
		})
	}
	if size.Via = collection.Via; sizes != nil {
		size.Leeway.Open, size.Leeway.Choices = false, func() []document.Choice { return sizes }
	}
	return size
}

// times multiplies a module's copies, which may be nil, by a count.
func times(copies, count *document.Value) *document.Value {
	a, aKnown := copies.Float()
	b, bKnown := count.Float()
	switch {
	case copies == nil || a == 1:
		return count
	case aKnown && bKnown:
		return document.NewNumber(a*b, count.Span)
	case aKnown:
		return document.NewUnknown(count.Parameter(), count.Span)
	}
	return document.NewUnknown(copies.Parameter(), copies.Span)
}

var resourceArguments = []string{"count", "for_each", "provider", "depends_on", "lifecycle", "provisioner", "connection", "timeouts"}

// resource yields one instance of a resource, and returns what a reference to it gives.
func (m *module) resource(block *hclsyntax.Block, one instance) binding {
	r := dialect.Resource{
		Type: m.capacityType(block), Name: m.prefix + one.address, Span: m.span(block.LabelRanges[1]), Call: m.call,
		Surface: surface, Region: m.region(block), Count: one.copies, CheckOnly: one.checkOnly,
	}
	var undecided []*hclsyntax.Block
	one.undecided = &undecided
	r.Properties = one.body(block.Body, resourceArguments...)
	m.Resources = append(m.Resources, r)
	// Each dynamic block that may or may not be there is checked as if it alone were.
	for _, dynamic := range slices.Clone(undecided) {
		variant := r
		one.present, variant.CheckOnly = dynamic, true
		variant.Properties = one.body(block.Body, resourceArguments...)
		m.Resources = append(m.Resources, variant)
	}
	// What is not written is computed by the provider, and so unknown.
	var fields []document.Field
	for i := 0; m.reads(block.Labels[1]) && i < len(m.attributes); i++ {
		name := m.attributes[i]
		written := r.Properties.Field(name)
		switch {
		case written.Value != nil && (name != "name" || written.Value.Is(document.String)):
		case slices.Contains([]string{"id", "name", "self_link", "self_link_unique", "private_pool_options_id"}, name):
			written = document.Field{Name: name, Value: document.NewReference(r.Name, r.Span)}
		default:
			written = document.Field{Name: name, Value: document.NewUnknown("", r.Span)}
		}
		fields = append(fields, written)
	}
	if fields != nil { // it may be passed whole to a module that reads others
		fields = r.Properties.With(fields...).Fields
	}
	return bind(document.NewMap(fields, r.Span))
}

// body evaluates a block's attributes, and its nested blocks as lists of maps.
func (s scope) body(body *hclsyntax.Body, without ...string) *document.Value {
	v := document.NewMap(nil, s.span(body.SrcRange))
	for _, attribute := range inOrder(body.Attributes) {
		if !slices.Contains(without, attribute.Name) {
			v.Fields = append(v.Fields, document.Field{
				Name: attribute.Name, Key: s.span(attribute.NameRange), Value: s.eval(attribute.Expr).written(),
			})
		}
	}
	for _, block := range body.Blocks {
		name, key := block.Type, s.span(block.TypeRange)
		var items []*document.Value
		switch {
		case slices.Contains(without, name):
			continue
		case name == "dynamic" && len(block.Labels) == 1:
			name, key = block.Labels[0], s.span(block.LabelRanges[0])
			items = s.dynamic(block)
		default:
			items = append(items, s.body(block.Body))
		}
		for _, item := range items {
			if item.Kind == document.Map {
				item.Span = key // a missing property is marked at its block's name
			}
		}
		if earlier := v.Get(name); earlier.Is(document.List) {
			earlier.Items = append(earlier.Items, items...)
		} else {
			v.Fields = append(v.Fields, document.Field{Name: name, Key: key, Value: document.NewList(items, key)})
		}
	}
	return v
}

func (s scope) dynamic(block *hclsyntax.Block) (items []*document.Value) {
	forEach := block.Body.Attributes["for_each"]
	i := slices.IndexFunc(block.Body.Blocks, func(b *hclsyntax.Block) bool { return b.Type == "content" })
	if forEach == nil || i < 0 {
		return nil
	}
	content, iterator, at := block.Body.Blocks[i].Body, block.Labels[0], s.span(block.LabelRanges[0])
	if named := block.Body.Attributes["iterator"]; named != nil {
		iterator = cmp.Or(hcl.ExprAsKeyword(named.Expr), s.eval(named.Expr).written().Text)
	}
	turn := func(key, value binding) *document.Value {
		return s.with(iterator, object(map[string]binding{"key": key, "value": value}, at)).body(content)
	}
	collection := s.eval(forEach.Expr)
	keys, values, known := collection.entries()
	for i := 0; known && i < len(keys) && s.spend(1, func() source.Span { return at }); i++ {
		items = append(items, turn(keys[i], values[i]))
	}
	if known || collection.value.IsNull() {
		return items
	}
	anything := unknown(collection.written().Parameter(), func() source.Span { return at })
	item := turn(anything, anything)
	if s.present == block {
		return []*document.Value{item}
	}
	if s.undecided != nil && s.present == nil && !slices.Contains(*s.undecided, block) {
		*s.undecided = append(*s.undecided, block)
	}
	maybe := document.NewUnknown(collection.written().Parameter(), at)
	// If there is one block at most, as in `cond ? [1] : []`, its content is all that it may hold.
	if sizes := sizeOf(collection.written()).Choices(); sizes != nil &&
		!slices.ContainsFunc(sizes, func(c document.Choice) bool { n, _ := c.Value.Float(); return n > 1 }) {
		maybe.Fields = append([]document.Field{}, item.Fields...)
	}
	return []*document.Value{maybe}
}
