package lexicon

import (
	"math"
	"math/bits"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/ingest/knowledge/corelex"
	"procreason/ingest/knowledge/wordnet"
)

// synsetPredicates holds the relations that become facts. Their inverses follow by rule.
var synsetPredicates = map[wordnet.Relation]*vocab.Predicate{
	wordnet.Hypernym: vocab.Hypernym, wordnet.InstanceOf: vocab.InstanceOf, wordnet.Similar: vocab.Similar,
	wordnet.Attribute: vocab.Attribute, wordnet.PartOf: vocab.PartOf, wordnet.SubstanceOf: vocab.SubstanceOf,
	wordnet.MemberOf: vocab.MemberOf, wordnet.Entails: vocab.VerbEntails, wordnet.Causes: vocab.VerbCauses,
}

var wordPredicates = []struct {
	relation  wordnet.Relation
	predicate *vocab.Predicate
}{{wordnet.Derivation, vocab.Derivation}, {wordnet.Pertainym, vocab.Pertainym}, {wordnet.Antonym, vocab.Antonym}}

// wordNetWriter adds a WordNet's facts to a batch.
type wordNetWriter struct {
	batch *graph.Batch
	net   *wordnet.Net
	names []graph.Term
	types []corelex.Types
}

// WordNetFacts returns what the built-in WordNet says, with the CoreLex types of its nouns.
func WordNetFacts(source string) *graph.Batch { return wordNetFacts(source, WordNet(), WordNet().Name) }

func wordNetFacts(source string, net *wordnet.Net, nameOf func(wordnet.Synset) string) *graph.Batch {
	w := wordNetWriter{graph.NewBatch(source), net, make([]graph.Term, net.Len()), make([]corelex.Types, net.Len())}
	typer := corelex.New(net)
	for s := range wordnet.Synset(net.Len()) {
		if w.names[s] = graph.Atom(nameOf(s)); net.POS(s) == wordnet.Noun {
			w.types[s] = typer.OfSynset(s)
		}
	}
	for s := range wordnet.Synset(net.Len()) {
		w.addSynset(s)
	}
	for lemma := range net.Vocabulary() {
		w.addWord(lemma)
	}
	for _, pos := range wordnet.PartsOfSpeech {
		for form := range net.IrregularForms(pos) {
			for _, base := range net.Exceptions(form, pos) {
				if base != form {
					w.batch.Add(vocab.Irregular, graph.Atom(form), graph.Atom(base))
				}
			}
		}
	}
	for _, t := range corelex.BasicTypes {
		w.batch.Add(vocab.BasicType, graph.Atom(t.Code), graph.Atom(t.Meaning))
	}
	return w.batch
}

func (w *wordNetWriter) addSynset(s wordnet.Synset) {
	pos := w.net.POS(s)
	w.batch.Add(vocab.SynsetPOS, w.names[s], graph.Atom(pos.String()))
	for relation, target := range w.net.Pointers(s) {
		if p := synsetPredicates[relation]; p != nil && (relation != wordnet.Attribute || pos == wordnet.Noun) {
			w.batch.Add(p, w.names[s], w.names[target])
		}
	}
	for _, code := range w.types[s].Codes() {
		w.batch.Add(vocab.SynsetType, w.names[s], graph.Atom(code))
	}
}

func (w *wordNetWriter) addWord(lemma string) {
	word := graph.Atom(lemma)
	var senses []wordnet.Sense
	for _, pos := range wordnet.PartsOfSpeech {
		senses = append(senses, w.net.Senses(lemma, pos)...)
	}
	heaviest := 0.0
	for _, sense := range senses {
		heaviest = max(heaviest, weight(sense))
	}
	// The cube root keeps a rare meaning in play: one that is an eighth as common is half as usual.
	usual := func(sense wordnet.Sense) graph.Term {
		return graph.Float(math.Round(100*math.Cbrt(weight(sense)/heaviest)) / 100)
	}
	var types corelex.Types
	for _, sense := range senses {
		types |= w.types[sense.Synset]
		w.batch.Add(vocab.Sense, word, w.names[sense.Synset], graph.Int(int64(sense.Rank)))
		w.batch.Add(vocab.UsualSense, word, w.names[sense.Synset], usual(sense))
		if sense.Count > 0 {
			w.batch.Add(vocab.TagCount, word, w.names[sense.Synset], graph.Int(int64(sense.Count)))
		}
	}
	if bits.OnesCount64(uint64(types)) > 1 {
		w.batch.Add(vocab.PolysemyClass, word, graph.Atom(types.String()))
	}
	for _, kind := range wordPredicates {
		for _, link := range w.net.Links(lemma, kind.relation) {
			w.batch.Add(kind.predicate, word, graph.Atom(link.To.Lemma))
			w.batch.Add(vocab.UsualLink, word, graph.Atom(link.To.Lemma), usual(link.From))
		}
	}
}

// weight is how often WordNet's corpus shows a sense. Its rank decides among the senses that the corpus lacks.
func weight(sense wordnet.Sense) float64 { return float64(sense.Count) + 2/float64(sense.Rank) }
