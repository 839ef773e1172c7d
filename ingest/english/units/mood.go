package units

import (
	"slices"
	"strings"

	"procreason/ingest/english"
	"procreason/ingest/knowledge/lexicon"
	"procreason/ingest/knowledge/wordnet"
)

// Mood is the form of a clause's verb.
type Mood string

// The moods. A Fragment has no verb.
const (
	Imperative Mood = "imperative"
	Question   Mood = "question"
	Present    Mood = "present"
	Past       Mood = "past"
	Modal      Mood = "modal"
	Infinitive Mood = "infinitive"
	Gerund     Mood = "gerund"
	Participle Mood = "participle"
	Fragment   Mood = "fragment"
)

func (c *Clause) findMood() Mood {
	if c.Token(c.Span.To-1).Text == "?" && c.Marker == "" {
		return Question
	}
	if c.Token(c.Lead+1).Text == ":" && c.Span.To == c.Lead+2 && slices.Contains([]string{"tip", "note", "hint", "caution", "notice"}, Word(c.Token(c.Lead))) {
		return Fragment // a label, though it is spelled like a command
	}
	verb := c.firstVerb(c.Main)
	tag := c.Token(verb).XPOS
	if tag == "VB" || tag == "VBP" {
		if mood, ok := c.bareVerbMood(verb); ok {
			return mood
		}
	}
	switch tag {
	case "VB", "VBP", "VBZ":
		return Present
	case "VBD":
		return Past
	case "MD":
		return Modal
	case "VBG":
		return Gerund
	case "VBN":
		return Participle
	}
	if c.isMistakenCommand() {
		return Imperative
	}
	return Fragment
}

// isMistakenCommand finds a command whose verb the tagger took for a noun, as in "Sand the edge" and "Season with salt."
func (c *Clause) isMistakenCommand() bool {
	at := c.Lead
	for c.Token(at).XPOS == "CC" || c.Token(at).XPOS == "RB" {
		at++
	}
	lead, next := c.Token(at), c.Token(at+1)
	if c.Subject != Absent || lead.UPOS != "NOUN" && lead.UPOS != "PROPN" && lead.UPOS != "ADJ" || !lexicon.WordNet().Has(Word(lead), wordnet.Verb) {
		return false
	}
	joinedToVerb := at > c.Lead && slices.ContainsFunc(c.Sentence.Tokens[:c.Span.From], func(t english.Token) bool { return t.XPOS == "VB" && t.Head == english.Root })
	if next.UPOS == "DET" || next.UPOS == "PRON" || joinedToVerb {
		return true
	}
	tokens := c.Sentence.Tokens
	for len(tokens) > 1 && isOrnament(&tokens[len(tokens)-1]) {
		tokens = tokens[:len(tokens)-1]
	}
	last := &tokens[len(tokens)-1]
	return (last.Text == "." || last.Text == "!") && IsCapitalised(lead) && Word(next) != "of"
}

// firstVerb returns the word that carries a predicate's tense: its first auxiliary, or else itself.
func (c *Clause) firstVerb(predicate int) int {
	for i := range c.Sentence.Children(predicate) {
		if relation := c.Sentence.Tokens[i].Relation(); relation == "aux" || relation == "cop" {
			return i
		}
	}
	return predicate
}

// bareVerbMood tells a command from an infinitive. A verb after "and" takes after the one that it is joined to.
func (c *Clause) bareVerbMood(verb int) (Mood, bool) {
	tokens := c.Sentence.Tokens
	for at := c.Main; ; at = tokens[at].Head {
		for child := range c.Sentence.Children(at) {
			switch t := &tokens[child]; {
			case t.Relation() == "nsubj" && t.Dep != "nsubj:outer":
				if tokens[c.firstVerb(at)].XPOS == "MD" {
					return Modal, true
				}
				return "", false
			case t.XPOS == "TO" && t.Relation() == "mark":
				return Infinitive, true
			}
		}
		switch relation := tokens[at].Relation(); {
		case c.followsFrontedClause():
			return Imperative, true
		case relation == "conj" && strings.HasPrefix(tokens[tokens[at].Head].XPOS, "VB"):
		case relation == "root" || relation == "parataxis" || relation == "conj" || tokens[verb].XPOS == "VB" && c.Marker == "":
			return Imperative, true
		default:
			return "", false
		}
	}
}

// followsFrontedClause finds the second half of "To open it, press here", which the parser often joins to the first as its equal.
func (c *Clause) followsFrontedClause() bool {
	tokens := c.Sentence.Tokens
	first := &tokens[max(0, slices.IndexFunc(tokens, func(t english.Token) bool { return !isOrnament(&t) }))]
	opening := first.XPOS == "TO" || first.XPOS == "WRB" || first.UPOS == "SCONJ" || first.XPOS == "IN"
	comma := slices.IndexFunc(tokens, func(t english.Token) bool { return t.Text == "," })
	return opening && comma > 0 && comma == c.Span.From-1 && c.Token(c.Lead).XPOS != "CC"
}
