package events

import (
	"strings"
	"sync"

	"procreason/ingest/english/memo"
	"procreason/ingest/knowledge/corelex"
	"procreason/ingest/knowledge/lexicon"
	"procreason/ingest/knowledge/verbnet"
	"procreason/ingest/knowledge/wordnet"
)

// noun is what the lexicons say of the head of a phrase. The zero value says nothing.
type noun struct {
	types corelex.Types
	// file is the WordNet file of the commonest sense, and kinds are its nearest hypernyms.
	file  int
	kinds []wordnet.Synset
	// verb is set if the noun can name an event. If it is doubtful, it names a mere thing as often (a walk, a solution).
	verb     string
	doubtful bool
}

var nouns memo.Table[noun]

const personFile = 18

func (t *tree) nounAt(i int) noun {
	lemma := t.nodes[i].lemma
	switch t.tokens[i].UPOS {
	case "PRON":
		switch lemma {
		case "i", "you", "he", "she", "we", "my", "your", "his", "her", "our", "who", "someone", "anyone", "everyone", "somebody":
			return noun{types: typeSets().human, file: personFile}
		}
	case "NOUN":
		return nouns.Get(lemma, lookUpNoun)
	}
	return noun{}
}

// commonShare is the part of a noun's uses that a sense needs for its type to count.
const commonShare = 0.15

func lookUpNoun(lemma string) noun {
	var n noun
	if net := lexicon.WordNet(); !net.Has(lemma, wordnet.Noun) && (!strings.HasSuffix(lemma, "ing") || len(net.Lemmas(lemma, wordnet.Verb)) == 0) {
		return n
	}
	n.verb, n.doubtful = verbBehind(lemma)
	senses := lexicon.WordNet().Senses(lemma, wordnet.Noun)
	for i, share := range shares(senses) {
		if i == 0 {
			n.file, n.kinds = lexicon.WordNet().File(senses[i].Synset), kindsOf(senses[i].Synset)
		}
		if i == 0 || share >= commonShare {
			n.types |= lexicon.CoreLex().OfSynset(senses[i].Synset)
		}
	}
	return n
}

// shares estimates how a word's uses divide among its senses. Rank decides among those that were never tagged.
func shares(senses []wordnet.Sense) []float64 {
	weights, total := make([]float64, len(senses)), 0.0
	for i, sense := range senses {
		weights[i] = float64(sense.Count) + 1/float64(sense.Rank)
		total += weights[i]
	}
	for i := range weights {
		weights[i] /= total
	}
	return weights
}

type typeTable struct {
	human, time, state, amount corelex.Types
	// meeting holds the CoreLex types that meet each of VerbNet's selectional restrictions.
	meeting map[string]corelex.Types
}

var typeSets = sync.OnceValue(func() typeTable {
	const (
		animate  = "hum anm lfr mic agt "
		concrete = animate + "art cel chm fod nat pho plt prt sub "
		place    = "loc log spc nat art"
	)
	table := typeTable{corelex.Named("hum"), corelex.Named("tme"), corelex.Named("sta atr psy"), corelex.Named("qud qui"), map[string]corelex.Types{}}
	for restriction, codes := range map[string]string{
		"animate": animate + "grs grb", "human": "hum grs", "animal": "anm", "biotic": animate + "plt cel prt",
		"int_control": animate + "grs grb plt cel phm pro nat", "force": "phm pro", "organization": "grs grp log",
		"concrete": concrete + "loc log", "solid": concrete, "substance": "sub chm fod", "comestible": "fod plt anm sub chm",
		"machine": "art", "vehicle": "art", "garment": "art", "body_part": "prt", "location": place, "region": "log",
		"communication": "com", "sound": "com evt", "currency": "pos qud", "time": "tme", "eventive": "act evt pro",
		"abstract": "abs atr com psy rel sta act evt",
	} {
		table.meeting[restriction] = corelex.Named(codes)
	}
	return table
})

// breaks reports whether a noun is known not to meet a restriction.
func (n noun) breaks(r verbnet.Restriction) bool {
	meeting := typeSets().meeting
	return n.types != 0 && !r.Allows(func(name string) bool { return n.types&meeting[name] != 0 })
}

// isState reports whether a noun can only name a state, such as a frenzy, and nothing that one can move to.
func (n noun) isState() bool {
	return n.types&typeSets().state != 0 && n.types&typeSets().meeting["concrete"] == 0
}

func (n noun) isTime() bool { return n.types&typeSets().time != 0 }
