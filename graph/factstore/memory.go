package factstore

import (
	"cmp"
	"slices"
	"sort"
	"sync"

	"procreason/graph"
)

// memory is a Store in memory, so no read fails. The term with ID n is terms[n-1].
type memory struct {
	terms      []graph.Term
	ids        map[graph.Term]graph.ID
	predicates []graph.PredicateInfo
	relations  map[graph.Key]*memoryRelation
}

// statement is a fact as one source states it.
type statement struct {
	row    []graph.ID
	source string
}

func newMemory(batches []*graph.Batch) *memory {
	m := &memory{ids: map[graph.Term]graph.ID{}, relations: map[graph.Key]*memoryRelation{}}
	statements := map[graph.Key][]statement{}
	for _, batch := range batches {
		for fact := range batch.Facts() {
			if statements[fact.Key] == nil {
				m.predicates = append(m.predicates, graph.PredicateInfo{Key: fact.Key})
			}
			statements[fact.Key] = append(statements[fact.Key], statement{m.number(fact.Args), batch.Source()})
		}
	}
	for i, p := range m.predicates {
		m.relations[p.Key] = newMemoryRelation(p.Key.Arity, statements[p.Key])
		m.predicates[i].Facts = m.relations[p.Key].Len()
	}
	return m
}

// number returns the IDs of some terms, and gives a new term the next one.
func (m *memory) number(terms []graph.Term) []graph.ID {
	row := make([]graph.ID, len(terms))
	for i, term := range terms {
		if row[i] = m.ids[term]; row[i] == 0 {
			m.terms = append(m.terms, term)
			row[i] = graph.ID(len(m.terms))
			m.ids[term] = row[i]
		}
	}
	return row
}

func (m *memory) Predicates() ([]graph.PredicateInfo, error) { return slices.Clone(m.predicates), nil }
func (m *memory) Lookup(term graph.Term) (graph.ID, error)   { return m.ids[term], nil }
func (m *memory) Term(id graph.ID) (graph.Term, error)       { return m.terms[id-1], nil }

func (m *memory) Relation(key graph.Key) (Relation, error) {
	if r := m.relations[key]; r != nil {
		return r, nil
	}
	return nil, nil
}

type memoryRelation struct {
	// statements is sorted by row, and rows holds each of those rows once.
	statements []statement
	rows       [][]graph.ID
	// byColumn gives the rows, flat, for each value of a column. It indexes the column when it is first asked.
	byColumn []func() map[graph.ID][]graph.ID
}

func newMemoryRelation(arity int, statements []statement) *memoryRelation {
	order := func(a, b statement) int { return cmp.Or(slices.Compare(a.row, b.row), cmp.Compare(a.source, b.source)) }
	slices.SortFunc(statements, order)
	r := &memoryRelation{statements: slices.CompactFunc(statements, func(a, b statement) bool { return order(a, b) == 0 })}
	for _, s := range r.statements {
		r.rows = append(r.rows, s.row)
	}
	r.rows = slices.CompactFunc(r.rows, slices.Equal)
	for column := range arity {
		r.byColumn = append(r.byColumn, sync.OnceValue(func() map[graph.ID][]graph.ID {
			index := map[graph.ID][]graph.ID{}
			for _, row := range r.rows {
				index[row[column]] = append(index[row[column]], row...)
			}
			return index
		}))
	}
	return r
}

func (r *memoryRelation) Len() int                 { return len(r.rows) }
func (r *memoryRelation) Distinct(column int) int  { return len(r.byColumn[column]()) }
func (r *memoryRelation) All() ([]graph.ID, error) { return slices.Concat(r.rows...), nil }

func (r *memoryRelation) Match(column int, value graph.ID) ([]graph.ID, error) {
	return r.byColumn[column]()[value], nil
}

func (r *memoryRelation) Count(column int, value graph.ID) (int, error) {
	return len(r.byColumn[column]()[value]) / len(r.byColumn), nil
}

func (r *memoryRelation) Origins(row []graph.ID) (origins []graph.Origin, err error) {
	i := sort.Search(len(r.statements), func(i int) bool { return slices.Compare(r.statements[i].row, row) >= 0 })
	for ; i < len(r.statements) && slices.Equal(r.statements[i].row, row); i++ {
		origins = append(origins, graph.Origin{Source: r.statements[i].source})
	}
	return origins, nil
}
