package pulumi

import (
	"cmp"
	"slices"
	"strings"

	"caplint/linter/dialect"
	"caplint/linter/document"
	"caplint/linter/finding"
	"caplint/linter/words"
)

// What Pulumi writes in place of a value.
const (
	unknownValue  = "04da6b54-80e4-46f7-96ec-b56ff0331ba9"
	previewSecret = "[secret]"
	signatureKey  = "4dabf18193072939515e22adb298388d" // of a map that is a secret, an asset or a reference
)

// readRecord reads `pulumi preview --json`, `pulumi stack export` or a checkpoint. It returns nil for anything else.
func readRecord(root *document.Value, in dialect.Inputs) *dialect.Deployment {
	d := &dialect.Deployment{Tool: tool, Stage: dialect.State}
	states := slices.Collect(cmp.Or(root.Get("deployment", "resources"), root.Get("checkpoint", "latest", "resources")).Values())
	if root.Get("changeSummary") != nil || len(states) == 0 && root.Get("steps") != nil {
		d.Stage, states = dialect.Plan, previewed(d, root)
	}
	hasURN := func(state *document.Value) bool { return strings.HasPrefix(state.Get("urn").Str(), "urn:pulumi:") }
	if len(d.Gaps) == 0 && !slices.ContainsFunc(states, hasURN) {
		return nil
	}
	region := regionIn(func(key string) *document.Value { return root.Get("config", key) }, in)
	for _, state := range states {
		urn := state.Get("urn")
		inputs := plain(state.Get("inputs"))
		// A name that the provider made up is what links to the resource end in.
		if name := plain(state.Get("outputs")).Field("name"); name.Value.Is(document.String) && inputs.Is(document.Map) && inputs.Get("name") == nil {
			inputs = inputs.With(name)
		}
		r, ok := resource(d, state.Get("type"), nameIn(cmp.Or(urn.Str(), state.Get("type").Str())), urn.Site().Or(state.Head()))
		if state.Get("delete").Str() == "true" || state.Get("external").Str() == "true" {
			continue
		} else if !ok {
			d.Gaps = append(d.Gaps, dialect.Uncounted(r.Name, state.Get("type").Str(), r.Span, inputs)...)
			continue
		}
		r.Surface.ZeroIsUnset, r.Region, r.Key = true, region, state.Field("inputs").Key
		r.Properties = flattened(r, linked(inputs, state.Get("propertyDependencies")))
		d.Resources = append(d.Resources, r)
	}
	return d
}

func nameIn(urn string) string { return urn[strings.LastIndex(urn, ":")+1:] }

// previewed returns the state that each resource will have. Unchanged ones are missing unless --show-sames was given.
func previewed(d *dialect.Deployment, root *document.Value) (states []*document.Value) {
	index, sames := map[string]int{}, 0
	for step := range root.Get("steps").Values() {
		op, urn := step.Get("op").Str(), step.Get("urn").Str()
		plain(step.Get("oldState")) // which conceals its secrets
		if op == "same" {
			sames++
		}
		state := cmp.Or(step.Get("newState"), step.Get("oldState"))
		if state == nil || !slices.Contains(lasting, op) {
			continue
		}
		if state.Get("urn") == nil {
			state = state.With(step.Field("urn"))
		}
		if i, seen := index[urn]; seen {
			states[i] = state
		} else {
			index[urn], states = len(states), append(states, state)
		}
	}
	for diagnostic := range root.Get("diagnostics").Values() {
		if severity := diagnostic.Get("severity"); severity.Str() == "error" && len(d.Gaps) == 0 {
			d.Report(finding.About(finding.NotChecked, severity, "the preview failed, so it may leave out resources").As(finding.Warning))
			d.Gaps = append(d.Gaps, dialect.Gap{Name: "the preview", Span: severity.Span, Reason: "it failed; make one that succeeds", Partial: true})
		}
	}
	unchanged := root.Get("changeSummary").Field("same")
	if n, _ := unchanged.Value.Float(); int(n) > sames {
		missing := words.Count(int(n)-sames, "unchanged resource")
		d.Report(finding.New(finding.NotChecked, unchanged.Key, "the preview leaves out %s; make it with --show-sames", missing).As(finding.Warning))
		d.Gaps = append(d.Gaps, dialect.Gap{
			Name: "the preview", Span: unchanged.Key, Reason: "it leaves out " + missing + "; make it with --show-sames", Partial: true,
		})
	}
	return states
}

// plain turns Pulumi's markers into unknown values, and drops the keys that it keeps for itself.
func plain(v *document.Value) *document.Value {
	return v.Rewrite(func(part *document.Value) *document.Value {
		switch own := part.Without("__defaults", "__meta", "__internal"); {
		case part.Text == unknownValue || part.Text == previewSecret:
			return document.NewUnknown("", part.Span)
		case part.Get(signatureKey) != nil:
			return part.Conceal()
		case len(own.Fields) < len(part.Fields):
			return plain(own)
		}
		return nil
	})
}

// linked makes the unknown values under a property references, if the property depends on just one resource.
func linked(inputs, dependencies *document.Value) *document.Value {
	for property := range dependencies.Entries() {
		if len(property.Value.Items) != 1 {
			continue
		}
		inputs.Get(property.Name).Walk(func(v *document.Value) bool {
			if v.Kind == document.Unknown {
				v.Leeway.Resource = nameIn(property.Value.Items[0].Text) // plain has just made it, so nothing shares it
			}
			return true
		})
	}
	return inputs
}

// lasting are the steps after which a resource exists.
var lasting = []string{"same", "create", "update", "replace", "create-replacement", "import", "import-replacement"}
