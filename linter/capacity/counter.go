package capacity

import (
	"cmp"
	"slices"
	"strings"

	"caplint/linter/dialect"
	"caplint/linter/document"
	"caplint/linter/source"
)

// counter builds the claims of one variant. Recipes read p: its properties, or a part of them.
type counter struct {
	*deployment
	holding *Holding
	owner   *Resource
	cloud   dialect.Cloud
	p       *document.Value
}

// in returns a counter that reads another map.
func (c counter) in(p *document.Value) counter {
	c.p = p
	return c
}

// get follows a dotted path. Below an unknown value, everything is unknown.
func (c counter) get(path string) *document.Value {
	v := c.p
	for name := range strings.SplitSeq(path, ".") {
		v = child(v, name)
	}
	return v
}

func child(parent *document.Value, name string) *document.Value {
	if parent == nil || parent.Leeway == nil {
		return parent.Get(name)
	}
	v := parent.Get(name)
	if parent.Kind == document.Unknown && parent.Fields == nil {
		v = parent
	}
	if v == nil || parent.Leeway.Choices == nil || v != parent && v.Leeway != nil {
		return v
	}
	// The parent is one of several maps, so the child is one of their fields.
	varied, leeway := *v, *parent.Leeway
	varied.Leeway, leeway.Choices = &leeway, func() (choices []document.Choice) {
		for _, choice := range parent.Choices() {
			if field := child(choice.Value, name); field != nil {
				choices = append(choices, document.Choice{Value: field, When: choice.When})
			}
		}
		return choices
	}
	return &varied
}

// first returns the value at the first path that has one.
func (c counter) first(paths ...string) *document.Value {
	for _, path := range paths {
		if v := c.get(path); !v.Absent() {
			return v
		}
	}
	return nil
}

// items returns a counter for each item of a list. An unknown list is one unknown item.
func (c counter) items(path string) (items []counter) {
	list := c.get(path)
	if list.Is(document.Unknown) {
		return []counter{c.in(list)}
	}
	for _, item := range list.Elements() {
		items = append(items, c.in(item))
	}
	return items
}

// all returns the values at some paths, in which [] stands for each item of a list.
func (c counter) all(paths ...string) (values []*document.Value) {
	for _, path := range paths {
		list, rest, isList := strings.Cut(path, "[].")
		switch v := c.get(list); {
		case isList:
			for _, item := range c.items(list) {
				values = append(values, item.all(rest)...)
			}
		case !v.Absent() && (v.Kind != document.String || v.Text != ""):
			values = append(values, v)
		}
	}
	return values
}

// or returns a value, or the service's default if it is absent.
func or(v *document.Value, otherwise float64) *document.Value {
	return cmp.Or(v, document.NewNumber(otherwise, source.Span{}))
}

// needed returns a value, or an unknown one if it is absent.
func needed(v *document.Value) *document.Value {
	return cmp.Or(v, document.NewUnknown("", source.Span{}))
}

// largest builds a demand for the largest of some counts, of which any may be absent. Those that are not known stand as alternatives.
func largest(build func(count *document.Value) demand, counts ...*document.Value) demand {
	counts = slices.DeleteFunc(counts, func(v *document.Value) bool { return v == nil })
	var all alternatives
	for i, count := range counts {
		n, known := count.Float()
		if first, firstKnown := counts[0].Float(); i == 0 || count != counts[0] && (!known || !firstKnown || n > first) {
			all = append(all, build(count))
		}
	}
	if len(all) == 1 {
		return all[0]
	}
	return all
}

// number reads a count of a unit. One that is negative or no number is unknown.
func number(v *document.Value, of Hardware) *factor {
	return newFactor(v, of, func(v *document.Value) Hardware {
		n, ok := v.Float()
		return Hardware{Unit: of.Unit, Model: of.Model, Count: AmountOf(n), Unlisted: !ok || n < 0}
	})
}
