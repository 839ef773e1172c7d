package train

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/ingest/parallel"
	"procreason/query"
	"procreason/query/syntax"
	"procreason/reason"
	"procreason/reason/answer"
	"procreason/reason/programs"
	"procreason/reason/ranker"
)

// ReadingWeightsPath is where the weights of readings.dl stand in the repository.
const ReadingWeightsPath = "reason/rules/reading-weights.dl"

// ReadingAblations names the knowledge whose traits can be left out, to measure what it adds.
var ReadingAblations = []string{"wordnet", "vectors"}

const (
	readingFolds   = 5
	readingPenalty = 2
	// A trait that the questions on fewer passages have would be learned for those passages alone.
	fewestPassages = 6
)

var readingSets = []string{"quartz-train", "wiqa-dev"}

// readingCase is a question with its readings.
type readingCase struct {
	set, key string
	fold     int
	analysis answer.Analysis
	readings ranker.Readings
}

// Influences fits the weights of readings.dl and writes them to a file. It returns their scores, cross-validated by passage:
// whole, and then without each of the named ReadingAblations.
func Influences(ctx context.Context, dataDir, out string, without []string, progress graph.Progress) (scores []RankerScore, err error) {
	for _, name := range without {
		if !slices.Contains(ReadingAblations, name) {
			return nil, fmt.Errorf("cannot do without %q: choose from %s", name, strings.Join(ReadingAblations, ", "))
		}
	}
	err = writeModel(out, func() (string, error) {
		var weights ranker.Features
		weights, scores, err = fitInfluences(ctx, dataDir, without, progress)
		return readingRules(weights), err
	})
	return scores, err
}

func readingRules(weights ranker.Features) string {
	return "% The learned weights of readings. `reason train influences` writes this file.\n\n" +
		"% How much a trait raises the log odds of a reading.\n:- dynamic trait_weight/3.\n" + weights.Facts("trait_weight")
}

func fitInfluences(ctx context.Context, dataDir string, without []string, progress graph.Progress) (_ ranker.Features, scores []RankerScore, err error) {
	store, err := newScratch(ctx, reason.BuiltinLexicons, progress)
	if err != nil {
		return nil, nil, err
	}
	defer store.remove()
	v, err := store.View(ctx)
	if err != nil {
		return nil, nil, err
	}
	defer v.Close()
	cases, err := readingCases(ctx, v, dataDir, progress)
	if err != nil {
		return nil, nil, err
	}
	for _, name := range append([]string{""}, without...) {
		found, err := crossValidateReadings(ctx, v, cases, name, progress)
		if err != nil {
			return nil, nil, err
		}
		scores = append(scores, found...)
	}
	weights, err := fitReadings(cases, -1, "")
	return weights, scores, err
}

func compileReadings(v *graph.Snapshot, file string, weights ranker.Features) (*query.Program, error) {
	o := programs.WithBuiltins(v, query.Options{Use: []string{file}, Inputs: vocab.Asked})
	o.Library.Text = rulesWith(ReadingWeightsPath, readingRules(weights))
	return query.Compile(o)
}

func readingCases(ctx context.Context, v *graph.Snapshot, dataDir string, progress graph.Progress) (cases []*readingCase, err error) {
	for _, set := range readingSets {
		quiz, err := reason.ReadQuiz(ctx, nil, filepath.Join(dataDir, "passages", set+".jsonl"))
		if err != nil {
			return nil, err
		}
		for q, err := range quiz.All() {
			if err != nil {
				return nil, err
			}
			fold := int(crc32.ChecksumIEEE([]byte(q.Passage)) % readingFolds)
			cases = append(cases, &readingCase{set: set, key: q.Key, fold: fold, analysis: answer.Analysis{Question: answer.WithoutKey(q)}})
		}
	}
	program, err := compileReadings(v, "readings", nil)
	if err != nil {
		return nil, err
	}
	readings, err1 := program.Prepare("reading(_, Label, A, B, C)")
	traits, err2 := program.Prepare("part_trait(_, Part, Group, Feature, Value)")
	if err := errors.Join(err1, err2); err != nil {
		return nil, err
	}
	return cases, parallel.Each(ctx, len(cases), "reading questions", progress, func(i int) error {
		return cases[i].observe(ctx, program, readings, traits)
	})
}

// observe asks the rules for the readings of a question, and the traits of their parts.
func (c *readingCase) observe(ctx context.Context, program *query.Program, readings, traits *query.Goal) error {
	c.analysis = answer.Analyse(c.analysis.Question)
	run, err := program.Start(ctx, c.analysis.Facts)
	if err != nil {
		return err
	}
	defer run.Close()
	numbers := map[graph.Term]int{}
	number := func(part graph.Term) int {
		if _, ok := numbers[part]; !ok {
			numbers[part], c.readings.Parts = len(numbers), append(c.readings.Parts, ranker.Features{})
		}
		return numbers[part]
	}
	rows, err := run.Query(readings)
	if err != nil {
		return err
	}
	for i := range rows.Len() {
		parts := [3]int{number(rows.Term(i, 1)), number(rows.Term(i, 2)), number(rows.Term(i, 3))}
		c.readings.All = append(c.readings.All, ranker.Reading{Parts: parts, Right: rows.Term(i, 0).Text == c.key})
	}
	if rows, err = run.Query(traits); err != nil {
		return err
	}
	for i := range rows.Len() {
		value, _ := rows.Float(i, 3)
		part := number(rows.Term(i, 0))
		c.readings.Parts[part][syntax.Spell(rows.Term(i, 1))+", "+syntax.Spell(rows.Term(i, 2))] += value
	}
	return nil
}

// fitReadings learns from all folds but one, and from no trait that has the ablation in its name.
func fitReadings(cases []*readingCase, heldOut int, without string) (ranker.Features, error) {
	cases = slices.DeleteFunc(slices.Clone(cases), func(c *readingCase) bool { return c.fold == heldOut })
	passages := map[string]map[string]bool{}
	for _, c := range cases {
		for _, part := range c.readings.Parts {
			for name := range part {
				if passages[name] == nil {
					passages[name] = map[string]bool{}
				}
				passages[name][c.analysis.Passage] = true
			}
		}
	}
	lessons := make([]ranker.Readings, len(cases))
	for i, c := range cases {
		lessons[i].All = c.readings.All
		for _, part := range c.readings.Parts {
			kept := maps.Clone(part)
			maps.DeleteFunc(kept, func(name string, _ float64) bool {
				return len(passages[name]) < fewestPassages || without != "" && strings.Contains(name, without)
			})
			lessons[i].Parts = append(lessons[i].Parts, kept)
		}
	}
	return ranker.FitReadings(lessons, readingPenalty)
}

// crossValidateReadings has the rules answer each question with weights that did not see its passage.
func crossValidateReadings(ctx context.Context, v *graph.Snapshot, cases []*readingCase, without string, progress graph.Progress) ([]RankerScore, error) {
	results := make([]answer.Result, len(cases))
	err := parallel.Each(ctx, readingFolds, "cross-validating", progress, func(fold int) error {
		weights, err := fitReadings(cases, fold, without)
		if err != nil {
			return err
		}
		program, err := compileReadings(v, "default", weights)
		if err != nil {
			return err
		}
		scorer, err := answer.NewScorer(program)
		for i, c := range cases {
			if err == nil && c.fold == fold {
				results[i], err = resultOf(ctx, scorer, c.analysis)
			}
		}
		return err
	})
	scores := make([]RankerScore, len(readingSets))
	for i, set := range readingSets {
		scores[i] = RankerScore{Without: without, Knowledge: "passage", Questions: set}
	}
	for i, c := range cases {
		choice, ok := results[i].Choice()
		scores[slices.Index(readingSets, c.set)].Add(ok && choice.Label == c.key, choice.Confidence)
	}
	return scores, err
}

func resultOf(ctx context.Context, scorer *answer.Scorer, analysis answer.Analysis) (answer.Result, error) {
	attempt, err := scorer.Start(ctx, analysis)
	if err != nil {
		return answer.Result{}, err
	}
	defer attempt.Close()
	return attempt.Result()
}
