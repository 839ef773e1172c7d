package lexicon

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"procreason/graph"
	"procreason/ingest/knowledge/corelex"
	"procreason/ingest/knowledge/wordnet"
)

func TestBuiltinWordNet(t *testing.T) {
	n := WordNet()
	var chain []string
	for s := range n.Ancestors(n.Senses("puddle", wordnet.Noun)[1].Synset) {
		chain = append(chain, n.Name(s))
	}
	var water corelex.Types
	for _, sense := range n.Senses("water", wordnet.Noun) {
		water |= CoreLex().OfSynset(sense.Synset)
	}
	for _, c := range [][2]string{
		{fmt.Sprint(n.Len()), "117659"},
		{strings.Join(chain, " "), "pool.n.06 body_of_water.n.01 thing.n.12 physical_entity.n.01 entity.n.01"},
		{fmt.Sprint(n.Lemmas("leaves", wordnet.Noun), n.Lemmas("froze", wordnet.Verb), n.Lemmas("boss", wordnet.Noun)), "[leaf leave] [freeze] [boss]"},
		{n.Links("wet", wordnet.Antonym)[0].To.Lemma, "dry"},
		{water.String(), "art chm fod nat rel sub"},
		{CoreLex().OfSynset(n.Senses("teacher", wordnet.Noun)[0].Synset).String(), "hum"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
}

func TestSynsetNamesAreDistinct(t *testing.T) {
	n, seen := WordNet(), map[string]bool{}
	for s := range wordnet.Synset(n.Len()) {
		if seen[n.Name(s)] {
			t.Errorf("two synsets are named %s", n.Name(s))
		}
		seen[n.Name(s)] = true
	}
}

func spelled(b *graph.Batch) []string {
	var facts []string
	for fact := range b.Facts() {
		text := fact.Key.Name
		for _, arg := range fact.Args {
			text += " " + arg.Text
		}
		facts = append(facts, text)
	}
	return facts
}

func TestFolderFacts(t *testing.T) {
	for folder, wanted := range map[string][]string{
		"wordnet": {"sense zorble pot zorble.n.02 1", "hypernym zorble.n.02 entity.n.01", "synset_type zorble.n.01 ent", "tag_count zorble zorble.n.01 7", "irregular zarb zorb"},
		"verbnet": {"class_frame zorb-900-1 zorb-900#1@verbnet", "restriction zorb-900-1 theme +comestible", "predicate_truth result: not cold(theme) false", "class_sense zorb-900-1 cook.v.03"},
	} {
		dir := "../../../testdata/lexicons/" + folder
		b, err := ReadFolder(t.Context(), dir, dir, false)
		if err != nil || !IsFolder(dir) {
			t.Fatalf("%s is not read: %v", folder, err)
		}
		facts := spelled(b)
		for _, want := range wanted {
			if !slices.Contains(facts, want) {
				t.Errorf("%s lacks %q", folder, want)
			}
		}
	}
}

func BenchmarkFacts(b *testing.B) {
	for b.Loop() {
		WordNetFacts("wordnet")
		VerbNetFacts("verbnet")
	}
}

func BenchmarkOpenAndLookUp(b *testing.B) {
	for b.Loop() {
		wordnet.Open(wordNetPack).Senses("puddle", wordnet.Noun)
	}
}
