package dialect

import (
	"slices"
	"strings"

	"caplint/linter/document"
	"caplint/linter/finding"
	"caplint/linter/source"
	"caplint/linter/suggest"
)

// Remote records a call of a module or stack whose body is not in the project.
// That is always said. If it is given instance types or accelerators, it is a gap too.
func (d *Deployment) Remote(name, what string, at source.Span, arguments *document.Value) {
	d.Report(finding.New(finding.NotChecked, at, "%s is not in the project, so what it creates is neither checked nor counted", what).As(finding.Note))
	gap := Gap{Name: name, Span: at, Reason: what + " is not in the project, and is given instance types; check a plan of it, or waive this"}
	arguments.Walk(func(v *document.Value) bool {
		for field := range v.Entries() {
			has := func(words ...string) bool {
				return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(suggest.Fold(field.Name), word) })
			}
			switch {
			case has("instancetype", "machinetype", "ecsspec"):
				field.Value.Walk(func(part *document.Value) bool {
					if part.Is(document.Unknown) || part.Is(document.String) && part.Text != "" {
						gap.Machines = append(gap.Machines, part)
					}
					return true
				})
			case has("gpu", "acceleratorcount", "guestaccelerator") && takes(field.Value):
				gap.Certain = true
			}
		}
		return true
	})
	if gap.Certain || gap.Machines != nil {
		d.Gaps = append(d.Gaps, gap)
	}
}

// takes reports whether an argument holds a number above zero.
func takes(argument *document.Value) (some bool) {
	argument.Walk(func(v *document.Value) bool {
		n, _ := v.Float()
		some = some || v.Is(document.Number) && n > 0
		return !some
	})
	return some
}

// Unreadable returns the gap that a file leaves when it cannot be read to its end.
func Unreadable(at source.Span) Gap {
	return Gap{Name: "the file", Span: at.FirstLine(), Reason: "it cannot be read; check it to see why"}
}
