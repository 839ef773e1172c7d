package document

import (
	"slices"
	"strings"

	"procreason/ingest/english"
	"procreason/ingest/english/structure"
	"procreason/ingest/english/words"
	"procreason/ingest/knowledge/lexicon"
	"procreason/ingest/knowledge/wordnet"
)

var lightVerbs, bookWords = words.Named("stating-verb"), words.Named("book-word")

// showingVerb returns the verb of the clause that tells what happens in a process, if there is one.
// The name must be its subject, its setting ("during X", "by X") or the verb itself.
func showingVerb(s *english.Sentence, o occurrence) (verb int, ok bool) {
	span, head := o.span, o.span.To-1
	token := &s.Tokens[head]
	if o.hasInstances && opensSentence(s, span) && structure.IsVerb(s, span.To) && s.Tokens[span.To].UPOS != "VERB" {
		return english.Root, isPlainTelling(s) // the tagger missed the verb
	}
	if !o.hasInstances || !endsPhrase(s, span) || !isPlainTelling(s) {
		return 0, false
	}
	if token.UPOS == "VERB" && !isOneOf(token.Relation(), "nsubj", "csubj") {
		// A participle in passing tells little of the process.
		finite := isOneOf(token.XPOS, "VBZ", "VBP", "VBD")
		// "Is heated by" tells of an event, and "is saturated" of a state.
		happened := isOneOf(word(s, head-1), "is", "are", "be") && isOneOf(word(s, head+1), "by", "into", "to", "from", "together")
		tells := isMain(s, head) && (finite || token.XPOS == "VB" && word(s, head-1) != "to" || happened) || finite && token.Relation() == "advcl"
		return head, span.To-span.From == 1 && tells && keepsItsSense(token.Lemma) && narrates(s, head)
	}
	before := span.From - 1
	for before >= 0 && isOneOf(s.Tokens[before].UPOS, "ADJ", "DET") {
		before--
	}
	if word(s, before) == "of" && isOneOf(word(s, before-1), "process", "reactions", "means") && token.Head != english.Root {
		token, before = &s.Tokens[token.Head], before-2
		if word(s, before) == "the" {
			before--
		}
	}
	if verb = token.Head; verb == english.Root {
		return 0, false
	}
	switch preposition := word(s, before); {
	case isOneOf(preposition, "during", "through", "via") && s.Tokens[verb].UPOS == "NOUN":
		// The parser often hangs a setting from the object before it.
		ok = isOneOf(s.Tokens[verb].Relation(), "obj", "obl") && word(s, span.To) != "of"
		verb = s.Tokens[verb].Head
	case isOneOf(preposition, "during", "through", "via", "in", "by"):
		ok = token.Relation() == "obl" && !isOneOf(word(s, before-1), "not", "never", "caused") && word(s, span.To) != "of" && (preposition == "during" || !isOneOf(word(s, before+1), "a", "an"))
	default:
		// "X and Y do ..." tells of neither alone.
		// In the plural, "secretions" and "adaptations" are what a process leaves behind.
		ok = (token.XPOS != "NNS" || span.To-span.From > 1) && isOneOf(token.Dep, "nsubj", "csubj") && word(s, span.To) != "and" && (!onlyOccurs(s, verb) || isOneOf(word(s, verb+1), "when", "as", "by", "in", "inside", "place"))
	}
	return verb, ok && isMain(s, verb) && narrates(s, verb)
}

// keepsItsSense reports whether a verb has few senses, or mostly tells of a change as "melt" does. "Conduct" is seldom conduction.
func keepsItsSense(verb string) bool {
	const fewSenses, changeFile = 3, 30
	net, changing := lexicon.WordNet(), 0
	senses := net.Senses(verb, wordnet.Verb)
	for _, sense := range senses {
		if net.File(sense.Synset) == changeFile {
			changing++
		}
	}
	return len(senses) <= fewSenses || 3*changing >= 2*len(senses)
}

// isMain reports whether a verb is the sentence's own, or is joined to that by "and". In a clause below it, a process is named in passing.
func isMain(s *english.Sentence, verb int) bool {
	for at := range s.Upwards(verb) {
		t := &s.Tokens[at]
		joined := isOneOf(t.Relation(), "root", "conj", "parataxis") || t.Relation() == "advcl" && isOneOf(t.XPOS, "VBZ", "VBP")
		if !joined || at != verb && !narrates(s, at) {
			return false
		}
	}
	return true
}

// isPlainTelling reports whether a sentence is whole and short enough to be about one thing, and does not speak of the book or its sums.
func isPlainTelling(s *english.Sentence) bool {
	const longest = 40
	return len(s.Tokens) <= longest && word(s, len(s.Tokens)-1) != ":" &&
		!slices.ContainsFunc(s.Tokens, func(t english.Token) bool { return bookWords.Has(strings.ToLower(t.Text)) })
}

// narrates reports whether a verb's clause says that something happens: it does not deny, suppose, order or discuss it.
func narrates(s *english.Sentence, verb int) bool {
	orders := s.Tokens[0].XPOS == "VB" && word(s, 1) != "that"
	if orders || isLight(&s.Tokens[verb]) {
		return false
	}
	for child := range s.Children(verb) {
		switch t := &s.Tokens[child]; t.Relation() {
		case "advmod", "aux", "mark", "nsubj":
			if isOneOf(strings.ToLower(t.Text), "not", "n't", "n’t", "never", "would", "might", "should", "if", "whether", "we", "you", "i") {
				return false
			}
		case "obj":
			if word(s, verb+1) == "no" {
				return false
			}
		case "ccomp":
			if word(s, verb+1) == "that" {
				return false
			}
		}
	}
	return true
}

// isLight reports whether a verb tells nothing of what happens, as in "photosynthesis plays a role".
func isLight(verb *english.Token) bool {
	if verb.UPOS != "VERB" || lightVerbs.Has(verb.Lemma) {
		return true
	}
	if isOneOf(verb.Lemma, "require", "need") {
		return false
	}
	// So does one whose usual senses are all of thinking, speaking, feeling or being.
	const cognitionFile, communicationFile, emotionFile, stativeFile = 31, 32, 37, 42
	net := lexicon.WordNet()
	senses := net.Senses(verb.Lemma, wordnet.Verb)
	return len(senses) > 0 && !slices.ContainsFunc(senses[:min(3, len(senses))], func(sense wordnet.Sense) bool {
		return !slices.Contains([]int{cognitionFile, communicationFile, emotionFile, stativeFile}, net.File(sense.Synset))
	})
}

// onlyOccurs reports whether a verb says no more than that its subject takes place.
func onlyOccurs(s *english.Sentence, verb int) bool {
	lemma := s.Tokens[verb].Lemma
	return isOneOf(lemma, "occur", "happen", "begin", "start", "continue", "proceed", "end") || lemma == "take" && word(s, verb+1) == "place"
}

// clauseOf returns the tokens around a verb that belong to its clause. It leaves out the clauses beside it that have a
// subject of their own, and asides such as ", which ...".
func clauseOf(s *english.Sentence, verb int) english.Span {
	hasOwnSubject := func(head int) bool {
		return slices.ContainsFunc(s.Tokens, func(t english.Token) bool { return t.Head == head && isOneOf(t.Relation(), "nsubj", "expl") })
	}
	top := verb
	for above := range s.Upwards(verb) {
		if top = above; hasOwnSubject(top) || !isOneOf(s.Tokens[top].Relation(), "conj", "xcomp", "advcl") {
			break
		}
	}
	if s.Tokens[top].Relation() == "acl" {
		top = s.Tokens[top].Head
	}
	inside := func(i int) bool {
		for above := range s.Upwards(i) {
			if above == top {
				return true
			}
			if above != verb && hasOwnSubject(above) && standsApart(s, above, onlyOccurs(s, verb)) {
				return false
			}
		}
		return false
	}
	span := english.Span{From: verb, To: verb + 1}
	for i := verb - 1; i >= 0; i-- {
		if inside(i) && s.Tokens[i].UPOS != "PUNCT" && (i < span.From-1 || !isOneOf(s.Tokens[i].Dep, "cc", "mark")) {
			span.From = i
		}
	}
	for i := verb + 1; i < len(s.Tokens) && inside(i) && word(s, i) != ";"; i++ {
		if s.Tokens[i].UPOS != "PUNCT" || word(s, i) == ")" {
			span.To = i + 1
		}
	}
	for span.From < verb && isOneOf(s.Tokens[span.From].Dep, "cc", "mark") {
		span.From++
	}
	return span
}

// standsApart reports whether a clause with a subject tells of something else than the clause that it hangs from.
// After "X occurs", a clause with "when" is the very description.
func standsApart(s *english.Sentence, head int, afterOccurs bool) bool {
	switch s.Tokens[head].Relation() {
	case "conj", "parataxis":
		return true
	case "advcl":
		return !afterOccurs
	case "acl":
		for child := range s.Children(head) {
			if isOneOf(word(s, child), "which", "where", "who") && word(s, child-1) == "," {
				return true
			}
		}
	}
	return false
}
