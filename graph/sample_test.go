package graph

import (
	"fmt"
	"slices"
	"sync"
	"testing"

	"procreason/graph/vocab"
)

// textsOf returns a source whose sentences all mention water.
func textsOf(source string, sentences int) *Batch {
	b := NewBatch(source)
	for n := range sentences {
		node := Atom(fmt.Sprintf("%s:%05d", source, n))
		b.Add(vocab.Text, node, String(fmt.Sprint("water ", n)))
		b.Add(vocab.Mentions, node, Atom("water"))
	}
	return b
}

func viewOfTexts(t *testing.T) (*Store, *Snapshot) {
	s, err := Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for _, change := range []Change{{Put: []*Batch{textsOf("library", 30)}, Foundation: true}, {Put: []*Batch{textsOf("book", 5000)}}} {
		if _, err := s.Commit(t.Context(), change); err != nil {
			t.Fatal(err)
		}
	}
	v, err := s.View(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { v.Close() })
	return s, v
}

func TestDrawKeepsTheFoundationAndBothEndsOfTheRest(t *testing.T) {
	_, v := viewOfTexts(t)
	water, _ := v.Lookup(Atom("water"))
	mentions := v.Relation(KeyOf(vocab.Mentions))
	var drawn []string
	for tuple := range slices.Chunk(mentions.Draw(1, water, 2), 2) {
		drawn = append(drawn, v.Term(tuple[0]).Text)
	}
	if want := []string{"library:00029", "book:00000", "book:00001", "book:04998", "book:04999"}; len(drawn) != 34 || !slices.Equal(drawn[29:], want) {
		t.Errorf("drew %q, want the whole library and then %q", drawn, want[1:])
	}
	if first, count := mentions.Sample(1, water, 40); count != 5030 || !slices.Equal(first, mentions.Match(1, water)[:80]) {
		t.Errorf("the sample is %v of %d", first, count)
	}
}

// Trim may come at any time, also after a writer has deleted the files that the snapshot reads.
func TestTrimChangesNoResult(t *testing.T) {
	defer func(was int64) { cachedBytes = was }(cachedBytes)
	cachedBytes = 0
	s, v := viewOfTexts(t)
	read := func() {
		for n := 0; n < 5000; n += 250 {
			node, _ := v.Lookup(Atom(fmt.Sprintf("book:%05d", n)))
			if row := v.Relation(KeyOf(vocab.Text)).Match(0, node); len(row) != 2 || v.Term(row[1]).Text != fmt.Sprint("water ", n) {
				t.Errorf("sentence %d reads as %v: %v", n, row, v.Err())
			}
			v.Trim()
		}
	}
	var readers sync.WaitGroup
	readers.Go(read)
	read()
	readers.Wait()
	if book := v.generation.segments[1]; book.dictionary.blocks[1].Load() != nil {
		t.Error("Trim kept a block of terms")
	}
	if _, err := s.Commit(t.Context(), Change{Forget: []string{"book"}}); err != nil {
		t.Fatal(err)
	}
	read()
}
