package document

import (
	"slices"

	"procreason/ingest/english"
	"procreason/ingest/english/structure"
	"procreason/ingest/process"
)

// followPointer joins two sentences where the second starts by pointing at the first.
func (n *names) followPointer(previous, s *Sentence) {
	at := 0
	if isOneOf(word(&s.Sentence, 0), "in", "during", "through") {
		at++
	}
	first, second := word(&s.Sentence, at), word(&s.Sentence, at+1)
	pointsAtEvent := first == "this" && (happeningNouns.Has(second) || isOneOf(second, "is", "occurs", "happens", "effect"))
	// "Water turns to gas. This is called evaporation."
	if i := slices.IndexFunc(s.about, func(r reference) bool { return r.kind == process.Definition }); i >= 0 {
		if named := s.about[i].name; isOneOf(word(&s.Sentence, 0), "this", "these", "it", "they", "such") && previous.Tokens != nil && len(s.Tokens) <= 2*maxNameTokens {
			s.about[i].before, s.subject = previous.Text, named
			if pointsAtEvent {
				previous.refer(named, named.shownOrMentioned(previous))
			}
			if pointsAtEvent && named.hasInstances {
				n.state(previous, named, structure.OfMeaning(&previous.Sentence, 0))
			}
		}
		return
	}
	meant := previous.subject
	if i := slices.IndexFunc(previous.about, func(r reference) bool { return r.kind == process.Definition || pointsAtEvent && r.isClose() }); i >= 0 && meant.process == "" {
		meant = previous.about[i].name
	}
	exemplifies := first == "for" && second == "example" && slices.ContainsFunc(previous.about, func(r reference) bool { return r.name == meant && r.kind == process.Definition })
	if meant.process == "" || !pointsAtEvent && !exemplifies && (first != "it" || isEmptyIt(&s.Sentence)) {
		return
	}
	s.refer(meant, meant.shownOrMentioned(s))
	// After "During X, the cell ...", "it" is the cell.
	if !exemplifies && (first != "it" || !isOneOf(word(&previous.Sentence, 0), "in", "during")) {
		if s.subject = meant; meant.hasInstances {
			n.state(s, meant, structure.OfPointer(&s.Sentence))
		}
	}
}

// isEmptyIt reports whether the "it" that opens a sentence stands for nothing, as in "It is easy to see".
func isEmptyIt(s *english.Sentence) bool {
	return s.Tokens[0].Dep == "expl" || isOneOf(word(s, 1), "turns", "follows", "seems", "appears") && isOneOf(word(s, 2), "out", "that")
}
