// Package kubernetes reads Config Connector and Crossplane manifests.
package kubernetes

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

// Dialect reads the manifests that have to do with capacity.
var Dialect = dialect.Dialect{
	Marks: []string{"compute.cnrm.", "container.cnrm.", "compute.gcp. upbound.io", "container.gcp. upbound.io", "container.gcp.crossplane.io"},
	Read:  read,
}

func read(root *document.Value, in dialect.Inputs) []*dialect.Deployment {
	d := &dialect.Deployment{Shared: true}
	for _, manifest := range append(slices.Collect(root.Get("items").Values()), root) {
		readManifest(d, manifest, in)
	}
	if dialect.Near(root, "kind").Value.Str() == "Composition" {
		readComposition(d, root, in)
	}
	if len(d.Resources)+len(d.Gaps) == 0 {
		return nil
	}
	return d.One()
}

// readComposition says that a Composition has capacity in it. How much, its patches and claims decide.
func readComposition(d *dialect.Deployment, root *document.Value, in dialect.Inputs) {
	bases := &dialect.Deployment{}
	root.Get("spec").Walk(func(v *document.Value) bool {
		if base := v.Get("base"); base != nil {
			readManifest(bases, base, in)
		}
		return true
	})
	if name := root.Get("metadata", "name"); len(bases.Resources) > 0 {
		d.Shared = false
		d.Unread(cmp.Or(name.Str(), "Composition"), "a Composition is not evaluated", name.Site().Or(root.Head()), root.Get("spec"))
	}
}

// isPatch reports whether the kustomization beside a file lists it as a patch, which has only what it changes.
func isPatch(path string, in dialect.Inputs) (listed bool) {
	for _, name := range []string{"kustomization.yaml", "kustomization.yml"} {
		file, err := in.Open(filepath.Join(filepath.Dir(path), name))
		if err != nil {
			continue
		}
		documents, _ := document.Parse(file) // one that does not parse lists nothing
		for _, d := range documents {
			d.Root.Without("resources").Walk(func(v *document.Value) bool {
				listed = listed || filepath.Clean(v.Text) == filepath.Base(path)
				return true
			})
		}
	}
	return listed
}

func readManifest(d *dialect.Deployment, manifest *document.Value, in dialect.Inputs) {
	group, _, _ := strings.Cut(dialect.Near(manifest, "apiVersion").Value.Str(), "/")
	service, provider, _ := strings.Cut(group, ".")
	kind := dialect.Near(manifest, "kind").Value
	name, spec := "google_"+dialect.Snake.Of(kind.Str()), dialect.Near(manifest, "spec")
	metadata := dialect.Near(manifest, "metadata").Value
	r := dialect.Resource{
		Name: cmp.Or(metadata.Get("name").Str(), kind.Str()), Span: metadata.Get("name").Site().Or(kind.Site()),
		Surface: dialect.Surface{Variant: "provider"}, Region: document.NewString(in.Region, source.Span{}), Labels: metadata.Get("labels"),
	}
	cloudName := cmp.Or(spec.Value.Get("resourceID"), metadata.Get("annotations", "crossplane.io/external-name"), metadata.Get("name"))
	switch provider {
	case "cnrm.cloud.google.com":
		r.Key, r.Properties = spec.Key, spec.Value.Without("resourceID", "projectRef")
	case "gcp.upbound.io", "gcp.m.upbound.io", "gcp.crossplane.io":
		name = "google_" + service + "_" + dialect.Snake.Of(kind.Str())
		own := dialect.Near(spec.Value, "forProvider")
		r.Key, r.Properties, r.Surface.Blocks = own.Key, own.Value, true // older versions write a map as a list of one
		if initial := spec.Value.Get("initProvider"); initial.Is(document.Map) && !own.Value.Is(document.List) {
			r.Properties = initial.Overlaid(own.Value)
		}
	default:
		return
	}
	if r.Type = dialect.ProviderType(name); r.Type == "" {
		if r.Type = dialect.ProviderType(dialect.NearProviderType(name)); r.Type == "" {
			return
		}
		d.Report(finding.About(finding.UnknownType, kind, "unknown kind %q", kind.Text).As(finding.Warning))
	}
	if r.Type == dialect.ResourcePolicy && dialect.Near(r.Properties, "region").Value == nil {
		if isPatch(r.Span.Path(), in) {
			return
		}
		d.Report(finding.New(finding.MissingProperty, r.Key.Or(r.Span), "region is missing from %s", r.Name))
	}
	if cloudName != nil && r.Properties.Is(document.Map) && r.Properties.Get("name") == nil && r.Type != dialect.ResourcePolicyAttachment {
		r.Properties = r.Properties.With(document.Field{Name: "name", Key: cloudName.Span, Value: cloudName})
	}
	r.Properties = withoutPlaceholders(r.Properties)
	d.Resources = append(d.Resources, r)
}

// withoutPlaceholders makes unknown each ${…} and {{…}} that a tool will fill in.
func withoutPlaceholders(v *document.Value) *document.Value {
	return v.Rewrite(func(part *document.Value) *document.Value {
		if strings.Contains(part.Text, "${") || strings.Contains(part.Text, "{{") || part.Get("") != nil {
			return document.NewUnknown("", part.Span)
		}
		return nil
	})
}
