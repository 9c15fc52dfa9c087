package definition

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"sync"
	"unicode/utf8"

	"cuelang.org/go/cue/token"

	"caplint/linter/document"
	"caplint/linter/finding"
	"caplint/linter/words"
)

// constraint is one thing that is asked of a value of the right kind.
type constraint struct {
	severity finding.Severity
	holds    func(*document.Value) bool
	asks     string                       // completes "must …"
	found    func(*document.Value) string // completes "not …", if the value itself does not
	members  []*document.Value            // of an enum
	// extensible says that the config's instanceTypes are members too.
	extensible bool
}

// An enum longer than this is not spelt out.
const longestList = 16

func (c constraint) wants() string {
	switch {
	case c.members == nil:
		return c.asks
	case len(c.members) > longestList:
		return fmt.Sprintf("be one of the %d known values", len(c.members))
	}
	return "be " + words.Or(words.Each(c.members, (*document.Value).Describe))
}

func oneOf(members []*document.Value) constraint {
	return constraint{members: members, holds: func(v *document.Value) bool {
		return slices.ContainsFunc(members, v.Equal)
	}}
}

var comparisons = map[token.Token]struct {
	words string
	holds func(order int) bool
}{
	token.GEQ: {"at least", func(order int) bool { return order >= 0 }},
	token.GTR: {"more than", func(order int) bool { return order > 0 }},
	token.LEQ: {"at most", func(order int) bool { return order <= 0 }},
	token.LSS: {"less than", func(order int) bool { return order < 0 }},
}

func bound(op token.Token, limit *document.Value) constraint {
	edge, _ := limit.Float()
	comparison := comparisons[op]
	return constraint{asks: "be " + comparison.words + " " + limit.Text, holds: func(v *document.Value) bool {
		n, _ := v.Float()
		return comparison.holds(cmp.Compare(n, edge))
	}}
}

// length bounds the characters of a string, or the items of a list.
func length(op token.Token, limit int, of kind) constraint {
	unit, size := "character", func(v *document.Value) int { return utf8.RuneCountInString(v.Text) }
	if of == list {
		unit, size = "item", func(v *document.Value) int { return len(v.Items) }
	}
	comparison := comparisons[op]
	return constraint{
		asks:  "have " + comparison.words + " " + words.Count(limit, unit),
		holds: func(v *document.Value) bool { return comparison.holds(cmp.Compare(size(v), limit)) },
		found: func(v *document.Value) string { return fmt.Sprint(size(v)) },
	}
}

func matching(pattern, says string) constraint {
	compiled := sync.OnceValues(func() (*regexp.Regexp, error) { return regexp.Compile(pattern) })
	asks := "match " + pattern
	if says != "" {
		asks = "be " + says
	}
	return constraint{asks: asks, holds: func(v *document.Value) bool {
		re, err := compiled()
		return err != nil || re.MatchString(v.Text) // CUE itself refuses a bad pattern
	}}
}
