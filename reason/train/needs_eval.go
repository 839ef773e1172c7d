package train

import (
	"context"

	"procreason/graph"
	"procreason/reason"
	"procreason/reason/measure"
)

// EvaluateNeeds reads each recipe of a file as reason steps reads a numbered list, and scores its needs.
// The baseline is that each step needs the one before it. docs/dependencies.md defines each figure.
func EvaluateNeeds(ctx context.Context, r *reason.Reasoner, path string, o reason.StepsOptions, progress graph.Progress) ([]measure.Measure, error) {
	recipes, err := readRecipes(path)
	if err != nil {
		return nil, err
	}
	var found, baseline needsScore
	for i, recipe := range recipes {
		progress.Report("reading recipes", int64(i+1), int64(len(recipes)))
		p, err := r.StepsOfText(ctx, "recipe.md", recipe.list(), o)
		if err != nil {
			return nil, err
		}
		var needs, chain [][2]int
		for _, step := range p.Steps {
			for _, earlier := range step.Needs {
				needs = append(needs, [2]int{step.Line, earlier.Line})
			}
		}
		for step := 2; step <= len(recipe.Steps); step++ {
			chain = append(chain, [2]int{step, step - 1})
		}
		found.add(recipe, needs)
		baseline.add(recipe, chain)
	}
	return append(found.measures(""), baseline.measures("baseline_")...), nil
}

// confusion counts pairs of steps by whether the annotation, and then whether the rules, join them.
type confusion map[[2]bool]int

func (c confusion) add(steps int, gold, found map[[2]int]bool) {
	for step := 2; step <= steps; step++ {
		for earlier := 1; earlier < step; earlier++ {
			c[[2]bool{gold[[2]int{step, earlier}], found[[2]int{step, earlier}]}]++
		}
	}
}

func (c confusion) counts() (hits, misses, extras, rest int) {
	return c[[2]bool{true, true}], c[[2]bool{true, false}], c[[2]bool{false, true}], c[[2]bool{false, false}]
}

type needsScore struct {
	edges, order confusion
	// backward counts the annotated edges to a later step, which no answer can have.
	backward int
}

func (s *needsScore) add(r recipe, found [][2]int) {
	if s.edges == nil {
		s.edges, s.order = confusion{}, confusion{}
	}
	for _, pair := range r.Needs {
		if pair[0] <= pair[1] {
			s.backward++
		}
	}
	s.edges.add(len(r.Steps), setOf(r.Needs), setOf(found))
	s.order.add(len(r.Steps), closure(len(r.Steps), r.Needs), closure(len(r.Steps), found))
}

func (s *needsScore) measures(prefix string) []measure.Measure {
	percent := func(part, whole int) float64 { return 100 * float64(part) / float64(max(whole, 1)) }
	hits, misses, extras, _ := s.edges.counts()
	misses += s.backward
	ordered, freed, bound, free := s.order.counts()
	return []measure.Measure{
		{Name: prefix + "edge_precision", Percent: percent(hits, hits+extras), Cases: hits + extras},
		{Name: prefix + "edge_recall", Percent: percent(hits, hits+misses), Cases: hits + misses},
		{Name: prefix + "edge_f1", Percent: percent(2*hits, 2*hits+misses+extras), Cases: hits + misses},
		{Name: prefix + "order_accuracy", Percent: (percent(ordered, ordered+freed) + percent(free, free+bound)) / 2, Cases: ordered + freed + bound + free},
	}
}

func setOf(pairs [][2]int) map[[2]int]bool {
	set := map[[2]int]bool{}
	for _, pair := range pairs {
		set[pair] = true
	}
	return set
}

// closure returns the pairs that a chain of edges joins, by Warshall's method.
func closure(steps int, edges [][2]int) map[[2]int]bool {
	set := setOf(edges)
	for between := 1; between <= steps; between++ {
		for step := 1; step <= steps; step++ {
			for earlier := 1; earlier <= steps && set[[2]int{step, between}]; earlier++ {
				if set[[2]int{between, earlier}] {
					set[[2]int{step, earlier}] = true
				}
			}
		}
	}
	return set
}
