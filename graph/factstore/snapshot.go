package factstore

import (
	"sync"

	"procreason/graph"
)

// OfSnapshot returns the facts of a snapshot, which must stay open while they are in use. It returns nil for nil.
func OfSnapshot(v *graph.Snapshot) Store {
	if v == nil {
		return nil
	}
	return &snapshot{view: v, numbers: knownRanges(v, v.NumberIDs), sorted: knownRanges(v, v.SortedIDs)}
}

// snapshot asks the view after every read whether it has met damage.
type snapshot struct {
	view            *graph.Snapshot
	numbers, sorted func() (idRanges, error)
}

// idRanges are half-open ranges of IDs, in rising order.
type idRanges [][2]graph.ID

// knownRanges finds some ranges when they are first needed, as that reads the dictionary.
func knownRanges(v *graph.Snapshot, find func() [][2]graph.ID) func() (idRanges, error) {
	return sync.OnceValues(func() (idRanges, error) { return checked(v, idRanges(find())) })
}

// around returns the range that holds an ID, or an empty one.
func (ranges idRanges) around(id graph.ID) (from, to graph.ID) {
	for _, r := range ranges {
		if r[0] <= id && id < r[1] {
			return r[0], r[1]
		}
	}
	return 0, 0
}

// checked returns what was just read from a view, unless the view is damaged.
func checked[T any](v *graph.Snapshot, result T) (T, error) {
	if err := v.Err(); err != nil {
		var none T
		return none, err
	}
	return result, nil
}

func (s *snapshot) Predicates() ([]graph.PredicateInfo, error) {
	list := s.view.Predicates()
	for i, p := range list {
		list[i].Facts = s.view.Relation(p.Key).Len() // the view may hide some sources
	}
	return checked(s.view, list)
}

func (s *snapshot) Relation(key graph.Key) (Relation, error) {
	r := s.view.Relation(key)
	if r == nil {
		return nil, s.view.Err()
	}
	return checked[Relation](s.view, snapshotRelation{s.view, r, r.Len()})
}

func (s *snapshot) Lookup(term graph.Term) (graph.ID, error) {
	id, _ := s.view.Lookup(term)
	return checked(s.view, id)
}

func (s *snapshot) Term(id graph.ID) (graph.Term, error) { return checked(s.view, s.view.Term(id)) }

func (s *snapshot) Trim() { s.view.Trim() }

func (s *snapshot) HighestID() graph.ID { return s.view.MaxID() }

func (s *snapshot) SkipToNumber(ids []graph.ID) int {
	numbers, err := s.numbers()
	switch {
	case err != nil:
		return 0 // the caller reads the term, and gets the error
	case len(numbers) == 0:
		return len(ids)
	}
	for i, id := range ids {
		if from, to := numbers.around(id); from < to {
			return i
		}
	}
	return len(ids)
}

func (s *snapshot) InOrder(a, b graph.ID) bool {
	sorted, _ := s.sorted() // after an error there are no ranges
	from, to := sorted.around(a)
	return from <= b && b < to
}

func (s *snapshot) Without(sources []string) Store {
	if rest := s.view.Without(sources); rest != s.view {
		return OfSnapshot(rest)
	}
	return s
}

type snapshotRelation struct {
	view *graph.Snapshot
	rows *graph.Relation
	size int
}

func (r snapshotRelation) Len() int                 { return r.size }
func (r snapshotRelation) Distinct(column int) int  { return r.rows.Distinct(column) }
func (r snapshotRelation) All() ([]graph.ID, error) { return checked(r.view, r.rows.All()) }

func (r snapshotRelation) Match(column int, value graph.ID) ([]graph.ID, error) {
	return checked(r.view, r.rows.Match(column, value))
}

func (r snapshotRelation) Count(column int, value graph.ID) (int, error) {
	_, count := r.rows.Sample(column, value, 0)
	return checked(r.view, count)
}

func (r snapshotRelation) Draw(column int, value graph.ID, most int) ([]graph.ID, error) {
	return checked(r.view, r.rows.Draw(column, value, most))
}

func (r snapshotRelation) Origins(row []graph.ID) ([]graph.Origin, error) {
	return checked(r.view, r.rows.Origins(row))
}
