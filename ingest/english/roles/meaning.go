package roles

import (
	"cmp"

	"procreason/ingest/english/linear"
	"procreason/ingest/english/memo"
	"procreason/ingest/knowledge/lexicon"
	"procreason/ingest/knowledge/wordnet"
)

// meaning holds WordNet's semantic field and a broad hypernym of a word's commonest sense.
type meaning struct{ field, kind feature }

// entry holds a lemma's meanings. One that WordNet lacks is zero.
type entry struct{ noun, verb meaning }

var entries memo.Table[entry]

func lookUp(lemma string) entry {
	return entry{meaningOf(lemma, wordnet.Noun, 5), meaningOf(lemma, wordnet.Verb, 1)}
}

// as returns the meaning under a universal tag. A function word is its own field.
func (e entry) as(upos string, lemma feature) meaning {
	unknown := meaning{field: linear.Hash(upos)}
	switch upos {
	case "NOUN", "PROPN":
		return cmp.Or(e.noun, unknown)
	case "VERB":
		return cmp.Or(e.verb, unknown)
	case "ADJ", "ADV", "NUM":
		return unknown
	}
	return meaning{field: lemma}
}

// meaningOf returns the meaning of a lemma. Its kind is the hypernym that lies a given number of steps below the top of
// WordNet.
func meaningOf(lemma string, pos wordnet.POS, depth int) meaning {
	const longestChain = 24
	net := lexicon.WordNet()
	senses := net.Senses(lemma, pos)
	if len(senses) == 0 {
		return meaning{}
	}
	chain := []wordnet.Synset{senses[0].Synset}
	for len(chain) < longestChain {
		above := net.Related(chain[len(chain)-1], wordnet.Hypernym)
		if len(above) == 0 {
			break
		}
		chain = append(chain, above[0])
	}
	return meaning{feature(2 + net.File(chain[0])), feature(2 + chain[max(len(chain)-depth, 0)])}
}
