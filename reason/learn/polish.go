package learn

import (
	"slices"

	"procreason/query/tuple"
)

// leastAdvantage is how many standard errors a goal must be worth where there are no negatives.
// The posterior alone would keep any goal that happens to fit the positives a little better than the sample.
const leastAdvantage = 3

// mostThresholds bounds the values that one pass tries for a threshold.
const mostThresholds = 16

// polish moves a clause's thresholds from the example's own values to the best ones, and drops goals that do no work.
func (s *search) polish(b body) body {
	for i, l := range b {
		if l.mode.comparison != nil && l.mode.comparison.ordered && len(l.mode.inputs) == 1 {
			b = s.moveThreshold(b, i)
		}
	}
	for i := len(b) - 1; i >= 0 && len(b) > 1; i-- {
		// Dropping a goal also drops the later goals that need its variables.
		shorter := slices.Clone(b[:i])
		for _, l := range b[i+1:] {
			if shorter.missingInput(l, s.heads) == noVariable {
				shorter = append(shorter, l)
			}
		}
		if len(shorter) == 0 || !s.safe(shorter) {
			continue
		}
		with, without := s.countBody(b), s.countBody(shorter)
		byChance := s.PositiveOnly && without.positives > with.positives && advantage(with, without) < leastAdvantage
		if s.accepts(without) && (s.score(without) >= s.score(with) || byChance) {
			b = shorter
		}
	}
	return b
}

func (s *search) countBody(b body) counts { return s.count(s.cover(b, s.stop), len(b)) }

// moveThreshold tries evenly spaced values, and then ever closer ones around the best.
func (s *search) moveThreshold(b body, at int) body {
	input := b[at].mode.inputs[0]
	values := s.valuesOf(b, b[at].args[input].variable)
	best, bestCounts := b, s.countBody(b)
	for len(values) > 0 {
		stride := 1 + (len(values)-1)/mostThresholds
		for i := 0; i < len(values); i += stride {
			moved := slices.Clone(b)
			moved[at].args = slices.Clone(b[at].args)
			moved[at].args[1-input].value = values[i]
			if c := s.countBody(moved); s.improves(c, bestCounts) {
				best, bestCounts = moved, c
			}
		}
		if stride == 1 {
			break
		}
		centre, _ := slices.BinarySearchFunc(values, best[at].args[1-input].value, s.background.compare)
		values = values[max(0, centre-stride):min(len(values), centre+stride)]
	}
	return best
}

// improves reports whether a clause is better than another. Until one is good enough, fewer negatives are a step towards that.
func (s *search) improves(c, on counts) bool {
	if s.accepts(on) {
		return s.accepts(c) && s.score(c) > s.score(on)
	}
	return s.accepts(c) || c.positives >= on.positives && c.negatives < on.negatives
}

// valuesOf returns, in order, the numbers that a variable can take.
func (s *search) valuesOf(b body, variable int) []tuple.Value {
	seen := tuple.NewSet(1, nil)
	if variable < s.heads {
		for _, c := range s.cases {
			seen.Insert(c[variable : variable+1])
		}
	} else {
		source := b[slices.IndexFunc(b, func(l literal) bool { return l.has(variable) })]
		column := slices.IndexFunc(source.args, func(a argument) bool { return a.variable == variable })
		for row := range slices.Chunk(source.mode.relation.cells, len(source.args)) {
			seen.Insert(row[column : column+1])
		}
	}
	values := slices.DeleteFunc(seen.Cells, tuple.Value.IsSymbol)
	slices.SortFunc(values, s.background.compare)
	return values
}
