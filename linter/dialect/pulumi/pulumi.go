// Package pulumi reads Pulumi YAML programs, and the previews and stack exports of programs in any language.
package pulumi

import (
	"strings"

	"caplint/linter/dialect"
	"caplint/linter/document"
	"caplint/linter/finding"
	"caplint/linter/source"
	"caplint/linter/suggest"
)

const tool = "pulumi"

// Dialect reads all three.
var Dialect = dialect.Dialect{
	Marks: []string{"gcp:compute", "gcp:container", "gcp:tpu", "aws-native:sagemaker"},
	Hints: []string{"gcp:", "google-native:", "alicloud:", "urn:pulumi:", "changeSummary"},
	Read: func(root *document.Value, in dialect.Inputs) []*dialect.Deployment {
		if d := readRecord(root, in); d != nil {
			return d.One()
		}
		return readProgram(root, in)
	},
}

// terraformName returns the name in Terraform of a type token, long (gcp:compute/instance:Instance) or short.
func terraformName(token string) string {
	parts := strings.Split(token, ":")
	if len(parts) != 3 {
		return ""
	}
	service, _, _ := strings.Cut(strings.ToLower(parts[1]), "/")
	name := dialect.Snake.Of(parts[2])
	switch provider := map[string]string{"gcp": "google", "google-native": "google", "aws-native": "awscc", "alicloud": "alicloud"}[parts[0]]; {
	case provider == "alicloud" && dialect.ProviderType("alicloud_"+name) != "" && service == "ecs":
		return "alicloud_" + name
	case provider == "alicloud" && service == "cs":
		return "alicloud_cs_kubernetes_" + name
	case provider != "":
		return provider + "_" + service + "_" + name
	}
	return ""
}

// resource returns a resource of a type token, and whether that has to do with capacity.
func resource(d *dialect.Deployment, token *document.Value, name string, at source.Span) (dialect.Resource, bool) {
	written := terraformName(token.Str())
	resourceType := dialect.ProviderType(written)
	if near := dialect.NearProviderType(written); resourceType == "" && near != "" {
		resourceType = dialect.ProviderType(near)
		_, shape, _ := strings.Cut(resourceType, ".")
		f := finding.About(finding.UnknownType, token, "unknown resource type %q", token.Text).As(finding.Warning)
		d.Report(f.Suggesting(suggest.Match{Name: token.Text[:strings.LastIndex(token.Text, ":")+1] + shape}))
	}
	surface := dialect.Surface{Spelling: dialect.ProviderSpelling(resourceType), PrintsScalars: true, Variant: "provider"}
	if strings.HasPrefix(token.Str(), "google-native:") {
		surface.Variant = ""
	}
	return dialect.Resource{Type: resourceType, Name: name, Span: at, Surface: surface}, resourceType != ""
}

// flattened lifts a template's machine out of the properties in which google-native keeps it.
func flattened(r dialect.Resource, properties *document.Value) *document.Value {
	if machine := properties.Get("properties"); r.Type == dialect.InstanceTemplate && machine.Is(document.Map) {
		return properties.Without("properties").Overlaid(machine)
	}
	return properties
}

// regionKeys are the settings that give a provider its region.
var regionKeys = []string{"gcp:region", "gcp:zone", "aws-native:region", "alicloud:region"}

func regionIn(setting func(key string) *document.Value, in dialect.Inputs) *document.Value {
	for _, key := range regionKeys {
		if region := setting(key); region.Is(document.String) {
			return region
		}
	}
	return document.NewString(in.Region, source.Span{})
}
