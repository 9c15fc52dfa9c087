// Package cloudformation reads the HyperPod clusters in CloudFormation templates. Other resources are passed over.
package cloudformation

import (
	"encoding/base64"
	"strings"

	"caplint/linter/dialect"
	"caplint/linter/dialect/template"
	"caplint/linter/document"
	"caplint/linter/finding"
	"caplint/linter/source"
	"caplint/linter/suggest"
)

const (
	clusterType = "AWS::SageMaker::Cluster"
	stackType   = "AWS::CloudFormation::Stack"
)

// Dialect reads CloudFormation templates.
var Dialect = dialect.Dialect{Marks: []string{clusterType}, Hints: []string{"AWS::SageMaker::", "AWS::Sagemaker::", stackType}, Read: read}

var resourceKeys = []string{
	"Type", "Properties", "Condition", "DependsOn", "Metadata", "DeletionPolicy", "UpdateReplacePolicy", "UpdatePolicy", "CreationPolicy",
}

func read(root *document.Value, in dialect.Inputs) []*dialect.Deployment {
	resources := dialect.Near(root, "Resources").Value
	if !holdsCluster(resources) && !nestsMachines(root, resources) {
		return nil
	}
	d := &dialect.Deployment{Parameters: root.Get("Parameters").Names()}
	sections := []string{
		"AWSTemplateFormatVersion", "Description", "Metadata", "Parameters", "Rules", "Mappings", "Conditions", "Transform", "Resources", "Outputs",
	}
	root = d.Respell(root, "the template", sections, finding.Error, finding.Off)
	run := &template.Run{Language: &language, Deployment: d, Region: in.Region, Generated: root.Get("Transform") != nil}
	t := run.Index(root, "", in.Parameters)
	t.VerifyConditions()
	for declared := range resources.Entries() {
		written := dialect.Near(declared.Value, "Type").Value
		switch {
		case strings.HasPrefix(declared.Name, "Fn::ForEach::") && holdsCluster(declared.Value):
			skip(d, declared.Name, declared.Key, "Fn::ForEach is not expanded, so its clusters are", "Fn::ForEach is not expanded; write its clusters out")
		case written.Str() == stackType:
			readStack(t, declared)
		case isCluster(written):
			if written.Text != clusterType {
				d.Report(finding.About(finding.UnknownType, written, "unknown resource type %q", written.Text).
					Suggesting(suggest.Match{Name: clusterType}))
			}
			declared.Value = d.Respell(declared.Value, "resource "+declared.Name, resourceKeys, finding.Error, finding.Error)
			if macro := declared.Value.Get("Properties").Field("Fn::Transform"); macro.Value != nil {
				skip(d, declared.Name, macro.Key, "the macro is not run, so "+declared.Name+" is", "a macro writes its properties; write them out")
				continue
			}
			t.VerifyResource(declared.Name, declared.Value)
			d.Resources = append(d.Resources, t.Variants(declared, nil, func(s *template.Scope, r dialect.Resource) []dialect.Resource {
				r.Type, r.Properties = dialect.HyperPodCluster, s.Eval(declared.Value.Get("Properties"))
				return []dialect.Resource{r}
			})...)
		case strings.HasPrefix(written.Str(), "AWS::SageMaker::") && declared.Value.Get("Condition") == nil:
			d.Gaps = append(d.Gaps, dialect.Uncounted(declared.Name, written.Text, declared.Key, declared.Value.Get("Properties"))...)
		}
	}
	if t.CheckCycles(); !holdsCluster(resources) && d.Gaps == nil {
		return nil
	}
	return d.One()
}

// skip says that clusters are not evaluated, and counts them as unknown.
func skip(d *dialect.Deployment, name string, at source.Span, what, reason string) {
	d.Report(finding.New(finding.NotChecked, at, "%s neither checked nor counted", what).As(finding.Note))
	d.Gaps = append(d.Gaps, dialect.Gap{Name: name, Span: at, Cloud: dialect.AWS, Reason: reason})
}

// nestsMachines reports whether a template has a nested stack, and an instance type that it may pass to one.
func nestsMachines(root, resources *document.Value) (found bool) {
	for declared := range resources.Entries() {
		found = found || declared.Value.Get("Type").Str() == stackType
	}
	return found && strings.Contains(root.Span.Text(), "ml.")
}

// readStack says that a nested stack is not evaluated, if it is given instance types. Its template counts with its own defaults.
func readStack(t *template.Template, declared document.Field) {
	scope := &template.Scope{Template: t}
	if condition := declared.Value.Get("Condition"); !condition.Absent() && !scope.Holds(condition) {
		return
	}
	given, machines := scope.Eval(declared.Value.Get("Properties", "Parameters")), false
	given.Walk(func(v *document.Value) bool {
		machines = machines || strings.Contains(v.Text, "ml.")
		return !machines
	})
	if machines {
		t.Unread(declared.Name, "nested stack "+declared.Name+" is not evaluated", declared.Key, given)
	}
}

func isCluster(resourceType *document.Value) bool {
	return strings.HasPrefix(resourceType.Str(), "AWS::") && suggest.Among(resourceType.Text, clusterType).Name != ""
}

func holdsCluster(v *document.Value) (found bool) {
	v.Walk(func(part *document.Value) bool {
		found = found || part.Is(document.Map) && isCluster(dialect.Near(part, "Type").Value)
		return !found
	})
	return found
}

var language = template.Language{
	Prefix:         "AWS::",
	Pseudo:         []string{"AccountId", "NotificationARNs", "NoValue", "Partition", "Region", "StackId", "StackName", "URLSuffix"},
	PartialPattern: finding.Error,
	ParameterTypes: []string{"String", "Number", "List<Number>", "CommaDelimitedList", "an AWS type"},
	ParameterKind: func(name string) (template.Kind, bool) {
		switch {
		case name == "Number":
			return template.Numeric, true
		case strings.HasPrefix(name, "AWS::SSM::Parameter::Value"):
			return template.Lookup, true
		case name == "CommaDelimitedList" || strings.HasPrefix(name, "List<"):
			return template.Strings, true
		}
		return template.Text, name == "String" || strings.HasPrefix(name, "AWS::")
	},
	Functions: template.Functions(map[string]*template.Function{
		// CloudFormation compares everything as text.
		"Fn::Equals": {Usage: "[value, value]", Takes: []template.Kinds{template.Any, template.Any},
			Needs: template.Nothing, Compute: func(c *template.Call) *document.Value {
				if a, b := c.Args[0], c.Args[1]; a.Scalar() && b.Scalar() {
					return document.NewBool(a.Text == b.Text, c.At)
				} else if same, known := c.Same(a, b); known {
					return document.NewBool(same, c.At)
				}
				return c.Unknown()
			}},
		"Fn::FindInMap": {
			Usage: "[map, key, key]", Takes: []template.Kinds{template.String, template.Scalar, template.Scalar, template.Map}, Optional: 1,
			Needs: template.Nothing, Compute: template.FindInMap,
		},
		"Fn::Select": {Usage: "[index, list]", Takes: []template.Kinds{template.Number | template.String, template.List},
			Needs: template.Outline, Compute: func(c *template.Call) *document.Value {
				if place := c.Args[1].Follow([]string{c.Args[0].Text}, c.At); place.Found {
					return place.Value
				}
				return c.Fail(c.Args[0], "has no item %s in a list of %d", c.Args[0].Describe(), len(c.Args[1].Items))
			}},
		"Fn::Base64": {Single: true, Takes: []template.Kinds{template.Scalar}, Compute: func(c *template.Call) *document.Value {
			return c.Text(len(c.Args[0].Text), func() string { return base64.StdEncoding.EncodeToString([]byte(c.Args[0].Text)) })
		}},
		"Fn::Length": {Single: true, Takes: []template.Kinds{template.List},
			Needs: template.Outline, Compute: func(c *template.Call) *document.Value {
				return document.NewNumber(float64(len(c.Args[0].Items)), c.At)
			}},
		"Fn::Cidr": offline, "Fn::ImportValue": offline, "Fn::ToJsonString": offline, "Fn::Transform": offline, "Fn::GetStackOutput": offline,
	}),
	Dynamic:  "{{resolve:",
	Anywhere: true,
}

// offline is a function whose result is not known before deployment, or does not bear on capacity.
var offline = &template.Function{Single: true, Takes: []template.Kinds{template.Any}}
