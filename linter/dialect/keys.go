package dialect

import (
	"slices"

	"caplint/linter/document"
	"caplint/linter/finding"
	"caplint/linter/suggest"
)

// Near returns the field of a name or, so that a typo hides no document, of a near miss of it.
func Near(v *document.Value, name string) document.Field {
	if field := v.Field(name); field.Value != nil {
		return field
	}
	for field := range v.Entries() {
		if suggest.Among(field.Name, name).Name != "" {
			return field
		}
	}
	return document.Field{}
}

// Respell reports each key of a map that is not one of the known ones, and
// returns the map with its near misses put right, so that checking can go on.
// A key that is no near miss has the severity of a stranger, which may be Off.
func (d *Deployment) Respell(v *document.Value, within string, known []string, typo, stranger finding.Severity) *document.Value {
	for i, field := range slices.Collect(v.Entries()) {
		if slices.Contains(known, field.Name) {
			continue
		}
		f := finding.New(finding.UnknownProperty, field.Key, "unknown key %q in %s", field.Name, within)
		match := suggest.Among(field.Name, known...)
		if match.Name == "" || v.Get(match.Name) != nil {
			if stranger != finding.Off {
				d.Report(f.As(stranger))
			}
			continue
		}
		// A misspelt Count or Condition buys something other than the right one would.
		if slices.Contains([]string{"Count", "Condition", "Default"}, match.Name) && match.Distance > 0 {
			d.Report(f.As(typo).Suggesting(match))
		} else {
			d.Report(f.As(typo).Correcting(field.Name, match))
		}
		respelt := *v
		respelt.Fields = slices.Clone(v.Fields)
		respelt.Fields[i].Name, v = match.Name, &respelt
	}
	return v
}

// Expect reports a value that is present but not of a kind, and returns it only if it is.
func (d *Deployment) Expect(field document.Field, kind document.Kind) *document.Value {
	if field.Value.Is(kind) {
		return field.Value
	}
	if !field.Value.Absent() {
		d.Report(finding.About(finding.InvalidType, field.Value, "%s must be %s, not %s", field.Name, kind, field.Value.Describe()))
	}
	return nil
}

// One returns a deployment as a dialect's whole result.
func (d *Deployment) One() []*Deployment { return []*Deployment{d} }

// UndeclaredParameter is the finding for a value that is given to a parameter that does not exist.
func UndeclaredParameter(given document.Field, none string, declared []string) finding.Finding {
	return finding.New(finding.UnknownParameter, given.Key, "%s parameter %q", none, given.Name).Suggesting(suggest.Among(given.Name, declared...))
}
