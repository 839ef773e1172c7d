package answer

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"procreason/ingest/english/words"
	"procreason/ingest/process"
	"procreason/query"
)

// An explanation tries so many phrases, and shows the weightiest few of those that have at least this share of the lead.
const (
	triedReasons, shownReasons = 16, 4
	leastShare                 = 0.05
)

// subjectRole marks a Match that word vectors made: no word is shared, or the shared one matters less.
const subjectRole = "subject"

// lead is how far one option's score lies above another's, and how much of that comes from word vectors.
type lead struct{ whole, vectors float64 }

// decisiveMatches returns what most separates the winner from the runner-up, the weightiest first. It measures each
// phrase by asking the question again without it, so it holds for any rules, however they score.
func (a *Attempt) decisiveMatches(winner, second Scored) ([]Match, error) {
	matches, err := a.Matches(winner.Label)
	if err != nil {
		return nil, err
	}
	subjects, err := a.subjectMatches(winner.Label)
	if err != nil {
		return nil, err
	}
	tried := slices.Clone(matches)
	for _, m := range subjects {
		if len(tried) < triedReasons && !slices.ContainsFunc(matches, func(other Match) bool { return covers(other.Said, m.Said) }) {
			tried = append(tried, m)
		}
	}
	full, err := a.lead(winner.Label, second.Label)
	if err != nil {
		return nil, err
	}
	decisive := []Match{}
	for _, m := range tried {
		left, err := a.leadWithout(m.Said, winner.Label, second.Label)
		if err != nil {
			return nil, err
		}
		lost, byVectors := full.whole-left.whole, full.vectors-left.vectors
		if m.Share = lost / full.whole; m.Share < leastShare {
			continue
		}
		switch mostlyVectors := 2*byVectors > lost; {
		case mostlyVectors && m.Role != subjectRole:
			m.Because = append(m.Because, "mostly by word vectors")
		case mostlyVectors:
			m.Because = []string{"by word vectors"}
		case m.Role == subjectRole: // it counts through many sentences, or against the runner-up
			m.Role, m.From = "word", Sentence{}
		}
		decisive = append(decisive, m)
	}
	if len(decisive) == 0 { // each phrase can be spared, as the others say the same
		return matches[:min(len(matches), shownReasons)], nil
	}
	slices.SortStableFunc(decisive, func(x, y Match) int { return cmp.Compare(y.Share, x.Share) })
	return decisive[:min(len(decisive), shownReasons)], nil
}

// subjectMatches returns what subject_evidence/4 gives for an option: each word with the sentence that is closest to it.
func (a *Attempt) subjectMatches(label string) (matches []Match, err error) {
	rows, err := a.ask("subject_evidence", 4, "subject_evidence(_, %s, Word, F), text(F, Text), file(F, File), line(F, Line)", label)
	if err != nil {
		return nil, err
	}
	for i := range rows.Len() {
		line, _ := rows.Term(i, 4).Int()
		from := Sentence{rows.Term(i, 1).Text, rows.Term(i, 2).Text, rows.Term(i, 3).Text, int(line)}
		matches = append(matches, Match{Role: subjectRole, Said: rows.Term(i, 0).Text, From: from})
	}
	return matches, nil
}

// lead counts a missing score as no lead.
func (a *Attempt) lead(winner, second string) (l lead, err error) {
	scores, err := a.byLabel(a.scorer.score, "score")
	first, scored := scores[winner].Float()
	if err != nil || !scored {
		return lead{}, err
	}
	other, _ := scores[second].Float()
	l.whole = first - other
	goal, err := a.scorer.vectorShares()
	if goal == nil {
		return l, err
	}
	rows, err := a.Query(goal)
	if err != nil {
		return l, err
	}
	signs := map[string]float64{winner: 1, second: -1}
	for i := range rows.Len() {
		share, _ := rows.Float(i, 2)
		l.vectors += signs[rows.Term(i, 0).Text] * share
	}
	return l, nil
}

// planVectorShares returns the goal for what word vectors give each option, or nil if the rules do not say.
func (s *Scorer) planVectorShares() (*query.Goal, error) {
	return s.optional("share", 5, "share(_, Label, vectors, Feature, S)")
}

// leadWithout asks again without a phrase's content words. They go from the question or, if it lacks them, from the winner.
func (a *Attempt) leadWithout(phrase, winner, second string) (lead, error) {
	q, gone := a.Question, words.Content(phrase)
	if covers(q.Text(), phrase) {
		q.Stem, q.Passage = without(q.Stem, gone), without(q.Passage, gone)
		if q.Roles = slices.Clone(q.Roles); !a.rolesGiven {
			q.Roles = nil
		}
		for i, filler := range q.Roles {
			q.Roles[i] = process.Filler{Role: filler.Role, Text: without(filler.Text, gone)}
		}
	} else {
		q.Options = slices.Clone(q.Options)
		option := &q.Options[slices.IndexFunc(q.Options, func(o Option) bool { return o.Label == winner })]
		option.Text = without(option.Text, gone)
	}
	again, err := a.restart(Analyse(q))
	if err != nil {
		return lead{}, err
	}
	defer again.Close()
	return again.lead(winner, second)
}

var wordAndSpace = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\pL\pN]+ ?`) })

// without drops each word that has one of these base forms.
func without(text string, bases []string) string {
	return wordAndSpace().ReplaceAllStringFunc(text, func(word string) string {
		if slices.Contains(bases, words.Base(strings.ToLower(strings.TrimSpace(word)))) {
			return ""
		}
		return word
	})
}
