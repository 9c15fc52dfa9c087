// Package dialect says what every way of writing resources must yield. Each
// package below it recognises one such way, evaluates it, and knows no rule.
package dialect

import (
	"slices"

	"caplint/linter/document"
	"caplint/linter/finding"
	"caplint/linter/source"
)

// Dialect reads one kind of JSON or YAML document.
type Dialect struct {
	// Marks are words that only its documents hold. A file that has one and does not
	// parse is an error. A mark of several words needs them all, in any order.
	Marks []string
	// Hints are weaker words, for documents with no mark or a misspelt one.
	// A file with no mark or hint of any dialect is not even parsed.
	Hints []string
	// Read evaluates a document, or returns nil if it is not of this dialect.
	Read func(root *document.Value, in Inputs) []*Deployment
}

// Inputs is what a deployment is given from outside its files.
type Inputs struct {
	// Parameters holds given values by name. One from the command line is a string that was written nowhere.
	Parameters map[string]*document.Value
	// Region applies where a document does not say.
	Region string
	// Named says that the file was named outright, so that less is needed to recognise it.
	Named bool
	// Kind is the type of every document that is bare properties, if it is not "".
	Kind string
	// Open reads another file of the project, by its absolute path.
	Open func(path string) (*source.File, error)
	// Inside reports whether a path is part of the project.
	Inside func(path string) bool
	// List returns the paths of the files in a folder of the project, sorted.
	List func(folder string) []string
}

// Deployment is a set of resources that are deployed together and may refer to each other.
type Deployment struct {
	// Resources holds one entry for each variant of each resource.
	Resources []Resource
	Findings  []finding.Finding
	Gaps      []Gap
	// Attributes lists the attributes that are read from resources, for the schema to check.
	Attributes []Attribute
	// Parameters names the parameters that it declares.
	Parameters []string

	// Shared says that it is one deployment with the other shared ones in its folder, as manifests are.
	Shared bool
	// Tool and Stage let a plan count in place of the source in its folder.
	Tool  string
	Stage Stage
	// Modules lists the folders that it calls as modules, which then do not count on their own.
	Modules []string
}

// Stage says how near to being deployed a document is. Among one tool's
// documents in one folder, only those of the latest stage are counted.
type Stage uint8

// The stages.
const (
	Source Stage = iota
	State
	Plan
)

// Gap is a part of a deployment that cannot be seen and may hold accelerators. It counts as unknown.
type Gap struct {
	Name   string
	Span   source.Span
	Cloud  Cloud  // if known
	Reason string // completes "cannot be counted: …", and says what would settle it
	// Certain says that it does take accelerators, and Possible that it may take none, whatever it names.
	Certain, Possible bool
	// Partial says that the deployment lists only some of its resources, so it cannot stand in for its source.
	Partial bool
	// Remote says that it is known only by its arguments, and is no gap if those ask for no accelerator.
	Remote bool
	// Machines are the arguments that are instance types, and Texts the other strings, which may be.
	Machines []*document.Value
	Texts    []string
}

// Attribute is a use of a resource's attribute.
type Attribute struct {
	Type, Name string
	Span       source.Span
}

// Cloud names a provider.
type Cloud string

// The clouds.
const (
	Alibaba Cloud = "alibaba"
	AWS     Cloud = "aws"
	GCP     Cloud = "gcp"
)

// Clouds lists them all.
var Clouds = []Cloud{GCP, AWS, Alibaba}

// Report adds findings.
func (d *Deployment) Report(findings ...finding.Finding) {
	d.Findings = append(d.Findings, findings...)
}

// Links reports whether it has a resource that may refer to another. A placement policy refers to none.
func (d *Deployment) Links() bool {
	return slices.ContainsFunc(d.Resources, func(r Resource) bool { return r.Type != ResourcePolicy })
}
