package eval

import (
	"procreason/query/plan"
	"procreason/query/tuple"
)

// partition evaluates a linear recursion in which some columns, the pivot, never change. In above(X, Z) :- above(X, Y),
// hypernym(Y, Z) the pivot is X. Each X is finished before the next, so the search for repeats stays small, and cores
// can share the work.
func (m *Machine) partition(p *plan.Procedure, answers *tuple.Set) func(key []tuple.Value) {
	x := m.newFixpoint(p, answers)
	return func([]tuple.Value) {
		x.restart()
		x.sow(nil)
		first := x.tables[1].Cells
		starts := tuple.NewIndex(first, answers.Width, p.Pivot.Columns(), m.Borrow)
		// Memory that is reserved and never touched costs less than growing does.
		reserve := min(plan.DepthGuess*len(first), m.limit/32)
		m.share(p, x.tables[1].Len(), starts.Groups(), answers, reserve, func(worker *Machine, found *tuple.Set) func(from, to int) {
			grow := worker.grower(p, found)
			return func(from, to int) {
				for g := from; g < to; g++ {
					if rows := starts.Group(g); len(rows) > 0 {
						found.Begin()
						grow(rows)
					}
				}
			}
		})
	}
}

// grower returns a function that adds a partition's first rows to a set, and all that follows from them.
func (m *Machine) grower(p *plan.Procedure, answers *tuple.Set) func(rows []tuple.Value) {
	if p.Walk != nil {
		return m.newWalk(p, answers).run
	}
	x := m.newFixpoint(p, answers)
	x.restart()
	return func(rows []tuple.Value) {
		for ; len(rows) > 0; rows = rows[answers.Width:] {
			answers.Insert(rows[:answers.Width])
		}
		x.saturate()
	}
}

// walk stands in for a recursion that only follows edges. It searches breadth first, with the answers as its queue.
type walk struct {
	*plan.Walk
	m            *Machine
	compiledRule *compiledRule
	answers      *tuple.Set
	edges        []lookup
	// visited holds, by ID, the number of the latest search that reached a node, so a new search need not clear it.
	// Nodes beyond its length are kept in the set others.
	visited []uint32
	search  uint32
	others  *tuple.Set
	row     []tuple.Value
}

func (m *Machine) newWalk(p *plan.Procedure, answers *tuple.Set) *walk {
	w := &walk{
		Walk: p.Walk, m: m, compiledRule: m.compileRule(p.Loops[0], nil), answers: answers,
		others: tuple.NewSet(1, m.Borrow), row: make([]tuple.Value, answers.Width),
	}
	for _, edge := range w.Edges {
		w.edges = append(w.edges, m.procedure(edge.Procedure))
	}
	if p.Rows > float64(m.store.ids())/16 {
		w.visited = tuple.Make[uint32](m.Borrow, m.store.ids())
	}
	return w
}

func (w *walk) run(rows []tuple.Value) {
	w.compiledRule.enter()
	w.search++
	w.others.Reset()
	answers, width := w.answers, w.answers.Width
	at := len(answers.Cells) + w.Column
	copy(w.row, rows)
	for w.reach(rows, w.Column, width); at < len(answers.Cells); at += width {
		for i, find := range w.edges {
			if next := find(answers.Cells[at : at+1]); len(next) > 0 {
				w.reach(next, w.Edges[i].To, w.Edges[i].Width)
			}
		}
	}
}

// reach adds a row for each node in a column that this search has not yet visited.
func (w *walk) reach(rows []tuple.Value, column, width int) {
	w.m.Tick(len(rows))
	for i := column; i < len(rows); i += width {
		node := rows[i]
		if node >= tuple.Value(len(w.visited)) {
			if _, added := w.others.Insert(rows[i : i+1]); !added {
				continue
			}
		} else if w.visited[node] == w.search {
			continue
		} else {
			w.visited[node] = w.search
		}
		w.row[w.Column] = node
		w.answers.Append(w.row)
	}
}

// scan evaluates a rule such as p(X, Z) :- edge(X, Y), edge(Y, Z), whose first step reads a stored relation and passes
// its first column on to the head. The relation is sorted, so the rows for one X lie together. Answers for different X
// cannot be equal, so repeats are sought only among those of the same X.
func (m *Machine) scan(p *plan.Procedure, answers *tuple.Set) func(key []tuple.Value) {
	r := p.Seeds[0]
	first := &r.Steps[0]
	width := first.Predicate.Arity
	return func([]tuple.Value) {
		m.compileRule(r, nil).enter()
		rows := m.Call(first.Procedure, nil)
		runStart := func(n int) int {
			for n *= width; n > 0 && n < len(rows) && rows[n] == rows[n-width]; {
				n += width
			}
			return n
		}
		reserve := min(int(min(p.Rows, float64(len(rows)/width)))*answers.Width, m.limit/32)
		m.share(p, len(rows)/width, len(rows)/width, answers, reserve, func(worker *Machine, found *tuple.Set) func(from, to int) {
			f := worker.compileRule(r, nil)
			body := f.steps(r.Steps[1:], f.emit(found))
			return func(from, to int) {
				f.enter()
				for at, end := runStart(from), runStart(to); at < end; at += width {
					if at == 0 || rows[at] != rows[at-width] {
						found.Begin()
					}
					if first.Matches(rows[at:], f.slots) {
						body()
					}
					worker.Tick(1)
				}
			}
		})
	}
}
