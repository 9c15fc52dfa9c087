package template

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/dlclark/regexp2/v2"

	"caplint/linter/document"
	"caplint/linter/finding"
	"caplint/linter/source"
	"caplint/linter/suggest"
	"caplint/linter/words"
)

// Kind is what a parameter's type holds.
type Kind uint8

// The kinds of parameter.
const (
	Anything Kind = iota
	Text
	Numeric
	Boolean
	JSON
	Strings // a list, or text with commas
	Lookup  // the name of a value that is fetched at deployment
)

func (k Kind) String() string {
	return [...]string{"", "a string", "a number", "true or false", "a map, a list or JSON text", "a list, or text with commas", ""}[k]
}

// definition is what a parameter, or a field of a Json parameter, allows.
type definition struct {
	name, field string // "Spec.Replicas", "Replicas"
	at          source.Span
	kind        Kind
	secret      bool
	fallback    *document.Value // its default

	allowed           []*document.Value
	least, most       *document.Value
	shortest, longest *document.Value
	pattern           *document.Value

	fields   []*definition
	item     *definition
	repeated bool // the fields are those of each map in a list
}

var definitionKeys = []string{
	"Type", "Default", "AllowedValues", "AllowedPattern", "MinValue", "MaxValue", "MinLength", "MaxLength", "NoEcho",
	"Label", "Description", "ConstraintDescription", "Placeholder", "Confirm", "TextArea", "ReadOnly", "Required",
	"AssociationProperty", "AssociationPropertyMetadata",
}

// define reads a parameter's declaration.
func (t *Template) define(name string, declaration document.Field) *definition {
	what := "parameter " + declaration.Name
	body := t.Respell(t.Expect(document.Field{Name: what, Value: declaration.Value}, document.Map),
		what, definitionKeys, finding.Warning, finding.Off)
	d := t.defineWithin(name, declaration, body, false)
	written := body.Get("Type")
	switch _, known := t.ParameterKind(written.Str()); {
	case known || body == nil && !declaration.Value.Absent():
	case written == nil:
		t.Report(finding.New(finding.MissingProperty, declaration.Key, "Type is missing from parameter %s", declaration.Name))
	default:
		t.Report(finding.About(finding.InvalidValue, written,
			"a parameter's Type must be %s, not %s", words.Or(t.ParameterTypes), written.Describe()).
			Correcting(written.Text, suggest.Among(written.Text, t.ParameterTypes...)))
	}
	return d
}

func (t *Template) defineWithin(name string, declaration document.Field, body *document.Value, secret bool) *definition {
	d := &definition{
		name: name, field: declaration.Name, at: declaration.Key, fallback: Literal(body.Get("Default")), pattern: body.Get("AllowedPattern"),
	}
	d.kind, _ = t.ParameterKind(body.Get("Type").Str())
	if d.secret = secret || truthy(Literal(body.Get("NoEcho")).Str()); d.secret {
		d.fallback.Conceal()
		body.Get("AllowedValues").Conceal()
	}
	bound := func(key string) *document.Value {
		v := body.Get(key)
		if n, ok := v.Float(); ok {
			return v.Converted(document.Number, document.NewNumber(n, v.Span).Text)
		}
		t.Expect(body.Field(key), document.Number)
		return nil
	}
	if d.shortest, d.longest = bound("MinLength"), bound("MaxLength"); d.kind == Numeric {
		d.least, d.most = bound("MinValue"), bound("MaxValue")
	}
	for _, member := range t.Expect(body.Field("AllowedValues"), document.List).Elements() {
		if member = Literal(member); d.kind == JSON || d.kind == Strings {
			d.allowed = append(d.allowed, member)
		} else if converted := d.convert(member); converted != nil {
			d.allowed = append(d.allowed, converted)
		}
	}
	if d.kind == Boolean && d.allowed == nil {
		d.allowed = []*document.Value{document.NewBool(false, d.at), document.NewBool(true, d.at)}
	}
	if d.kind == JSON {
		t.defineParts(d, body)
	}
	return d
}

// defineParts reads the definitions that lay out a Json parameter's fields or items.
func (t *Template) defineParts(d *definition, body *document.Value) {
	part := func(name string, declaration document.Field) *definition {
		nested := t.defineWithin(name, declaration, declaration.Value, d.secret)
		t.admit(nested, nested.fallback, "the default of "+name)
		return nested
	}
	metadata := body.Get("AssociationPropertyMetadata")
	d.repeated = strings.HasPrefix(body.Get("AssociationProperty").Str(), "List[")
	for field := range metadata.Get("Parameters").Entries() {
		d.fields = append(d.fields, part(d.name+"."+field.Name, field))
	}
	if item := metadata.Field("Parameter"); item.Value.Is(document.Map) && d.repeated {
		d.item = part(d.name+".*", item)
	}
}

// parameter returns the name of the parameter that the definition is part of.
func (d *definition) parameter() string {
	name, _, _ := strings.Cut(d.name, ".")
	return name
}

func (d *definition) nested(name string) *definition {
	if i := slices.IndexFunc(d.fields, func(f *definition) bool { return f.field == name }); i >= 0 {
		return d.fields[i]
	}
	return nil
}

func truthy(text string) bool {
	return slices.Contains([]string{"1", "t", "true", "on", "y", "yes"}, strings.ToLower(text))
}

// convert returns a value as the parameter's kind, or nil.
func (d *definition) convert(v *document.Value) *document.Value {
	switch n, numeric := v.Float(); {
	case v.Kind == document.Unknown || v.Kind == document.Null || d.kind == Anything || d.kind == Lookup:
		return v
	case d.kind == Text && v.Scalar():
		return v.Converted(document.String, v.Text)
	case d.kind == Numeric && numeric:
		return v.Converted(document.Number, document.NewNumber(n, v.Span).Text)
	case d.kind == Boolean && truthy(v.Text):
		return v.Converted(document.Bool, "true")
	case d.kind == Boolean && slices.Contains([]string{"0", "f", "false", "off", "n", "no"}, strings.ToLower(v.Text)):
		return v.Converted(document.Bool, "false")
	case d.kind == JSON && v.Kind == document.String && v.Text != "":
		return ParseJSON(v)
	case d.kind == JSON, d.kind == Strings && v.Kind == document.List:
		return v
	case d.kind == Strings && v.Scalar():
		return Split(v, ",")
	}
	return nil
}

// ParseJSON returns the data in a string of JSON, all of it at the string's place, or nil.
func ParseJSON(text *document.Value) *document.Value {
	var data any
	decoder := json.NewDecoder(strings.NewReader(text.Text))
	if decoder.UseNumber(); decoder.Decode(&data) != nil || decoder.More() {
		return nil
	}
	parsed := document.FromNative(data, text.Span)
	parsed.Via = text.Via
	return parsed
}

// Split cuts text into a list. Empty text is an empty list.
func Split(text *document.Value, separator string) *document.Value {
	list := document.NewList(nil, text.Span)
	for item := range strings.SplitSeq(text.Text, separator) {
		if text.Text != "" {
			list.Items = append(list.Items, &document.Value{Kind: document.String, Text: item, Span: text.Span, Via: text.Via})
		}
	}
	return list
}

// admit checks a value against a definition and converts it. A value that is reported comes back unknown.
func (t *Template) admit(d *definition, v *document.Value, what string) *document.Value {
	if v == nil || v.Kind == document.Null {
		return v
	}
	found := ", not " + v.Describe()
	if d.secret {
		found = ""
		v.Conceal()
	}
	refuse := func(f finding.Finding) {
		f.Span, f.Subject = f.Span.Or(d.at), d.name
		t.Report(f)
	}
	converted := d.convert(v)
	if converted == nil {
		refuse(finding.About(finding.InvalidType, v, "%s must be %s%s", what, d.kind, found))
		return document.NewUnknown(d.parameter(), v.Span)
	}
	if fault := d.violation(converted); fault != nil {
		f := finding.About(finding.InvalidValue, v, "%s must %s%s", what, fault.asks, found)
		if !d.secret && v.Kind == document.String {
			f = f.Suggesting(suggest.Among(v.Text, words.Each(d.allowed, (*document.Value).Str)...))
		}
		if fault.partial {
			f = f.As(t.PartialPattern)
		}
		if refuse(f); f.Severity == finding.Error {
			// It still counts as written.
			return &document.Value{Kind: document.Unknown, Span: v.Span, Leeway: &document.Leeway{
				Choices: func() []document.Choice { return []document.Choice{{Value: converted}} },
			}}
		}
	}
	if d.secret && d.field != d.name {
		return document.NewUnknown(d.parameter(), d.at)
	}
	return t.admitParts(d, converted)
}

func (t *Template) admitParts(d *definition, v *document.Value) *document.Value {
	if d.fields == nil && d.item == nil {
		return v
	}
	admitted := *v
	admitted.Items, admitted.Fields = slices.Clone(v.Items), slices.Clone(v.Fields)
	for i, item := range v.Items {
		if d.item != nil {
			admitted.Items[i] = t.admit(d.item, item, "an item of "+d.field)
		} else {
			admitted.Items[i] = t.admitParts(d, item)
		}
	}
	for i, field := range v.Fields {
		if nested := d.nested(field.Name); nested != nil {
			admitted.Fields[i].Value = t.admit(nested, Literal(field.Value), nested.name)
		}
	}
	return &admitted
}

type violation struct {
	asks    string // completes "must …"
	partial bool   // the pattern matches a part of it
}

func (d *definition) violation(v *document.Value) *violation {
	if v.Kind == document.Unknown || d.kind == Lookup {
		return nil
	}
	allows := func(v *document.Value) bool {
		return slices.ContainsFunc(d.allowed, func(a *document.Value) bool { return a.Equal(v) || v.Scalar() && a.Text == v.Text })
	}
	refuses := func(item *document.Value) bool { return !allows(item) && item.Kind != document.Unknown }
	if d.allowed != nil && !allows(v) && (v.Kind != document.List || slices.ContainsFunc(v.Items, refuses)) {
		const longest = 12
		if d.secret || len(d.allowed) > longest {
			return &violation{asks: "be one of its AllowedValues"}
		}
		return &violation{asks: "be " + words.Or(words.Each(d.allowed, (*document.Value).Describe))}
	}
	n, _ := v.Float()
	size, unit := float64(len(v.Items)+len(v.Fields)), "items"
	if v.Scalar() {
		size, unit = float64(utf8.RuneCountInString(v.Text)), "characters"
	}
	for _, b := range []struct {
		limit    *document.Value
		measured float64
		wrong    int
		asks     string
	}{
		{d.least, n, -1, "be at least %s"}, {d.most, n, +1, "be at most %s"},
		{d.shortest, size, -1, "have at least %s " + unit}, {d.longest, size, +1, "have at most %s " + unit},
	} {
		if limit, set := b.limit.Float(); set && cmp.Compare(b.measured, limit) == b.wrong &&
			(d.kind != Numeric || b.limit == d.least || b.limit == d.most) {
			return &violation{asks: fmt.Sprintf(b.asks, b.limit.Text)}
		}
	}
	if d.kind == Text && d.pattern.Is(document.String) {
		if whole, err := Matches(d.pattern.Text, v.Text, true); err == nil && !whole {
			partial, _ := Matches(d.pattern.Text, v.Text, false)
			return &violation{asks: "match " + d.pattern.Text, partial: partial}
		} else if err != nil && strings.Contains(err.Error(), "timeout") {
			return &violation{
				asks: fmt.Sprintf("match %s, which takes longer than the limit of %v to try", d.pattern.Text, patternTime), partial: true,
			}
		}
	}
	return nil
}

const patternTime = 250 * time.Millisecond

var patterns sync.Map

// Matches reports whether a pattern, which may look around, matches some text or the whole of it.
func Matches(pattern, text string, whole bool) (bool, error) {
	if whole {
		pattern = `\A(?:` + pattern + `)\z`
	}
	compiled, ok := patterns.Load(pattern)
	if !ok {
		re, err := regexp2.Compile(pattern)
		if err != nil {
			return false, err
		}
		re.MatchTimeout = patternTime
		compiled, _ = patterns.LoadOrStore(pattern, re)
	}
	return compiled.(*regexp2.Regexp).MatchString(text)
}
