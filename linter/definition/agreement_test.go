package definition

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"testing"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/build"
	"cuelang.org/go/cue/cuecontext"
	"pgregory.net/rapid"

	"caplint/internal/seeded"
	"caplint/linter/dialect"
	"caplint/linter/document"
	"caplint/linter/finding"
	"caplint/schema"
)

var folders = []string{"ros", "sagemaker", "gcp", "alicloud", "config"}

// evaluate has CUE itself compile some embedded files.
func evaluate(t rapid.TB, pattern string) cue.Value {
	instance := build.NewContext().NewInstance("", nil)
	names, _ := fs.Glob(schema.Files, pattern)
	for _, name := range names {
		if err := instance.AddSyntax(parseEmbedded(name)); err != nil {
			t.Fatal(err)
		}
	}
	v := cuecontext.New().BuildInstance(instance)
	if err := v.Validate(); err != nil {
		t.Fatalf("%s: %v", pattern, err)
	}
	return v
}

func TestShapesExpressAllOfTheSchema(t *testing.T) {
	for _, folder := range folders {
		evaluate(t, folder+"/*.cue")
		p := builtIn(folder)
		for _, name := range p.types() {
			p.shape("types", name)
		}
		for _, node := range p.skipped {
			t.Errorf("%s: a shape cannot express this, so it would not be checked", node.Pos())
		}
	}
	for _, name := range listedTypes() {
		r := newReader(style{}, parseEmbedded(ListedPath(name)))
		if r.shapeAt("types", name) == nil || r.skipped != nil {
			t.Errorf("%s is not wholly read", name)
		}
	}
}

func TestCatalogIsWhatCUEReads(t *testing.T) {
	catalog := evaluate(t, "catalog/*.cue")
	for _, cloud := range dialect.Clouds {
		own := cuecontext.New().BuildExpr(expression(Data(path.Join("catalog", string(cloud)+".cue")).Get(string(cloud))))
		if err := own.Unify(catalog.LookupPath(cue.ParsePath(string(cloud)))).Validate(cue.Concrete(true)); err != nil {
			t.Errorf("%s: %v", cloud, err)
		}
	}
}

// draw makes a value that is right, or nearly right, for a shape.
func draw(t *rapid.T, s *Shape) *document.Value {
	scalar := func(kind document.Kind, texts ...string) *document.Value {
		return &document.Value{Kind: kind, Text: rapid.SampledFrom(texts).Draw(t, "scalar")}
	}
	k := s.kind
	if rapid.IntRange(0, 30).Draw(t, "slip") == 30 && !s.quoted || k == anything {
		k = kind(rapid.IntRange(int(boolean), int(record)).Draw(t, "kind"))
	}
	var edges []string
	for _, c := range s.constraints {
		for _, word := range strings.Fields(c.asks) {
			if n, ok := document.NewString(word, document.Value{}.Span).Float(); ok {
				edges = append(edges, fmt.Sprint(int(n)-1), fmt.Sprint(int(n)), fmt.Sprint(int(n)+1))
			}
		}
	}
	size, _ := scalar(document.Number, append(edges, "0", "1", "2")...).Float()
	switch members := s.Enum(); {
	case s.time:
		return scalar(document.String, "2027-03-01")
	case members != nil && k == s.kind && rapid.IntRange(0, 5).Draw(t, "member") < 5:
		return rapid.SampledFrom(members).Draw(t, "member")
	case k == boolean:
		return scalar(document.Bool, "true", "false")
	case k == number || k == integer:
		return scalar(document.Number, append(edges, "-1", "0", "1", "7", "0.5")...)
	case k == text:
		return scalar(document.String, strings.Repeat("a", min(max(int(size), 0), 3000)),
			"us-east-1a", "1x72", "2x2x2", "ml.x", "a b", "é", "arn:aws:iam::111122223333:role/x", "")
	case k == list:
		v := &document.Value{Kind: document.List}
		item := draw(t, s.Each.and(&Shape{kind: text, firmness: finding.Off}))
		for range min(max(int(size), 0), 120) {
			v.Items = append(v.Items, item)
		}
		return v
	}
	v := &document.Value{Kind: document.Map}
	for _, field := range s.Fields {
		if odds := rapid.IntRange(0, 20).Draw(t, field.Name); field.Required != finding.Off && odds < 20 || odds > 20-40/len(s.Fields)-1 {
			v.Fields = append(v.Fields, document.Field{Name: field.Name, Value: draw(t, field.Shape)})
		}
	}
	if rapid.IntRange(0, 15).Draw(t, "stranger") == 15 {
		v.Fields = append(v.Fields, document.Field{Name: "Qqqqqqqqq", Value: scalar(document.String, "x")})
	}
	return v
}

func TestShapesAgreeWithCUE(t *testing.T) {
	type source struct {
		name  string
		shape *Shape
		cue   cue.Value
	}
	var sources []source
	add := func(name string, shape *Shape, v cue.Value) {
		sources = append(sources, source{name, shape, v.LookupPath(cue.MakePath(cue.Str("types"), cue.Str(name)))})
	}
	for _, folder := range folders {
		v := evaluate(t, folder+"/*.cue")
		for _, name := range builtIn(folder).types() {
			add(name, builtIn(folder).shape("types", name), v)
		}
	}
	for i := 0; i < len(listedTypes()); i += 25 {
		name := listedTypes()[i]
		add(name, listed(name).shape, evaluate(t, ListedPath(name)))
	}
	verdicts := map[bool]int{}
	seeded.Check(t, 3000, func(t *rapid.T) {
		s := sources[rapid.Uint32().Draw(t, "type")%uint32(len(sources))]
		v := draw(t, s.shape)
		c := checker{Resource: &dialect.Resource{}, library: NewLibrary(nil, func(string) bool { return false })}
		c.value(v, s.shape, spot{})
		refusals := slices.DeleteFunc(c.Findings, func(f finding.Finding) bool {
			return f.Rule == finding.UnknownProperty && f.Severity < finding.Error
		})
		err := s.cue.Unify(cuecontext.New().BuildExpr(expression(v))).Validate(cue.Concrete(true))
		if verdicts[err == nil]++; len(refusals) == 0 != (err == nil) {
			t.Fatalf("%s %v:\nthe shape says %v\nCUE says %v", s.name, v.Native(), refusals, err)
		}
	})
	if verdicts[true] < 300 || verdicts[false] < 300 {
		t.Errorf("the values are too one-sided to show agreement: %v", verdicts)
	}
}
