package linter

import (
	"slices"

	"caplint/linter/finding"
	"caplint/linter/quota"
	"caplint/linter/source"
	"caplint/linter/waiver"
)

// sift gives findings their configured severities, and sets aside those that are waived or in the baseline.
func (p *project) sift(result *Result, waivers *waiver.Set, findings []finding.Finding) []finding.Finding {
	waive := func(findings []finding.Finding) []finding.Finding {
		kept := findings[:0]
		for _, f := range finding.Merge(findings) {
			if severity, set := p.Rules[f.Rule]; set {
				f.Severity = severity
			}
			switch {
			case f.Severity == finding.Off:
			case waivers.Covers(f):
				result.Waived++
			default:
				kept = append(kept, f)
			}
		}
		return kept
	}
	findings = waive(onePerCause(findings))
	inView := func(w waiver.Waiver) bool { return !w.Inline() || p.checked[w.Span.Path()] }
	findings = append(findings, waive(waivers.Review(inView, p.whollyChecked))...)
	if p.Baseline != nil {
		var accepted []finding.Finding
		findings, accepted = p.Baseline.Filter(findings)
		result.Baselined += len(accepted)
	}
	if p.workspace.NewBaseline { // an echo is heard once its cause has been accepted
		return findings
	}
	return withoutEchoes(findings)
}

// whollyChecked reports whether a waiver that covers no finding can be said not to be needed.
func (p *project) whollyChecked(w waiver.Waiver) bool {
	if severity, set := p.Rules[w.Rule]; set && severity == finding.Off {
		return false
	}
	return w.Inline() || p.whole
}

// spot is a place, whichever reading of its file it is from.
type spot struct {
	path  string
	start int32
}

func spotOf(at source.Span) spot { return spot{at.Path(), at.Start} }

// onePerCause keeps, of the findings that say a value is refused, the worst at each place:
// a parameter and the property that it feeds may both refuse it.
func onePerCause(findings []finding.Finding) []finding.Finding {
	refuses := func(f finding.Finding) bool { return f.Rule == finding.InvalidValue || f.Rule == finding.InvalidType }
	worst := map[spot]finding.Severity{}
	for _, f := range findings {
		if refuses(f) {
			worst[spotOf(f.Span)] = max(worst[spotOf(f.Span)], f.Severity)
		}
	}
	return slices.DeleteFunc(findings, func(f finding.Finding) bool { return refuses(f) && f.Severity < worst[spotOf(f.Span)] })
}

// withoutEchoes drops a finding that a count is unknown where another, no less severe, already says why.
func withoutEchoes(findings []finding.Finding) []finding.Finding {
	said := map[spot]finding.Severity{}
	for _, f := range findings {
		if f.Rule != quota.Unknown {
			said[spotOf(f.Span)] = max(said[spotOf(f.Span)], f.Severity)
		}
	}
	return slices.DeleteFunc(findings, func(f finding.Finding) bool { return f.Rule == quota.Unknown && said[spotOf(f.Span)] >= f.Severity })
}
