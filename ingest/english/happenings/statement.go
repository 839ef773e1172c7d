package happenings

import (
	"slices"
	"strings"

	"procreason/ingest/english"
	"procreason/ingest/english/events"
	"procreason/ingest/english/parser"
	"procreason/ingest/english/words"
	"procreason/ingest/knowledge/wordnet"
)

// Statement is a claim, a question or an option, cut at its main verb. The parser often goes wrong on so short a text,
// so the sides are read off the order of the words.
type Statement struct {
	// Verb is the base form of the main verb or, after "is", of a word such as necessary. It is "" if there is none.
	Verb string
	// Subject and Rest are the words before and after it.
	Subject, Rest string
	Passive       bool
	// SubjectRole is the subject's role in VerbNet, or "".
	SubjectRole string
	Words       []SideWord
	// Gap is the side that a question asks for, or "".
	Gap Side
	// Denials counts the words such as not and without.
	Denials int
	// Affirmed is the sentence without them.
	Affirmed string
}

// SideWord is a content word in its base form, and the side that it is on.
type SideWord struct {
	Side Side
	Base string
}

// ReadStatement reads the last sentence of a text.
func ReadStatement(text string) *Statement {
	st, parsed := &Statement{}, parser.Analyse(text)
	if len(parsed) == 0 {
		return st
	}
	s := &sentence{Sentence: &parsed[len(parsed)-1]}
	verb := s.mainVerb()
	st.affirm(s, verb)
	if verb < 0 {
		return st
	}
	st.Verb = words.Base(s.word(verb))
	if s.Tokens[verb].Lemma == "be" || s.Tokens[verb].Lemma == "do" || s.Tokens[verb].Lemma == "have" {
		st.Verb = s.Tokens[verb].Lemma
	}
	st.Passive = s.Tokens[verb].XPOS != "VBG" && s.Tokens[verb].UPOS != "ADJ" && st.Verb != s.word(verb) && !strings.HasSuffix(s.word(verb), "s") &&
		slices.ContainsFunc(s.Tokens[:verb], func(t english.Token) bool { return t.Lemma == "be" })
	start := s.subjectStart(verb)
	st.Subject, st.Rest = s.Phrase(english.Span{From: start, To: verb}), s.Phrase(english.Span{From: verb + 1, To: len(s.Tokens)})
	st.readSides(s, start, verb)
	for _, e := range events.Of(s.Sentence) {
		if e.Token == verb && len(e.Arguments) > 0 && e.Arguments[0].Head < verb {
			st.SubjectRole = e.Arguments[0].Role
		}
	}
	return st
}

// affirm counts the denials and takes them out. Where "does" goes, the verb gets its ending back.
func (st *Statement) affirm(s *sentence, verb int) {
	var kept []string
	ending := ""
	for i, t := range s.Tokens {
		switch word := s.word(i); {
		case s.denies(i):
			st.Denials++
		case word == "does" && i < verb:
			ending = "s"
		case i == verb:
			kept = append(kept, t.Text+ending)
		case word != "?" && (t.Lemma != "do" || i > verb):
			kept = append(kept, t.Text)
		}
	}
	st.Affirmed = strings.Join(kept, " ")
}

func (st *Statement) readSides(s *sentence, start, verb int) {
	before, after := Doer, DoneTo
	if st.Passive {
		before, after = DoneTo, Other
	}
	side := Other
	for i, t := range s.Tokens {
		switch word := s.word(i); {
		case i == verb:
			side = after
			continue
		case i == start:
			side = before
		case i < verb || word == "of":
		case word == "to" && i+1 < len(s.Tokens) && s.Tokens[i+1].UPOS == "VERB":
			side = Other
		case t.UPOS == "ADP" && t.Dep != "compound:prt" || t.UPOS == "SCONJ" || word == "when" || is("to", word):
			side = sideAfter(word, st.Passive)
		}
		if is("asking", s.word(i)) && st.Gap == "" {
			st.Gap = side
			if i < verb && s.isFronted(i, verb) {
				st.Gap = after
			}
		}
		for _, base := range words.Sequence(t.Text) {
			if !s.denies(i) && t.UPOS != "AUX" {
				st.Words = append(st.Words, SideWord{side, base})
			}
		}
	}
	// "How?" and "why?" ask for the circumstances.
	if slices.Contains([]string{"how", "why", "where"}, s.word(0)) {
		st.Gap = Other
	}
	// "What is caused by rain?" asks for what is done to, and "What is rain caused by?" for the doer.
	if last := s.word(len(s.Tokens) - 2); st.Gap == after && verb < len(s.Tokens)-2 && sideAfter(last, st.Passive) != Other {
		st.Gap = sideAfter(last, st.Passive)
	}
}

// isFronted reports whether a word that asks stands for something after the verb, as in "What does heat melt?".
func (s *sentence) isFronted(asking, verb int) bool {
	for i := asking + 1; i < verb; i++ {
		if is("opening-auxiliary", s.word(i)) {
			return slices.ContainsFunc(s.Tokens[i+1:verb], func(t english.Token) bool { return t.UPOS != "AUX" && t.UPOS != "ADV" && t.UPOS != "PART" })
		}
	}
	return false
}

// subjectStart returns where the subject begins, after an opening such as "In winter,".
func (s *sentence) subjectStart(verb int) int {
	if first := s.Tokens[0].UPOS; first != "ADP" && first != "SCONJ" && s.word(0) != "when" {
		return 0
	}
	for i := verb - 2; i > 0; i-- {
		if s.word(i) == "," {
			return i + 1
		}
	}
	if head, ok := s.child(verb, "nsubj"); ok && head < verb {
		for i := range head + 1 {
			if slices.Contains(slices.Collect(s.Upwards(i)), head) {
				return i
			}
		}
	}
	return 0
}

// mainVerb returns the index of the main verb, or -1.
func (s *sentence) mainVerb() int {
	// After "What does" the verb is bare, and mostly ends the question.
	if last := len(s.Tokens) - 2; last > 2 && is("asking", s.word(0)) && is("opening-auxiliary", s.word(1)) && s.Tokens[1].Lemma != "be" &&
		s.Tokens[2].UPOS != "AUX" && s.Tokens[2].XPOS != "VB" && s.word(2) != "not" && s.word(last+1) == "?" && words.Frequency(s.word(last), wordnet.Verb) > 0 &&
		(is("leads", s.word(last)) || is("makes", s.word(last)) || !slices.ContainsFunc(s.Tokens[3:last], func(t english.Token) bool { return t.XPOS == "VB" })) {
		return last
	}
	for root := range s.Children(english.Root) {
		t := &s.Tokens[root]
		copula, hasCopula := s.child(root, "cop")
		switch {
		case t.UPOS == "VERB" && (root > 0 || t.XPOS == "VB" && !s.mayFollowSubject(1)) && !s.onlyHelps(root):
			return root
		case hasCopula && t.UPOS == "ADJ" && is("leads", t.Lemma):
			return root
		case hasCopula:
			return copula
		}
	}
	// The parser took the verb for a noun, as in "Pollen moves": choose the word that is most often a verb.
	best, most := -1, 0.0
	for i := 1; i < len(s.Tokens); i++ {
		word, before := s.word(i), s.Tokens[i-1].UPOS
		if words.IsFunctionWord(word) || before == "DET" || before == "ADP" || strings.HasSuffix(word, "ing") {
			continue
		}
		asVerb, asNoun := float64(words.Frequency(words.Base(word), wordnet.Verb)), float64(words.Frequency(words.Base(word), wordnet.Noun))
		share := asVerb / (asVerb + asNoun + 1)
		if s.Tokens[i].UPOS == "VERB" {
			share++
		}
		if share > most {
			best, most = i, share
		}
	}
	return best
}

// onlyHelps reports whether a word is the "does" of "What does heat melt?", and not that of "Heat does what?".
func (s *sentence) onlyHelps(i int) bool {
	return s.Tokens[i].Lemma == "do" && i < len(s.Tokens)-2 && !is("asking", s.word(i+1))
}

// mayFollowSubject reports whether a word could be a verb in the third person, as in "Sound travels", which is then no command.
func (s *sentence) mayFollowSubject(i int) bool {
	return strings.HasSuffix(s.word(i), "s") && words.Frequency(words.Base(s.word(i)), wordnet.Verb) > words.Frequency(words.Base(s.word(i)), wordnet.Noun)
}
