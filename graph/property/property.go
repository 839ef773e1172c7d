// Package property runs the property tests of every layer from one fixed seed, so that a failure can be repeated.
package property

import (
	"flag"
	"sync"
	"testing"

	"pgregory.net/rapid"
)

var seed = sync.OnceValue(func() error {
	if chosen := flag.Lookup("rapid.seed").Value; chosen.String() == "0" {
		return chosen.Set("1")
	}
	return nil
})

// Check is rapid.Check. RAPID_SEED or -rapid.seed picks another seed.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if err := seed(); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, property)
}
