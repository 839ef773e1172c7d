package reason_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"procreason/reason"
)

// shuffledSteps returns a numbered list of steps that are drawn from a recipe, or from a repair.
func shuffledSteps(random *rand.Rand, steps int) string {
	pool := [][]string{
		{"Preheat the oven.", "In a bowl, beat the eggs and the sugar.", "Fold in the flour.", "Set aside.", "It will be lumpy.", "Pour the batter into a tin.", "Bake."},
		{"Remove the cover.", "Attach the feet.", "Attach the handle.", "Meanwhile, rinse the filter.", "Refit the cover.", "Repeat step 3.", "Dry it."},
	}[random.IntN(2)]
	var text strings.Builder
	for i := range steps {
		fmt.Fprintf(&text, "%d. %s\n", i+1, pool[random.IntN(len(pool))])
	}
	return text.String()
}

func withoutStore(t testing.TB) *reason.Reasoner {
	r, err := reason.Open(reason.Options{Store: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.Close)
	return r
}

func TestStepsNeedOnlyEarlierOnesAndFailWithThem(t *testing.T) {
	r, random, edges := withoutStore(t), rand.New(rand.NewPCG(1, 2)), 0
	for range 12 {
		text := shuffledSteps(random, 30)
		p, err := r.StepsOfText(t.Context(), "list.md", text, reason.StepsOptions{})
		if err != nil {
			t.Fatal(err)
		}
		for _, step := range p.Steps {
			for _, needed := range step.Needs {
				edges++
				fails := false
				failures, err := p.Without(t.Context(), needed)
				if err != nil {
					t.Fatal(err)
				}
				for _, failure := range failures {
					fails = fails || failure.Step == step
				}
				if needed.Order >= step.Order || !fails {
					t.Fatalf("step %s needs step %s, and fails without it: %v\n%s", step.Number, needed.Number, fails, text)
				}
			}
		}
	}
	if edges < 200 {
		t.Errorf("only %d needs were found", edges)
	}
}

// The time for a step should not grow with the list.
func BenchmarkNeedsAndLint(b *testing.B) {
	r := withoutStore(b)
	for _, steps := range []int{1_000, 10_000} {
		text := shuffledSteps(rand.New(rand.NewPCG(1, 2)), steps)
		b.Run(fmt.Sprint(steps), func(b *testing.B) {
			for b.Loop() {
				if _, err := r.StepsOfText(b.Context(), "list.md", text, reason.StepsOptions{}); err != nil {
					b.Fatal(err)
				}
				if _, err := r.LintText(b.Context(), "list.md", text, reason.LintOptions{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
