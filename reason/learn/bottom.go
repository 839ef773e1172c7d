package learn

import (
	"slices"
	"sync/atomic"

	"procreason/ingest/format/aleph"
	"procreason/query/tuple"
)

const (
	// A bottom clause stops growing at mostLiterals, and a mode's recall of * stands for mostAnswers.
	mostLiterals = 5000
	mostAnswers  = 500
	// mostCalls bounds the choices of inputs that are tried for one mode at one depth.
	mostCalls = 20000
)

// bottom is a bottom clause: all that the modes allow to be said of one example. Each rule that is tried takes some of
// its literals.
type bottom struct {
	literals body
	// facts numbers each literal's goal; the same goal may come from two modes.
	facts []int
	// uses lists the literals that hold each variable.
	uses [][]int
}

// typed is a value with its type, such as ann as a person. In a bottom clause, each becomes one variable.
type typed struct {
	value    tuple.Value
	typeName string
}

// saturation builds a bottom clause. It calls each mode on the example's values, then on the values that those calls
// gave, and so on.
type saturation struct {
	*Learner
	bottom
	stop      *atomic.Bool
	variables map[typed]int
	values    []tuple.Value
	// reached holds the depth from which each variable can be an input, or 0 if it cannot yet. byType lists those that
	// can.
	reached []int
	byType  map[string][]int
	goals   map[string][]int
	depth   int
	calls   int
}

func (l *Learner) saturate(example, depth int, recursive bool, stop *atomic.Bool) *bottom {
	s := &saturation{Learner: l, stop: stop, variables: map[typed]int{}, byType: map[string][]int{}, goals: map[string][]int{}}
	for v, column := range l.examples.columns {
		arg := l.head.Args[column]
		s.newVariable(typed{l.examples.cases[example][v], arg.Type})
		if arg.Role == aleph.Input {
			s.reach(v, arg.Type)
		}
	}
	for s.depth = 1; s.depth == 1 || s.depth <= depth && slices.Contains(s.reached, s.depth); s.depth++ {
		for _, m := range l.modes {
			if recursive || l.target == nil || m.relation != l.target {
				s.calls = 0
				s.chooseInputs(m, make([]argument, len(m.Args)), 0, s.depth == 1)
			}
		}
	}
	return &s.bottom
}

func (s *saturation) newVariable(t typed) int {
	if _, known := s.variables[t]; !known {
		s.variables[t] = len(s.values)
	}
	s.values, s.reached, s.uses = append(s.values, t.value), append(s.reached, 0), append(s.uses, nil)
	return len(s.values) - 1
}

func (s *saturation) reach(variable int, typeName string) {
	if s.reached[variable] == 0 {
		s.reached[variable], s.byType[typeName] = s.depth+1, append(s.byType[typeName], variable)
	}
}

// chooseInputs calls a mode with each choice of inputs of which at least one is new at this depth.
func (s *saturation) chooseInputs(m *mode, args []argument, chosen int, fresh bool) {
	if chosen == len(m.inputs) {
		if s.calls++; fresh {
			s.call(m, args)
		}
		return
	}
	column := m.inputs[chosen]
	if m.Args[column].Role == aleph.Fixed {
		args[column] = argument{noVariable, m.fixed[column]}
		s.chooseInputs(m, args, chosen+1, fresh)
		return
	}
	for _, v := range s.byType[m.Args[column].Type] {
		if s.reached[v] > s.depth || s.calls >= mostCalls || len(s.literals) >= mostLiterals || s.stop.Load() {
			return
		}
		args[column] = argument{variable: v}
		s.chooseInputs(m, args, chosen+1, fresh || s.reached[v] == s.depth)
	}
}

func (s *saturation) call(m *mode, args []argument) {
	key := make([]tuple.Value, len(m.inputs))
	for i, column := range m.inputs {
		if key[i] = args[column].value; args[column].variable != noVariable {
			key[i] = s.values[args[column].variable]
		}
	}
	if m.comparison != nil {
		row := []tuple.Value{key[0], key[len(key)-1]}
		if (len(key) == 1 || args[0] != args[1]) && m.comparison.test(s.background, row[0], row[1]) {
			s.add(m, args, row)
		}
		return
	}
	rows := slices.Collect(slices.Chunk(m.relation.finder(m.inputs)(key), len(args)))
	if m.relation == s.target {
		rows = slices.DeleteFunc(rows, func(row []tuple.Value) bool { return s.isCase(row, s.values) })
	}
	recall := mostAnswers
	if m.Recall != aleph.AllAnswers {
		recall = m.Recall
	}
	if len(rows) > recall {
		// An answer that ties known values together says more than one that brings in new ones.
		slices.SortStableFunc(rows, func(x, y []tuple.Value) int { return s.newValues(m, x) - s.newValues(m, y) })
		rows = rows[:recall]
	}
	for _, row := range rows {
		s.add(m, args, row)
	}
}

func (s *saturation) newValues(m *mode, row []tuple.Value) (n int) {
	for column, arg := range m.Args {
		if _, known := s.variables[typed{row[column], arg.Type}]; arg.Role == aleph.Output && !known {
			n++
		}
	}
	return n
}

func (s *saturation) add(m *mode, inputs []argument, row []tuple.Value) {
	l := literal{m, slices.Clone(inputs)}
	for column, arg := range m.Args {
		switch arg.Role {
		case aleph.Constant:
			l.args[column] = argument{noVariable, row[column]}
		case aleph.Output:
			v, known := s.variables[typed{row[column], arg.Type}]
			if !known {
				v = s.newVariable(typed{row[column], arg.Type})
			}
			s.reach(v, arg.Type)
			l.args[column] = argument{variable: v}
		}
	}
	goal := string(body{l}.appendKey(nil, len(s.values)))
	for _, twin := range s.goals[goal] {
		if maskOf(s.literals[twin].mode.inputs)&^maskOf(m.inputs) == 0 {
			return // it can be used wherever this one can
		}
	}
	at := len(s.literals)
	s.goals[goal] = append(s.goals[goal], at)
	s.literals, s.facts = append(s.literals, l), append(s.facts, s.goals[goal][0])
	for _, a := range l.args {
		if a.variable != noVariable && !slices.Contains(s.uses[a.variable], at) {
			s.uses[a.variable] = append(s.uses[a.variable], at)
		}
	}
}
