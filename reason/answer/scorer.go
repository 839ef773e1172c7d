package answer

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"procreason/graph"
	"procreason/query"
)

// Scorer answers questions with one program. It is safe for concurrent use.
type Scorer struct {
	program *query.Program
	score   *query.Goal
	// The goals of optional predicates are nil where the program does not define them.
	confidence, unknown, shortlist *query.Goal
	// vectorShares is planned on first use, as only explanations ask it.
	vectorShares func() (*query.Goal, error)
}

// NewScorer returns the Scorer for a program that defines score/3.
func NewScorer(program *query.Program) (s *Scorer, err error) {
	s = &Scorer{program: program}
	s.vectorShares = sync.OnceValues(s.planVectorShares)
	if s.score, err = program.Prepare("score(_, Label, Score)"); err != nil {
		return nil, err
	}
	if s.confidence, err = s.optional("confidence", 3, "confidence(_, Label, Confidence)"); err != nil {
		return nil, err
	}
	if s.shortlist, err = s.optional("shortlist", 2, "shortlist(_, Process)"); err != nil {
		return nil, err
	}
	s.unknown, err = s.optional("unknown_name", 2, "unknown_name(_, Name)")
	return s, err
}

func (s *Scorer) optional(name string, arity int, goal string) (*query.Goal, error) {
	if !s.program.Defines(name, arity) {
		return nil, nil
	}
	return s.program.Prepare(goal)
}

// Shortlists reports whether the program picks the processes that are worth scoring for a question without options.
func (s *Scorer) Shortlists() bool { return s.shortlist != nil }

// Shortlist returns those processes.
func (s *Scorer) Shortlist(ctx context.Context, analysis Analysis) ([]string, error) {
	attempt, err := s.Start(ctx, analysis)
	if err != nil {
		return nil, err
	}
	defer attempt.Close()
	return attempt.texts(s.shortlist)
}

// texts returns the first column of a goal's rows.
func (a *Attempt) texts(goal *query.Goal) (texts []string, err error) {
	rows, err := a.Query(goal)
	if err != nil {
		return nil, err
	}
	for i := range rows.Len() {
		texts = append(texts, rows.Term(i, 0).Text)
	}
	return texts, nil
}

// Scored is an option with its score.
type Scored struct {
	Option
	Score      float64 `json:"score"`
	Confidence float64 `json:"confidence"`
	// term is the score as the program gave it, for proofs.
	term graph.Term
}

// Result is what a program made of a question.
type Result struct {
	// Ranking holds the options that have a score, the best first.
	Ranking []Scored `json:"ranking"`
	// Abstention says why there is no answer. If it is empty, the answer is the first of Ranking.
	Abstention string `json:"abstention,omitempty"`
	// Unknown lists the options that name nothing in the store, when it abstains.
	Unknown []string `json:"unknown,omitempty"`
	// Warnings tell of arithmetic in the rules that had no result.
	Warnings []string `json:"warnings,omitempty"`
}

// Choice returns the answer, unless the program abstained.
func (r *Result) Choice() (Scored, bool) {
	if r.Abstention != "" || len(r.Ranking) == 0 {
		return Scored{}, false
	}
	return r.Ranking[0], true
}

// Attempt is one question being worked on. It is for one goroutine, and must be closed.
type Attempt struct {
	Analysis
	*query.Run
	scorer *Scorer
	// restart begins another attempt, which ends when this one's context does.
	restart func(Analysis) (*Attempt, error)
}

// Start begins work on a question.
func (s *Scorer) Start(ctx context.Context, analysis Analysis) (*Attempt, error) {
	run, err := s.program.Start(ctx, analysis.Facts)
	return &Attempt{analysis, run, s, func(other Analysis) (*Attempt, error) { return s.Start(ctx, other) }}, err
}

// Result scores the options. The highest score wins; no score, or a tie at the top, abstains.
func (a *Attempt) Result() (Result, error) {
	ranking, err := a.ranking()
	if err != nil {
		return Result{}, err
	}
	result := Result{Ranking: ranking}
	switch {
	case len(ranking) == 0:
		result.Abstention = "no evidence for any option"
	case len(ranking) > 1 && ranking[0].Score == ranking[1].Score:
		result.Abstention = fmt.Sprintf("%q and %q tie", ranking[0].Text, ranking[1].Text)
	}
	if result.Abstention != "" && a.scorer.unknown != nil {
		if result.Unknown, err = a.texts(a.scorer.unknown); err != nil {
			return Result{}, err
		}
	}
	err = a.addConfidence(ranking)
	shareAmongTied(ranking)
	for _, warning := range a.Warnings() {
		result.Warnings = append(result.Warnings, warning.Error())
	}
	return result, err
}

// ranking gives an option with several scores its highest.
func (a *Attempt) ranking() ([]Scored, error) {
	scores, err := a.byLabel(a.scorer.score, "score")
	var ranking []Scored
	for _, option := range a.Options {
		if term, ok := scores[option.Label]; ok {
			score, _ := term.Float()
			ranking = append(ranking, Scored{Option: option, Score: score, term: term})
		}
	}
	slices.SortFunc(ranking, func(x, y Scored) int { return cmp.Or(cmp.Compare(y.Score, x.Score), cmp.Compare(x.Text, y.Text)) })
	return ranking, err
}

// addConfidence takes the program's own confidence or, if it defines none, each option's share of the scores above zero.
func (a *Attempt) addConfidence(ranking []Scored) error {
	if a.scorer.confidence == nil {
		total := 0.0
		for _, option := range ranking {
			total += max(0, option.Score)
		}
		for i := range ranking {
			if ranking[i].Score > 0 {
				ranking[i].Confidence = ranking[i].Score / total
			}
		}
		return nil
	}
	confidences, err := a.byLabel(a.scorer.confidence, "confidence")
	for i := range ranking {
		confidence, _ := confidences[ranking[i].Label].Float()
		ranking[i].Confidence = min(1, max(0, confidence))
	}
	return err
}

// shareAmongTied divides the chance that the other options leave among those with the best score, as only one of them can be right.
func shareAmongTied(ranking []Scored) {
	tied := 0
	for tied < len(ranking) && ranking[tied].Score == ranking[0].Score {
		tied++
	}
	left := 1.0
	if tied > 1 {
		for _, other := range ranking[tied:] {
			left = max(0, left-other.Confidence)
		}
	}
	for i := range tied {
		ranking[i].Confidence = min(ranking[i].Confidence, left/float64(tied))
	}
}

// byLabel returns the highest number that a goal gives each label.
func (a *Attempt) byLabel(goal *query.Goal, predicate string) (map[string]graph.Term, error) {
	rows, err := a.Query(goal)
	if err != nil {
		return nil, err
	}
	numbers := map[string]graph.Term{}
	for i := range rows.Len() {
		label, number := rows.Term(i, 0).Text, rows.Term(i, 1)
		if _, ok := rows.Float(i, 1); !ok {
			return nil, fmt.Errorf("%s/3 gives option %s the value %q, which is not a number", predicate, label, number.Text)
		}
		numbers[label] = number // rows come in rising order
	}
	return numbers, nil
}

// WhyNoAnswer says in a line why the program abstained, and which names it does not know.
func (r *Result) WhyNoAnswer() string {
	line := "no answer: " + r.Abstention
	for i, name := range r.Unknown {
		if i == 0 {
			line += fmt.Sprintf("; the store does not know %q", name)
		} else {
			line += fmt.Sprintf(", %q", name)
		}
	}
	return line
}
