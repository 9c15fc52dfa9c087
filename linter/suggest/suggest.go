// Package suggest finds the name that a misspelt one was meant to be.
package suggest

import (
	"fmt"
	"iter"
	"math/bits"
	"slices"
	"strings"
	"unicode"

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
	return Among(word, slices.Collect(names)...)
}

// Among is Nearest for a list of names.
func Among(word string, names ...string) (best Match) {
	wanted := outlineOf(word)
	limit := min(wanted.length/3, 2)
	for _, name := range names {
		if wanted.slipsFrom(outlineOf(name)) > limit {
			continue
		}
		switch d := distance(Fold(word), Fold(name)); {
		case d > limit || name == best.Name:
		case best.Name == "" || d < best.Distance:
			best = Match{Name: name, Distance: d, Sole: true}
		case d == best.Distance:
			best.Name, best.Sole = min(best.Name, name), false
		}
	}
	return best
}

// outline is enough of a folded name to rule out most others without comparing them.
type outline struct {
	length  int
	letters uint32
}

func outlineOf(name string) (o outline) {
	for _, r := range name {
		if r != '_' && r != '-' {
			o.length, o.letters = o.length+1, o.letters|1<<(uint32(unicode.ToLower(r))%32)
		}
	}
	return o
}

// slipsFrom is a lower bound: a slip adds one letter at most, and removes one at most.
func (o outline) slipsFrom(other outline) int {
	return max(o.length-other.length, other.length-o.length, bits.OnesCount32(o.letters&^other.letters), bits.OnesCount32(other.letters&^o.letters))
}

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
