package answer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"procreason/graph"
	"procreason/ingest/english/words"
	"procreason/query"
	"procreason/query/proof"
	"procreason/query/syntax"
)

// shownMatches is the number of matches in an explanation, and shownFrames that of the sentences behind them.
const shownMatches, shownFrames = 6, 3

// A printed explanation has at most 25 lines, and a step takes up to two.
const shownSteps, shownNotes = 10, 4

// Explanation says why an answer won, as a teacher would. It is read off the proofs.
type Explanation struct {
	// Verdict is the answer with its confidence, or why there is none.
	Verdict string `json:"verdict"`
	// Steps is the chain of reasoning, where one decided. Otherwise Matches holds the word evidence.
	Steps   []Step  `json:"steps,omitempty"`
	Matches []Match `json:"matches"`
	// Notes holds what the rules say for the answer beyond matches, through remark/4.
	Notes []string `json:"notes,omitempty"`
	// RunnerUp is the next best option, and Objection why it lost.
	RunnerUp  string `json:"runner_up,omitempty"`
	Objection string `json:"objection,omitempty"`
	// Proof is the proof of the winning score, if it was asked for or if the rules show no matches.
	Proof *proof.Node `json:"proof,omitempty"`
}

// Match is words of the question that match words of a stored sentence.
type Match struct {
	Role     string  `json:"role"`
	Said     string  `json:"said"`
	Known    string  `json:"known"`
	Strength float64 `json:"strength"`
	// Share is the part of the answer's lead over the runner-up that is lost without these words, or 0 if that was not measured.
	Share float64 `json:"share,omitempty"`
	// Because holds WordNet's reasons, each with its path of synsets.
	Because []string `json:"because"`
	From    Sentence `json:"from"`
}

// Sentence is a stored frame.
type Sentence struct {
	Frame string `json:"frame"`
	Text  string `json:"text"`
	File  string `json:"file"`
	Line  int    `json:"line"`
}

// Explain explains a result of this attempt, with the full proof if prove is set.
func (a *Attempt) Explain(result Result, prove bool) (e *Explanation, err error) {
	choice, ok := result.Choice()
	if !ok {
		return &Explanation{Verdict: result.WhyNoAnswer()}, nil
	}
	e = &Explanation{Verdict: fmt.Sprintf("%s (confidence %.2f)", named(choice.Option), choice.Confidence)}
	e.Matches = []Match{}
	if e.Steps, err = a.Derivation(choice.Label); err == nil && e.Steps == nil {
		err = a.addWordEvidence(e, result.Ranking)
	}
	if err == nil && len(result.Ranking) > 1 {
		e.RunnerUp = result.Ranking[1].Text
		e.Objection, err = a.Objection(choice, result.Ranking[1])
	}
	if err == nil && (prove || len(e.Steps)+len(e.Matches)+len(e.Notes) == 0) {
		e.Proof, err = a.ProveScore(choice)
	}
	return e, err
}

// addWordEvidence says what speaks for the best option of a ranking.
func (a *Attempt) addWordEvidence(e *Explanation, ranking []Scored) (err error) {
	choice := ranking[0]
	if e.Notes, err = a.messages("remark", choice.Label); err != nil {
		return err
	}
	if len(ranking) == 1 {
		e.Matches, err = a.Matches(choice.Label)
		return err
	}
	e.Matches, err = a.decisiveMatches(choice, ranking[1])
	return err
}

// Objection says why an option lost to the answer. Rules that give no reason leave only the scores to tell.
func (a *Attempt) Objection(choice, loser Scored) (string, error) {
	objections, err := a.messages("objection", loser.Label)
	if err != nil {
		return "", err
	}
	// What can be said against the answer too does not tell the two apart.
	shared, err := a.messages("objection", choice.Label)
	objections = slices.DeleteFunc(objections, func(objection string) bool { return slices.Contains(shared, objection) })
	return append(objections, fmt.Sprintf("it fits less well, scoring %.2f against %.2f", loser.Score, choice.Score))[0], err
}

func named(option Option) string {
	if option.Label == option.Text {
		return option.Text
	}
	return "(" + option.Label + ") " + option.Text
}

// ProveScore returns the proof of an option's score.
func (a *Attempt) ProveScore(option Scored) (*proof.Node, error) {
	node, err := a.Prove("score", Node, graph.Atom(option.Label), option.term)
	if err != nil {
		return nil, err
	}
	return node.Tree(), nil
}

// ask runs a goal about one option, whose label it takes for L. It gives no rows if the program lacks the predicate.
func (a *Attempt) ask(predicate string, arity int, goal, label string) (*query.Rows, error) {
	prepared, err := a.scorer.optional(predicate, arity, fmt.Sprintf(goal, syntax.Spell(graph.Atom(label))))
	if prepared == nil {
		return &query.Rows{}, err
	}
	return a.Query(prepared)
}

// messages returns what remark/4 or objection/4 says of an option, the strongest first.
func (a *Attempt) messages(predicate, label string) (messages []string, err error) {
	rows, err := a.ask(predicate, 4, "order_by([desc(S)], "+predicate+"(_, %s, Message, S))", label)
	if err != nil {
		return nil, err
	}
	for i := range rows.Len() {
		messages = append(messages, rows.Term(i, 0).Text)
	}
	return messages, nil
}

// Matches returns the strongest of evidence/7 for an option: one match for each phrase, from a few sentences.
func (a *Attempt) Matches(label string) ([]Match, error) {
	rows, err := a.ask("evidence", 7, "order_by([desc(S)], (evidence(_, %s, Role, Said, Known, F, S), text(F, Text), file(F, File), line(F, Line)))", label)
	if err != nil {
		return nil, err
	}
	matches := []Match{}
	var frames []string
	for i := 0; i < rows.Len() && len(matches) < shownMatches; i++ {
		role, said, known, frame, strength := rows.Term(i, 0), rows.Term(i, 1), rows.Term(i, 2), rows.Term(i, 3), rows.Term(i, 4)
		isNew := !slices.Contains(frames, frame.Text)
		if isNew && len(frames) == shownFrames || slices.ContainsFunc(matches, func(m Match) bool { return covers(m.Said, said.Text) }) {
			continue
		}
		if isNew {
			frames = append(frames, frame.Text)
		}
		node, err := a.ProveBriefly("evidence", Node, graph.Atom(label), role, said, known, frame, strength)
		if err != nil {
			return nil, err
		}
		line, _ := rows.Term(i, 7).Int()
		m := Match{Role: role.Text, Said: said.Text, Known: known.Text, From: Sentence{frame.Text, rows.Term(i, 5).Text, rows.Term(i, 6).Text, int(line)}}
		m.Strength, _ = strength.Float()
		if m.Because, err = a.reasons(&m, node); err != nil {
			return nil, err
		}
		matches = append(matches, m)
	}
	slices.SortStableFunc(matches, func(x, y Match) int {
		return cmp.Compare(slices.Index(frames, x.From.Frame), slices.Index(frames, y.From.Frame))
	})
	return matches, nil
}

// covers reports whether a phrase already has all the content words of another.
func covers(phrase, other string) bool {
	have := words.Content(phrase)
	return !slices.ContainsFunc(words.Content(other), func(word string) bool { return !slices.Contains(have, word) })
}

// String lays the explanation out for a terminal.
func (e *Explanation) String() string {
	var text strings.Builder
	text.WriteString(e.Verdict + "\n")
	for _, step := range e.shownSteps() {
		text.WriteString("  " + step.String() + "\n")
	}
	for _, note := range e.Notes[:min(len(e.Notes), shownNotes)] {
		text.WriteString("  " + note + "\n")
	}
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for i, m := range e.Matches {
		fmt.Fprintf(table, "  %s\t\"%s\"\t%s\t%s\n", m.Role, m.Said, m.relation(), m.grounds())
		if m.From.File != "" && (i+1 == len(e.Matches) || e.Matches[i+1].From != m.From) {
			fmt.Fprintf(table, "  from\t\"%s\"  %s:%d\n", m.From.Text, m.From.File, m.From.Line)
		}
	}
	_ = table.Flush() // a builder takes everything
	if len(e.Matches) > 0 {
		text.WriteString("  this is word evidence: no chain of reasoning leads to an answer\n")
	}
	if e.RunnerUp != "" {
		fmt.Fprintf(&text, "not %s: %s\n", strings.TrimSuffix(e.RunnerUp, "."), e.Objection)
	}
	if e.Proof != nil {
		text.WriteString("\n" + strings.TrimSuffix(e.Proof.String(), "\n") + "\n")
	}
	return text.String()
}

// shownSteps leaves out the middle of a long chain, unless the proof was asked for too.
func (e *Explanation) shownSteps() []Step {
	if len(e.Steps) <= shownSteps || e.Proof != nil {
		return e.Steps
	}
	const half = shownSteps / 2
	gap := Step{Words: fmt.Sprintf("(%d more, which --why shows)", len(e.Steps)-shownSteps)}
	return slices.Concat(e.Steps[:half], []Step{gap}, e.Steps[len(e.Steps)-half:])
}

func (m *Match) relation() string {
	switch {
	case m.Role == subjectRole:
		return "is close to this"
	case m.Known == "":
		return "fits it better"
	}
	return `matches "` + m.Known + `"`
}

func (m *Match) grounds() string {
	var grounds []string
	for _, reason := range m.Because {
		plain, _, _ := strings.Cut(reason, " (") // the path of synsets is for the proof
		grounds = append(grounds, plain)
	}
	if m.Share >= 1 {
		grounds = append(grounds, "all of the lead")
	} else if m.Share > 0 {
		grounds = append(grounds, fmt.Sprintf("%.0f%% of the lead", 100*m.Share))
	}
	return strings.Join(grounds, "; ")
}
