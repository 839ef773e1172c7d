package memo

import (
	"strconv"
	"testing"
)

func TestATableComputesOnceAndStaysRightWhenItOverflows(t *testing.T) {
	var table Table[string]
	computed := 0
	double := func(key string) string {
		computed++
		return key + key
	}
	const keys = 100_000
	for i := range keys {
		for _, key := range []string{strconv.Itoa(i), strconv.Itoa(i)} {
			if got := table.Get(key, double); got != key+key {
				t.Fatalf("Get(%q) = %q", key, got)
			}
		}
	}
	if computed != keys {
		t.Errorf("computed %d results for %d keys", computed, keys)
	}
}
