package browser

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"procreason/ingest/format/questions"
	"procreason/reason"
	"procreason/reason/answer"
	"procreason/repl/output"
)

// The confidences from which an answer is called likely, and very likely. Below the first it is weak.
const likely, veryLikely = 0.65, 0.85

// reply is an answer with its reason, as a teacher reads it. All of it comes from the explanation that --explain prints.
type reply struct {
	// Option is empty if there is no answer. Reason then says why.
	answer.Option
	Confidence float64 `json:"confidence"`
	Reason     string  `json:"reason,omitempty"`
	// Key is the option that the question marks as right, if any.
	Key *answer.Option `json:"key,omitempty"`
	// Swings is a what-if's chain of more and less.
	Swings []swing `json:"chain,omitempty"`
	// Steps holds a chain of reasoning that is too long to be the Reason. Otherwise Quotes holds what the Reason rests on.
	Steps  []reasonStep `json:"steps,omitempty"`
	Quotes []quotation  `json:"quotes,omitempty"`
}

type reasonStep struct {
	Words []piece    `json:"words"`
	From  *quotation `json:"from,omitempty"`
}

// Strength is none, weak, likely or sure.
func (r *reply) Strength() string {
	switch {
	case r.Text == "":
		return "none"
	case r.Confidence < likely:
		return "weak"
	case r.Confidence < veryLikely:
		return "likely"
	}
	return "sure"
}

// Chance is the confidence in words.
func (r *reply) Chance() string { return chance(r.Confidence) }

// Percent is the confidence for a bar.
func (r *reply) Percent() float64 { return 100 * r.Confidence }

// chance never rounds to 0% or to 100%, as nothing here is certain.
func chance(confidence float64) string {
	switch percent := math.Round(100 * confidence); {
	case percent < 1:
		return "under 1%"
	case percent > 99:
		return "over 99%"
	default:
		return fmt.Sprintf("%.0f%%", percent)
	}
}

func replyOf(rq *request, a *reason.Answer) *reply {
	choice, chosen := a.Choice()
	r, e := &reply{Option: choice.Option, Confidence: choice.Confidence}, a.Explanation
	if i := slices.IndexFunc(a.Question.Options, func(o questions.Option) bool { return o.Label == a.Question.Key }); i >= 0 {
		r.Key = new(answer.Option(a.Question.Options[i]))
	}
	switch {
	case !chosen:
		r.Reason = asSentence(strings.TrimPrefix(a.WhyNoAnswer(), "no answer: "))
	case e == nil:
	case len(e.Steps) > 0:
		r.tellSteps(rq, e.Steps)
	default:
		r.tellMatches(rq, e)
	}
	return r
}

// tellSteps makes one sentence of a short chain. Of a long one it gives the end, and lists the steps.
func (r *reply) tellSteps(rq *request, steps []answer.Step) {
	const longestSentence = 160
	var clauses []string
	for _, s := range steps {
		clauses = append(clauses, s.Words)
	}
	r.Swings = swingsOf(steps)
	if len(strings.Join(clauses, "; ")) <= longestSentence || len(steps) == 1 {
		for i, s := range steps {
			if r.quote(rq, s.From); s.From != nil && s.From.Text != "" { // here the sentence does not stand right below
				clauses[i] = strings.Replace(s.Words, "this sentence", "“"+output.Clip(longestSentence/2, strings.TrimSuffix(s.From.Text, "."))+"”", 1)
			}
		}
		r.Reason = asSentence(strings.Join(clauses, "; "))
		return
	}
	r.Reason = asSentence(fmt.Sprintf("it follows in %d steps: %s", len(steps), strings.TrimPrefix(clauses[len(clauses)-1], "so ")))
	for _, s := range steps {
		r.Steps = append(r.Steps, reasonStep{markAmounts(asSentence(s.Words)), quotationOf(rq, s.From)})
	}
}

// tellMatches gives the strongest remark or else the two weightiest matches, and says that this is no reasoning.
func (r *reply) tellMatches(rq *request, e *answer.Explanation) {
	const told = 2
	var sentences, clauses []string
	for _, note := range e.Notes[:min(len(e.Notes), told)] {
		sentences = append(sentences, asSentence(note))
	}
	for i, m := range e.Matches {
		var known []string
		for _, other := range e.Matches {
			if other.From == m.From {
				known = append(known, other.Known)
			}
		}
		if r.quote(rq, &m.From, known...); i < told {
			clauses = append(clauses, matchInWords(m))
		}
	}
	if clauses != nil {
		sentences = append(sentences, "The question's words point to it: "+strings.Join(clauses, ", and ")+".", "This is word evidence: no chain of reasoning leads to an answer.")
	}
	if r.Reason = strings.Join(sentences[:min(len(sentences), told)], " "); r.Reason == "" {
		r.Reason = "It has the highest score by these rules, which show no evidence but their proof."
	}
}

func matchInWords(m answer.Match) string {
	text := "“" + m.Said + "” "
	switch {
	case m.Known == "" && m.From.Text != "":
		return text + "is close in subject to a sentence about it"
	case m.Known == "":
		return text + "fits it better than the other options"
	case strings.EqualFold(m.Said, m.Known):
		return text + "stands in a sentence about it"
	}
	text += "matches “" + m.Known + "”"
	for _, because := range entailments(m.Because) {
		if len(because.Path) > 1 { // a step through WordNet is what a reader would not guess
			return text + " (" + because.Text + ")"
		}
	}
	return text
}

// quote adds a stored sentence once. One of the passage is marked there instead.
func (r *reply) quote(rq *request, s *answer.Sentence, marked ...string) {
	q := quotationOf(rq, s, marked...)
	if q != nil && q.Place != "" && !slices.ContainsFunc(r.Quotes, func(other quotation) bool { return other.Text == q.Text && other.Place == q.Place }) {
		r.Quotes = append(r.Quotes, *q)
	}
}

// asSentence gives a clause its capital and its full stop.
func asSentence(clause string) string {
	if clause == "" {
		return ""
	}
	first, size := utf8.DecodeRuneInString(clause)
	if !strings.ContainsAny(clause[len(clause)-1:], ".?!") {
		clause += "."
	}
	return string(unicode.ToUpper(first)) + clause[size:]
}
