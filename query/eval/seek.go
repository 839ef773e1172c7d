package eval

import (
	"procreason/query/logic"
	"procreason/query/plan"
	"procreason/query/tuple"
)

// rowsPerSeek is the number of rows that can be loaded and indexed in the time of one search of the store.
const rowsPerSeek = 64

// largeRelation is the number of rows from which an index takes so much memory that only the searches of a single run
// count towards building it. Many small runs then never build one.
const largeRelation = 1 << 20

// seeker finds a stored relation's rows by one column. It searches the store for each value, until those searches
// have cost as much as an index of the whole relation would.
type seeker struct {
	index *tuple.Index

	m      *Machine
	shared *access
	stored *logic.Predicate
	column int
	memo   *tuple.Memo
	found  []tuple.Value
	// bytes is what memo and found take.
	bytes  int
	budget tuple.Budget
	// effort is the cost of the searches that shared.effort does not yet include. added is how much of shared.effort
	// came from this run. Both are in rows.
	effort, added int
	key           [1]tuple.Value
}

// seeker returns the seeker for the column by which a procedure searches the store, its Lead. Procedures that search
// the same relation by the same column share one.
func (m *Machine) seeker(p *plan.Procedure) *seeker {
	shared := m.store.access(p.Predicate, 1<<p.Lead)
	s := m.seekers[shared]
	if s == nil {
		s = &seeker{index: shared.index.Load(), m: m, shared: shared, stored: p.Predicate, column: p.Lead}
		s.budget = charging(m.Spend, &s.bytes)
		put(&m.seekers, shared, s)
		if p.Predicate.Relation.Len() > largeRelation {
			m.perRun = append(m.perRun, s.withdraw)
		}
	}
	return s
}

func (s *seeker) find(v tuple.Value) []tuple.Value {
	if s.index != nil {
		if rows, ok := s.index.Direct(v); ok {
			return rows
		}
	}
	return s.search(v)
}

func (s *seeker) search(v tuple.Value) []tuple.Value {
	if s.key[0] = v; s.index != nil {
		return s.index.Lookup(s.key[:])
	}
	m := s.m
	if s.memo == nil {
		s.memo = tuple.NewMemo(s.budget)
	}
	from, to, known := s.memo.Find(s.key[:])
	effort := 1
	if !known {
		from = len(s.found)
		if id, ok := m.ID(v); ok {
			ids := read(s.stored.Relation.Match(s.column, id))
			s.found = m.store.appendValues(tuple.Grow(s.budget, s.found, len(ids)), ids)
			effort = rowsPerSeek + len(ids)
		}
		to = len(s.found)
		s.memo.Record(from, to)
	}
	rows := s.found[from:to]
	s.charge(effort)
	return rows
}

// count returns the number of rows that find would.
func (s *seeker) count(v tuple.Value) (n int) {
	if s.index != nil {
		return len(s.find(v)) / s.stored.Arity
	}
	if id, ok := s.m.ID(v); ok {
		n = read(s.stored.Relation.Count(s.column, id))
	}
	s.charge(rowsPerSeek)
	return n
}

// charge counts the cost of a search. Once all machines together have spent what an index would cost, it builds the
// index.
func (s *seeker) charge(effort int) {
	s.m.Tick(effort)
	if s.effort += effort; s.effort < rowsPerSeek {
		return
	}
	if s.shared.effort.Add(int64(s.effort)) > int64(s.stored.Relation.Len()) {
		s.index, s.memo, s.found = s.m.store.index(s.stored, 1<<s.column), nil, nil
		s.budget(-s.bytes)
	}
	s.effort, s.added = 0, s.added+s.effort
}

// withdraw subtracts a finished run's searches from the shared count. See largeRelation.
func (s *seeker) withdraw() {
	s.shared.effort.Add(-int64(s.added))
	s.added = 0
}

// seek answers a call to a stored relation. It finds the rows by one column of the key, and leaves the caller to
// compare the others; it only skips ahead to the first row that also matches a second column. If some values have so
// many rows that this gets slow, it builds an index on the whole key.
func (m *Machine) seek(p *plan.Procedure) lookup {
	byLead := m.seeker(p)
	if p.Key.Len() == 1 {
		return func(key []tuple.Value) []tuple.Value { return byLead.find(key[0]) }
	}
	width := p.Predicate.Arity
	other := (p.Key &^ (1 << p.Lead)).Columns()[0]
	leadKey, otherKey := (p.Key & logic.All(p.Lead)).Len(), (p.Key & logic.All(other)).Len()
	var index *tuple.Index
	patience := 32 * p.Predicate.Relation.Len()
	return func(key []tuple.Value) []tuple.Value {
		if index != nil {
			return index.Lookup(key)
		}
		rows := byLead.find(key[leadKey])
		if patience -= max(0, len(rows)-fewRows*width); patience < 0 {
			index = m.store.index(p.Predicate, p.Key)
		}
		return skipTo(rows, width, other, key[otherKey])
	}
}

// skipTo returns the rows from the first one that has a value in a column.
func skipTo(rows []tuple.Value, width, column int, v tuple.Value) []tuple.Value {
	for i := column; i < len(rows); i += width {
		if rows[i] == v {
			return rows[i-column:]
		}
	}
	return nil
}

// edge compiles the commonest kind of step, a call to a stored binary relation, into code that is quicker than join's.
// near is the argument that is searched for, and end the other one.
func (f *compiledRule) edge(s *plan.Step, next func() bool) func() bool {
	m, edges, far := f.m, f.m.seeker(s.Procedure), 1-s.Procedure.Lead
	near, end, wanted := &f.slots[s.Args[1-far]], &f.slots[s.Args[far]], s.Kind == logic.Call
	switch {
	case s.Given.Has(far):
		general := f.join(s, next)
		return func() bool {
			rows := edges.find(*near)
			if len(rows) > 4*fewRows {
				return general()
			}
			return (skipTo(rows, 2, far, *end) != nil) == wanted && next()
		}
	case !wanted || s.Once:
		return func() bool { return (len(edges.find(*near)) > 0) == wanted && next() }
	case s.Decides:
		return f.join(s, next)
	}
	return func() (found bool) {
		rows := edges.find(*near)
		m.Tick(len(rows))
		for i := far; i < len(rows); i += 2 {
			*end = rows[i]
			found = next() || found
		}
		return found
	}
}
