package answer

import (
	"procreason/graph"
)

// Verdict is what a course text says of a question's key.
type Verdict string

// The verdicts.
const (
	Supported    Verdict = "supported"
	Unsupported  Verdict = "unsupported"
	Contradicted Verdict = "contradicted"
)

// Support is a verdict with its grounds.
type Support struct {
	Verdict Verdict `json:"verdict"`
	// Reason says why in a few words, such as "the text gives: erosion".
	Reason string `json:"reason"`
	// Sentence supports or contradicts the key or, for an unsupported one, comes closest to it. It may be nil.
	// A sentence of the question's passage has no file, and a line of a process file no text.
	Sentence *Sentence `json:"sentence,omitempty"`
}

// Doubtful reports whether a key was checked, and is unsupported or contradicted.
func (s *Support) Doubtful() bool { return s != nil && s.Verdict != Supported }

// Support returns what support/5 says of an option, or nil if it says nothing.
func (a *Attempt) Support(label string) (*Support, error) {
	rows, err := a.ask("support", 5, "support(_, %s, Verdict, Reason, Source)", label)
	if err != nil || rows.Len() == 0 {
		return nil, err
	}
	verdict, reason, source := rows.Term(0, 0), rows.Term(0, 1), rows.Term(0, 2)
	support := &Support{Verdict: Verdict(verdict.Text), Reason: reason.Text}
	support.Sentence, err = a.sentenceOf(source, "support", Node, graph.Atom(label), verdict, reason, source)
	return support, err
}
