package template

import (
	"slices"
	"strconv"

	"caplint/linter/document"
)

// This file works out what else a function may give, when its arguments have leeway.

// collectLoose gathers the values that have choices, down to a depth. It reports false if one is unknown and has none.
func collectLoose(v *document.Value, depth int, loose *[]*document.Value) bool {
	switch {
	case v.Leeway != nil && v.Leeway.Choices != nil:
		if !slices.ContainsFunc(*loose, func(seen *document.Value) bool { return seen.Leeway == v.Leeway }) {
			*loose = append(*loose, v)
		}
		return true
	case v.Kind == document.Unknown:
		return false
	}
	for i := 0; depth != 0 && i < len(v.Items); i++ {
		if !collectLoose(v.Items[i], depth-1, loose) {
			return false
		}
	}
	for i := 0; depth != 0 && i < len(v.Fields); i++ {
		if !collectLoose(v.Fields[i].Value, depth-1, loose) {
			return false
		}
	}
	return true
}

// maxChoices bounds the combinations of arguments that a function is tried with.
const maxChoices = 512

// outcomes computes the function for each combination of its loose arguments that can occur. Past the bound, it has none to give.
func (f *Function) outcomes(attempt Call, argument *document.Value, loose []*document.Value) (outcomes []document.Choice) {
	combinations := []document.Choice{{Value: argument}}
	for _, v := range loose {
		var wider []document.Choice
		for _, combination := range combinations {
			for _, choice := range v.Choices() {
				if when, fits := combination.When.With(choice.When); fits {
					wider = append(wider, document.Choice{Value: substitute(combination.Value, v.Leeway, choice.Value), When: when})
				}
			}
			if len(wider) > maxChoices {
				return nil
			}
		}
		combinations = wider
	}
	ranges := undecidedRanges(argument)
	for _, combination := range combinations {
		c := attempt
		result := f.compute(&c, combination.Value)
		// A result that rises and falls with one parameter may peak between the ends of its range.
		if ranges.some && c.Erratic || ranges.repeated && (c.Falls || ranges.falling) {
			return nil
		} else if c.failed || result == nil {
			continue
		}
		inner := result.Choices()
		for _, choice := range inner {
			if when, fits := combination.When.With(choice.When); fits {
				outcomes = append(outcomes, document.Choice{Value: choice.Value, When: when})
			}
		}
		if len(inner) == 0 || result.Leeway.Open {
			outcomes = append(outcomes, document.Choice{Value: result, When: combination.When})
		}
	}
	return outcomes
}

// ranges describes the arguments that are somewhere in a parameter's range.
type ranges struct {
	some     bool
	repeated bool // two depend on one parameter
	falling  bool // one falls as its parameter rises
}

func undecidedRanges(argument *document.Value) (r ranges) {
	seen := map[string]*document.Value{}
	argument.Walk(func(v *document.Value) bool {
		if v.Kind != document.Unknown || v.Leeway == nil || !v.Leeway.Range {
			return true
		}
		r.some = true
		var last struct{ set, result float64 }
		for i, choice := range v.Choices() {
			result, _ := choice.Value.Float()
			for _, setting := range choice.When {
				set, _ := strconv.ParseFloat(setting.Value, 64) // one that is no number has no order
				r.repeated = r.repeated || seen[setting.Parameter] != nil && seen[setting.Parameter] != v
				r.falling = r.falling || i > 0 && (len(choice.When) > 1 || (set-last.set)*(result-last.result) < 0)
				seen[setting.Parameter], last.set, last.result = v, set, result
			}
		}
		return false
	})
	return r
}

// substitute puts a value in place of every one that has a leeway.
func substitute(v *document.Value, of *document.Leeway, with *document.Value) *document.Value {
	return v.Rewrite(func(part *document.Value) *document.Value {
		if part.Leeway == of {
			return with
		}
		return nil
	})
}
