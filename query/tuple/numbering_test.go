package tuple

import (
	"math/rand/v2"
	"testing"
)

func TestNumberingAgreesWithAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	n := NewNumbering(1, nil)
	n.Spare(500)
	for range 3 {
		numbers := map[Value]int{}
		for range 2000 {
			v := Value(random.IntN(1000))
			want, known := numbers[v]
			if !known {
				want, numbers[v] = len(numbers), len(numbers)
			}
			if got, added := n.Insert([]Value{v}); got != want || added == known || n.Keys.Row(got)[0] != v {
				t.Fatalf("Insert(%d) = %d, %v; want %d", v, got, added, want)
			}
		}
		n.Reset()
	}
}
