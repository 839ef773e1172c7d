package train

import (
	"context"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/query"
	"procreason/query/plan"
	"procreason/query/syntax"
	"procreason/reason"
	"procreason/reason/programs"
	"procreason/reason/ranker"
)

// NeedsPath is where the weights of the rule file needs stand in the repository.
const NeedsPath = "reason/rules/needs-weights.dl"

const (
	// A sign must be seen in this many recipes to get a weight, and one below smallestWeight is left out.
	fewestRecipes  = 3
	smallestWeight = 0.03
	needsPenalty   = 4
)

// readRecipe is a recipe with the facts that reason steps finds in it.
type readRecipe struct {
	recipe
	facts *graph.Batch
}

// Needs fits the weights of the rule file needs on the recipes in a data folder, and writes them to a file.
func Needs(ctx context.Context, r *reason.Reasoner, dataDir, out string, progress graph.Progress) error {
	return writeModel(out, func() (string, error) {
		sorts, err := learnSorts(filepath.Join(dataDir, "recipes", "train.conllu"))
		if err != nil {
			return "", err
		}
		recipes, err := readRecipes(filepath.Join(dataDir, "recipes", "needs-train.jsonl"))
		if err != nil {
			return "", err
		}
		read := make([]readRecipe, len(recipes))
		for i, recipe := range recipes {
			progress.Report("reading recipes", int64(i+1), int64(len(recipes)))
			p, err := r.StepsOfText(ctx, "recipe.md", recipe.list(), reason.StepsOptions{})
			if err != nil {
				return "", err
			}
			read[i] = readRecipe{recipe, p.Facts}
		}
		return fitNeeds(ctx, sorts, read)
	})
}

// decision is one of the judgements that needs.dl makes of a pair of steps, from signs NAME_sign/4 and weights NAME_weight/3.
type decision struct {
	name, comment string
	// exclusive says that one step wins among all those that could use an earlier one.
	exclusive bool
}

// fitNeeds fits the decisions in turn, since the signs of each rest on those before it.
func fitNeeds(ctx context.Context, sorts string, recipes []readRecipe) (string, error) {
	decisions := []decision{
		{"going_on", "How much a sign adds to the log odds that a step goes on with the one before it.", false},
		{"taking", "How much a sign speaks for a step as the one that takes up a waiting result.", true},
	}
	text := "% What needs has learned from recipes. `reason train needs` writes this file.\n\n" +
		"% The sort of thing that a noun names in recipes, where WordNet thinks first of another.\n" + sorts
	for i, d := range decisions {
		unfitted := ""
		for _, later := range decisions[i:] {
			unfitted += ":- dynamic " + later.name + "_weight/3.\n"
		}
		program, err := needsProgram(text + unfitted)
		if err != nil {
			return "", err
		}
		weights, err := d.fit(ctx, program, recipes)
		if err != nil {
			return "", err
		}
		text += "\n% " + d.comment + "\n"
		for _, sign := range slices.Sorted(maps.Keys(weights)) {
			if math.Abs(weights[sign]) >= smallestWeight {
				text += fmt.Sprintf("%s_weight(%s, %.2f).\n", d.name, sign, weights[sign])
			}
		}
	}
	return text, nil
}

// needsProgram compiles the built-in rules with other weights.
func needsProgram(weights string) (*query.Program, error) {
	o := programs.WithBuiltins(nil, query.Options{Use: []string{"needs-cooking"}, Inputs: vocab.All(), Disable: plan.GoalDirection | plan.JoinOrder})
	o.Library.Text = rulesWith(NeedsPath, weights)
	return query.Compile(o)
}

func (d decision) fit(ctx context.Context, program *query.Program, recipes []readRecipe) (ranker.Features, error) {
	goal, err := program.Prepare(d.name + "_sign(_Step, _Earlier, Aspect, Value), line(_Earlier, E), line(_Step, S)")
	if err != nil {
		return nil, err
	}
	var choices []ranker.Choice
	seenIn := map[string]int{}
	for _, r := range recipes {
		signs, err := signsOf(ctx, program, goal, r.facts)
		if err != nil {
			return nil, err
		}
		seen := ranker.Features{}
		for _, features := range signs {
			maps.Copy(seen, features)
		}
		for sign := range seen {
			seenIn[sign]++
		}
		choices = append(choices, d.choices(r.recipe, signs)...)
	}
	for _, c := range choices {
		for _, features := range c.Alternatives {
			maps.DeleteFunc(features, func(sign string, _ float64) bool { return seenIn[sign] < fewestRecipes })
		}
	}
	return ranker.Fit(choices, needsPenalty)
}

// signsOf returns the signs of each pair [step, earlier step].
func signsOf(ctx context.Context, program *query.Program, goal *query.Goal, facts *graph.Batch) (map[[2]int]ranker.Features, error) {
	run, err := program.Start(ctx, facts)
	if err != nil {
		return nil, err
	}
	defer run.Close()
	rows, err := run.Query(goal)
	if err != nil {
		return nil, err
	}
	signs := map[[2]int]ranker.Features{}
	for row := range rows.Len() {
		earlier, _ := rows.Term(row, 2).Int()
		step, _ := rows.Term(row, 3).Int()
		pair := [2]int{int(step), int(earlier)}
		if signs[pair] == nil {
			signs[pair] = ranker.Features{}
		}
		signs[pair][syntax.Spell(rows.Term(row, 0))+", "+syntax.Spell(rows.Term(row, 1))] = 1
	}
	return signs, nil
}

// choices turns a recipe's pairs into training cases. The first alternative of each is "no step", which scores 0.
func (d decision) choices(r recipe, signs map[[2]int]ranker.Features) (choices []ranker.Choice) {
	for earlier := 1; earlier <= len(r.Steps); earlier++ {
		first := len(choices)
		for step := earlier + 1; step <= len(r.Steps); step++ {
			features := signs[[2]int{step, earlier}]
			if features == nil {
				continue
			}
			if !d.exclusive || len(choices) == first {
				choices = append(choices, ranker.Choice{Alternatives: []ranker.Features{{}}, Weight: 1})
			}
			c := &choices[len(choices)-1]
			if c.Right == 0 && slices.Contains(r.Needs, [2]int{step, earlier}) {
				c.Right = len(c.Alternatives)
			}
			c.Alternatives = append(c.Alternatives, features)
		}
	}
	return choices
}
