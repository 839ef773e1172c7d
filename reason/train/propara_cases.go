package train

import (
	"slices"
	"strconv"
	"strings"

	"procreason/ingest/english/words"
	"procreason/reason/runs"
	"procreason/reason/tracking"
)

// trackingCases returns a case of a run for each thing and sentence.
func trackingCases(paragraphs []*paragraph, predicted []grid) (cases []*runs.Case) {
	for i, p := range paragraphs {
		for _, thing := range p.things {
			for n, truth := range p.truth[thing] {
				var given change
				if changes := predicted[i][thing]; n < len(changes) {
					given = changes[n]
				}
				c := truth.compared(given)
				c.ID, c.File, c.Line, c.Text = p.id+":"+strconv.Itoa(n+1), "paragraph "+p.id, n+1, string(thing)+": "+p.sentences[n]
				if c.Note(runs.Series, string(thing)+" in paragraph "+p.id); !namesThing(p.sentences[n], thing) {
					c.Note("named", "no")
				}
				cases = append(cases, c)
			}
		}
	}
	return cases
}

// compared makes a case of a true change and a predicted one. The action must be right, and so must its place if that is known.
func (truth change) compared(given change) *runs.Case {
	c := &runs.Case{Gold: truth.label(), Predicted: given.label()}
	if c.Gold == c.Predicted && truth.place() != "?" && placeKey(truth.place()) != placeKey(given.place()) {
		c.Predicted += ", elsewhere"
		c.Note("true_place", truth.place())
		c.Note("given_place", given.place())
	}
	c.Wrong = c.Gold != c.Predicted
	return c
}

// label is the action as ProPara has it, which knows no change of state.
func (c change) label() string {
	if c.action == "" || c.action == tracking.Change {
		return string(tracking.None)
	}
	return string(c.action)
}

// place returns where a change leaves its thing, or ends it. It is "?" if that is unknown, or if nothing happens.
func (c change) place() string {
	switch c.action {
	case tracking.Create, tracking.Move:
		return c.after
	case tracking.Destroy:
		return c.before
	}
	return "?"
}

// namesThing reports whether a sentence has the last word of one of a thing's names.
func namesThing(sentence string, thing tracking.Thing) bool {
	said := words.Content(sentence)
	return slices.ContainsFunc(strings.Split(string(thing), ";"), func(name string) bool {
		own := words.Content(name)
		return len(own) > 0 && slices.Contains(said, own[len(own)-1])
	})
}
