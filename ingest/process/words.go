package process

import (
	"strings"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/ingest/english/words"
)

// LongestTerm is the most content words that entailment takes as one name.
const LongestTerm = 3

// StoreWords adds the processes' other names and kinds as facts about words, which entailment reads.
func StoreWords(b *graph.Batch, processes []Process) {
	for i := range processes {
		p := &processes[i]
		b.At(p.Line)
		name, _, _ := strings.Cut(p.Name, "(") // a qualifier is no part of the word
		for _, alias := range p.Aliases {
			StoreWordLink(b, vocab.StatedSynonym, name, alias)
		}
		for _, general := range p.KindOf {
			general, _, _ = strings.Cut(general, "(")
			StoreWordLink(b, vocab.StatedKind, name, general)
		}
	}
}

// StoreWordLink adds a fact about two names, spelled in the base forms in which rules find them in a text.
func StoreWordLink(b *graph.Batch, predicate *vocab.Predicate, name, other string) {
	from, to := words.Sequence(name), words.Sequence(other)
	if min(len(from), len(to)) == 0 || max(len(from), len(to)) > LongestTerm {
		return
	}
	if from, to := strings.Join(from, " "), strings.Join(to, " "); from != to {
		b.Add(predicate, graph.Atom(from), graph.Atom(to))
	}
}
