// Package answer runs an answering program on questions. It gives the program the question as facts,
// and reads back its scores; all scoring is in the rules.
package answer

import (
	"slices"
	"strings"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/ingest/english"
	"procreason/ingest/english/events"
	"procreason/ingest/english/parser"
	"procreason/ingest/english/roles"
	"procreason/ingest/english/words"
	"procreason/ingest/format/questions"
	"procreason/ingest/process"
)

// Node stands for the question in its facts. It is the same for every question, so no score can depend on an id.
var Node = graph.Atom("the question")

// Question is all that a scorer may see. It has no key.
type Question struct {
	Stem string
	// Passage is the text that the question is about, or "".
	Passage string
	Options []Option
	// Roles are the stem's role fillers. If it is nil, the labeller finds them.
	Roles []process.Filler
}

// Text returns the passage and then the stem. The rules match all of it against what the store knows.
func (q *Question) Text() string { return strings.TrimSpace(q.Passage + " " + q.Stem) }

// WithoutKey returns what a scorer may see of a question from a file.
func WithoutKey(q questions.Question) Question {
	asked := Question{Stem: q.Stem, Passage: q.Passage}
	for _, option := range q.Options {
		asked.Options = append(asked.Options, Option(option))
	}
	return asked
}

// Option is one of a question's choices.
type Option struct {
	Label string `json:"label"`
	Text  string `json:"text"`
}

// Analysis is a question as facts.
type Analysis struct {
	Question
	Facts *graph.Batch
	// rolesGiven is set if the roles came with the question, and not from the labeller.
	rolesGiven bool
}

// Analyse parses a question and finds its roles and events.
func Analyse(q Question) Analysis {
	b, rolesGiven := graph.NewBatch("the question"), q.Roles != nil
	stem := graph.String(q.Text())
	b.Add(vocab.Question, Node, stem)
	b.Add(vocab.QuestionStem, Node, graph.String(q.Stem))
	sentences := parser.Analyse(q.Stem)
	b.Add(vocab.Asks, Node, graph.String(askingSentence(sentences)))
	if q.Passage != "" {
		b.Add(vocab.Passage, Node, graph.String(q.Passage))
		for i, s := range parser.Split(q.Passage) {
			b.Add(vocab.PassageSentence, Node, graph.Int(int64(i+1)), graph.String(s.Text))
		}
		sentences = parser.Analyse(q.Text())
	}
	if found := describe(b, stem, sentences); q.Roles == nil {
		q.Roles = found
	}
	addFillers(b, stem, q.Roles)
	for _, option := range q.Options {
		label, text := graph.Atom(option.Label), graph.String(option.Text)
		b.Add(vocab.Option, Node, label, text)
		b.Add(vocab.Statement, Node, label, statementOf(option))
		if len(words.Sequence(option.Text)) > 1 && text != stem {
			addFillers(b, text, describe(b, text, parser.Analyse(option.Text)))
		}
	}
	return Analysis{q, b, rolesGiven}
}

func statementOf(option Option) graph.Term { return graph.Atom("statement " + option.Label) }

// AddStatementRoles gives one option's statement roles of its own, as a labeller that is trained per process finds them.
func (a Analysis) AddStatementRoles(option Option, fillers []process.Filler) {
	addFillers(a.Facts, statementOf(option), fillers)
}

// askingSentence returns the last sentence with a question mark or a blank, or else the last of all.
func askingSentence(sentences []english.Sentence) string {
	for _, s := range slices.Backward(sentences) {
		if strings.Contains(s.Text, "?") || strings.Contains(s.Text, "__") {
			return s.Text
		}
	}
	if len(sentences) == 0 {
		return ""
	}
	return sentences[len(sentences)-1].Text
}

// describe adds the events of a text, and returns its role fillers.
func describe(b *graph.Batch, text graph.Term, sentences []english.Sentence) []process.Filler {
	fillers := []process.Filler{}
	for i := range sentences {
		s := &sentences[i]
		found := events.Of(s)
		for _, e := range found {
			for _, argument := range e.Arguments {
				for _, word := range argument.Words {
					b.Add(vocab.TextArgument, text, graph.Atom(e.Frame), graph.Atom(argument.Role), graph.Atom(word))
				}
			}
		}
		for _, filler := range roles.Label(s, found, "") {
			if onlyAsks(s, filler.Span) {
				continue
			}
			fillers = append(fillers, process.Filler{Role: filler.Role, Text: s.Phrase(filler.Span), Start: s.Start + s.Tokens[filler.Span.From].Start})
		}
	}
	return fillers
}

// onlyAsks reports whether a phrase belongs to the asking and not to what is described:
// "is", "which process", or either half of "Name the change".
func onlyAsks(s *english.Sentence, span english.Span) bool {
	phrase := s.Phrase(span)
	if len(words.Content(phrase)) == 0 {
		return true
	}
	if first := words.Split(phrase)[0]; first == "which" || first == "what" {
		return true
	}
	const instructionLength = 3
	opening := words.Split(s.Text)
	return len(opening) > 1 && slices.Contains([]string{"name", "identify", "choose", "select", "pick"}, opening[0]) &&
		words.IsFunctionWord(opening[1]) && span.To <= instructionLength
}

func addFillers(b *graph.Batch, text graph.Term, fillers []process.Filler) {
	for _, filler := range fillers {
		b.Add(vocab.TextFiller, text, graph.Atom(filler.Role), graph.String(filler.Text))
	}
}
