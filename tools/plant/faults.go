package main

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"

	"caplint/linter/definition"
	"caplint/linter/document"
	"caplint/linter/source"
)

// fault is text to put in place of a span.
type fault struct {
	at   source.Span
	text string
}

// planter finds places for faults. Only ranges are taken from caplint's schema; it has no say in the other kinds.
type planter struct {
	random *rand.Rand
	faults map[string][]fault
}

var (
	library = definition.NewLibrary(nil, nil)
	word    = regexp.MustCompile(`[A-Za-z]{3,}`)
	bound   = regexp.MustCompile(`^be at (least|most) (-?\d+)$`)
)

func (p planter) add(kind string, at source.Span, text string) {
	p.faults[kind] = append(p.faults[kind], fault{at, text})
}

// misspell drops, doubles, replaces or swaps a letter in a name's last word.
func (p planter) misspell(kind string, at source.Span) {
	words := word.FindAllStringIndex(at.Text(), -1)
	if words == nil {
		return
	}
	name, last := at.Text(), words[len(words)-1]
	i := last[0] + 1 + p.random.IntN(last[1]-last[0]-2)
	slips := []string{name[:i] + name[i+1:], name[:i+1] + name[i:], name[:i] + "q" + name[i+1:], name[:i] + name[i+1:i+2] + name[i:i+1] + name[i+2:]}
	if slip := slips[p.random.IntN(len(slips))]; slip != name {
		p.add(kind, at, slip)
	}
}

func (p planter) template(root *document.Value) {
	for parameter := range root.Get("Parameters").Entries() {
		for i, key := range []string{"MinValue", "MaxValue"} {
			if limit, ok := parameter.Value.Get(key).Float(); ok && parameter.Value.Get("Default").Scalar() {
				p.add("past its range", parameter.Value.Get("Default").Span, fmt.Sprint(limit+float64(2*i-1)))
			}
		}
	}
	for resource := range root.Get("Resources").Entries() {
		resourceType := resource.Value.Get("Type").Str()
		if !strings.HasPrefix(resourceType, "ALIYUN::") && !strings.HasPrefix(resourceType, "DATASOURCE::") {
			continue
		}
		p.misspell("misspelt name", resource.Value.Get("Type").Span)
		for key := range resource.Value.Entries() {
			p.misspell("misspelt name", key.Key)
		}
		for property := range resource.Value.Get("Properties").Entries() {
			p.property(library.Shape(resourceType, ""), property)
		}
		p.references(resource.Value.Without("Metadata"))
	}
	p.references(root.Get("Outputs"))
	p.references(root.Get("Conditions"))
}

func (p planter) property(of *definition.Shape, property document.Field) {
	p.misspell("misspelt name", property.Key)
	at := property.Value.Span
	if !property.Value.Scalar() || at != at.FirstLine() {
		return
	}
	p.add("wrong type", at, []string{"[wrong]", "{wrong: 1}"}[p.random.IntN(2)])
	if of == nil || of.Field(property.Name) == nil {
		return
	}
	for limit := range of.Field(property.Name).Shape.Limits() {
		if match := bound.FindStringSubmatch(limit); match != nil {
			n, _ := document.NewString(match[2], at).Float()
			p.add("past its range", at, fmt.Sprintf("%.0f", n+map[string]float64{"least": -1, "most": +1}[match[1]]))
		}
	}
}

func (p planter) references(section *document.Value) {
	section.Walk(func(v *document.Value) bool {
		for field := range v.Entries() {
			name := field.Value
			if len(name.Items) > 0 {
				name = name.Items[0]
			}
			switch field.Name {
			case "Ref", "!Ref", "Fn::GetAtt", "Fn::If", "DependsOn":
				if name.Is(document.String) {
					p.misspell("broken reference", name.Span)
				}
			}
		}
		return true
	})
}
