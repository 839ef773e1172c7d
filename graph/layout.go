package graph

import "slices"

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

// draftTable is encodeTable with the blocks kept in out. No rows give no blocks.
func draftTable(key Key, r rows, sources int, spare []ID, out *scratch) (d tableDraft) {
	if r.len() > 0 {
		d.tableInfo = encodeTable(key, r, sources, spare, func(block []byte) { d.blocks = append(d.blocks, out.stash(block)) })
	}
	return d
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
	first, weight := 0, 0
	if b.Foundation {
		first = len(b.sources)
	}
	for i := range all {
		n := (first + i) % len(all)
		if weight += all[n].Weight; i == 0 || n == 0 || weight > b.fullSegment {
			weight = all[n].Weight
			b.segments = append(b.segments, &segmentDraft{
				dictionary: dictionaryWriter{out: b.out}, tables: make([]tableDraft, len(b.drafts)), foundation: b.Foundation && n >= first,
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
