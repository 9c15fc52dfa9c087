// Package api reads documents that are bare properties: the requests and
// responses of SageMaker and Google Cloud, and the props of the ROS CDK.
// They name no type, so their keys tell what they are.
package api

import (
	"fmt"
	"slices"
	"strings"

	"caplint/linter/dialect"
	"caplint/linter/document"
	"caplint/linter/finding"
	"caplint/linter/source"
	"caplint/linter/suggest"
)

// Dialect reads such a document, or a list of them.
var Dialect = dialect.Dialect{
	Marks: []string{
		"InstanceType ml.", "ReservedCapacity Instance", "TrainingPlanOffering", "UltraServer", "InstanceGroupName",
		"groupPlacementPolicy", "workloadPolicy", "COLLOCATED", "compute#resourcePolic", "computeNodes instanceType", "NodesInQueue",
	},
	Hints: []string{
		"InstanceType", "InstanceCount", "TrainingPlan", "TrainingJob", "InstanceGroup", "ReservedCapacity", "DurationHours", `"ml.`, " ml.",
		"lacementPolic", "lacement_polic", "orkloadPolic", "orkload_polic", "ollocation",
		"vmCount", "vm_count", "Topology", "omainCount", "maxDistance", "compute#", "machineType", "runtimeVersion",
		"omputeNode", "queues", "queueName",
	},
	Read: read,
}

type reader struct {
	*dialect.Deployment
	dialect.Inputs
}

func read(root *document.Value, in dialect.Inputs) []*dialect.Deployment {
	r := reader{&dialect.Deployment{}, in}
	if root.Is(document.List) {
		r.list(root)
	} else {
		r.one(root, 0)
	}
	if len(r.Resources)+len(r.Findings) == 0 {
		return nil
	}
	return r.One()
}

// recognise returns the resource that a map is, whose Type is "" if it is none.
func (r reader) recognise(v *document.Value) dialect.Resource {
	if r.Kind != "" {
		return asKind(v, r.Kind)
	}
	for _, recognise := range []func(*document.Value, bool) dialect.Resource{sagemaker, google, cdkProps} {
		if resource := recognise(v, r.Named); resource.Type != "" && v.Is(document.Map) {
			return resource
		}
	}
	return dialect.Resource{}
}

func asKind(v *document.Value, kind string) dialect.Resource {
	resource := dialect.Resource{Type: kind, Properties: v.Without("ResponseMetadata")}
	switch lower := len(v.Fields) > 0 && v.Fields[0].Name == dialect.Camel.Of(v.Fields[0].Name); {
	case kind == dialect.ResourcePolicy && google(v, true).Type == kind:
		return google(v, true)
	case strings.Contains(kind, "::") && lower:
		resource.Surface.Spelling, resource.Partial = dialect.Camel, true
	case !strings.HasPrefix(kind, "sagemaker."):
		resource.Surface = dialect.Surface{ParsesText: true, PrintsScalars: strings.Contains(kind, "::")}
	}
	return resource
}

// one reads a document, or the nth item of a list.
func (r reader) one(v *document.Value, n int) {
	if inner := v.Get("ReservedCapacityOffering"); inner.Is(document.Map) && len(v.Fields) == 1 && r.Kind == "" {
		r.add(asKind(inner, "sagemaker.ReservedCapacityOffering"), inner, n)
	} else if plans := dialect.Near(v, "TrainingPlanSummaries"); plans.Value != nil && r.Kind == "" {
		r.Respell(v, "the response", []string{"TrainingPlanSummaries"}, finding.Error, finding.Off)
		for i, plan := range r.Expect(plans, document.List).Elements() {
			r.add(dialect.Resource{Type: "sagemaker.TrainingPlanSummary", Properties: plan}, plan, i+1)
		}
	} else if items := googleItems(v); items != nil {
		r.list(document.NewList(items, v.Span))
	} else if resource := r.recognise(v); resource.Type != "" && !v.Absent() {
		r.add(resource, v, n)
	}
}

// list reads a list. One item that is recognised speaks for the others, whatever their faults.
func (r reader) list(list *document.Value) {
	var items []*document.Value
	list.Walk(func(v *document.Value) bool { // a --query may give lists of lists
		if v.Kind != document.List {
			items = append(items, v)
		}
		return v.Kind == document.List
	})
	if r.Kind == "" && slices.ContainsFunc(items, isGroup) {
		r.add(dialect.Resource{Type: dialect.HyperPodCluster, Partial: true, Properties: wrap("InstanceGroups", list)}, list, 0)
		return
	}
	var first dialect.Resource
	for i := 0; first.Type == "" && i < len(items); i++ {
		first = r.recognise(items[i])
	}
	if first.Type == "sagemaker.TrainingPlanOffering" { // they are a search's results, and so alternatives
		r.add(dialect.Resource{Type: "sagemaker.SearchTrainingPlanOfferingsResponse", Properties: wrap("TrainingPlanOfferings", list)}, list, 0)
		return
	}
	for i, item := range items {
		resource := r.recognise(item)
		switch {
		case resource.Type != "":
		case strings.HasPrefix(first.Type, "sagemaker."):
			resource = asKind(item, first.Type)
		default:
			resource = google(item, first.Type != "")
		}
		if resource.Type != "" {
			r.add(resource, item, i+1)
		}
	}
}

func (r reader) add(resource dialect.Resource, v *document.Value, n int) {
	resource.Span = v.Head()
	for _, key := range []string{"name", "TrainingPlanName", "ClusterName", "TrainingJobName", "queueName"} {
		if name := v.Get(key); name.Is(document.String) && resource.Name == "" {
			resource.Name = name.Text
		}
	}
	if resource.Name == "" {
		resource.Name = resource.Type[strings.LastIndexAny(resource.Type, ".:")+1:]
		if n > 0 {
			resource.Name = fmt.Sprint(resource.Name, " ", n)
		}
	}
	resource.Region = document.NewString(r.Region, source.Span{})
	r.Shared = r.Shared || strings.HasPrefix(resource.Type, "gcp.")
	r.Resources = append(r.Resources, resource)
}

func wrap(name string, v *document.Value) *document.Value {
	return document.NewMap([]document.Field{{Name: name, Key: v.Head(), Value: v}}, v.Span)
}

// has reports whether a map has any of some keys, or a near miss of one.
func has(v *document.Value, keys ...string) bool {
	known, _ := tally(v, keys...)
	return known > 0
}

// tally counts a map's keys that are, or nearly are, among some names, and its other keys.
func tally(v *document.Value, names ...string) (known, foreign int) {
	for field := range v.Entries() {
		if slices.Contains(names, field.Name) {
			known++
		} else if match := suggest.Among(field.Name, names...); match.Name != "" && !slices.Contains(distinct, field.Name) {
			known++
		} else {
			foreign++
		}
	}
	return known, foreign
}

// distinct are real keys that are a near miss of another.
var distinct = []string{
	"TrainingPlanOfferingId", "TrainingPlanOfferings", "InstanceGroupName", "InstanceTypes", "TrainingJobArn", "queue", "location", "allocation",
}
