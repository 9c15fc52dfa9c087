package ros

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"strings"

	"caplint/linter/dialect"
	"caplint/linter/dialect/template"
	"caplint/linter/dialect/terraform"
	"caplint/linter/document"
	"caplint/linter/finding"
)

// evaluate yields a stack's resources. Those of a nested one exist when its parent does, and as many times.
func (s stack) evaluate(parent dialect.Resource) {
	first := len(s.Deployment.Resources)
	total := 0.0
	for declared := range s.Root.Get("Resources").Entries() {
		if !declared.Value.Get("Type").Is(document.String) {
			continue
		}
		instances := 0.0
		variants := s.Variants(declared, parent.When, func(scope *template.Scope, r dialect.Resource) []dialect.Resource {
			count := s.count(scope, declared.Value.Get("Count"))
			if n, known := cmp.Or(count, document.NewNumber(1, r.Span)).Float(); known && !scope.When.Overrides() {
				instances = max(instances, n)
			}
			if count.Str() == "0" {
				scope.SwitchedOffBy(declared.Value.Get("Count"))
			}
			made := expand(scope, r, declared.Value.Get("Properties"), count)
			for i := range made {
				made[i].Count = scope.Product(parent.Count, made[i].Count)
			}
			return made
		})
		total += instances
		for _, r := range variants {
			s.Deployment.Resources = append(s.Deployment.Resources, r)
			switch {
			case r.Type == "ALIYUN::ROS::Stack":
				s.nest(r)
			case r.Type == "ALIYUN::ROS::StackGroup" && r.Deployed():
				s.Unread(r.Name, "stack group "+r.Name+" is not evaluated", r.Span, r.Properties)
			case strings.HasPrefix(r.Type, "MODULE::") && r.Deployed():
				s.Remote(r.Name, "module "+r.Type, r.Span, r.Properties)
			}
		}
	}
	s.evaluateWorkspace(parent)
	for i := first; parent.CheckOnly && i < len(s.Deployment.Resources); i++ {
		s.Deployment.Resources[i].CheckOnly = true
	}
	if key := s.Root.Field("Resources").Key; total > maxResources {
		s.Report(finding.New(finding.ServiceLimit, key, "the stack has %.15g resources, and ROS takes at most %d", total, maxResources))
	} else if total > createResources {
		f := finding.New(finding.ServiceLimit, key, "the stack has %.0f resources, and some of ROS's pages allow only %d", total, createResources)
		s.Report(f.As(finding.Warning))
	}
}

// evaluateWorkspace yields the resources of a stack that is written in Terraform. Its parameters are that's variables.
func (s stack) evaluateWorkspace(parent dialect.Resource) {
	workspace := s.Expect(s.Root.Field("Workspace"), document.Map)
	if workspace == nil {
		return
	}
	variables := map[string]*document.Value{}
	maps.Copy(variables, s.given)
	maps.Copy(variables, s.ParameterValues())
	first, scope := len(s.Deployment.Resources), &template.Scope{Template: s.Template}
	terraform.Workspace(s.Deployment, workspace, s.Qualify(""), dialect.Inputs{Parameters: variables, Region: s.Region})
	for i := first; i < len(s.Deployment.Resources); i++ {
		r := &s.Deployment.Resources[i]
		r.When, r.Count = parent.When, scope.Product(parent.Count, r.Count)
	}
}

// count evaluates a resource's Count, which is nil if it has none.
func (s stack) count(scope *template.Scope, expression *document.Value) *document.Value {
	count := scope.Eval(expression)
	switch n, numeric := count.Float(); {
	case count.Absent():
		return nil
	case count.Is(document.Unknown):
		return count
	case !numeric || n != math.Trunc(n):
		s.Report(finding.About(finding.InvalidType, count, "Count must be a whole number, not %s", count.Describe()))
	case n < 0:
		s.Report(finding.About(finding.InvalidValue, count, "Count must be at least 0, not %s", count.Describe()))
	default:
		return count
	}
	return document.NewUnknown("", count.Span)
}

// expand evaluates a resource's properties: once, or once for each instance if they read its index.
func expand(scope *template.Scope, r dialect.Resource, properties, count *document.Value) []dialect.Resource {
	if count != nil {
		scope.SetIndex(document.NewUnknown("", r.Span))
	}
	r.Properties, r.Count = scope.Eval(properties), count
	n, known := count.Float()
	if !scope.Indexed || !known || n > maxResources {
		return []dialect.Resource{r}
	}
	var instances []dialect.Resource
	for i := range int(n) {
		scope.SetIndex(document.NewNumber(float64(i), count.Span))
		instance := r
		instance.Name, instance.Properties = fmt.Sprintf("%s[%d]", r.Name, i), scope.Eval(properties)
		instance.Count = scope.Derive(func(n []float64) float64 { return min(max(n[0]-float64(i), 0), 1) }, count)
		instances = append(instances, instance)
	}
	// The instances that a larger Count would add stay one resource, of which there are none by default.
	r.Count = scope.Derive(func(more []float64) float64 { return max(more[0]-n, 0) }, count)
	return append(instances, r)
}

// nest evaluates the body of a nested stack with the parameters that its parent passes.
func (s stack) nest(r dialect.Resource) {
	body, passed := r.Properties.Get("TemplateBody"), r.Properties.Get("Parameters")
	if body.Is(document.String) {
		body = document.Embedded(body)
	}
	switch {
	case !body.Is(document.Map):
		if r.Deployed() {
			s.Remote(r.Name, "the template of stack "+r.Name, r.Span, passed)
		}
		return
	case s.depth == maxStackDepth:
		s.Report(finding.New(finding.ServiceLimit, r.Span, "stacks are nested deeper than the service's limit of %d levels", maxStackDepth))
		return
	}
	given, declared := map[string]*document.Value{}, body.Get("Parameters")
	for field := range passed.Entries() {
		if given[field.Name] = field.Value; declared.Get(field.Name) == nil && body.Get("Workspace") == nil {
			s.Report(dialect.UndeclaredParameter(field, "the nested stack declares no", declared.Names()))
		}
	}
	for _, name := range declared.Names() {
		if passed.Is(document.Unknown) && given[name] == nil {
			given[name] = passed
		}
	}
	open(s.Run, body, r.Name+"/", given).evaluate(r)
}
