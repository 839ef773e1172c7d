package train

import (
	"context"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/ingest"
	"procreason/ingest/process"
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
var Ablations = []string{"roles", "wordnet", "verbnet", "vectors"}

// examSets weighs the question files of a data folder. Questions outside the field mostly teach the rules when to doubt.
var examSets = []struct {
	name   string
	weight float64
}{{"paper", 1}, {"process", 1}, {"instance", 1}, {"other-science", 0.4}}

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
	for _, name := range without {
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
	exams, err := examCases(ctx, dataDir)
	if err != nil {
		return weights, nil, err
	}
	practice, err := practiceCases(ctx, RoleDataIn(dataDir), progress)
	if err != nil {
		return weights, nil, err
	}
	// The thinner stores know too little of the other subjects to learn from them.
	inField := slices.DeleteFunc(slices.Clone(exams), func(c ranker.Case) bool { return c.Weight < 1 })
	trainer := ranker.Trainer{Progress: progress}
	for _, w := range []struct {
		ranker.World
		builtin reason.Builtin
		paths   []string
	}{
		{ranker.World{Name: "library", Exams: exams, Practice: practice}, reason.BuiltinAll, nil},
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
		w.Compile = func(weights string, practice bool) (*query.Program, error) {
			return query.Compile(trainingOptions(v, weights, practice, trainer.Without))
		}
		trainer.Worlds = append(trainer.Worlds, w.World)
	}
	for _, trainer.Without = range ablations {
		var outcomes []ranker.Outcome
		if weights, outcomes, err = trainer.Train(ctx); err != nil {
			return weights, nil, err
		}
		scores = append(scores, scoresOf(outcomes, trainer.Without)...)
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

func trainingOptions(v *graph.Snapshot, weights string, practice bool, without string) query.Options {
	if without == "wordnet" {
		v = v.Only(func(source string) bool { return source != ingest.WordNetSource })
	}
	o := programs.WithBuiltins(v, query.Options{Use: []string{"default"}, Inputs: vocab.Asked})
	if practice {
		o.Inputs = append(slices.Clone(o.Inputs), vocab.LeftOut)
	}
	o.Library.Text = rulesWith(WeightsPath, weights)
	return o
}

func examCases(ctx context.Context, dataDir string) ([]ranker.Case, error) {
	var cases []ranker.Case
	for _, set := range examSets {
		quiz, err := reason.ReadQuiz(ctx, nil, filepath.Join(dataDir, "questions", set.name+".jsonl"))
		if err != nil {
			return nil, err
		}
		for q, err := range quiz.All() {
			if err != nil {
				return nil, err
			}
			if q.Key == "" {
				return nil, diag.At(q.File, q.Line, "the question has no key, which training needs")
			}
			cases = append(cases, ranker.Case{Question: answer.WithoutKey(q), Key: q.Key, Set: set.name, Weight: set.weight})
		}
	}
	return cases, nil
}

// practiceCases makes questions from the library, with roles from labellers that did not see their process.
func practiceCases(ctx context.Context, data RoleData, progress graph.Progress) ([]ranker.Case, error) {
	corpus, err := data.Read(ctx, progress)
	if err == nil {
		err = corpus.RelabelLibrary(ctx)
	}
	if err != nil {
		return nil, err
	}
	topics, err := teachingLibrary()
	random := rand.New(rand.NewPCG(englishSeed, 0))
	var cases []ranker.Case
	relabelled := corpus.Library // the topics' processes, in order
	for _, topic := range topics {
		processes := relabelled[:len(topic.Processes)]
		relabelled = relabelled[len(processes):]
		process.NameFrames(ingest.TopicSource(topic.Name), processes) // as they are named in the store
		cases = append(cases, ranker.Practise(processes, random)...)
	}
	return cases, err
}
