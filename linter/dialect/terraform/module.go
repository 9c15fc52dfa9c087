package terraform

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"caplint/linter/dialect"
	"caplint/linter/document"
	"caplint/linter/finding"
	"caplint/linter/paths"
	"caplint/linter/source"
	"caplint/linter/suggest"
	"caplint/linter/words"
)

// module is one instance of a module. Its names are evaluated when they are first read.
type module struct {
	*run
	*config
	folder    string
	prefix    string // "module.a[0]."
	parent    *module
	arguments map[string]func() binding

	call      source.Span     // in the root module
	copies    *document.Value // nil for one
	checkOnly bool

	bound map[string]binding
}

func (r *run) module(folder, prefix string) *module {
	return &module{run: r, config: r.config(folder), folder: folder, prefix: prefix, bound: map[string]binding{}}
}

// evaluate yields the module's resources, and those of the modules that it calls.
func (m *module) evaluate() {
	for name, variable := range m.variables {
		if fallback := variable.Body.Attributes["default"]; fallback != nil && m.sensitive(name) {
			m.span(fallback.Expr.Range()).Conceal()
		}
	}
	for _, address := range m.order {
		m.lookup(address, hcl.Range{})
	}
}

// lookup returns what a name such as var.x, local.y, module.z or TYPE.NAME stands for.
func (m *module) lookup(address string, at hcl.Range) binding {
	if b, ok := m.bound[address]; ok {
		return b
	}
	kind, name, _ := strings.Cut(address, ".")
	b := unknown("", func() source.Span { return m.span(at) })
	if m.bound != nil {
		m.bound[address] = b // which ends a cycle
	}
	switch block := m.blocks[address]; {
	case kind == "var" && m.variables[name] != nil:
		b = m.variable(name)
	case kind == "local" && m.locals[name] != nil:
		b = scope{module: m}.eval(m.locals[name].Expr)
		if !m.fits(b.value, m.locals[name].NameRange) {
			b = m.bound[address]
		}
	case kind == "var":
		return m.undeclared(b, address, at, slices.Collect(maps.Keys(m.variables)))
	case kind == "local":
		return m.undeclared(b, address, at, slices.Collect(maps.Keys(m.locals)))
	case kind == "module" && block != nil:
		b = m.expand(block, address, m.callModule)
	case block != nil && m.capacityType(block) != "":
		b = m.expand(block, address, m.resource)
	case block != nil && !isEC2(block.Labels[0]) && (namesMachines(block.Body) || strings.HasSuffix(block.Labels[0], "_stack")):
		m.expand(block, address, m.uncounted)
	case address == "path.root":
		b = bind(document.NewString(".", m.span(at)))
	case address == "path.module": // from the root module, as in Terraform
		b = bind(document.NewString(paths.Relative(m.base, m.folder), m.span(at)))
	}
	if m.bound != nil {
		m.bound[address] = b
	}
	return b
}

// undeclared is an unknown variable or local. Its declaration may be in a file that is generated, so only a near miss is reported.
func (m *module) undeclared(b binding, address string, at hcl.Range, declared []string) binding {
	kind, name, _ := strings.Cut(address, ".")
	if match := suggest.Among(name, declared...); match.Name != "" {
		match.Name = kind + "." + match.Name
		m.Report(finding.New(finding.UnresolvedReference, m.span(at), "%s is not declared", address).Suggesting(match))
	}
	if kind == "var" {
		b = unknown(m.prefix+name, func() source.Span { return m.span(at) })
	}
	if m.bound != nil {
		m.bound[address] = b
	}
	return b
}

func (m *module) capacityType(block *hclsyntax.Block) string {
	written := block.Labels[0]
	if resourceType := dialect.ProviderType(written); resourceType != "" {
		return resourceType
	}
	near := dialect.NearProviderType(written)
	if near != "" {
		m.Report(finding.New(finding.UnknownType, m.span(block.LabelRanges[0]), "unknown resource type %q", written).
			As(finding.Warning).Suggesting(suggest.Match{Name: near}))
	}
	return dialect.ProviderType(near)
}

// namesMachines reports whether a resource is written with what may be instance types.
func namesMachines(body *hclsyntax.Body) bool {
	for name := range body.Attributes {
		if dialect.NamesMachines(name) {
			return true
		}
	}
	return slices.ContainsFunc(body.Blocks, func(block *hclsyntax.Block) bool { return namesMachines(block.Body) })
}

// isEC2 reports whether a type is of an AWS service whose instance types are not SageMaker's, and so in no catalog.
func isEC2(name string) bool {
	return strings.HasPrefix(name, "aws") && !words.AnyIn(name, "sagemaker", "cloudformation")
}

// uncounted doubts one instance of a resource that is of no capacity type.
func (m *module) uncounted(block *hclsyntax.Block, one instance) binding {
	at := m.span(block.LabelRanges[1])
	if !one.checkOnly {
		m.Gaps = append(m.Gaps, dialect.Uncounted(m.prefix+one.address, block.Labels[0], at, one.body(block.Body, resourceArguments...))...)
	}
	return unknown("", func() source.Span { return at })
}

var moduleArguments = []string{"source", "version", "count", "for_each", "providers", "depends_on"}

// callModule evaluates one instance of a module call, and returns its outputs.
func (m *module) callModule(block *hclsyntax.Block, one instance) binding {
	at := m.span(block.LabelRanges[0])
	outputs := unknown("", func() source.Span { return at })
	from := ""
	if attribute := block.Body.Attributes["source"]; attribute != nil {
		from = one.eval(attribute.Expr).written().Text
	}
	folder, depth := path.Join(m.folder, from), 0
	for caller := m; caller != nil; caller = caller.parent {
		if depth++; caller.folder == folder && strings.HasPrefix(from, ".") || depth > MaxModules {
			m.Report(finding.New(finding.CircularReference, at,
				"module %s calls itself, or modules nest deeper than the limit of %d levels", block.Labels[0], MaxModules))
			return outputs
		}
	}
	if local := strings.HasPrefix(from, "./") || strings.HasPrefix(from, "../"); !local || !slices.ContainsFunc(m.list(folder), IsSource) {
		if !one.checkOnly {
			m.Remote(m.prefix+one.address, "module "+block.Labels[0], at, one.body(block.Body, moduleArguments...))
		}
		return outputs
	}
	if !slices.Contains(m.Modules, filepath.FromSlash(folder)) {
		m.Modules = append(m.Modules, filepath.FromSlash(folder))
	}
	child := m.module(folder, m.prefix+one.address+".")
	child.parent, child.call, child.copies, child.checkOnly = m, m.call.Or(at), one.copies, one.checkOnly
	child.arguments = map[string]func() binding{}
	for name, attribute := range block.Body.Attributes {
		if child.variables[name] != nil && child.sensitive(name) && len(attribute.Expr.Variables()) == 0 {
			m.span(attribute.Expr.Range()).Conceal()
		}
		child.arguments[name] = func() binding { return one.eval(attribute.Expr) }
	}
	child.evaluate()
	fields := map[string]binding{}
	for _, name := range slices.Sorted(maps.Keys(child.outputs)) {
		if value := child.outputs[name].Body.Attributes["value"]; value != nil && m.reads(block.Labels[0]) {
			fields[name] = scope{module: child}.eval(value.Expr)
		}
	}
	return object(fields, at)
}

// reads reports whether any expression of the module reads an attribute of a name.
func (c *config) reads(name string) bool {
	_, found := slices.BinarySearch(c.readAttributes(), name)
	return found
}

func (c *config) readAttributes() []string {
	if c.attributes != nil {
		return c.attributes
	}
	names := map[string]bool{"id": true, "name": true, "self_link": true}
	for _, body := range c.bodies {
		_ = hclsyntax.VisitAll(body, func(node hclsyntax.Node) hcl.Diagnostics { // it reports no diagnostics
			var steps hcl.Traversal
			switch e := node.(type) {
			case *hclsyntax.ScopeTraversalExpr:
				steps = e.Traversal
			case *hclsyntax.RelativeTraversalExpr:
				steps = e.Traversal
			}
			for _, step := range steps {
				if attribute, ok := step.(hcl.TraverseAttr); ok {
					names[attribute.Name] = true
				}
			}
			return nil
		})
	}
	c.attributes = slices.Sorted(maps.Keys(names))
	return c.attributes
}

// region returns the zone or region of a resource's provider, or else the one that was given.
func (m *module) region(resource *hclsyntax.Block) *document.Value {
	wanted, alias := strings.Split(resource.Labels[0], "_")[0], ""
	if attribute := resource.Body.Attributes["provider"]; attribute != nil {
		if steps, diagnostics := hcl.AbsTraversalForExpr(attribute.Expr); !diagnostics.HasErrors() {
			wanted, alias, _ = strings.Cut(address(steps), ".")
		}
	}
	for owner := m; owner != nil; owner = owner.parent {
		for _, provider := range owner.providers {
			setting := func(name string) *document.Value {
				if attribute := provider.Body.Attributes[name]; attribute != nil {
					return scope{module: owner}.eval(attribute.Expr).written()
				}
				return nil
			}
			if provider.Labels[0] != wanted || setting("alias").Str() != alias {
				continue
			}
			for _, name := range []string{"region", "zone"} {
				if place := setting(name); place.Is(document.String) {
					return place
				}
			}
		}
	}
	return &document.Value{Kind: document.String, Text: m.in.Region}
}
