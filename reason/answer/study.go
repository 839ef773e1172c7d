package answer

import (
	"cmp"
	"math"
	"slices"

	"procreason/graph"
	"procreason/query"
	"procreason/query/proof"
	"procreason/query/syntax"
)

// Share is what one signal adds to an option's score.
type Share struct {
	Group   string  `json:"group"`
	Feature string  `json:"feature"`
	Score   float64 `json:"score"`
	// Help is the feature in words, where the rules define share_help/2.
	Help string `json:"help,omitempty"`
}

// Study is the evidence that the rules have for one option.
type Study struct {
	Matches []Match `json:"matches"`
	Shares  []Share `json:"shares"`
}

// Study gathers an option's evidence, and its shares with the largest first.
func (a *Attempt) Study(label string) (s Study, err error) {
	if s.Matches, err = a.Matches(label); err != nil {
		return s, err
	}
	help, err := a.shareHelp()
	if err != nil {
		return s, err
	}
	rows, err := a.ask("share", 5, "share(_, %s, Group, Feature, S)", label)
	if err != nil {
		return s, err
	}
	for i := range rows.Len() {
		if score, _ := rows.Float(i, 2); score != 0 {
			s.Shares = append(s.Shares, Share{rows.Term(i, 0).Text, rows.Term(i, 1).Text, score, help[rows.Term(i, 1).Text]})
		}
	}
	slices.SortStableFunc(s.Shares, func(x, y Share) int { return cmp.Compare(math.Abs(y.Score), math.Abs(x.Score)) })
	return s, nil
}

func (a *Attempt) shareHelp() (map[string]string, error) {
	goal, err := a.scorer.optional("share_help", 2, "share_help(Feature, Words)")
	if goal == nil {
		return nil, err
	}
	rows, err := a.Query(goal)
	help := map[string]string{}
	for i := 0; err == nil && i < rows.Len(); i++ {
		help[rows.Term(i, 0).Text] = rows.Term(i, 1).Text
	}
	return help, err
}

// MatchedRoles lists the roles in which an option has any evidence.
func (a *Attempt) MatchedRoles(label string) (roles []string, err error) {
	rows, err := a.ask("evidence", 7, "evidence(_, %s, Role, _, _, _, _)", label)
	if err != nil {
		return nil, err
	}
	for i := range rows.Len() {
		roles = append(roles, rows.Term(i, 0).Text)
	}
	return roles, nil
}

// Knows reports whether the store knows an option's text, by the program's unknown_name/2 or else by names/2.
func (a *Attempt) Knows(option string) (bool, error) {
	text := syntax.Spell(graph.String(option))
	goal := "names(" + text + ", _)"
	if a.scorer.program.Defines("unknown_name", 2) {
		goal = `\+ unknown_name(_, ` + text + ")"
	}
	rows, err := a.Ask(goal)
	return err == nil && rows.Len() > 0, err
}

// NeedsDerivation reports whether the rules, by needs_derivation/1, answer this question only by a chain of reasoning.
func (a *Attempt) NeedsDerivation() (bool, error) {
	goal, err := a.scorer.optional("needs_derivation", 1, "needs_derivation(_)")
	if goal == nil {
		return false, err
	}
	count, err := a.Count(goal)
	return count > 0, err
}

// Ask runs a goal about the question.
func (a *Attempt) Ask(goal string) (*query.Rows, error) {
	prepared, err := a.scorer.program.Prepare(goal)
	if err != nil {
		return nil, err
	}
	return a.Query(prepared)
}

// ProveShared is ProveScore with each step explained wherever it is used, for a reader who opens steps one by one.
func (a *Attempt) ProveShared(option Scored) (*proof.Node, error) {
	return a.Prove("score", Node, graph.Atom(option.Label), option.term)
}
