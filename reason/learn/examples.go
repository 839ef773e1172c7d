package learn

import (
	"math/rand/v2"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"procreason/graph"
	"procreason/ingest/format/aleph"
	"procreason/query/syntax"
	"procreason/query/tuple"
)

// examples holds a problem's examples in the engine's values. Bit i of every set stands for example i.
type examples struct {
	// columns are the head's arguments that become variables.
	columns []int
	// cases holds, for each example, the values of those arguments.
	cases  [][]tuple.Value
	labels []*label
	// labelOf holds each example's label.
	labelOf []*label
}

// label is one choice of the head's constants. Each is learned on its own.
type label struct {
	constants            []graph.Term
	positives, negatives *bitset.BitSet
}

func (l *Learner) readExamples() *examples {
	e := &examples{}
	for column, arg := range l.head.Args {
		if arg.IsVariable() {
			e.columns = append(e.columns, column)
		}
	}
	size := uint(len(l.problem.Examples))
	labels, positives := map[string]*label{}, bitset.New(size)
	for i, example := range l.problem.Examples {
		var values []tuple.Value
		var constants []graph.Term
		for column, term := range example.Args {
			if l.head.Args[column].IsVariable() {
				values = append(values, l.background.run.Value(term))
			} else {
				constants = append(constants, term)
			}
		}
		e.cases = append(e.cases, values)
		name := syntax.SpellFact("", constants)
		if labels[name] == nil {
			labels[name] = &label{constants, bitset.New(size), bitset.New(size)}
			e.labels = append(e.labels, labels[name])
		}
		e.labelOf = append(e.labelOf, labels[name])
		labels[name].negatives.SetTo(uint(i), example.Negative)
		labels[name].positives.SetTo(uint(i), !example.Negative)
		positives.SetTo(uint(i), !example.Negative)
	}
	if l.problem.Exclusive {
		for _, label := range e.labels {
			label.negatives.InPlaceUnion(positives.Difference(label.positives))
		}
	}
	return e
}

func (e *examples) all() *bitset.BitSet { return bitset.New(uint(len(e.cases))).SetAll() }

func (e *examples) hasNegatives() bool {
	return slices.ContainsFunc(e.labels, func(l *label) bool { return l.negatives.Any() })
}

// fewestRandom is the smallest sample from which a clause's generality is estimated.
const fewestRandom = 2000

// randomCases draws instances of the head, each argument from all the values of its type.
// Where there are only few instances, it returns each once.
// With a guard, the arguments belong together, so values that are drawn one by one would make no real instance. The
// examples, without their labels, then serve as the sample.
func (l *Learner) randomCases() ([][]tuple.Value, error) {
	if l.problem.Guard != "" {
		return l.examples.cases, nil
	}
	size, instances := max(fewestRandom, len(l.examples.cases)), 1
	domains := make([][]tuple.Value, len(l.examples.columns))
	for v, column := range l.examples.columns {
		var err error
		if domains[v], err = l.domain(l.head.Args[column].Type); err != nil {
			return nil, err
		}
		instances = min(instances*len(domains[v]), size+1)
	}
	random := rand.New(rand.NewPCG(1, 1))
	cases := make([][]tuple.Value, min(size, instances))
	for i := range cases {
		rest := i
		for _, domain := range domains {
			pick := rest % len(domain)
			if rest /= len(domain); instances > size {
				pick = random.IntN(len(domain))
			}
			cases[i] = append(cases[i], domain[pick])
		}
	}
	return cases, nil
}

// typeRelation returns the background's definition of a type, such as person/1, or nil.
func (l *Learner) typeRelation(name string) (*relation, error) {
	key, program := graph.Key{Name: name, Arity: 1}, l.background.program
	if key == l.head.Key() || !program.Defines(name, 1) || !program.Accepts(name, 1, 0) {
		return nil, nil
	}
	return l.readRelation(key)
}

// domain returns the values of a type: those of its definition, or else all that stand where a mode has that type.
func (l *Learner) domain(name string) ([]tuple.Value, error) {
	defined, err := l.typeRelation(name)
	if err != nil {
		return nil, err
	}
	if defined != nil {
		if values := defined.finder(nil)(nil); len(values) > 0 {
			return values, l.background.err
		}
	}
	values := tuple.NewSet(1, nil)
	for v, column := range l.examples.columns {
		if l.head.Args[column].Type == name {
			for _, c := range l.examples.cases {
				values.Insert(c[v : v+1])
			}
		}
	}
	given := slices.Clone(values.Cells)
	for _, m := range l.modes {
		for column, arg := range m.Args {
			if arg.Type != name || arg.Role == aleph.Fixed || m.relation == nil || m.relation == l.target {
				continue
			}
			held := tuple.NewSet(1, nil)
			for row := range slices.Chunk(m.relation.cells, len(m.Args)) {
				held.Insert(row[column : column+1])
			}
			// Inferred modes have one type for the whole graph. If the sample held cities as well as people, person(A)
			// alone would seem a good rule.
			if name == nodeType && !slices.ContainsFunc(given, func(v tuple.Value) bool { return held.Find([]tuple.Value{v}) >= 0 }) {
				continue
			}
			for value := range slices.Chunk(held.Cells, 1) {
				values.Insert(value)
			}
		}
	}
	return values.Cells, nil
}
