package quota

import (
	"cmp"
	"fmt"
	"slices"

	"caplint/linter/capacity"
	"caplint/linter/config"
	"caplint/linter/document"
	"caplint/linter/policy"
	"caplint/linter/source"
)

// mark returns where a finding about a value of a holding goes: where the value
// was written or, if that file is not being checked, the first place on its way that is.
func (j Judge) mark(h *capacity.Holding, v *document.Value) (at *document.Value, checked bool) {
	if j.Checked(v.Span.Path()) {
		return v, true
	}
	at = &document.Value{Span: h.Site}
	for use := v.Via; use != nil; use = use.Earlier {
		if j.Checked(use.Span.Path()) {
			at.Span = use.Span
		}
	}
	return at, j.Checked(at.Span.Path())
}

func (j Judge) marksChecked(c *capacity.Claim) bool {
	_, checked := j.mark(c.Holding, c.Count())
	return checked
}

// leading returns the first item that a finding can be marked at, then the first few others, which are related to it.
func leading[T any](items []T, markable func(T) bool) []T {
	const mostRelated = 9
	first := slices.IndexFunc(items, markable)
	if first < 0 {
		return nil
	}
	marked := items[first]
	others := slices.Delete(items, first, first+1)
	return append([]T{marked}, others[:min(len(others), mostRelated)]...)
}

func (j Judge) contributors(usage *capacity.Usage) (remarks []policy.Remark) {
	for _, c := range leading(usage.Contributions(), func(c capacity.Contribution) bool { return j.marksChecked(c.Claim) }) {
		at, checked := j.mark(c.Holding, c.Count())
		if !checked {
			at = c.Count()
		}
		remarks = append(remarks, policy.Remark{At: at, Name: c.Name(), Text: usage.Explain(c)})
	}
	return remarks
}

// doubts gives one remark for each parameter, or other cause, that keeps the total from being known.
func (j Judge) doubts(usage *capacity.Usage) (remarks []policy.Remark) {
	seen := map[source.Span]int{}
	for _, s := range usage.Shares() {
		for _, doubt := range s.Doubts() {
			at, checked := j.mark(s.Holding, doubt.Value)
			if i, again := seen[at.Span]; again {
				remarks[i].Certain, remarks[i].Most = remarks[i].Certain || s.Certain, remarks[i].Most.Plus(s.High)
			} else if checked || s.Reason != "" && s.Holding.Type == "" {
				// What cannot be seen at all is said wherever it is, since nothing else would say it.
				seen[at.Span] = len(remarks)
				remarks = append(remarks, policy.Remark{At: at, Name: s.Name(), Text: doubt.Text, Certain: s.Certain, Most: s.High})
			}
		}
	}
	if remarks == nil {
		return j.distantDoubt(usage)
	}
	return remarks
}

// distantDoubt keeps a checked file from passing on a guess when all the doubt is in other files.
func (j Judge) distantDoubt(usage *capacity.Usage) []policy.Remark {
	var cause []policy.Remark
	adds := false
	for _, s := range usage.Shares() {
		adds = adds || j.Checked(s.Holding.Site.Path())
		if doubts := s.Doubts(); len(doubts) > 0 && (cause == nil || s.Certain && !cause[0].Certain) {
			cause = []policy.Remark{{At: doubts[0].Value, Name: s.Name(), Text: doubts[0].Text, Certain: s.Certain, Most: s.High}}
		}
	}
	if !adds {
		return nil
	}
	return cause
}

// growths returns the worst case and, if it is past the ceiling, the settings that add most to it.
func (j Judge) growths(q *config.Quota, usage *capacity.Usage) (total capacity.Amount, remarks []policy.Remark) {
	reach := usage.Reach()
	if reach.Amount <= q.Max {
		return reach.Amount, nil
	}
	growths := slices.DeleteFunc(reach.Growths, func(g capacity.Growth) bool {
		waived := j.Waivers.Waive(Reachable, g.Largest.Places()...)
		if waived && reach.Amount != capacity.Unlimited {
			reach.Amount -= min(g.Added, reach.Amount)
		}
		return waived
	})
	slices.SortStableFunc(growths, func(a, b capacity.Growth) int { return cmp.Compare(b.Added, a.Added) })
	for _, g := range leading(growths, func(g capacity.Growth) bool { return j.marksChecked(g.Largest) }) {
		at, _ := j.mark(g.Largest.Holding, g.Largest.Count())
		settings := g.Settings.String()
		remarks = append(remarks, policy.Remark{At: at, Name: settings, Text: fmt.Sprintf("%s would add %s", settings, g.Added)})
	}
	return reach.Amount, remarks
}
