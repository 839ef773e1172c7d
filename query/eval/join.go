package eval

import (
	"procreason/query/logic"
	"procreason/query/plan"
	"procreason/query/tuple"
)

// compiledRule is a rule compiled for one machine. Each step of the body becomes a function that binds some slots, and calls
// the next step's function once for each solution. It reports whether any of those calls reached the end of the body.
type compiledRule struct {
	*plan.Rule
	m     *Machine
	x     *fixpoint
	slots []tuple.Value
}

func (m *Machine) compileRule(r *plan.Rule, x *fixpoint) *compiledRule {
	f := &compiledRule{Rule: r, m: m, x: x, slots: make([]tuple.Value, len(r.Slots))}
	for i, slot := range r.Slots {
		if slot.Name == "" {
			if f.slots[i] = m.Value(slot.Value); !r.Asked() && isOwn(f.slots[i]) {
				put(&m.constants, f.slots[i], true)
			}
		}
	}
	return f
}

func (f *compiledRule) enter() {
	if f.Source != nil {
		f.m.rule = f.Rule.Rule
	}
}

// seed returns a function that runs the rule's compiled body for a key.
func (f *compiledRule) seed(body func() bool) func(key []tuple.Value) {
	return func(key []tuple.Value) {
		if f.Entry.Matches(key, f.slots) {
			f.enter()
			body()
		}
	}
}

// emit returns the function that ends a body. It adds the head's row to a table.
func (f *compiledRule) emit(table *tuple.Set) func() bool {
	row, slots, head := make([]tuple.Value, table.Width), f.slots, f.Head
	if f.Distinct {
		return func() bool {
			table.AppendFrom(slots, head)
			return true
		}
	}
	return func() bool {
		table.Insert(tuple.Project(row, slots, head))
		return true
	}
}

// steps compiles some of the rule's steps into one function, which calls next for each of their solutions.
func (f *compiledRule) steps(steps []plan.Step, next func() bool) func() bool {
	for i := len(steps) - 1; i >= 0; i-- {
		switch s := &steps[i]; {
		case s.Predicate == nil:
			next = f.operation(s, next)
		case s.Procedure != nil && s.Procedure.Method == plan.Seek && len(s.Args) == 2:
			next = f.edge(s, next)
		default:
			next = f.join(s, next)
		}
	}
	return next
}

// join compiles a call to a predicate, or its negation.
func (f *compiledRule) join(s *plan.Step, next func() bool) func() bool {
	var find lookup
	if s.Procedure != nil {
		find = f.m.procedure(s.Procedure)
	} else {
		find = f.x.reader(f.x.tables[s.Table], s.Given, s.Predicate.Arity)
	}
	m, slots, width, pattern := f.m, f.slots, s.Predicate.Width(), &s.Pattern
	keySlots := logic.Pick(s.Given, s.Args)
	key := make([]tuple.Value, len(keySlots))
	if len(keySlots) == 1 {
		key, keySlots = slots[keySlots[0]:][:1], nil // a key of one value can point at the slot, and needs no copying
	}
	if wanted := s.Kind == logic.Call; !wanted || s.Once {
		return func() bool {
			rows := find(tuple.Project(key, slots, keySlots))
			m.Tick(1)
			for len(rows) > 0 && !pattern.Matches(rows, slots) {
				rows = rows[width:]
				m.Tick(1)
			}
			return (len(rows) > 0) == wanted && next()
		}
	}
	decides := s.Decides
	if s.Given == 0 && width == 2 && len(pattern.Set) == 2 && !decides {
		first, second := &slots[s.Args[0]], &slots[s.Args[1]]
		return func() (found bool) {
			for rows := find(nil); len(rows) >= 2; rows = rows[2:] {
				*first, *second = rows[0], rows[1]
				found = next() || found
				m.Tick(1)
			}
			return found
		}
	}
	return func() (found bool) {
		rows := find(tuple.Project(key, slots, keySlots))
		m.Tick(len(rows))
		for ; len(rows) > 0; rows = rows[width:] {
			if pattern.Matches(rows, slots) && next() {
				if found = true; decides {
					break
				}
			}
		}
		return found
	}
}

// reader returns a lookup in a table that a recursion is still filling. Its result is valid only until its next call.
func (x *fixpoint) reader(table *tuple.Set, columns logic.Mask, arity int) lookup {
	switch columns {
	case 0:
		return func([]tuple.Value) []tuple.Value { return table.Cells }
	case logic.All(arity):
		return func(key []tuple.Value) []tuple.Value {
			if table.Find(key) < 0 {
				return nil
			}
			return key
		}
	}
	chains := tuple.NewChains(table, columns.Columns())
	x.chains = append(x.chains, chains)
	var rows []tuple.Value
	return func(key []tuple.Value) []tuple.Value {
		rows = chains.Collect(rows[:0], key)
		return rows
	}
}
