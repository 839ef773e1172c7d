package packed

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"procreason/graph/property"
)

func elements(a Ints) []int {
	values := make([]int, a.Len())
	for i := range values {
		values[i] = a.At(i)
	}
	return values
}

func TestTablesReadBackAsWritten(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		numbers := rapid.SliceOf(rapid.IntRange(0, 1<<31-1))
		ints, lists := numbers.Draw(t, "ints"), rapid.SliceOf(numbers).Draw(t, "lists")
		keys, probe := rapid.SliceOfDistinct(rapid.String(), rapid.ID).Draw(t, "keys"), rapid.String().Draw(t, "probe")
		var w Writer
		w.Lists(lists)
		w.Dictionary(keys)
		w.Ints(ints)
		r := NewReader(w.Pack())
		gotLists, dictionary, gotInts := r.Lists(), r.Dictionary(), r.Ints()
		if got := elements(gotInts); !slices.Equal(got, ints) {
			t.Fatalf("ints = %v", got)
		}
		for i, list := range lists {
			if got := elements(gotLists.At(i)); !slices.Equal(got, list) {
				t.Fatalf("list %d = %v", i, got)
			}
		}
		if got := slices.Collect(dictionary.All()); !slices.Equal(got, keys) {
			t.Fatalf("keys = %q", got)
		}
		for _, key := range append(keys, probe) {
			want := slices.Index(keys, key)
			if got, ok := dictionary.Find(key); ok != (want >= 0) || ok && got != want {
				t.Fatalf("Find(%q) = %d, %v", key, got, ok)
			}
		}
	})
}
