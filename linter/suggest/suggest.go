// Package suggest finds the name that a misspelt one was meant to be.
package suggest

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Match is the nearest of some names. The zero Match is none.
type Match struct {
	Name string
	// Distance counts the slips. Letter case, hyphens and underscores are not slips.
	Distance int
	// Sole says that no other name is as near, so the match may be applied as a fix.
	Sole bool
}

// Question returns what to add to a message: `; did you mean "name"?`, or nothing.
func (m Match) Question() string {
	if m.Name == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", m.Name)
}

// Nearest returns the name that the word is a near miss of: one slip away, or two in a longer word.
func Nearest(word string, names iter.Seq[string]) Match {
	word = Fold(word)
	limit := min(len(word)/3, 2)
	var best Match
	for name := range names {
		folded := Fold(name)
		if max(len(folded)-len(word), len(word)-len(folded)) > limit {
			continue
		}
		switch d := distance(word, folded); {
		case d > limit || name == best.Name:
		case best.Name == "" || d < best.Distance:
			best = Match{Name: name, Distance: d, Sole: true}
		case d == best.Distance:
			best.Name, best.Sole = min(best.Name, name), false
		}
	}
	return best
}

// Among is Nearest for a list of names.
func Among(word string, names ...string) Match { return Nearest(word, slices.Values(names)) }

// Fold drops what spellings of one name differ by: letter case, hyphens and underscores.
func Fold(name string) string {
	return strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(name, "_", ""), "-", ""))
}

// distance is the edit distance, except that two swapped neighbours are one slip.
func distance(a, b string) int {
	d := levenshtein.ComputeDistance(a, b)
	if d == 2 && len(a) == len(b) {
		for i := range len(a) - 1 {
			if a[i] != b[i] {
				if a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:] {
					return 1
				}
				break
			}
		}
	}
	return d
}
