package graph

import "slices"

// count updates a predicate's number of facts and the sources' reports. The added rows are sorted and distinct.
// Their source column holds a position in b.reports.
func (b *builder) count(d *draft, added rows) {
	arity := d.Key.Arity
	removed := storedRows(b.leaving, d.Key, b.leavingReports)
	if added.len()+removed.len() == 0 {
		return
	}
	new(sorter).sort(removed, arity+1)

	// A tuple that a staying source holds is in the store before and after.
	staying := b.staying.Relation(d.Key)
	alone := func(tuple []ID) bool { return staying == nil || !staying.Has(tuple) }
	compareRows(added, removed, arity, func(tuple []ID, isAdded, isRemoved bool) {
		switch {
		case isAdded == isRemoved || !alone(tuple):
		case isAdded:
			d.Facts++
		default:
			d.Facts--
		}
	})

	b.mu.Lock()
	defer b.mu.Unlock()
	compareRows(added, removed, arity+1, func(row []ID, isAdded, isRemoved bool) {
		if !isAdded {
			return
		}
		report := &b.reports[row[arity]]
		if report.Facts++; isRemoved {
			report.Removed-- // Removed starts as the number of old facts, and this one stays
		} else {
			report.Added++
		}
	})
}

// compareRows visits each distinct value of the first few columns of two sorted tables, and says which hold it.
func compareRows(a, b rows, columns int, visit func(key []ID, inA, inB bool)) {
	skip := func(r *rows, key []ID) (found bool) {
		for len(r.cells) > 0 && slices.Equal(r.cells[:columns], key) {
			r.cells, found = r.cells[r.width:], true
		}
		return found
	}
	for len(a.cells)+len(b.cells) > 0 {
		least := a.cells
		if len(least) == 0 || len(b.cells) > 0 && slices.Compare(b.cells[:columns], least[:columns]) < 0 {
			least = b.cells
		}
		key := least[:columns]
		visit(key, skip(&a, key), skip(&b, key))
	}
}
