// Package seeded runs property tests the same way every time.
package seeded

import (
	"flag"
	"strconv"
	"testing"

	"pgregory.net/rapid"
)

// Check tries a property so many times, from a fixed seed. To try others, pass -rapid.seed to go test.
func Check(t *testing.T, times int, property func(*rapid.T)) {
	t.Helper()
	settings := map[string]string{"rapid.checks": strconv.Itoa(times), "rapid.nofailfile": "true"}
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		settings["rapid.seed"] = "2027"
	}
	for name, value := range settings {
		if err := flag.Set(name, value); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, property)
}
