package graph

import "slices"

// Sample returns the first few tuples of Match, and the number of them all.
// It is quick even for a value that is in very many tuples.
func (r *Relation) Sample(column int, value ID, limit int) (tuples []ID, count int) {
	spans, count, exact := r.spans(column, value)
	if exact {
		for _, s := range spans {
			tuples = union(s.table.tuples(column, s.from, s.from+min(limit, s.to-s.from)), tuples, r.key.Arity)
		}
	} else {
		tuples = r.Match(column, value)
		count = len(tuples) / r.key.Arity
	}
	return tuples[:min(limit, count)*r.key.Arity], count
}

// span is a range of the rows of one index.
type span struct {
	table    *table
	from, to int
}

// spans returns the rows that have a value in a column, and their number. It is exact if each of them is a different,
// visible tuple.
func (r *Relation) spans(column int, value ID) (spans []span, count int, exact bool) {
	if column >= maxIndexes {
		return nil, 0, false
	}
	tuples, plain := 0, true
	for _, t := range r.tables {
		tuples += t.Tuples
		if from, to := t.span(column, []ID{value}); from < to {
			spans, count, plain = append(spans, span{t, from, to}), count+to-from, plain && t.plain()
		}
	}
	return spans, count, plain && (len(spans) < 2 || tuples == r.count)
}

// Draw returns some tuples of Match, and is as quick as Sample: all those of the foundation, and about so many of the rest.
// These are the first and the last of each segment, so the draws for different values lead to the same few blocks.
func (r *Relation) Draw(column int, value ID, most int) (tuples []ID) {
	spans, _, exact := r.spans(column, value)
	if !exact {
		return DrawFrom(r.Match(column, value), r.key.Arity, most)
	}
	sharing := len(spans)
	if sharing > 1 && spans[0].table.segment.db.Foundation {
		sharing--
	}
	for _, s := range spans {
		ends := []span{s}
		if half := most/sharing/2 + 1; s.to-s.from > 2*half && !s.table.segment.db.Foundation {
			ends = []span{{s.table, s.from, s.from + half}, {s.table, s.to - half, s.to}}
		}
		for _, end := range ends {
			tuples = union(s.table.tuples(column, end.from, end.to), tuples, r.key.Arity)
		}
	}
	return tuples
}

// DrawFrom is Draw for tuples that are in memory.
func DrawFrom(all []ID, arity, most int) []ID {
	half := (most/2 + 1) * arity
	if len(all) <= 2*half {
		return all
	}
	return slices.Concat(all[:half], all[len(all)-half:])
}
