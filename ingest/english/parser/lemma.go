package parser

import (
	"slices"
	"strings"

	"procreason/ingest/knowledge/lexicon"
	"procreason/ingest/packed"
)

// lemmatiser follows WordNet's morphology, but for the words where the treebank disagrees with it.
type lemmatiser struct {
	// keys holds a word in lower case and its tag.
	keys   packed.Dictionary
	lemmas packed.Strings
}

func lemmaKey(text string, t *tag) string { return strings.ToLower(plainMarks(text)) + " " + t.xpos }

type taggedLemma struct {
	tag   *tag
	lemma string
}

func (l *lemmatiser) of(w *word) string {
	last := w.lemma.Load()
	if last == nil || last.tag != w.tag {
		last = &taggedLemma{w.tag, l.find(w.text, w.tag)}
		w.lemma.Store(last)
	}
	return last.lemma
}

func (l *lemmatiser) find(text string, t *tag) string {
	if t.upos != "PROPN" {
		if i, ok := l.keys.Find(lemmaKey(text, t)); ok {
			return l.lemmas.At(i)
		}
	}
	return regularLemma(text, t)
}

func regularLemma(text string, t *tag) string {
	if t.upos == "PROPN" || t.xpos == "NNP" {
		return text
	}
	lower := strings.ToLower(plainMarks(text))
	switch t.xpos {
	case "NNS", "VBZ", "VBD", "VBN", "VBG", "JJR", "JJS", "RBR", "RBS":
	default:
		return lower
	}
	lemmas := lexicon.WordNet().Lemmas(lower, t.pos)
	if len(lemmas) == 0 {
		return guessLemma(lower, t.xpos)
	}
	if len(lemmas) > 1 {
		lemmas = slices.DeleteFunc(lemmas, func(lemma string) bool { return lemma == lower })
	}
	lemma, _ := commonestLemma(lemmas, t.pos)
	return lemma
}

// guessLemma strips the ending of an inflected word that WordNet lacks.
func guessLemma(lower, xpos string) string {
	endings := [][2]string{{"ies", "y"}, {"sses", "ss"}, {"shes", "sh"}, {"ches", "ch"}, {"xes", "x"}, {"ss", "ss"}, {"is", "is"}, {"us", "us"}, {"s", ""}}
	if xpos != "NNS" && xpos != "VBZ" {
		endings = [][2]string{{"ied", "y"}, {"ated", "ate"}, {"ating", "ate"}, {"ized", "ize"}, {"izing", "ize"}, {"ed", ""}, {"ing", ""}}
	}
	for _, ending := range endings {
		if stem, ok := strings.CutSuffix(lower, ending[0]); ok && len(stem) > 1 {
			return stem + ending[1]
		}
	}
	return lower
}
