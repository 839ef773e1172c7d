package graph

import (
	"slices"

	"procreason/graph/vocab"
)

// segmentDraft gathers the parts of a new segment.
type segmentDraft struct {
	sources    []storedSource
	dictionary dictionaryWriter
	tables     []tableDraft // sorted by key; those without blocks are left out
	lent       lentTerms
	foundation bool
}

// tableDraft is one predicate's blocks in a new segment.
type tableDraft struct {
	tableInfo
	blocks []stashed
}

// isDense reports whether a segment trades a little time in reading for room on the disk. One that holds a user's texts
// does: they make dozens of facts for each sentence, of which few are read at a time. Rules read other graphs whole, and
// every command reads the foundation.
func isDense(foundation, holdsText bool) bool { return holdsText && !foundation }

var textKey = KeyOf(vocab.Text)

// draftTable is encodeTable with the blocks kept for the segment. No rows give no blocks.
func (d *segmentDraft) draftTable(key Key, r rows, sorter *sorter) (t tableDraft) {
	if r.len() > 0 {
		t.tableInfo = encodeTable(key, r, len(d.sources), sorter, func(block rows) {
			dense := d.dictionary.dense && key.Builtin && block.len() <= rowsPerBlock
			t.blocks = append(t.blocks, d.dictionary.out.stash(packRows(block, dense)))
		})
	}
	return t
}

// finish puts the blocks in order.
func (d *segmentDraft) finish() newSegment {
	out := d.dictionary.out
	blocks := append(make([]stashed, dictionaryBlock), d.dictionary.finish()...)
	contents := catalog{Terms: d.dictionary.count, Sources: d.sources}
	for _, t := range d.tables {
		if t.blocks != nil {
			t.FirstBlock = len(blocks)
			contents.Tables, blocks = append(contents.Tables, t.tableInfo), append(blocks, t.blocks...)
		}
	}
	for number, r := range []record{rootBlock: &root{}, catalogBlock: &contents, lentBlock: &d.lent} {
		blocks[number] = out.stash(encodeRecord(r))
	}
	return newSegment{out, blocks}
}

// place says which of a commit's new segments gets a source, and the source's number there.
type place struct {
	segment uint16
	number  ID
}

// placeSources deals the sources out to new segments, in order, and starts another segment whenever one is full.
// The sources of a foundation come first, and share no segment with others.
func (b *builder) placeSources() {
	all := slices.Clone(b.sources)
	for _, group := range b.groups {
		all = append(all, storedSource{Weight: weightOf(group)}) // its name and count follow once its rows are counted
	}
	b.places = make([]place, len(all))
	holdsText := slices.ContainsFunc(b.Put, func(batch *Batch) bool { return batch.byKey[textKey] != nil }) ||
		slices.ContainsFunc(b.old.generation.segments[b.kept:], func(s *segment) bool { return s.dense })
	first, weight := 0, 0
	if b.Foundation {
		first = len(b.sources)
	}
	for i := range all {
		n := (first + i) % len(all)
		if weight += all[n].Weight; i == 0 || n == 0 || weight > b.fullSegment {
			weight = all[n].Weight
			foundation := b.Foundation && n >= first
			b.segments = append(b.segments, &segmentDraft{
				dictionary: dictionaryWriter{out: b.out, dense: isDense(foundation, holdsText)}, tables: make([]tableDraft, len(b.drafts)), foundation: foundation,
			})
		}
		last := b.segments[len(b.segments)-1]
		b.places[n] = place{uint16(len(b.segments) - 1), ID(len(last.sources))}
		last.sources = append(last.sources, all[n])
	}
}

// rowsFor returns the rows that belong in one of the new segments, with their sources' numbers there.
func (b *builder) rowsFor(segment int, all rows) rows {
	if len(b.segments) == 1 {
		return all
	}
	source, count := all.width-2, 0
	for cell := source; cell < len(all.cells); cell += all.width {
		if int(b.places[all.cells[cell]].segment) == segment {
			count++
		}
	}
	some := rows{all.width, make([]ID, 0, count*all.width)}
	for row := range slices.Chunk(all.cells, all.width) {
		if at := b.places[row[source]]; int(at.segment) == segment {
			some.cells = append(append(some.cells, row[:source]...), at.number, row[source+1])
		}
	}
	return some
}
