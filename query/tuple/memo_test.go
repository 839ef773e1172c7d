package tuple

import (
	"math/rand/v2"
	"testing"
)

func TestMemoAgreesWithAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for width := range 4 {
		memo := NewMemo(func(int) {})
		for range 3 {
			starts := map[[3]Value]int{}
			for range 2000 {
				var key [3]Value
				for c := range width {
					key[c] = Value(random.IntN(12))
				}
				want, recorded := starts[key]
				from, to, known := memo.Find(key[:width])
				if known != recorded || known && (from != want || to != want+1) {
					t.Fatalf("Find(%v) = %d, %d, %v; want %d, %v", key[:width], from, to, known, want, recorded)
				}
				if !known {
					starts[key] = len(starts)
					memo.Record(starts[key], starts[key]+1)
				}
			}
			if memo.Len() != len(starts) {
				t.Fatalf("the memo has %d keys, want %d", memo.Len(), len(starts))
			}
			memo.Reset()
		}
	}
}
