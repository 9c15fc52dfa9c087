// Package words builds the phrases that messages share, and looks for words in text.
package words

import (
	"fmt"
	"slices"
	"strings"
)

// Or joins alternatives: "a, b or c".
func Or(items []string) string { return join(items, "or") }

// And joins items: "a, b and c".
func And(items []string) string { return join(items, "and") }

func join(items []string, conjunction string) string {
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}

// Each puts every item into words.
func Each[T any](items []T, say func(T) string) []string {
	said := make([]string, len(items))
	for i, item := range items {
		said[i] = say(item)
	}
	return said
}

// Count gives a number with its noun: "1 file", "2 files".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// AnyIn reports whether text holds any of some words.
func AnyIn(text string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}
