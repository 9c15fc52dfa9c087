package definition

import (
	"io/fs"
	"iter"
	"path"
	"slices"
	"strings"
	"sync"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/parser"

	"caplint/linter/dialect"
	"caplint/linter/document"
	"caplint/linter/finding"
	"caplint/linter/suggest"
	"caplint/linter/words"
	"caplint/schema"
)

// Library finds the definition of a type, and reads only those that are asked for. It is safe for concurrent use.
type Library struct {
	own           *Own
	instanceTypes func(name string) bool
	shapes        sync.Map // shapeKey → func() *Shape
}

type shapeKey struct{ resourceType, variant string }

// NewLibrary returns the built-in definitions together with an organisation's
// own, which may be nil. The function says which instance types the config adds.
func NewLibrary(own *Own, instanceTypes func(name string) bool) *Library {
	return &Library{own: own, instanceTypes: instanceTypes}
}

// Shape returns all that is asked of a type, or nil if it has no definition.
func (l *Library) Shape(resourceType, variant string) *Shape {
	return once(&l.shapes, shapeKey{resourceType, variant}, func() *Shape {
		var shape *Shape
		if folder := folderOf(resourceType); folder != "" {
			shape = builtIn(folder).shape("types", resourceType).and(builtIn(folder).shape("variants", variant, resourceType))
		}
		if shape == nil || shape.unlisted != closed {
			shape = shape.and(listed(resourceType).shape)
		}
		if l.own != nil {
			shape = shape.and(l.own.shape("types", resourceType))
		}
		return shape
	})
}

// NearType returns the type that an undefined one is a near miss of, if any.
func (l *Library) NearType(resourceType string) suggest.Match {
	if l.Shape(resourceType, "") != nil {
		return suggest.Match{}
	}
	return once(&nearTypes, resourceType, func() suggest.Match {
		names := listedTypes()
		if folder := folderOf(resourceType); folder != "" && folder != "ros" {
			names = builtIn(folder).types()
		}
		return suggest.Among(resourceType, names...)
	})
}

// Misnamed reports whether no resource can ever be of a type, and which may have been meant. Only ROS has types without a definition.
func (l *Library) Misnamed(resourceType string) (meant suggest.Match, never bool) {
	switch {
	case l.Shape(resourceType, "") != nil:
		return meant, false
	case resourceType == "AWS::SageMaker::Cluster":
		return suggest.Match{Name: dialect.HyperPodCluster}, true
	case dialect.ProviderType(resourceType) != "":
		return suggest.Match{Name: dialect.ProviderType(resourceType)}, true
	}
	meant = l.NearType(resourceType)
	return meant, meant.Name != "" || folderOf(resourceType) != "ros" || strings.HasPrefix(resourceType, "AWS::")
}

// CheckAttribute reports an attribute that is a near miss of one that its type has.
func CheckAttribute(use dialect.Attribute) []finding.Finding {
	known := listed(use.Type).attributes
	match := suggest.Among(use.Name, known...)
	if match.Name == "" || slices.Contains(known, use.Name) {
		return nil
	}
	f := finding.New(finding.UnresolvedReference, use.Span, "%s has no attribute %q", use.Type, use.Name)
	return []finding.Finding{f.As(finding.Warning).Correcting(use.Name, match)}
}

// folderOf returns the folder of the schema that may define a type.
func folderOf(resourceType string) string {
	if strings.Contains(resourceType, "::") {
		return "ros"
	}
	prefix, _, _ := strings.Cut(resourceType, ".")
	return map[string]string{"sagemaker": "sagemaker", "gcp": "gcp", "alicloud": "alicloud", "caplint": "config"}[prefix]
}

// pack is a parsed CUE package.
type pack struct {
	mu sync.Mutex
	*reader
}

func (p *pack) shape(path ...string) *Shape {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.shapeAt(path...)
}

func (p *pack) types() (names []string) {
	for _, field := range children(p.find("types")) {
		names = append(names, label(field))
	}
	return names
}

var packs, listings, nearTypes sync.Map

func builtIn(folder string) *pack {
	return once(&packs, folder, func() *pack {
		names, _ := fs.Glob(schema.Files, folder+"/*.cue") // the pattern is well-formed
		var files []*ast.File
		for _, name := range names {
			files = append(files, parseEmbedded(name))
		}
		return &pack{reader: newReader(style{severity: finding.Error}, files...)}
	})
}

// listing is what ROS's own list says of a type. That list lags the service.
type listing struct {
	shape      *Shape
	attributes []string
}

const listedFolder = "ros/listed"

// ListedPath returns where in the schema a ROS type's listed facts are kept.
func ListedPath(resourceType string) string {
	prefix, name, _ := strings.Cut(resourceType, "::")
	return path.Join(listedFolder, prefix, strings.ReplaceAll(name, "::", ".")) + ".cue"
}

func listed(resourceType string) listing {
	return once(&listings, resourceType, func() (l listing) {
		file := parseEmbedded(ListedPath(resourceType))
		if file == nil {
			return l
		}
		r := newReader(style{severity: finding.Warning, unlisted: lagging}, file)
		l.attributes = words.Each(data(r.find("attributes")[0].Value).Items, (*document.Value).Str)
		l.shape = r.shapeAt("types", resourceType)
		return l
	})
}

var listedTypes = sync.OnceValue(func() (names []string) {
	paths, _ := fs.Glob(schema.Files, listedFolder+"/*/*.cue") // the pattern is well-formed
	for _, file := range paths {
		name := strings.TrimSuffix(strings.TrimPrefix(file, listedFolder+"/"), ".cue")
		names = append(names, strings.NewReplacer("/", "::", ".", "::").Replace(name))
	}
	return names
})

// parseEmbedded returns nil for a file that does not exist.
func parseEmbedded(name string) *ast.File {
	text, err := schema.Files.ReadFile(name)
	if err != nil {
		return nil
	}
	file, err := parser.ParseFile(name, text, parser.ParseComments)
	if err != nil {
		panic(err) // a test compiles every embedded file
	}
	return file
}

// once computes the value for a key the first time that it is asked for, and makes other callers wait.
func once[K comparable, V any](cache *sync.Map, key K, compute func() V) V {
	entry, ok := cache.Load(key)
	if !ok {
		entry, _ = cache.LoadOrStore(key, sync.OnceValue(compute))
	}
	return entry.(func() V)()
}

// spelt yields the names of a map's fields as a dialect writes them.
func (s *Shape) spelt(spelling dialect.Spelling) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, field := range s.Fields {
			if !yield(spelling.Of(field.Name)) {
				return
			}
		}
	}
}

// Data returns an embedded CUE file that holds only data.
func Data(name string) *document.Value { return data(&ast.StructLit{Elts: parseEmbedded(name).Decls}) }

func data(expr ast.Expr) *document.Value {
	switch e := expr.(type) {
	case *ast.ListLit:
		v := &document.Value{Kind: document.List}
		for _, item := range e.Elts {
			v.Items = append(v.Items, data(item))
		}
		return v
	case *ast.StructLit:
		v := &document.Value{Kind: document.Map}
		for _, field := range children([]*ast.Field{{Value: e}}) {
			v.Fields = append(v.Fields, document.Field{Name: label(field), Value: data(field.Value)})
		}
		return v
	}
	return constant(expr)
}
