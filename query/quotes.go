package query

import (
	"context"
	"slices"
	"time"

	"procreason/query/diag"
	"procreason/query/proof"
	"procreason/query/syntax"
)

// The search for a better spelling of a goal tries only so many of its constants, for only so long.
const (
	mostRespelled  = 4
	respellingTime = time.Second
)

// quotesHint looks into a goal with no answer. Rows print strings and atoms alike, so it is easy to write one for the other.
func (r *Run) quotesHint(g *Goal) *diag.Error {
	text := r.Respelled(g)
	if text == "" {
		return nil
	}
	return diag.At("", 0, "the goal has no answer, but %s has", text).WithHint("%s", proof.QuotesHint)
}

// Respelled returns a goal with a string in place of an atom, or the reverse, if it then has an answer. Otherwise it returns "".
func (r *Run) Respelled(g *Goal) string {
	texts := textArguments(g.term)
	if texts = texts[:min(len(texts), mostRespelled)]; len(texts) == 0 {
		return ""
	}
	// A run of its own, so that running out of time or memory here does not spoil the caller's.
	ctx, cancel := context.WithTimeout(r.ctx, respellingTime)
	defer cancel()
	trial, err := r.program.Start(ctx, r.inputs...)
	if err != nil {
		return ""
	}
	defer trial.Close()
	for chosen := 1; chosen < 1<<len(texts); chosen++ { // each bit stands for one constant
		text := g.source.Slice(g.term.Span)
		for i, t := range slices.Backward(texts) {
			if value, _ := t.Ground(); chosen>>i&1 == 1 {
				other, _ := proof.OtherQuotes(value)
				text = text[:t.Start-g.term.Start] + syntax.Spell(other) + text[t.End-g.term.Start:]
			}
		}
		if respelled, err := r.program.Prepare(text); err == nil {
			if count, _ := trial.Count(respelled); count > 0 {
				return text
			}
		}
	}
	return ""
}

// textArguments returns the atoms and strings that a goal's calls are given, but for those that it denies or tests the kind of.
func textArguments(goal *syntax.Term) (texts []*syntax.Term) {
	switch goal.Name {
	case `\+`, "not", `\=`, `\==`, "atom", "string", "@<", "@=<", "@>", "@>=", "<", "=<", ">", ">=":
		return nil
	}
	for i := range goal.Args {
		if arg := &goal.Args[i]; goal.Name == "," || goal.Name == ";" || goal.Name == ":" {
			texts = append(texts, textArguments(arg)...)
		} else if value, ok := arg.Ground(); ok {
			if _, isText := proof.OtherQuotes(value); isText {
				texts = append(texts, arg)
			}
		}
	}
	return texts
}
