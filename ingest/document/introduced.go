package document

import (
	"strings"

	"procreason/ingest/english"
	"procreason/ingest/english/structure"
)

func isNameWord(s *english.Sentence, i int) bool {
	if i < 0 || i >= len(s.Tokens) {
		return false
	}
	token := &s.Tokens[i]
	return isOneOf(token.UPOS, "NOUN", "PROPN", "ADJ") || isOneOf(token.XPOS, "VBG", "HYPH", "POS") || token.XPOS == "VBN" && token.Dep == "amod"
}

// phraseFrom returns the name that starts at a token: adjectives and nouns, up to the last noun.
func phraseFrom(s *english.Sentence, from int) english.Span {
	span := english.Span{From: from, To: from}
	for i := from; isNameWord(s, i); i++ {
		token := &s.Tokens[i]
		if token.XPOS == "VBG" && i > from && (isNameWord(s, i+1) || i+1 < len(s.Tokens) && isOneOf(s.Tokens[i+1].XPOS, "DT", "PRP", "PRP$")) {
			break
		}
		if isOneOf(token.UPOS, "NOUN", "PROPN") || token.XPOS == "VBG" || i == from && !isNameWord(s, i+1) && hasProcessEnding(token.Text) {
			span.To = i + 1
		}
	}
	return span
}

// introduced returns the names that a parsed sentence brings in, each with its aliases.
func introduced(s *english.Sentence) [][]string {
	var found [][]string
	for i := range s.Tokens {
		if !isNameWord(s, i) || isNameWord(s, i-1) && !calledAt(s, i) {
			continue
		}
		span := phraseFrom(s, i)
		for end := i + 1; end < span.To; end++ {
			if isDoer(s, end) && structure.IsVerb(s, end) { // the tagger took the verb for a noun
				span.To = end
			}
		}
		opens := i <= 1 && startsClause(s, i)
		term, next := s.Phrase(span), word(s, span.To)
		switch {
		case !isTerm(term):
		case calledAt(s, i) && next != "of" && (!opensAside(s, i) || len(found) == 0),
			opens && aliasAfter(s, span) != nil && hasInstances(strings.ToLower(term)),
			(i == 0 || opens && word(s, span.To-1) == "cycle" || i == 1 && word(s, 0) == "during") && isDoer(s, span.To) && hasInstances(strings.ToLower(term)),
			opens && subjectIsDefined(s, afterTerm(s, span.To), false) && (word(s, 0) != "the" || span.To-span.From > 1),
			word(s, i-1) == "of" && word(s, i-2) == "process" && isOneOf(next, ",", ".") && span.To == i+1 && happens(strings.ToLower(term)):
			found = append(found, append([]string{singular(s, span)}, aliasAfter(s, span)...))
		}
	}
	return found
}

// aliasAfter returns the second name in "X, or Y," in "X (also called Y)" and in "X is also known as Y".
func aliasAfter(s *english.Sentence, span english.Span) []string {
	from := after(s, span.To, otherName)
	if isOneOf(word(s, span.To), ",", "(") {
		if from = after(s, span.To+1, asideName); word(s, span.To+1) == "or" {
			from = span.To + 2
		}
	}
	if from == 0 {
		return nil
	}
	alias := phraseFrom(s, from)
	if !isTerm(s.Phrase(alias)) || !isOneOf(word(s, alias.To), ",", ".", ")") {
		return nil
	}
	return []string{singular(s, alias)}
}

func singular(s *english.Sentence, span english.Span) string {
	last := &s.Tokens[span.To-1]
	if last.XPOS != "NNS" || last.Lemma == "" || strings.HasSuffix(last.Text, "is") {
		return s.Phrase(span)
	}
	return s.Text[s.Tokens[span.From].Start:last.Start] + last.Lemma
}
