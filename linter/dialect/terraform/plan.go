package terraform

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"caplint/linter/dialect"
	"caplint/linter/document"
	"caplint/linter/source"
)

// Shown reads the output of `terraform show -json`, for a plan or for state.
var Shown = dialect.Dialect{
	Marks: []string{"root_module google_co", "root_module awscc_", "root_module google_tpu", "root_module alicloud_"},
	Hints: []string{"root_module"},
	Read:  readShown,
}

// plan is what a plan says beside its planned values, by address.
type plan struct {
	*dialect.Deployment
	in       dialect.Inputs
	unknown  map[string]*document.Value // after_unknown
	settings map[string]*document.Value // the expressions in the configuration
	calls    map[string]*document.Value // of modules, likewise
	regions  map[string]*document.Value // by provider
}

func readShown(root *document.Value, in dialect.Inputs) []*dialect.Deployment {
	p := plan{
		Deployment: &dialect.Deployment{Tool: tool, Stage: dialect.Plan}, in: in, unknown: map[string]*document.Value{},
		settings: map[string]*document.Value{}, regions: map[string]*document.Value{}, calls: map[string]*document.Value{},
	}
	values := root.Get("planned_values")
	if values == nil {
		values, p.Stage = root.Get("values"), dialect.State
	}
	if !values.Get("root_module").Is(document.Map) {
		return nil
	}
	// No finding points at these, and a plan is often one line, so a snippet could reach their secrets.
	for field := range root.Without("planned_values", "values", "complete", "errored").With(values.Field("outputs")).Entries() {
		field.Value.Site().Conceal()
	}
	for change := range root.Get("resource_changes").Values() {
		p.unknown[change.Get("address").Str()] = change.Get("change", "after_unknown")
	}
	p.readConfiguration(root.Get("configuration", "root_module"), "")
	for provider := range root.Get("configuration", "provider_config").Entries() {
		p.regions[provider.Name] = provider.Value.Get("expressions", "region", "constant_value")
	}
	p.readModule(values.Get("root_module"))
	if root.Get("complete").Str() == "false" || root.Get("errored").Str() == "true" {
		p.Gaps = append(p.Gaps, dialect.Gap{
			Name: "the plan", Span: root.Head(), Partial: true, Reason: "it is incomplete; make one that succeeds, without -target",
		})
	}
	return p.One()
}

func (p plan) readConfiguration(module *document.Value, prefix string) {
	for resource := range module.Get("resources").Values() {
		p.settings[prefix+resource.Get("address").Str()] = resource
	}
	for call := range module.Get("module_calls").Entries() {
		p.calls[prefix+"module."+call.Name] = call.Value
		p.readConfiguration(call.Value.Get("module"), prefix+"module."+call.Name+".")
	}
}

var instanceKey = regexp.MustCompile(`\[("(\\.|[^"\\])*"|\d+)\]`)

func (p plan) readModule(module *document.Value) {
	for resource := range module.Get("resources").Values() {
		values := resource.Field("values")
		properties := mask(values.Value, resource.Get("sensitive_values"), (*document.Value).Conceal)
		address := resource.Get("address")
		resourceType := typeOf(resource)
		at, name := address.Site().Or(values.Key).Or(resource.Head()), cmp.Or(address.Str(), resourceType)
		if resource.Get("mode").Str() == "data" || resource.Get("deposed_key") != nil {
			continue
		} else if resourceType == "" {
			p.Gaps = append(p.Gaps, dialect.Uncounted(name, resource.Get("type").Str(), at, properties)...)
			continue
		}
		setting := p.settings[instanceKey.ReplaceAllString(name, "")]
		marker := unknowns{calls: p.calls, at: at, module: module.Get("address").Str(), configured: setting != nil}
		rendered := surface
		rendered.ZeroIsUnset = true
		p.Resources = append(p.Resources, dialect.Resource{
			Type: resourceType, Name: name, Span: at, Surface: rendered,
			Properties: marker.mark(properties, p.unknown[name], setting.Get("expressions")),
			Region:     cmp.Or(p.regions[setting.Get("provider_config_key").Str()], document.NewString(p.in.Region, source.Span{})),
		})
	}
	for child := range module.Get("child_modules").Values() {
		p.readModule(child)
	}
}

// typeOf finds a resource's type. A plan that a test has cut down may have only an address, or only values.
func typeOf(resource *document.Value) string {
	if written := resource.Get("type"); written != nil {
		return dialect.ProviderType(written.Text)
	}
	names := strings.Split(instanceKey.ReplaceAllString(resource.Get("address").Str(), ""), ".")
	if len(names) >= 2 && !slices.Contains(names, "data") {
		return dialect.ProviderType(names[len(names)-2])
	}
	if resource.Get("values", "group_placement_policy") != nil {
		return dialect.ResourcePolicy
	}
	return ""
}

// mask replaces each part of a value at which a tree of the same shape has true.
func mask(v, flags *document.Value, replace func(*document.Value) *document.Value) *document.Value {
	switch {
	case v == nil || flags == nil:
		return v
	case flags.Text == "true":
		return replace(v)
	case len(flags.Items)+len(flags.Fields) == 0:
		return v
	}
	masked := *v
	masked.Items, masked.Fields = slices.Clone(v.Items), slices.Clone(v.Fields)
	for i := range min(len(v.Items), len(flags.Items)) {
		masked.Items[i] = mask(v.Items[i], flags.Items[i], replace)
	}
	for i, field := range v.Fields {
		masked.Fields[i].Value = mask(field.Value, flags.Get(field.Name), replace)
	}
	return &masked
}

// unknowns puts back the values that a plan leaves out because they are not known yet.
type unknowns struct {
	calls      map[string]*document.Value
	at         source.Span
	module     string
	configured bool // the plan has the resource's configuration
}

func (u unknowns) mark(v, flags, expression *document.Value) *document.Value {
	if flags.Str() == "true" {
		if name := u.referent(expression, u.module, map[*document.Value]bool{}); name != "" {
			return document.NewReference(name, u.at)
		}
		return document.NewUnknown("", u.at)
	}
	if v.Is(document.List) && flags != nil {
		marked := *v
		marked.Items = slices.Clone(v.Items)
		for i := range min(len(v.Items), len(flags.Items)) {
			within, inner := expression, u
			if expression != nil && i < len(expression.Items) {
				within = expression.Items[i]
			} else {
				inner.configured = false // a dynamic block, or an attribute that is a list
			}
			marked.Items[i] = inner.mark(v.Items[i], flags.Items[i], within)
		}
		return &marked
	}
	for flag := range flags.Entries() {
		written, own := v.Field(flag.Name), expression.Get(flag.Name)
		// What the provider will compute because it is not written is not set, rather than unknown.
		// It never computes autoscaling, so that is a dynamic block, which the configuration leaves out.
		if flag.Value.Text == "true" && u.configured && own == nil && flag.Name != "autoscaling" ||
			!v.Is(document.Map) || written.Value == nil && flag.Value.Text != "true" {
			continue
		}
		v = v.With(document.Field{Name: flag.Name, Key: written.Key.Or(u.at), Value: u.mark(written.Value, flag.Value, own)})
	}
	return v
}

// referent returns the address of the capacity resource that an expression in a module refers to, through any variables and outputs, or "".
func (u unknowns) referent(expression *document.Value, module string, seen map[*document.Value]bool) (found string) {
	if seen[expression] {
		return ""
	}
	seen[expression] = true
	call := func(address string) *document.Value { return u.calls[instanceKey.ReplaceAllString(address, "")] }
	references := slices.Collect(expression.Get("references").Values())
	for i := 0; found == "" && i < len(references); i++ {
		steps := append(strings.SplitN(references[i].Text, ".", 4), "", "")
		address := strings.TrimPrefix(module+"."+steps[0]+"."+steps[1], ".")
		switch {
		case dialect.ProviderType(steps[0]) != "":
			found = address
		case steps[0] == "module":
			found = u.referent(call(address).Get("module", "outputs", steps[2], "expression"), address, seen)
		case steps[0] == "var" && module != "":
			found = u.referent(call(module).Get("expressions", steps[1]), module[:max(strings.LastIndex(module, ".module."), 0)], seen)
		}
	}
	return found
}
