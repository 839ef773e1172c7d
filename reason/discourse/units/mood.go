package units

import "strings"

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
	return Fragment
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
			case t.XPOS == "TO":
				return Infinitive, true
			}
		}
		switch relation := tokens[at].Relation(); {
		case relation == "conj" && strings.HasPrefix(tokens[tokens[at].Head].XPOS, "VB"):
		case relation == "root" || relation == "parataxis" || relation == "conj" || tokens[verb].XPOS == "VB" && c.Marker == "":
			return Imperative, true
		default:
			return "", false
		}
	}
}
