package units

import (
	"procreason/ingest/english"
	"procreason/ingest/english/memo"
	"procreason/ingest/knowledge/lexicon"
	"procreason/ingest/knowledge/wordnet"
)

// fields names WordNet's lexicographer files of nouns and verbs by their numbers.
var fields = [...]string{
	3: "noun.tops", "noun.act", "noun.animal", "noun.artifact", "noun.attribute", "noun.body", "noun.cognition", "noun.communication",
	"noun.event", "noun.feeling", "noun.food", "noun.group", "noun.location", "noun.motive", "noun.object", "noun.person", "noun.phenomenon",
	"noun.plant", "noun.possession", "noun.process", "noun.quantity", "noun.relation", "noun.shape", "noun.state", "noun.substance", "noun.time",
	"verb.body", "verb.change", "verb.cognition", "verb.communication", "verb.competition", "verb.consumption", "verb.contact", "verb.creation",
	"verb.emotion", "verb.motion", "verb.perception", "verb.possession", "verb.social", "verb.stative", "verb.weather",
}

var nounFields, verbFields memo.Table[string]

// FieldOf returns WordNet's lexicographer file for the first sense of a verb or noun, or "".
func FieldOf(t *english.Token) string {
	switch t.UPOS {
	case "NOUN":
		return nounFields.Get(Lemma(t), func(lemma string) string { return firstField(lemma, wordnet.Noun) })
	case "VERB":
		return verbFields.Get(Lemma(t), func(lemma string) string { return firstField(lemma, wordnet.Verb) })
	}
	return ""
}

func firstField(lemma string, pos wordnet.POS) string {
	if senses := lexicon.WordNet().Senses(lemma, pos); len(senses) > 0 {
		return fields[lexicon.WordNet().File(senses[0].Synset)]
	}
	return ""
}
