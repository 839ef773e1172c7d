package direction

import (
	"slices"
	"strings"
)

// Supposition cuts a question into what it supposes and what it asks about: "if there is less rain", and "erosion will".
// The second is empty where the options say it, as after "What would happen without rain?".
func Supposition(stem string) (supposed, asked string, ok bool) {
	r := readQuestion(stem)
	about, isNamed := r.askedSpan()
	given, ok := r.supposedSpan(about)
	for i := about.from + 1; !ok && i < about.to; i++ {
		if r.word(i) == "without" { // what happens to plants without light
			given, about.to, ok = span{i, about.to}, i, true
		}
	}
	if !ok {
		return "", "", false
	}
	if !isNamed {
		if about = r.clauseAt(max(0, r.trim(r.all()).to-1)); about.from < given.to && about.to > given.from { // "erosion will ____ if ..."
			about = span{r.clauseAt(max(0, given.from-1)).from, given.from}
		}
	}
	if is("condition-opener", r.word(given.from)) {
		given.from++
	}
	return strings.TrimRight(r.phrase(given), ".?…"), strings.TrimRight(r.phrase(about), ".?…"), true
}

// Answers returns the two answers that "If there is less rain, what happens to erosion?" calls for, or nil for another kind of question.
func Answers(stem string) []string {
	supposed, asked, ok := Supposition(stem)
	if !ok || asked == "" || !slices.ContainsFunc(Changes(supposed), func(c Change) bool { return c.Marked }) {
		return nil
	}
	lower := strings.ToLower(strings.TrimRight(stem, " _.?…"))
	// In "What happens to vapor when it cools?" the thing itself changes, and the answer is what it becomes.
	itself := slices.ContainsFunc(strings.Fields(strings.ToLower(supposed)), func(word string) bool { return word == "it" || word == "they" })
	if itself || !strings.Contains(lower, "happen to") && !strings.Contains(lower, "happens to") && !strings.HasSuffix(lower, " will") {
		return nil
	}
	return []string{"increases", "decreases"}
}

// supposedSpan returns the last clause of condition or, failing that, the last that states a change, short of what is asked about.
func (r *reading) supposedSpan(asked span) (given span, ok bool) {
	isCondition := false
	for i := 0; i < len(r.tokens); {
		clause := r.clauseAt(i)
		i = clause.to
		if asked.to > 0 && clause.to == asked.to { // how does less rain affect erosion
			clause.to = asked.from - 1
		}
		first := slices.IndexFunc(r.cues, func(c Cue) bool { return c.states() && c.from >= clause.from && c.from < clause.to })
		switch opener := r.word(clause.from); {
		case is("condition-opener", opener) && clause.to > clause.from+1 && (!isCondition || first >= 0):
			if !ok || opener != "as" && opener != "after" || first >= 0 {
				given, ok, isCondition = clause, true, true
			}
		case first >= 0 && !isCondition:
			if given, ok = clause, true; r.word(r.cues[first].from) == "without" {
				given.from = r.cues[first].from
			}
		}
	}
	return given, ok
}

// Sought reads "What prevents rust?" or "Smoking causes ____". It returns the end that is asked for, cause or effect,
// and the thing at the other end with the sign that the link must have.
func Sought(question string) (end string, known []Change) {
	r := read(question)
	if len(r.tokens) == 0 || r.clauseAt(0).to < len(r.tokens) || slices.ContainsFunc(r.cues, func(c Cue) bool { return c.Kind == Negation }) {
		return "", nil
	}
	for i := range r.tokens {
		j, ok := r.jointAt(i)
		if !ok {
			continue
		}
		before, after := span{0, j.from}, span{j.to, len(r.tokens)}
		seeksBefore := len(r.contentWords(after)) > 0
		thing := before
		if seeksBefore {
			if thing = after; r.word(0) != "what" && r.word(0) != "which" {
				return "", nil
			}
		}
		if end = "effect"; seeksBefore != j.backward {
			end = "cause"
		}
		// Words that the thing's phrase leaves over would narrow the question down.
		if len(r.contentWords(r.nounPhrase(thing))) < len(r.contentWords(thing)) {
			return "", nil
		}
		for _, c := range Changes(r.phrase(thing)) {
			known = append(known, Change{c.Thing, c.Sign * j.sign, c.Marked})
		}
		return end, known
	}
	return "", nil
}
