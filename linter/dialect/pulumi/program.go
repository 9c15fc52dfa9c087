package pulumi

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"caplint/linter/dialect"
	"caplint/linter/document"
	"caplint/linter/finding"
	"caplint/linter/source"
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
	steps  *int

	// In an instance of a component, these are what it is given, and the start of its resources' names.
	inputs     *document.Value
	prefix     string
	components *document.Value
}

// readProgram returns a deployment for each Pulumi.STACK.yaml beside the program, or one if there is none.
func readProgram(root *document.Value, in dialect.Inputs) (deployments []*dialect.Deployment) {
	resources := dialect.Near(root, "resources").Value
	relevant := holdsCapacity(resources)
	for component := range root.Get("components").Entries() {
		relevant = relevant || holdsCapacity(component.Value.Get("resources"))
	}
	if !relevant {
		return nil
	}
	stacks, faults := stackFiles(root.Span.Path(), in)
	for _, stack := range stacks {
		p := program{
			Deployment: &dialect.Deployment{Tool: tool, Findings: faults}, in: in, root: root,
			stack: stack, steps: new(int), components: root.Get("components"),
		}
		p.read(cmp.Or(root.Get("config"), root.Get("configuration")), resources)
		deployments = append(deployments, p.Deployment)
	}
	return deployments
}

func holdsCapacity(resources *document.Value) bool {
	return slices.ContainsFunc(slices.Collect(resources.Entries()), func(declared document.Field) bool {
		name := terraformName(dialect.Near(declared.Value, "type").Value.Str())
		return dialect.ProviderType(name) != "" || dialect.NearProviderType(name) != ""
	})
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

func (p *program) read(settings, resources *document.Value) {
	p.config, p.named, p.values = map[string]document.Field{}, map[string]*document.Value{}, map[string]*document.Value{}
	for setting := range settings.Entries() {
		name := strings.TrimPrefix(setting.Name, p.root.Get("name").Str()+":")
		if p.config[name] = setting; p.prefix == "" {
			p.Parameters = append(p.Parameters, name)
		}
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
		r, ok := resource(p.Deployment, token, p.prefix+declared.Name, declared.Key)
		if !ok {
			if p.instantiate(nameIn(token.Str()), declared, region); terraformName(token.Str()) != "" {
				p.Gaps = append(p.Gaps, dialect.Uncounted(r.Name, token.Text, r.Span, declared.Value.Get("properties"))...)
			}
			continue
		}
		body := p.Respell(declared.Value, "resource "+declared.Name, resourceKeys, finding.Error, finding.Warning)
		if body.Get("get") == nil { // which only reads a resource that exists
			r.Key, r.Properties, r.Region = body.Field("properties").Key, flattened(r, p.eval(body.Get("properties"))), region
			p.Resources = append(p.Resources, r)
		}
	}
}

// instantiate reads the resources of a component, if the program defines one of a name. None may hold itself.
func (p *program) instantiate(name string, declared document.Field, region *document.Value) {
	const cost = 100
	if component := p.components.Get(name); component != nil && p.spend(cost, declared.Key) {
		inner := program{
			Deployment: p.Deployment, in: dialect.Inputs{Region: region.Text}, root: component, steps: p.steps,
			inputs: p.eval(declared.Value.Get("properties")), prefix: p.prefix + declared.Name + "/", components: p.components.Without(name),
		}
		inner.read(component.Get("inputs"), component.Get("resources"))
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
		p.values[name] = document.NewReference(p.prefix+name, at)
	case name != "pulumi":
		delete(p.values, name)
	}
	return p.values[name]
}

func (p *program) given(name string) *document.Value {
	return cmp.Or(p.inputs.Get(name), p.in.Parameters[name], p.stack.Get(p.root.Get("name").Str()+":"+name), p.stack.Get(name))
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
