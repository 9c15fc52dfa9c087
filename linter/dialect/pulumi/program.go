package pulumi

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"caplint/linter/dialect"
	"caplint/linter/document"
	"caplint/linter/finding"
	"caplint/linter/source"
	"caplint/linter/suggest"
)

// MaxSteps limits the values that one program may expand to.
const MaxSteps = 2_000_000

// program is a Pulumi YAML program, as one stack deploys it.
type program struct {
	*dialect.Deployment
	in     dialect.Inputs
	root   *document.Value
	stack  *document.Value // the config in the stack's file
	config map[string]document.Field
	named  map[string]*document.Value // the resources and variables, as written
	values map[string]*document.Value
	steps  int
}

// readProgram returns a deployment for each Pulumi.STACK.yaml beside the program, or one if there is none.
func readProgram(root *document.Value, in dialect.Inputs) (deployments []*dialect.Deployment) {
	resources := dialect.Near(root, "resources").Value
	relevant := false
	for declared := range resources.Entries() {
		name := terraformName(dialect.Near(declared.Value, "type").Value.Str())
		relevant = relevant || dialect.ProviderType(name) != "" || dialect.NearProviderType(name) != ""
	}
	if !relevant {
		return nil
	}
	stacks, faults := stackFiles(root.Span.Path(), in)
	for _, stack := range stacks {
		p := program{Deployment: &dialect.Deployment{Tool: tool, Findings: faults}, in: in, root: root, stack: stack, config: map[string]document.Field{}, named: map[string]*document.Value{}, values: map[string]*document.Value{}}
		p.read(resources)
		deployments = append(deployments, p.Deployment)
	}
	return deployments
}

func stackFiles(path string, in dialect.Inputs) (stacks []*document.Value, faults []finding.Finding) {
	if base := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)); base == "Pulumi" || base == "Main" {
		for _, name := range in.List(filepath.Dir(path)) {
			if stack, _ := filepath.Match("Pulumi.*.y*ml", filepath.Base(name)); !stack || len(in.Parameters) > 0 {
				continue
			}
			file, err := in.Open(name)
			var documents []document.Document
			if err == nil {
				documents, err = document.Parse(file)
			}
			if err != nil {
				faults = append(faults, finding.Unreadable(&source.File{Path: name}, err))
			} else if len(documents) > 0 {
				stacks = append(stacks, documents[0].Root.Get("config"))
			}
		}
	}
	if len(stacks) == 0 {
		stacks = append(stacks, nil)
	}
	return stacks, slices.Clip(faults)
}

var resourceKeys = []string{"type", "name", "properties", "options", "get", "defaultProvider"}

func (p *program) read(resources *document.Value) {
	for setting := range cmp.Or(p.root.Get("config"), p.root.Get("configuration")).Entries() {
		name := strings.TrimPrefix(setting.Name, p.root.Get("name").Str()+":")
		p.config[name], p.Parameters = setting, append(p.Parameters, name)
	}
	for name := range p.config {
		p.lookup(name, source.Span{}) // which conceals the secrets
	}
	for _, section := range []*document.Value{p.root.Get("variables"), resources} {
		for declared := range section.Entries() {
			p.named[declared.Name] = declared.Value
		}
	}
	region := regionIn(func(key string) *document.Value { return cmp.Or(p.stack.Get(key), p.values[key]) }, p.in)
	for declared := range resources.Entries() {
		token := dialect.Near(declared.Value, "type").Value
		r, ok := resource(p.Deployment, token, declared.Name, declared.Key)
		if !ok {
			if component := p.root.Get("components", nameIn(token.Str())); component != nil {
				p.Remote(declared.Name, "component "+token.Text, declared.Key, p.eval(declared.Value.Get("properties")))
			}
			continue
		}
		body := p.Respell(declared.Value, "resource "+declared.Name, resourceKeys, finding.Error, finding.Warning)
		if body.Get("get") == nil { // which only reads a resource that exists
			r.Key, r.Properties, r.Region = body.Field("properties").Key, p.eval(body.Get("properties")), region
			p.Resources = append(p.Resources, r)
		}
	}
}

// lookup returns the value of a config key, a variable or a resource, or nil if there is none of that name.
func (p *program) lookup(name string, at source.Span) *document.Value {
	if v, done := p.values[name]; done {
		return v
	}
	p.values[name] = document.NewUnknown("", at) // which ends a cycle
	switch setting, isConfig := p.config[name]; {
	case isConfig || p.named[name] == nil && p.given(name) != nil:
		p.values[name] = p.setting(name, setting)
	case p.root.Get("variables", name) != nil:
		p.values[name] = p.eval(p.named[name])
	case p.named[name] != nil:
		p.values[name] = document.NewReference(name, at)
	case name != "pulumi":
		delete(p.values, name)
	}
	return p.values[name]
}

func (p *program) given(name string) *document.Value {
	return cmp.Or(p.in.Parameters[name], p.stack.Get(p.root.Get("name").Str()+":"+name), p.stack.Get(name))
}

func (p *program) setting(name string, declared document.Field) *document.Value {
	fallback := cmp.Or(declared.Value.Get("value"), declared.Value.Get("default"))
	if declared.Value != nil && !declared.Value.Is(document.Map) {
		fallback = declared.Value
	}
	v := cmp.Or(p.given(name), fallback)
	secret := declared.Value.Get("secret").Str() == "true" || v.Get("secure") != nil
	if secret {
		v.Conceal()
		fallback.Conceal()
	}
	if secret || v.Absent() {
		return document.NewUnknown(name, declared.Key)
	}
	placed := *v
	placed.Span = v.Span.Or(declared.Key)
	// `pulumi config set` stores text, which is read as the declared type, or the default's.
	wanted := strings.ToLower(declared.Value.Get("type").Str())
	switch n, numeric := v.Float(); {
	case numeric && (wanted == "integer" || wanted == "int" || wanted == "number" || wanted == "" && !fallback.Is(document.String)):
		return placed.Converted(document.Number, document.NewNumber(n, v.Span).Text)
	case (v.Text == "true" || v.Text == "false") && (wanted == "boolean" || fallback.Is(document.Bool)):
		return placed.Converted(document.Bool, v.Text)
	}
	return &placed
}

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
	if p.steps <= MaxSteps && p.steps+steps > MaxSteps {
		p.Report(finding.New(finding.LimitExceeded, at, "the program expands past the limit of %d values", MaxSteps))
	}
	p.steps += steps
	return p.steps <= MaxSteps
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
		names := slices.Concat(p.Parameters, p.root.Get("variables").Names(), p.root.Get("resources").Names())
		// A stack's own file may set a key that the program does not declare, so only a near miss is sure to be wrong.
		f := finding.About(finding.UnresolvedReference, in, "no config key, variable or resource is named %q", steps[0]).Suggesting(suggest.Among(steps[0], names...))
		if f.Hint == "" && p.stack == nil {
			f = f.As(finding.Warning)
		}
		p.Report(f)
		return document.NewUnknown(steps[0], in.Span)
	}
	if v.Refers() == steps[0] && len(steps) > 1 { // an input that is written out is known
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
