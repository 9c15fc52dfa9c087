package terraform

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"caplint/linter/dialect"
	"caplint/linter/document"
	"caplint/linter/finding"
	"caplint/linter/source"
)

// config is the source of one module, however often it is called.
type config struct {
	variables map[string]*hclsyntax.Block
	outputs   map[string]*hclsyntax.Block
	locals    hclsyntax.Attributes
	providers []*hclsyntax.Block
	// blocks holds its resources and module calls by address, and order lists those.
	blocks map[string]*hclsyntax.Block
	order  []string
	bodies []*hclsyntax.Body
	// attributes names every attribute that its expressions read, once that is needed.
	attributes []string
}

func (r *run) span(at hcl.Range) source.Span {
	if t, ok := r.texts[at.Filename]; ok {
		return t.locate(at.Start.Byte, at.End.Byte)
	}
	return source.Span{}
}

func (r *run) config(folder string) *config {
	if c, ok := r.configs[folder]; ok {
		return c
	}
	c := &config{
		variables: map[string]*hclsyntax.Block{}, outputs: map[string]*hclsyntax.Block{},
		locals: hclsyntax.Attributes{}, blocks: map[string]*hclsyntax.Block{},
	}
	r.configs[folder] = c
	all := r.list(folder)
	names := slices.DeleteFunc(slices.Clone(all), func(name string) bool {
		tofu := path.Join(path.Dir(name), strings.Replace(path.Base(name), ".tf", ".tofu", 1)) // which OpenTofu reads instead
		return !IsSource(name) || tofu != name && slices.Contains(all, tofu)
	})
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(overrides(a), overrides(b)) })
	for _, name := range names {
		if body := r.parse(name, true); body != nil {
			c.bodies = append(c.bodies, body)
			for _, block := range body.Blocks {
				r.declare(c, block, overrides(name) == 1)
			}
		}
	}
	return c
}

// overrides is 1 for an override file, which is read after the others.
func overrides(name string) int {
	base, _, _ := strings.Cut(path.Base(name), ".")
	if base == "override" || strings.HasSuffix(base, "_override") {
		return 1
	}
	return 0
}

func (r *run) declare(c *config, block *hclsyntax.Block, override bool) {
	address := strings.Join(block.Labels, ".")
	var into map[string]*hclsyntax.Block
	switch labels := len(block.Labels); {
	case block.Type == "locals":
		maps.Copy(c.locals, block.Body.Attributes)
	case block.Type == "provider" && labels == 1:
		c.providers = append(c.providers, block)
	case block.Type == "variable" && labels == 1:
		into = c.variables
	case block.Type == "output" && labels == 1:
		into = c.outputs
	case block.Type == "module" && labels == 1:
		into, address = c.blocks, "module."+address
	case block.Type == "resource" && labels == 2:
		into = c.blocks
	}
	switch earlier := into[address]; {
	case into == nil:
	case earlier == nil:
		if into[address] = block; block.Type == "module" || block.Type == "resource" {
			c.order = append(c.order, address)
		}
	case override:
		maps.Copy(earlier.Body.Attributes, block.Body.Attributes)
		earlier.Body.Blocks = append(slices.DeleteFunc(earlier.Body.Blocks, func(old *hclsyntax.Block) bool {
			return slices.ContainsFunc(block.Body.Blocks, func(b *hclsyntax.Block) bool { return b.Type == old.Type })
		}), block.Body.Blocks...)
	case dialect.ProviderType(block.Labels[0]) != "" || block.Type == "module":
		f := finding.New(finding.DuplicateKey, r.span(block.LabelRanges[len(block.Labels)-1]), "%s is declared twice", address)
		f.Related = []finding.Location{{Span: r.span(earlier.DefRange()).FirstLine(), Message: "first declared here"}}
		r.Report(f)
	}
}

// parse reads a file in either syntax. It reports a fault, and then returns nil.
func (r *run) parse(name string, isConfig bool) *hclsyntax.Body {
	t, ok := r.open(name)
	if !ok {
		return nil
	}
	r.texts[name] = t
	var body *hclsyntax.Body
	var fault *document.Error
	if strings.HasSuffix(strings.ToLower(name), ".json") {
		body, fault = parseJSON(name, t, isConfig)
	} else {
		body, fault = parseHCL(name, t)
	}
	if fault != nil {
		r.Report(finding.Unreadable(nil, fault))
		r.Gaps = append(r.Gaps, dialect.Unreadable(fault.Span))
		return nil
	}
	_ = hclsyntax.VisitAll(body, r.meter) // meter reports no diagnostics
	return body
}

func parseHCL(name string, t text) (*hclsyntax.Body, *document.Error) {
	if fault := document.Refuse(t.content, t.locate); fault != nil {
		return nil, fault
	}
	// HCL would take all that follows a comment for a part of it.
	if i := strings.IndexByte(t.content, '\r'); i >= 0 && !strings.Contains(t.content, "\n") {
		return nil, &document.Error{Span: t.locate(i, i), Message: "invalid HCL: lines end in CR alone; save the file with LF or CRLF"}
	}
	content := []byte(t.content)
	if at, deep := tooDeep(content); deep {
		return nil, document.TooDeep(t.locate(at, at+1))
	}
	file, diagnostics := hclsyntax.ParseConfig(content, name, hcl.InitialPos)
	for _, d := range diagnostics {
		if d.Severity == hcl.DiagError && d.Subject != nil {
			message := "invalid HCL: " + strings.ToLower(d.Summary[:1]) + d.Summary[1:]
			return nil, &document.Error{Span: t.locate(d.Subject.Start.Byte, d.Subject.End.Byte), Message: message}
		}
	}
	return file.Body.(*hclsyntax.Body), nil
}

// tooDeep finds nesting that would overflow the parser's stack, which has no limit of its own.
func tooDeep(content []byte) (offset int, deep bool) {
	const harmless = 64 << 10 // no file this small can
	if len(content) < harmless {
		return 0, false
	}
	tokens, _ := hclsyntax.LexConfig(content, "", hcl.InitialPos) // the parser reports what does not lex
	depth, operators := 0, 0
	for _, token := range tokens {
		switch token.Type {
		case hclsyntax.TokenOBrace, hclsyntax.TokenOBrack, hclsyntax.TokenOParen, hclsyntax.TokenTemplateInterp, hclsyntax.TokenTemplateControl:
			depth++
		case hclsyntax.TokenCBrace, hclsyntax.TokenCBrack, hclsyntax.TokenCParen, hclsyntax.TokenTemplateSeqEnd:
			depth--
		case hclsyntax.TokenEqual, hclsyntax.TokenComma:
			operators = 0
		case hclsyntax.TokenStringLit, hclsyntax.TokenQuotedLit, hclsyntax.TokenComment, hclsyntax.TokenNewline:
		default:
			operators++
		}
		if depth > document.MaxDepth || operators > harmless {
			return token.Range.Start.Byte, true
		}
	}
	return 0, false
}

func (r *run) variablesIn(name string) (fields []document.Field) {
	body := r.parse(name, false)
	if body == nil {
		return nil
	}
	s := scope{module: &module{run: r, config: &config{}}}
	for _, attribute := range inOrder(body.Attributes) {
		fields = append(fields, document.Field{Name: attribute.Name, Key: r.span(attribute.NameRange), Value: s.eval(attribute.Expr).written()})
	}
	return fields
}

func inOrder(attributes hclsyntax.Attributes) []*hclsyntax.Attribute {
	return slices.SortedFunc(maps.Values(attributes), func(a, b *hclsyntax.Attribute) int {
		return cmp.Or(cmp.Compare(a.NameRange.Start.Byte, b.NameRange.Start.Byte), cmp.Compare(a.Name, b.Name))
	})
}
