// Package things finds what a sentence mentions, and what it does to each thing.
//
// It reads one sentence at a time. Which mentions name the same thing is left to the rules.
package things

import (
	"procreason/ingest/english"
	"procreason/ingest/english/events"
)

// Reading is what a sentence says of things.
type Reading struct {
	Actions  []Action
	Mentions []Mention
	// References are the steps that the sentence names by number.
	References []Reference
}

// Mood says how a sentence puts an action forward.
type Mood string

// The moods.
const (
	Command   Mood = "command"   // stir it; you should stir it
	Statement Mood = "statement" // it thickens
	Condition Mood = "condition" // until it thickens
	Purpose   Mood = "purpose"   // to thicken it
	Manner    Mood = "manner"    // stirring often
	Later     Mood = "later"     // before serving
	Denied    Mood = "denied"    // do not stir it
)

// Action is one use of a verb.
type Action struct {
	// Token is the index of the verb's first token, and Verb its base form with any particle: turn off.
	Token int
	Verb  string
	Mood  Mood
	// Adverbs are those of its clause: again, meanwhile.
	Adverbs []string
}

// Form says whether a mention presents its thing as known or as new.
type Form string

// The forms.
const (
	Bare       Form = "bare"
	Definite   Form = "definite"   // the bowl
	Indefinite Form = "indefinite" // a bowl
	Measured   Form = "measured"   // 2 cups of flour
	Fresh      Form = "fresh"      // another bowl, a clean bowl
	Partial    Form = "partial"    // the remaining flour, any fat
	Pronoun    Form = "pronoun"
	Literal    Form = "literal" // a name in a command
)

// The roles that are not prepositions.
const (
	Subject = "subject"
	Object  = "object"
)

// NoAction is the Action of a mention in a sentence without a verb.
const NoAction = -1

// Mention is a noun phrase or a pronoun, without the phrases that hang from it.
type Mention struct {
	Span english.Span
	// Word is the base form of the last noun, which names the thing.
	Word string
	Form Form
	Kind Kind
	// Modifiers are the other nouns and the adjectives. States are the verbs of its participles: melt for "melted butter".
	Modifiers, States []string
	// Amount is the number as it is written, and Unit the base form of its unit, if any.
	Amount, Unit string
	// Action is an index into the reading's Actions, and Role is Subject, Object or a preposition.
	Action int
	Role   string
	// Whole is the index of the mention after "of" in "the bottom of the dish", or else 0.
	Whole int
}

// Reference is a step's number in a sentence. It is a Source if the sentence takes something from that step, or repeats it.
type Reference struct {
	Number string
	Source bool
}

// Of reads a parsed sentence, with its events. It is safe for concurrent use.
func Of(s *english.Sentence, found []events.Event) Reading {
	words := wordsOf(s)
	repairVerbs(words)
	return read(words, found)
}

// OfName reads an entry in a list of things, where "Butter" and "Paper towels" are not commands.
func OfName(s *english.Sentence) Reading {
	words := wordsOf(s)
	for i := range words {
		if words[i].class == verb {
			words[i].becomeNominal()
		}
	}
	return read(words, nil)
}
