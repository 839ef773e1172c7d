package roles

import (
	"slices"
	"strings"

	"procreason/ingest/english"
	"procreason/ingest/english/events"
	"procreason/ingest/english/linear"
	"procreason/ingest/english/words"
)

type feature = linear.Feature

// reading is a sentence as the features see it.
type reading struct {
	*english.Sentence
	words []word
	// name is the first word that names the process or stands for it, or english.Root.
	name int
}

// word holds the facts about one token. A word of the process's name has a lemma that stands for all such words.
type word struct {
	lemma, tag, coarse, dep feature
	meaning
	// repeats says that the lemma has come up before in the sentence.
	repeats  feature
	standing standing
	// verbLike says that WordNet knows the word as a verb, which helps where the tagger took one for a noun.
	verbLike bool
	// slot is the word's relation to the word above it, its governor, with any preposition. In "ice and snow", snow has
	// the slot and governor of ice.
	slot     feature
	governor int
	// deep is the slot that the word would have in an active clause: in "ice is melted", ice is the object. gap is the
	// slot that it fills in a clause that modifies it, with that clause's verb, as in "ice that melts".
	deep, gap feature
	// phrase is the head of the smallest phrase around the word, and argument that of the phrase that a verb governs.
	phrase, argument int
	// last is the last word of the phrase, if the word is its head.
	last int
	// prepositions is the set of those among the word's dependents that show direction, and subject the field of its subject.
	prepositions, subject feature
	// dependents is the set of the word's main relations, and verbClass its VerbNet class if it names an event.
	dependents, verbClass feature
	// named is the event whose verb or noun this word is.
	named *events.Event
	// event and role are those of the smallest argument of an event that holds the word.
	event *events.Event
	role  string
	width int
}

var noWord = word{governor: english.Root, phrase: english.Root, argument: english.Root}

func (r *reading) at(i int) *word {
	if i < 0 || i >= len(r.words) {
		return &noWord
	}
	return &r.words[i]
}

func read(s *english.Sentence, evs []events.Event, process string) *reading {
	r := &reading{Sentence: s, words: make([]word, len(s.Tokens)), name: english.Root}
	var names [][]string
	for name := range strings.SplitSeq(process, "|") {
		names = append(names, words.Split(name))
	}
	seen := make(map[feature]bool, len(s.Tokens))
	markers := make([]feature, len(s.Tokens))
	for i := range s.Tokens {
		t, w := &s.Tokens[i], &r.words[i]
		lemma := strings.ToLower(t.Lemma)
		w.lemma, w.tag, w.coarse, w.dep = linear.Hash(lemma), linear.Hash(t.XPOS), linear.Hash(t.UPOS), linear.Hash(t.Dep)
		known := entries.Get(lemma, lookUp)
		w.meaning, w.verbLike = known.as(t.UPOS, w.lemma), known.verb != meaning{}
		if w.standing = standingOf(s, i, names); w.standing == naming || w.standing == placeholder {
			w.lemma, w.field, w.kind = 1, 1, 1
			if r.name == english.Root || r.name == i-1 {
				r.name = i
			}
		}
		w.repeats = linear.Flag(seen[w.lemma])
		seen[w.lemma] = true
		if t.Head == english.Root {
			continue
		}
		if t.Dep == "case" || t.Dep == "mark" {
			markers[t.Head] = markers[t.Head].With(w.lemma)
		}
		if bit := slices.Index(directions, lemma); bit >= 0 && t.Dep == "case" && s.Tokens[t.Head].Head != english.Root {
			r.words[s.Tokens[t.Head].Head].prepositions |= 1 << bit
		}
		if t.Dep == "nsubj" {
			r.words[t.Head].subject = w.field
		}
		if bit := slices.Index(mainRelations, t.Dep); bit >= 0 {
			r.words[t.Head].dependents |= 1 << bit
		}
	}
	for i := range r.words {
		r.place(i, markers)
	}
	for i := range r.words {
		r.words[r.words[i].argument].last = i
		r.words[r.words[i].phrase].last = max(r.words[r.words[i].phrase].last, i)
	}
	r.undoVoice()
	r.addEvents(evs)
	return r
}

var directions = []string{"into", "from", "to", "by"}

var mainRelations = []string{"nsubj", "nsubj:pass", "obj", "obl", "xcomp", "ccomp", "cop", "nmod", "acl", "acl:relcl", "advcl"}

func (r *reading) place(i int, markers []feature) {
	w, first := &r.words[i], r.climb(i, func(t *english.Token) bool { return t.Dep == "conj" || t.Dep == "appos" })
	marker := markers[i]
	if marker == 0 {
		marker = markers[first]
	}
	w.slot, w.governor = r.words[first].dep.With(marker), r.Tokens[first].Head
	w.phrase = r.climb(i, isModifier)
	w.argument = r.climb(w.phrase, func(t *english.Token) bool {
		return t.Head != english.Root && r.Tokens[t.Head].UPOS != "VERB" && t.Relation() != "nsubj" && r.words[t.Head].standing == plain
	})
}

// undoVoice sets the deep slots: ice is the object of melt in "ice is melted", "ice that we melt" and "the melting of ice".
func (r *reading) undoVoice() {
	const subject, passive, object = 1, 2, 4 // bits of dependents
	asSubject, asObject := linear.Hash("nsubj").With(0), linear.Hash("obj").With(0)
	for i := range r.words {
		w := &r.words[i]
		w.deep = w.slot
		switch g := r.at(w.governor); {
		case w.slot == linear.Hash("nsubj:pass").With(0), w.slot == linear.Hash("nmod").With(feature(0).With(linear.Hash("of"))) && g.verbLike:
			w.deep = asObject
		case r.Tokens[i].Dep == "obl:agent":
			w.deep = asSubject
		case w.slot == asSubject && g.dependents&object == 0:
			w.deep = w.deep.With(1)
		}
	}
	for i, t := range r.Tokens {
		if t.Relation() != "acl" || t.UPOS != "VERB" || t.Head == english.Root {
			continue
		}
		if noun, has := &r.words[t.Head], r.words[i].dependents; t.XPOS == "VBN" || has&passive != 0 || has&(subject|object) == subject && r.Tokens[max(i-1, 0)].UPOS != "PRON" {
			noun.gap = asObject.With(r.words[i].lemma)
		} else {
			noun.gap = asSubject.With(r.words[i].lemma)
		}
	}
}

// longestClimb bounds every walk up the tree, which keeps labelling linear.
const longestClimb = 12

// climb goes up from a token for as long as a test holds.
func (r *reading) climb(from int, goesOn func(*english.Token) bool) int {
	for range longestClimb {
		t := &r.Tokens[from]
		if t.Head == english.Root || !goesOn(t) {
			break
		}
		from = t.Head
	}
	return from
}

func isModifier(t *english.Token) bool {
	switch t.Relation() {
	case "det", "amod", "compound", "nummod", "case", "mark", "cc", "punct", "aux", "cop", "flat", "fixed":
		return true
	}
	return t.Dep == "nmod:poss"
}

func (r *reading) addEvents(evs []events.Event) {
	for i := range evs {
		e := &evs[i]
		r.words[e.Token].named, r.words[e.Token].verbClass = e, linear.Hash(e.TopClass)
		for _, a := range e.Arguments {
			for at := a.Span.From; at < a.Span.To; at++ {
				if w, width := &r.words[at], a.Span.To-a.Span.From; w.event == nil || width < w.width || r.words[w.event.Token].standing == talking {
					w.event, w.role, w.width = e, a.Role, width
				}
			}
		}
	}
}
