package reason

import (
	"context"
	"fmt"
	"strings"
	"time"

	"procreason/graph"
	"procreason/ingest/english"
	"procreason/ingest/english/events"
	"procreason/ingest/english/roles"
	"procreason/ingest/english/syntax"
)

// ParserMeasure is one figure for the shipped parser. docs/english.md defines each.
type ParserMeasure struct {
	Name  string
	Value float64
}

// EvaluateParser parses the raw text of each paragraph of a CoNLL-U treebank on one core, and compares the result with it.
func EvaluateParser(ctx context.Context, treebank string, progress graph.Progress) ([]ParserMeasure, error) {
	trees, err := readTreebank(treebank)
	if err != nil {
		return nil, err
	}
	var a syntax.Agreement
	var spent time.Duration
	for from, to := 0, 1; from < len(trees); from, to = to, to+1 {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for to < len(trees) && !trees[to].NewParagraph {
			to++
		}
		gold := sentencesOf(trees[from:to])
		text, start := rawText(gold), time.Now()
		system := syntax.Analyse(text)
		spent += time.Since(start)
		a.Add(gold, system)
		progress.Report("parsing", int64(to), int64(len(trees)))
	}
	f1 := func(both int) float64 {
		return 100 * events.Overlap{Both: both, Found: a.SystemWords, Wanted: a.GoldWords}.F1()
	}
	return []ParserMeasure{
		{"sentences", 100 * events.Overlap{Both: a.Sentences, Found: a.SystemSentences, Wanted: a.GoldSentences}.F1()},
		{"words", f1(a.Words)}, {"upos", f1(a.UPOS)}, {"xpos", f1(a.XPOS)}, {"lemmas", f1(a.Lemmas)},
		{"uas", f1(a.Heads)}, {"las", f1(a.Relations)}, {"words_per_second", float64(a.SystemWords) / spent.Seconds()},
	}, nil
}

func rawText(sentences []english.Sentence) string {
	texts := make([]string, len(sentences))
	for i, s := range sentences {
		texts[i] = s.Text
	}
	return strings.Join(texts, " ")
}

// RoleTrials says which cross-validations to run, and whether to score the table's sentences or the library's.
type RoleTrials struct {
	Setups []roles.Setup
	Splits []roles.Split
	Style  roles.Style
}

// RoleScore compares out-of-fold labels with the corpus's own, word by word.
type RoleScore struct {
	Setup roles.Setup
	Split roles.Split
	// Role is one role, or "all" for input, result, enabler and trigger together.
	Role                  string
	Precision, Recall, F1 float64
	// Words counts the words that have the role in the corpus.
	Words int
}

// EvaluateRoles trains and scores five labellers for each trial.
func EvaluateRoles(ctx context.Context, data RoleData, trials RoleTrials, progress graph.Progress, warn func(string)) ([]RoleScore, error) {
	corpus, err := data.Read(ctx, progress)
	if err != nil {
		return nil, err
	}
	examples, unplaced := corpus.fromTable, 0
	if trials.Style == roles.Library {
		examples = corpus.fromLibrary
	}
	for _, e := range examples {
		unplaced += e.Unplaced
	}
	if unplaced > 0 {
		warn(fmt.Sprintf("%s: %d fillers do not stand in their sentence, and are not scored", data.Table, unplaced))
	}
	var scores []RoleScore
	for _, setup := range trials.Setups {
		for _, split := range trials.Splits {
			labelled, err := corpus.training(setup).OutOfFold(ctx, examples, split)
			if err != nil {
				return nil, err
			}
			add := func(name string, counted ...string) {
				o := roles.Compare(examples, labelled, counted...)
				scores = append(scores, RoleScore{setup, split, name, float64(o.Both) / float64(max(o.Found, 1)), float64(o.Both) / float64(max(o.Wanted, 1)), o.F1(), o.Wanted})
			}
			add("all", roles.Table.Roles()...)
			for _, role := range trials.Style.Roles() {
				add(role, role)
			}
		}
	}
	return scores, nil
}
