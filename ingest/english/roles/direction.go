package roles

import (
	"procreason/ingest/english/linear"
	"procreason/ingest/english/words"
)

var makingVerbs, arisingVerbs, takingVerbs = words.Named("making-verb"), words.Named("arising-verb"), words.Named("taking-verb")

// flow says whether a verb's object comes out of the action or goes into it.
type flow uint8

const (
	neither flow = iota
	makes        // its object comes out
	arises       // its subject comes out of what follows "from"
	takes        // its object goes in
)

// flowOf groups verbs, with their particles, more broadly than VerbNet does, so that the rarer ones learn from the commoner.
func flowOf(verb string) flow {
	switch {
	case makingVerbs.Has(verb):
		return makes
	case arisingVerbs.Has(verb):
		return arises
	case takingVerbs.Has(verb):
		return takes
	}
	return neither
}

// Makes reports whether a verb's object comes out of the action.
func Makes(verb string) bool { return flowOf(verb) == makes }

// describeFlow adds the feature that tells an input from a result: whether the verb makes or takes its object. Dozens of
// other features say that a subject is usually the input, so this one is added several times to weigh as much.
func (r *reading) describeFlow(fs linear.Features, i int) linear.Features {
	const copies = 6
	p := r.at(r.words[i].phrase)
	verb := r.at(p.governor)
	if verb.named == nil || flowOf(verb.named.Lemma) == neither {
		return fs
	}
	f := linear.Hash("flow").With(feature(flowOf(verb.named.Lemma))).With(p.deep)
	for n := range feature(copies) {
		fs = append(fs, f.With(n), f.With(n).With(verb.prepositions))
	}
	return fs
}
