package suggest

import (
	"testing"

	"pgregory.net/rapid"

	"caplint/internal/seeded"
)

func TestAmong(t *testing.T) {
	for word, want := range map[string]Match{
		"besteffort":  {"best-effort", 0, true},
		"DepensOn":    {"DependsOn", 1, true},
		"DepnedsOn":   {"DependsOn", 1, true},
		"PL4":         {"PL1", 1, false},
		"Description": {},
	} {
		if got := Among(word, "best-effort", "DependsOn", "PL2", "PL1"); got != want {
			t.Errorf("%s: got %v, want %v", word, got, want)
		}
	}
}

func TestAnOutlineNeverRulesOutANearName(t *testing.T) {
	name := rapid.StringMatching(`[abqAB1_é名-]{0,6}`)
	seeded.Check(t, 2000, func(t *rapid.T) {
		a, b := name.Draw(t, "a"), name.Draw(t, "b")
		if bound, slips := outlineOf(a).slipsFrom(outlineOf(b)), distance(Fold(a), Fold(b)); bound > slips {
			t.Fatalf("the bound is %d, above the %d slips", bound, slips)
		}
	})
}
