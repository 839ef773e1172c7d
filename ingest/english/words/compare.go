package words

import (
	"cmp"
	"maps"
	"slices"
)

// CommonestFirst returns counted words by their counts, and in alphabetical order where those tie.
func CommonestFirst(counts map[string]int) []string {
	return slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
}

// SharedPrefix returns how many bytes two words start with in common.
func SharedPrefix(a, b string) int {
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}
