package graph

import (
	"slices"
	"sync"
)

// Snapshot is the store as one commit left it. It is safe for concurrent use, and holds up no writer.
//
// A read that meets damage returns too little and sets Err, so callers check Err before they trust a result.
type Snapshot struct {
	generation *generation
	*selection
	release func()
}

// selection is a choice of sources, with the relations that they make.
type selection struct {
	hidden    [][]bool // by segment, then source
	counted   bool     // no source is left out, so the recorded counts of facts apply
	relations sync.Map // Key to *Relation
}

// PredicateInfo is a stored predicate with its number of distinct facts.
type PredicateInfo struct {
	Key   Key
	Facts int
}

// Close lets go of the snapshot's files, and returns Err. It may be called more than once.
func (v *Snapshot) Close() error {
	v.release()
	return v.Err()
}

// Err returns the first damage that a read has met.
func (v *Snapshot) Err() error { return v.generation.err() }

// SameState reports whether two snapshots are of the same files, and so share their IDs and all that has been read.
// While either is open, both can be read.
func (v *Snapshot) SameState(other *Snapshot) bool { return v.generation == other.generation }

// Setting returns a value that a Change has set, or "".
func (v *Snapshot) Setting(name string) string { return v.generation.head.Settings[name] }

// MaxID returns the highest ID in use.
func (v *Snapshot) MaxID() ID {
	if n := len(v.generation.segments); n > 0 {
		d := &v.generation.segments[n-1].dictionary
		return d.base + ID(d.count)
	}
	return 0
}

// Lookup returns a term's ID. A term that has one need not be in any fact.
func (v *Snapshot) Lookup(t Term) (ID, bool) { return lookup(v.generation.segments, t) }

func lookup(segments []*segment, t Term) (ID, bool) {
	for _, s := range segments {
		if id, ok := s.dictionary.lookup(t); ok {
			return id, true
		}
	}
	return 0, false
}

// Term returns the term with an ID, or the zero Term if there is none.
func (v *Snapshot) Term(id ID) Term {
	for _, s := range v.generation.segments {
		if position := id - s.dictionary.base - 1; position < ID(s.Terms) {
			return s.dictionary.at(int(position))
		}
	}
	return Term{}
}

// terms sets list[i] to the term of row[i], for the whole list, and returns the list.
func (v *Snapshot) terms(list []Term, row []ID) []Term {
	for i := range list {
		list[i] = v.Term(row[i])
	}
	return list
}

// NumberIDs returns, in order, the half-open ranges of IDs that stand for integers and floats.
func (v *Snapshot) NumberIDs() [][2]ID {
	var ranges [][2]ID
	for _, s := range v.generation.segments {
		if numbers := s.dictionary.numbers(); numbers[0] < numbers[1] {
			ranges = append(ranges, numbers)
		}
	}
	return ranges
}

// SortedIDs returns half-open ranges of IDs that stand for no numbers. Within each, IDs rise with kind and text.
func (v *Snapshot) SortedIDs() [][2]ID {
	var ranges [][2]ID
	for _, s := range v.generation.segments {
		d := &s.dictionary
		numbers := d.numbers()
		long := [2]ID{d.base + 1 + ID(d.seek(firstLongNumber)), d.base + 1 + ID(d.seek(afterLongNumbers))}
		ranges = append(ranges, [2]ID{d.base + 1, numbers[0]}, [2]ID{numbers[1], long[0]}, [2]ID{long[1], d.base + 1 + ID(d.count)})
	}
	return ranges
}

// Sources lists the parts of all sources, by name.
func (v *Snapshot) Sources() []Source {
	var sources []Source
	for i, s := range v.generation.segments {
		for n, source := range s.Sources {
			if !v.hidden[i][n] {
				sources = append(sources, source.Source)
			}
		}
	}
	slices.SortFunc(sources, Source.compare)
	return sources
}

// SourcesOf lists, in order, the names of the sources that have facts of a predicate. It reads no rows.
func (v *Snapshot) SourcesOf(key Key) (names []string) {
	for i, s := range v.generation.segments {
		if t := s.table(key, v.hidden[i]); t != nil {
			for _, n := range t.Sources {
				if !v.hidden[i][n] {
					names = append(names, s.Sources[n].Name)
				}
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Predicates lists by name the predicates that have facts. In a view made by Only, Facts counts the whole store's.
func (v *Snapshot) Predicates() []PredicateInfo {
	all := slices.Clone(v.generation.Predicates)
	if v.counted {
		return all
	}
	return slices.DeleteFunc(all, func(p PredicateInfo) bool { return v.Relation(p.Key) == nil })
}

// Relation returns a predicate's tuples, or nil if it has none.
func (v *Snapshot) Relation(key Key) *Relation {
	r, ok := v.relations.Load(key)
	if !ok {
		r, _ = v.relations.LoadOrStore(key, v.newRelation(key))
	}
	return r.(*Relation)
}

func (v *Snapshot) newRelation(key Key) *Relation {
	r := v.uncounted(key)
	if r != nil && (v.counted || v.showsAllOf(key)) {
		all := v.generation.Predicates
		i, _ := slices.BinarySearchFunc(all, key, func(p PredicateInfo, k Key) int { return p.Key.compare(k) })
		r.count = all[i].Facts
	}
	return r
}

// showsAllOf reports whether the view leaves out no source of a predicate's facts.
func (v *Snapshot) showsAllOf(key Key) bool {
	for i, s := range v.generation.segments {
		if t := s.table(key, s.gone); t != nil && slices.ContainsFunc(t.Sources, func(n ID) bool { return v.hidden[i][n] && !s.gone[n] }) {
			return false
		}
	}
	return true
}

// uncounted is Relation, but does not rely on the recorded count of facts, which Check wants to verify.
func (v *Snapshot) uncounted(key Key) *Relation {
	r := &Relation{key: key, count: -1}
	for i, s := range v.generation.segments {
		if t := s.table(key, v.hidden[i]); t != nil {
			r.tables = append(r.tables, t)
		}
	}
	switch {
	case len(r.tables) == 0:
		return nil
	case len(r.tables) == 1 && r.tables[0].hidden == nil:
		r.count = r.tables[0].Tuples
	}
	return r
}

// Only returns a view of the sources whose name, or whose file, is kept. It has the same IDs as v, and closing
// either closes both.
func (v *Snapshot) Only(keep func(source string) bool) *Snapshot {
	return v.where(func(s Source) bool { return s.GoesBy(keep) })
}

// Without is like Only, for the sources that have none of these names. It returns v if that leaves none out.
func (v *Snapshot) Without(names []string) *Snapshot {
	for _, s := range v.generation.segments {
		if slices.ContainsFunc(s.Sources, func(source storedSource) bool { return slices.Contains(names, source.Name) }) {
			return v.where(func(source Source) bool { return !slices.Contains(names, source.Name) })
		}
	}
	return v
}

func (v *Snapshot) where(keep func(Source) bool) *Snapshot {
	chosen := &selection{}
	for i, s := range v.generation.segments {
		hidden := slices.Clone(v.hidden[i])
		for n, source := range s.Sources {
			hidden[n] = hidden[n] || !keep(source.Source)
		}
		chosen.hidden = append(chosen.hidden, hidden)
	}
	return &Snapshot{generation: v.generation, selection: chosen, release: v.release}
}
