package tracking

import (
	"math"
	"math/rand/v2"
	"testing"
)

// The search finds a path as good as the best of all that are allowed.
func TestViterbiAgreesWithTryingEveryPath(t *testing.T) {
	const used, positions = 3, 4
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		var scores, transitions []entry
		score, step := map[[2]int]int{}, map[[2]int]int{}
		for from := range used + 1 {
			for to := range used + 1 {
				if random.IntN(3) > 0 {
					step[[2]int{from, to}] = random.IntN(21) - 10
					transitions = append(transitions, entry{from, to, step[[2]int{from, to}]})
				}
			}
		}
		for position := range positions {
			for label := 1; label <= used; label++ {
				score[[2]int{position, label}] = random.IntN(21) - 10
				scores = append(scores, entry{position, label, score[[2]int{position, label}]})
			}
		}
		total := func(path []int) (sum int) {
			last := 0
			for position, label := range append(path, 0) {
				w, allowed := step[[2]int{last, label}]
				if !allowed {
					return math.MinInt
				}
				sum, last = sum+w+score[[2]int{position, label}], label
			}
			return sum
		}
		best := math.MinInt
		for n := range used * used * used * used {
			best = max(best, total([]int{n%used + 1, n/used%used + 1, n/used/used%used + 1, n/used/used/used + 1}))
		}
		var found []int
		for _, e := range viterbi(scores, transitions) {
			found = append(found, e.label)
		}
		if (found == nil) != (best == math.MinInt) || found != nil && total(found) != best {
			t.Fatalf("found %v, and the best path scores %d", found, best)
		}
	}
}
