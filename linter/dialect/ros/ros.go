// Package ros reads Alibaba Cloud's Resource Orchestration Service templates.
package ros

import (
	"slices"
	"strings"

	"caplint/linter/dialect"
	"caplint/linter/dialect/template"
	"caplint/linter/document"
	"caplint/linter/finding"
	"caplint/linter/words"
)

// Dialect reads ROS templates, written by hand or by ros-cdk synth.
var Dialect = dialect.Dialect{Marks: []string{versionKey, "ALIYUN::"}, Hints: []string{"2015-09-01"}, Read: read}

const (
	versionKey = "ROSTemplateFormatVersion"
	version    = "2015-09-01"
)

// The service's limits.
const (
	maxBytes        = 524_288
	maxResources    = 300
	createResources = 200 // what the CreateStack page says instead
	maxStackDepth   = 5
	maxLocalDepth   = 5
)

var sections = []string{
	versionKey, "Description", "Metadata", "Parameters", "Mappings", "Conditions",
	"Locals", "Rules", "Resources", "Outputs", "Transform", "Workspace",
}

var parameterKinds = map[string]template.Kind{
	"String": template.Text, "Number": template.Numeric, "Boolean": template.Boolean, "Json": template.JSON, "CommaDelimitedList": template.Strings,
	"ALIYUN::OOS::Parameter::Value": template.Lookup, "ALIYUN::OOS::SecretParameter::Value": template.Lookup,
}

var language = template.Language{
	Prefix:         "ALIYUN::",
	Pseudo:         []string{"StackId", "StackName", "Region", "AccountId", "TenantId", "ResourceGroupId", "NoValue", "Index"},
	Functions:      template.Functions(functions),
	ParameterTypes: []string{"String", "Number", "Boolean", "Json", "CommaDelimitedList"},
	ParameterKind: func(name string) (template.Kind, bool) {
		kind, ok := parameterKinds[name]
		return kind, ok
	},
	PartialPattern: finding.Warning, // no source says that the whole value must match
	MaxNesting:     20,
	Nested:         "TemplateBody",
}

func read(root *document.Value, in dialect.Inputs) []*dialect.Deployment {
	if !recognised(root) {
		return nil
	}
	d := &dialect.Deployment{}
	if size := int(root.Span.End - root.Span.Start); size > maxBytes {
		d.Report(finding.New(finding.ServiceLimit, root.Head(), "the template has %d bytes, and ROS takes at most %d", size, maxBytes))
	}
	top := open(&template.Run{Language: &language, Deployment: d, Region: in.Region}, root, "", in.Parameters)
	d.Parameters = top.Root.Get("Parameters").Names()
	top.evaluate(dialect.Resource{})
	return d.One()
}

func recognised(root *document.Value) bool {
	if dialect.Near(root, versionKey).Value != nil && root.Get("AWSTemplateFormatVersion") == nil {
		return true
	}
	for resource := range dialect.Near(root, "Resources").Value.Entries() {
		if strings.HasPrefix(resource.Value.Get("Type").Str(), "ALIYUN::") {
			return true
		}
	}
	return false
}

// stack is a template, or the body of a stack that is nested in one.
type stack struct {
	*template.Template
	given map[string]*document.Value
	depth int
}

// open indexes a template and checks all that needs no evaluation.
func open(run *template.Run, root *document.Value, prefix string, given map[string]*document.Value) stack {
	root = run.Respell(root, "the template", sections, finding.Error, finding.Warning)
	if written := root.Get(versionKey); written == nil {
		run.Report(finding.New(finding.MissingProperty, root.Head(), "%s is missing from the template", versionKey))
	} else if written.Text != version {
		run.Report(finding.About(finding.InvalidValue, written, "%s must be %q, not %s", versionKey, version, written.Describe()))
	}
	if resources := root.Field("Resources"); resources.Value.Is(document.Map) {
		respelt := document.NewMap(nil, resources.Value.Span)
		for declared := range resources.Value.Entries() {
			declared.Value = respell(run.Deployment, declared)
			respelt.Fields = append(respelt.Fields, declared)
		}
		resources.Value = respelt
		root = root.With(resources)
	}
	s := stack{Template: run.Index(root, prefix, given), given: given, depth: strings.Count(prefix, "/")}
	s.CheckParameters()
	s.VerifyConditions()
	s.checkNames()
	for local := range root.Get("Locals").Entries() {
		s.Verifier("Locals", local.Name, template.Locals).Verify(local.Value)
		if local.Value.Get("Value") == nil && !strings.HasPrefix(local.Value.Get("Type").Str(), "DATASOURCE::") {
			s.Report(finding.New(finding.MissingProperty, local.Key, "Value is missing from local %s", local.Name))
		}
	}
	for declared := range root.Get("Resources").Entries() {
		s.VerifyResource(declared.Name, declared.Value)
	}
	s.checkOutputs()
	s.checkRules()
	for name, depth := range s.CheckCycles() {
		if depth == maxLocalDepth+1 {
			s.Report(finding.New(finding.ServiceLimit, root.Get("Locals").Field(name).Key,
				"locals refer to each other deeper than the service's limit of %d levels", maxLocalDepth))
		}
	}
	s.checkConditions()
	return s
}

// checkNames reports a name that two sections declare.
func (s stack) checkNames() {
	first := map[string]string{}
	for _, section := range []string{"Parameters", "Locals", "Resources"} {
		for field := range s.Root.Get(section).Entries() {
			if other, taken := first[field.Name]; taken {
				s.Report(finding.New(finding.DuplicateKey, field.Key, "%s is declared in both %s and %s", field.Name, other, section))
			}
			first[field.Name] = section
		}
	}
}

// checkConditions evaluates each condition once, which finds wrong arguments in those that nothing uses.
func (s stack) checkConditions() {
	scope := &template.Scope{Template: s.Template}
	for condition := range s.Root.Get("Conditions").Entries() {
		scope.Holds(document.NewString(condition.Name, condition.Key))
		condition.Value.Walk(func(v *document.Value) bool {
			for _, name := range []string{"Fn::Not", "!Not"} {
				if not := v.Field(name); not.Value.Is(document.List) && len(not.Value.Items) == 1 && template.IsCall(not.Value.Items[0]) {
					f := finding.New(finding.InvalidFunction, not.Key,
						"Fn::Not is given its expression in a list, which Alibaba's own validator takes as always false")
					f.Hint = "write the expression without the list"
					s.Report(f.As(finding.Warning))
				}
			}
			return true
		})
	}
}

func (s stack) checkOutputs() {
	for output := range s.Expect(s.Root.Field("Outputs"), document.Map).Entries() {
		body := s.Respell(s.Expect(output, document.Map), "output "+output.Name,
			[]string{"Value", "Description", "Condition", "Label"}, finding.Warning, finding.Off)
		v := s.Verifier("Outputs", output.Name, template.Body)
		if v.Verify(body.Get("Value")); !body.Get("Condition").Absent() {
			v.Operand(body.Get("Condition"))
		}
		// A Terraform template's outputs take their values from its workspace.
		if body != nil && body.Get("Value") == nil && s.Root.Get("Workspace") == nil {
			s.Report(finding.New(finding.MissingProperty, output.Key, "Value is missing from output %s", output.Name))
		}
		s.Explore(nil, func(scope *template.Scope) { scope.Eval(body.Get("Value")) })
	}
}

// checkRules reports an assertion that the given values and defaults are sure to fail.
func (s stack) checkRules() {
	for rule := range s.Expect(s.Root.Field("Rules"), document.Map).Entries() {
		body := s.Respell(s.Expect(rule, document.Map), "rule "+rule.Name, []string{"RuleCondition", "Assertions"}, finding.Warning, finding.Warning)
		v := s.Verifier("Rules", rule.Name, template.Conditions)
		applies := true
		if condition := body.Get("RuleCondition"); condition != nil {
			v.Operand(condition)
			holds, known := s.Known(condition)
			applies = holds && known
		}
		for _, assertion := range s.Expect(body.Field("Assertions"), document.List).Elements() {
			assert := assertion.Field("Assert")
			if assert.Value == nil {
				s.Report(finding.New(finding.MissingProperty, assertion.Head(), "Assert is missing from an assertion of rule %s", rule.Name))
				continue
			}
			v.Operand(assert.Value)
			if holds, known := s.Known(assert.Value); applies && known && !holds {
				f := finding.New(finding.FailedAssertion, assert.Key, "the parameters fail rule %s", rule.Name)
				if description := assertion.Get("AssertDescription"); description.Is(document.String) {
					f.Message += ": " + description.Text
				}
				s.Report(f)
			}
		}
	}
}

var resourceKeys = []string{
	"Type", "Properties", "Condition", "Count", "DependsOn", "DeletionPolicy", "Metadata", "Description", "UpdatePolicy", "Version",
}

// respell checks a resource's own keys, and returns it with near misses put right.
func respell(d *dialect.Deployment, declared document.Field) *document.Value {
	body, stranger := d.Expect(declared, document.Map), finding.Warning
	if strings.HasPrefix(body.Get("Type").Str(), "Aliyun::Serverless::") { // its further keys are its children
		stranger = finding.Off
	}
	// Real templates deploy with a misspelt DependsOn, so the service cannot be said to refuse other keys.
	body = d.Respell(body, "resource "+declared.Name, resourceKeys, finding.Warning, stranger)
	if d.Expect(body.Field("Type"), document.String); body.Get("Type").Absent() && (body != nil || declared.Value.Absent()) {
		d.Report(finding.New(finding.MissingProperty, declared.Key, "Type is missing from resource %s", declared.Name))
	}
	if strings.Contains(declared.Name, "/") {
		d.Report(finding.New(finding.InvalidValue, declared.Key, "a resource's name must not hold a slash"))
	}
	policies := []string{"Delete", "Retain"}
	if policy := body.Get("DeletionPolicy"); policy.Scalar() && !slices.Contains(policies, policy.Text) {
		d.Report(finding.About(finding.InvalidValue, policy, "DeletionPolicy must be %s, not %s", words.Or(policies), policy.Describe()))
	}
	if body == nil {
		return document.NewMap(nil, declared.Key)
	}
	return body
}
