package dialect

import (
	"math"
	"strings"

	"caplint/linter/document"
	"caplint/linter/finding"
	"caplint/linter/source"
	"caplint/linter/suggest"
	"caplint/linter/words"
)

// Remote records a call of a module or stack whose body is not in the project.
func (d *Deployment) Remote(name, what string, at source.Span, arguments *document.Value) {
	d.Unread(name, what+" is not in the project", at, arguments)
}

// Unread records a part whose resources cannot be seen, and why. That is always said.
// If it is given instance types or accelerators, it is a gap too.
func (d *Deployment) Unread(name, why string, at source.Span, arguments *document.Value) {
	d.Report(finding.New(finding.NotChecked, at, "%s, so what it creates is neither checked nor counted", why).As(finding.Note))
	gap := Gap{Name: name, Span: at, Remote: true, Reason: why + ", and is given instance types; check a plan of it, or waive this"}
	var visit func(*document.Value) bool
	visit = func(v *document.Value) bool {
		if text := strings.TrimSpace(v.Text); strings.HasPrefix(text, "[") || strings.HasPrefix(text, "{") {
			// A stack's parameter can hold a structure only as JSON text. Text that reads as text again holds none.
			if structure := document.Embedded(v); !structure.Is(document.String) {
				structure.Walk(visit)
			}
		} else if v.Is(document.String) {
			gap.Texts = append(gap.Texts, strings.Split(text, ",")...)
		}
		for field := range v.Entries() {
			d.weigh(field, &gap)
		}
		return true
	}
	arguments.Walk(visit)
	d.Gaps = append(d.Gaps, gap)
}

// NamesMachines reports whether a key's value may be instance types. A key with a colon is a condition in an access policy.
func NamesMachines(key string) bool {
	return words.AnyIn(suggest.Fold(key), "instancetype", "machinetype", "ecsspec") && !strings.Contains(key, ":")
}

// Uncounted returns the gap, if any, that a resource leaves whose type has no way to be counted, but which names instance types.
func Uncounted(name, resourceType string, at source.Span, properties *document.Value) []Gap {
	var named []string
	collect := func(v *document.Value) bool {
		if v.Is(document.String) {
			named = append(named, v.Text)
		}
		return v.Is(document.List)
	}
	properties.Walk(func(v *document.Value) bool {
		for _, field := range v.Fields {
			// The test of the value is the quicker, and few pass it.
			if text := field.Value.Text; (field.Value.Is(document.List) || strings.ContainsAny(text, ".-")) &&
				(NamesMachines(field.Name) || suggest.Fold(field.Name) == "parametervalue") {
				field.Value.Walk(collect)
			}
		}
		return true
	})
	if named == nil {
		return nil
	}
	reason := "it names an instance type with accelerators, but no " + resourceType + " is counted; waive this if it takes none, or few enough"
	return []Gap{{Name: name, Span: at, Remote: true, Possible: true, Texts: named, Reason: reason}}
}

// weigh adds to a gap what an argument's name says that it is.
func (d *Deployment) weigh(argument document.Field, gap *Gap) {
	has := func(parts ...string) bool { return words.AnyIn(suggest.Fold(argument.Name), parts...) }
	switch v := argument.Value; {
	case NamesMachines(argument.Name):
		v.Walk(func(part *document.Value) bool {
			if part.Is(document.Unknown) || part.Is(document.String) && part.Text != "" {
				gap.Machines = append(gap.Machines, part)
			}
			return true
		})
	case has("instancetemplate") && v.Refers() != "":
		for _, template := range d.Resources {
			for i := 0; template.Name == v.Refers() && template.Properties != nil && i < len(template.Properties.Fields); i++ {
				if setting := template.Properties.Fields[i]; setting.Value.Refers() == "" {
					d.weigh(setting, gap)
				}
			}
		}
	case has("gpu", "acceleratorcount", "guestaccelerator") && takes(v):
		gap.Certain = true
	case has("acceleratorcount", "gpucount", "guestaccelerator") && v.FirstUnknown() != nil,
		strings.HasSuffix(suggest.Fold(argument.Name), "gpu") && v.Get("count").Is(document.Unknown),
		strings.HasSuffix(suggest.Fold(argument.Name), "nodepools") && v.Is(document.Unknown):
		gap.Machines = append(gap.Machines, v.FirstUnknown())
	}
}

// takes reports whether an argument is a number above zero, or holds one.
func takes(argument *document.Value) (some bool) {
	argument.Walk(func(v *document.Value) bool {
		n, _ := v.Float()
		count, _ := v.Get("count").Float()
		// Longer digits may be a driver's version.
		some = some || n > 0 && (v.Is(document.Number) || v == argument && n == math.Trunc(n) && n <= 16) || count > 0
		return !some
	})
	return some
}

// Unreadable returns the gap that a file leaves when it cannot be read to its end.
func Unreadable(at source.Span) Gap {
	return Gap{Name: "the file", Span: at.FirstLine(), Reason: "it cannot be read; check it to see why"}
}
