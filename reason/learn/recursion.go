package learn

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bits-and-blooms/bitset"

	"procreason/graph"
	"procreason/query"
	"procreason/query/tuple"
)

// During the search, a recursive call is answered from the positive examples. That is quick, but lets examples explain
// each other in a circle. So the query engine is asked what the rules really derive. The target gets another name for
// that, so that its stored facts do not count.
const (
	derivedName = "learned target"
	probeName   = "learned rule"
)

func (s *session) assumePositives() {
	var cells []tuple.Value
	for i := range s.training.EachSet() {
		if example := s.problem.Examples[i]; !example.Negative {
			for _, term := range example.Args {
				cells = append(cells, s.background.run.Value(term))
			}
		}
	}
	s.target.setRows(cells)
	s.forget()
}

// entailed returns the cases that rules give a label.
func (s *session) entailed(rules []clause, l *label) *bitset.BitSet {
	if slices.ContainsFunc(rules, func(rule clause) bool { return rule.body.uses(s.target) }) {
		return s.derive(rules, rules, l)
	}
	covered := bitset.New(s.every.Len())
	for _, rule := range rules {
		if rule.label == l {
			covered.InPlaceUnion(rule.covered)
		}
	}
	return covered
}

// derive returns the cases that some rules give a label, when a theory defines the target in their bodies.
func (s *session) derive(theory, rules []clause, l *label) *bitset.BitSet {
	var text strings.Builder
	for _, rule := range theory {
		text.WriteString(s.spell(rule, derivedName, derivedName).String() + "\n")
	}
	for _, rule := range rules {
		text.WriteString(s.spell(rule, probeName, derivedName).String() + "\n")
	}
	options := s.problem.Background
	options.Files = append(slices.Clip(options.Files), query.Source{Name: "learned rules", Text: text.String()})
	covered, err := s.askEngine(options, l)
	s.background.err = cmp.Or(s.background.err, err)
	return covered
}

func (s *session) askEngine(options query.Options, l *label) (*bitset.BitSet, error) {
	covered := bitset.New(s.every.Len())
	engine, err := openBackground(s.ctx, options)
	if err != nil {
		return covered, err
	}
	defer engine.run.Close()
	width := len(s.head.Args)
	cells, err := engine.run.Relation(probeName, width)
	if err != nil {
		return covered, err
	}
	derived := tuple.NewSet(width, nil)
	for row := range slices.Chunk(cells, width) {
		derived.Insert(row)
	}
	for i, values := range s.cases {
		row := headArguments(s.Learner, l, func(v int) tuple.Value { return engine.run.Value(s.background.term(values[v])) }, engine.run.Value)
		covered.SetTo(uint(i), derived.Find(row) >= 0)
	}
	return covered, nil
}

// headArguments returns the head's arguments for a label, given what stands for a variable and for a constant.
func headArguments[T any](l *Learner, of *label, variable func(int) T, constant func(graph.Term) T) []T {
	args := make([]T, 0, len(l.head.Args))
	v := 0
	for column, arg := range l.head.Args {
		if arg.IsVariable() {
			args = append(args, variable(v))
			v++
		} else {
			args = append(args, constant(of.constants[column-v]))
		}
	}
	return args
}
