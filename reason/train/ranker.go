package train

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/ingest"
	"procreason/query"
	"procreason/query/diag"
	"procreason/reason"
	"procreason/reason/answer"
	"procreason/reason/measure"
	"procreason/reason/programs"
	"procreason/reason/ranker"
)

// WeightsPath is where the ranker's weights stand in the repository.
const WeightsPath = "reason/rules/weights.dl"

// Ablations names what can be taken from the default rules, to measure what it adds.
// Several that are joined by a plus sign are taken together.
var Ablations = []string{"roles", "structure", "wordnet", "vectors"}

// hiddenFacts are the stored facts that an ablation takes away, from derivations as well as from signals.
var hiddenFacts = map[string][]*vocab.Predicate{
	"roles": {vocab.Filler},
	"structure": {
		vocab.Law, vocab.ProcessNeeds, vocab.ProcessMakes, vocab.ProcessChanges, vocab.ProcessMoves, vocab.ProcessRate, vocab.ProcessCauses,
		vocab.Stage, vocab.StageName, vocab.KindOf, vocab.Opposite,
	},
}

// examSets weighs the question files of a data folder. Questions outside the field mostly teach the rules when to doubt.
// Only the library knows enough for the last two, so the thinner stores are not asked those.
var examSets = []struct {
	name        string
	weight      float64
	libraryOnly bool
}{{"paper", 1, false}, {"process", 1, false}, {"instance", 1, false}, {"openbook-process", 1, true}, {"other-science", 0.4, true}}

// RankerScore is the cross-validated accuracy on one question file with one body of knowledge.
type RankerScore struct {
	// Without is the ablation, or empty.
	Without, Knowledge, Questions string
	measure.Confident
}

// Ranker fits the weights of the default rules, writes them to a file and returns their cross-validated scores.
func Ranker(ctx context.Context, dataDir, out string, progress graph.Progress) (scores []RankerScore, err error) {
	err = writeModel(out, func() (string, error) {
		var weights ranker.Weights
		weights, scores, err = fitRanker(ctx, dataDir, []string{""}, progress)
		return weights.Rules(), err
	})
	return scores, err
}

// EvaluateRanker cross-validates the default rules: whole if without is empty, or else once without each of those Ablations.
func EvaluateRanker(ctx context.Context, dataDir string, without []string, progress graph.Progress) ([]RankerScore, error) {
	for _, name := range strings.FieldsFunc(strings.Join(without, "+"), func(r rune) bool { return r == '+' }) {
		if !slices.Contains(Ablations, name) {
			return nil, fmt.Errorf("cannot do without %q: choose from %s", name, strings.Join(Ablations, ", "))
		}
	}
	if len(without) == 0 {
		without = []string{""}
	}
	_, scores, err := fitRanker(ctx, dataDir, without, progress)
	return scores, err
}

// fitRanker fits the weights over three scratch stores: the library, the textbooks and the first paper's table.
// It does so once for each ablation, and returns the last weights.
func fitRanker(ctx context.Context, dataDir string, ablations []string, progress graph.Progress) (weights ranker.Weights, scores []RankerScore, err error) {
	exams, inField, err := examCases(ctx, dataDir)
	if err != nil {
		return weights, nil, err
	}
	trainer := ranker.Trainer{Progress: progress}
	for _, w := range []struct {
		ranker.World
		builtin reason.Builtin
		paths   []string
	}{
		{ranker.World{Name: "library", Exams: exams}, reason.BuiltinAll, nil},
		{ranker.World{Name: "textbooks", Exams: inField}, reason.BuiltinLexicons, textbooksIn(dataDir)},
		{ranker.World{Name: "paper", Exams: inField}, reason.BuiltinLexicons, []string{RoleDataIn(dataDir).Table}},
	} {
		scratch, err := newScratch(ctx, w.builtin, progress, w.paths...)
		if err != nil {
			return weights, nil, err
		}
		defer scratch.remove()
		v, err := scratch.View(ctx)
		if err != nil {
			return weights, nil, err
		}
		defer v.Close()
		w.Compile = func(weights string) (*query.Program, error) {
			return query.Compile(trainingOptions(v, weights, trainer.Without))
		}
		trainer.Worlds = append(trainer.Worlds, w.World)
	}
	for _, ablation := range ablations {
		trainer.Without = strings.Split(ablation, "+")
		var outcomes []ranker.Outcome
		if weights, outcomes, err = trainer.Train(ctx); err != nil {
			return weights, nil, err
		}
		scores = append(scores, scoresOf(outcomes, ablation)...)
	}
	return weights, scores, nil
}

func textbooksIn(dataDir string) []string {
	return []string{filepath.Join(dataDir, "textbooks", "biology-concepts"), filepath.Join(dataDir, "textbooks", "physics")}
}

func scoresOf(outcomes []ranker.Outcome, without string) []RankerScore {
	var scores []RankerScore
	for _, o := range outcomes {
		for _, set := range []string{"all", o.Set} {
			i := slices.IndexFunc(scores, func(s RankerScore) bool { return s.Knowledge == o.World && s.Questions == set })
			if i < 0 {
				i, scores = len(scores), append(scores, RankerScore{Without: without, Knowledge: o.World, Questions: set})
			}
			scores[i].Add(o.Right, o.Confidence)
		}
	}
	return scores
}

func trainingOptions(v *graph.Snapshot, weights string, without []string) query.Options {
	if slices.Contains(without, "wordnet") {
		v = v.Only(func(source string) bool { return source != ingest.WordNetSource })
	}
	o := programs.WithBuiltins(v, query.Options{Use: []string{"default"}, Inputs: vocab.Asked})
	for _, name := range without { // an input is read from the question's facts, which have none of these
		o.Inputs = slices.Concat(o.Inputs, hiddenFacts[name])
	}
	o.Library.Text = rulesWith(WeightsPath, weights)
	return o
}

func examCases(ctx context.Context, dataDir string) (cases, inField []ranker.Case, err error) {
	for _, set := range examSets {
		quiz, err := reason.ReadQuiz(ctx, nil, filepath.Join(dataDir, "questions", set.name+".jsonl"))
		if err != nil {
			return nil, nil, err
		}
		for q, err := range quiz.All() {
			if err != nil {
				return nil, nil, err
			}
			if q.Key == "" {
				return nil, nil, diag.At(q.File, q.Line, "the question has no key, which training needs")
			}
			cases = append(cases, ranker.Case{Question: answer.WithoutKey(q), Key: q.Key, Set: set.name, Weight: set.weight})
			if !set.libraryOnly {
				inField = append(inField, cases[len(cases)-1])
			}
		}
	}
	return cases, inField, nil
}
