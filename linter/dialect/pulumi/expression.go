package pulumi

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"caplint/linter/document"
	"caplint/linter/finding"
	"caplint/linter/source"
	"caplint/linter/suggest"
)

func (p *program) eval(v *document.Value) *document.Value {
	return v.Rewrite(func(part *document.Value) *document.Value {
		switch {
		case !p.spend(1, part.Span):
			return document.NewUnknown("", part.Span)
		case part.Kind == document.String:
			return p.interpolate(part)
		case len(part.Fields) == 1 && strings.HasPrefix(strings.ToLower(part.Fields[0].Name), "fn::"):
			return p.call(strings.ToLower(part.Fields[0].Name), part)
		}
		return nil
	})
}

func (p *program) spend(steps int, at source.Span) bool {
	if *p.steps <= MaxSteps && *p.steps+steps > MaxSteps {
		p.Report(finding.New(finding.LimitExceeded, at, "the program expands past the limit of %d values", MaxSteps))
	}
	*p.steps += steps
	return *p.steps <= MaxSteps
}

func (p *program) call(name string, v *document.Value) *document.Value {
	argument := p.eval(v.Fields[0].Value)
	if name == "fn::secret" {
		v.Fields[0].Value.Conceal()
		return argument.Conceal()
	}
	if len(argument.Items) == 2 && argument.Items[0].Scalar() {
		first, second := argument.Items[0], argument.Items[1]
		switch known := second.FirstUnknown() == nil; {
		case name == "fn::select" && second.Is(document.List):
			if place := second.Follow([]string{first.Text}, v.Span); place.Found {
				return place.Value
			}
			p.Report(finding.About(finding.InvalidFunction, first, "fn::select has no item %s in a list of %d", first.Describe(), len(second.Items)))
		case name == "fn::split" && second.Is(document.String):
			parts := document.NewList(nil, v.Span)
			for part := range strings.SplitSeq(second.Text, first.Text) {
				parts.Items = append(parts.Items, second.Converted(document.String, part))
			}
			return parts
		case name == "fn::join" && second.Is(document.List) && known && p.spend(len(first.Text)*len(second.Items), v.Span):
			var texts []string
			for _, item := range second.Items {
				texts = append(texts, item.Text)
			}
			return document.NewString(strings.Join(texts, first.Text), v.Span)
		}
	}
	return document.NewUnknown(argument.FirstUnknown().Parameter(), v.Span)
}

// interpolate fills in ${…}. A string that is nothing else has the value itself.
func (p *program) interpolate(v *document.Value) *document.Value {
	var text strings.Builder
	var unknown *document.Value
	for rest := v.Text; ; {
		before, after, opened := strings.Cut(rest, "${")
		path, tail, closed := strings.Cut(after, "}")
		if !opened || !closed {
			text.WriteString(rest)
			break
		}
		if strings.HasSuffix(before, "$") { // $${ is ${ itself
			text.WriteString(before + "{")
			rest = after
			continue
		}
		part := p.access(path, v)
		if len(path)+len("${}") == len(v.Text) {
			return part
		}
		if !part.Scalar() {
			unknown = cmp.Or(unknown, part)
		}
		text.WriteString(before + part.Text)
		rest = tail
	}
	if unknown != nil {
		return document.NewUnknown(unknown.Parameter(), v.Span)
	}
	return v.Converted(document.String, text.String())
}

// access follows a path such as a.b[0] or ["a-b"].c.
func (p *program) access(path string, in *document.Value) *document.Value {
	var steps []string
	for rest := strings.TrimSpace(path); rest != ""; rest = strings.TrimLeft(rest, ".[]") {
		rest = strings.TrimPrefix(rest, "[")
		step := rest[:strings.IndexAny(rest+".", ".[]")]
		if quoted, err := strconv.QuotedPrefix(rest); err == nil {
			step = quoted
		}
		rest = rest[len(step):]
		steps = append(steps, strings.Trim(step, `"`))
	}
	if len(steps) == 0 {
		return document.NewUnknown("", in.Span)
	}
	v := p.lookup(steps[0], in.Span)
	if v == nil {
		names := slices.Concat(slices.Collect(maps.Keys(p.config)), p.root.Get("variables").Names(), p.root.Get("resources").Names())
		// A stack's own file may set a key that the program does not declare, so only a near miss is sure to be wrong.
		f := finding.About(finding.UnresolvedReference, in, "no config key, variable or resource is named %q", steps[0]).
			Suggesting(suggest.Among(steps[0], names...))
		if f.Hint == "" && p.stack == nil {
			f = f.As(finding.Warning)
		}
		p.Report(f)
		return document.NewUnknown(steps[0], in.Span)
	}
	if p.named[steps[0]] != nil && v.Refers() == p.prefix+steps[0] && len(steps) > 1 { // an input that is written out is known
		if input := p.named[steps[0]].Get("properties", steps[1]); input.Scalar() && !strings.Contains(input.Text, "${") {
			return input.Through(in.Span, "through "+path)
		}
	}
	place := v.Follow(steps[1:], in.Span)
	size := 0
	place.Value.Walk(func(part *document.Value) bool {
		size += 1 + len(part.Text)/8
		return size <= MaxSteps
	})
	if !p.spend(size, in.Span) || !place.Found && !place.Value.Is(document.Unknown) {
		return document.NewUnknown("", in.Span)
	}
	if place.Value.Refers() != "" {
		return document.NewReference(place.Value.Refers(), in.Span)
	}
	return place.Value.Through(in.Span, "through "+path)
}
