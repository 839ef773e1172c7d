package train

import (
	"context"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/query/syntax"
	"procreason/reason"
	"procreason/reason/ranker"
	"procreason/reason/tracking"
)

// TrackingPath is where the weights of the rule file tracking stand in the repository.
const TrackingPath = "reason/rules/tracking-weights.dl"

const (
	// A sign must be seen in this many paragraphs to get weights, and is left out if all are below smallestTrackingWeight.
	fewestParagraphs       = 3
	smallestTrackingWeight = 0.04
	phasePenalty           = 6.0
	placePenalty           = 4.0
)

const unweighted = ":- dynamic sign_weight/8, order_weight/3, place_weight/4.\n"

// Tracking fits the weights of the rule file tracking on ProPara's train split, and writes them to a file.
func Tracking(ctx context.Context, r *reason.Reasoner, dataDir, out string, progress graph.Progress) error {
	return writeModel(out, func() (string, error) {
		paragraphs, err := readParagraphs(filepath.Join(dataDir, "tracking", "train"))
		if err != nil {
			return "", err
		}
		l, err := study(ctx, r, paragraphs, nil, progress)
		if err != nil {
			return "", err
		}
		return l.fit(l.cases)
	})
}

// trackingCase is what the rules see in one paragraph. A sign is spelled as the first arguments of its weight.
type trackingCase struct {
	lives  []life
	places []ranker.Choice
}

type life struct {
	signs [][]string
	truth []int
}

type trackingLesson struct {
	model chainModel
	cases []trackingCase
}

// truePhases turns a thing's changes into indexes of phaseNames.
func truePhases(changes []change) (truth []int) {
	absent := "unborn"
	for _, c := range changes {
		name := string(c.action)
		switch {
		case c.action == tracking.Destroy:
			absent = "gone"
		case c.action == tracking.None && c.after == tracking.Absent:
			name = absent
		case c.action == tracking.None:
			name = "stay"
		}
		truth = append(truth, max(0, slices.Index(phaseNames[:], name)))
	}
	return truth
}

func spell(terms []graph.Term) string {
	spelled := make([]string, len(terms))
	for i, term := range terms {
		spelled[i] = syntax.Spell(term)
	}
	return strings.Join(spelled, ", ")
}

// observe asks the rules for the signs of each step, and of each place during the true stays.
func (l *trackingLesson) observe(ctx context.Context, tracker *tracking.Tracker, p *paragraph) (c trackingCase, err error) {
	facts := tracking.Facts(p.id, p.story, p.things)
	lives := map[string]life{}
	for _, thing := range p.things {
		one := life{make([][]string, len(p.story)), truePhases(p.truth[thing])}
		if l.model.admits(chain{truth: one.truth}) {
			lives[string(thing)] = one
			for i, phase := range one.truth {
				facts.Add(vocab.GivenPhase, graph.String(string(thing)), graph.Int(int64(i+1)), graph.Atom(phaseNames[phase]))
			}
		}
	}
	type stay struct {
		thing string
		from  int64
	}
	var stays []stay
	places := map[stay]map[string]ranker.Features{}
	err = tracker.Ask(ctx, facts, tracking.Question{Goal: "sign(Thing, N, Aspect, First, Second)", Visit: func(cells []graph.Term) error {
		if one, ok := lives[cells[0].Text]; ok {
			n, _ := cells[1].Int()
			one.signs[n-1] = append(one.signs[n-1], spell(cells[2:]))
		}
		return nil
	}}, tracking.Question{Goal: "place_sign(Thing, Stay, Name, Aspect, First, Second)", Visit: func(cells []graph.Term) error {
		from, _ := cells[1].Int()
		s, name := stay{cells[0].Text, from}, cells[2].Text
		if places[s] == nil {
			places[s], stays = map[string]ranker.Features{}, append(stays, s)
		}
		if places[s][name] == nil {
			places[s][name] = ranker.Features{}
		}
		places[s][name][spell(cells[3:])] = 1
		return nil
	}})
	for _, thing := range p.things {
		if one, ok := lives[string(thing)]; ok && !slices.ContainsFunc(one.signs, func(signs []string) bool { return signs == nil }) {
			c.lives = append(c.lives, one)
		}
	}
	for _, s := range stays {
		changes := p.truth[tracking.Thing(s.thing)]
		truth := changes[0].before
		if s.from > 0 {
			truth = changes[s.from-1].after
		}
		choice := ranker.Choice{Right: -1, Weight: 1}
		for i, name := range slices.Sorted(maps.Keys(places[s])) {
			if choice.Alternatives = append(choice.Alternatives, places[s][name]); choice.Right < 0 && placeKey(name) == placeKey(truth) {
				choice.Right = i
			}
		}
		if _, ok := lives[s.thing]; ok && choice.Right >= 0 {
			c.places = append(c.places, choice)
		}
	}
	return c, err
}

// commonSigns returns, in order, the signs that enough paragraphs show.
func commonSigns(cases []trackingCase, signsOf func(trackingCase) []string) []string {
	seenIn := map[string]int{}
	for _, c := range cases {
		for _, sign := range slices.Compact(slices.Sorted(slices.Values(signsOf(c)))) {
			seenIn[sign]++
		}
	}
	maps.DeleteFunc(seenIn, func(_ string, n int) bool { return n < fewestParagraphs })
	return slices.Sorted(maps.Keys(seenIn))
}

// fit returns the rule file of weights.
func (l *trackingLesson) fit(cases []trackingCase) (string, error) {
	var text strings.Builder
	text.WriteString("% What tracking has learned from ProPara. `reason train tracking` writes this file.\n")
	if err := l.fitPhases(&text, cases); err != nil {
		return "", err
	}
	err := fitPlaces(&text, cases)
	return text.String(), err
}

func (l *trackingLesson) fitPhases(text *strings.Builder, cases []trackingCase) error {
	signs := commonSigns(cases, func(c trackingCase) (all []string) {
		for _, one := range c.lives {
			all = append(all, slices.Concat(one.signs...)...)
		}
		return all
	})
	var chains []chain
	for _, c := range cases {
		for _, one := range c.lives {
			numbered := chain{make([][]int, len(one.signs)), one.truth}
			for i := range one.signs {
				for _, sign := range one.signs[i] {
					if n, ok := slices.BinarySearch(signs, sign); ok {
						numbered.signs[i] = append(numbered.signs[i], n)
					}
				}
			}
			chains = append(chains, numbered)
		}
	}
	model := chainModel{l.model.allowed, len(signs)}
	weights, err := model.fit(chains, phasePenalty)
	if err != nil {
		return err
	}
	text.WriteString("\n% How much it speaks for a history that one phase follows another.\n")
	for from, first := range phaseNames {
		for to, second := range phaseNames {
			if model.allowed[from][to] {
				fmt.Fprintf(text, "order_weight(%s, %s, %.2f).\n", first, second, weights[orderWeight(from, to)])
			}
		}
	}
	text.WriteString("\n% How much a sign speaks for unborn, create, move, destroy and gone, each against stay.\n")
	stay := slices.Index(phaseNames[:], "stay")
	for n, sign := range signs {
		row, largest := "", 0.0
		for phase := 1; phase < phases; phase++ {
			if w := weights[signWeight(n, phase)] - weights[signWeight(n, stay)]; phase != stay {
				row, largest = row+fmt.Sprintf(", %.2f", w), max(largest, math.Abs(w))
			}
		}
		if largest >= 2*smallestTrackingWeight {
			fmt.Fprintf(text, "sign_weight(%s%s).\n", sign, row)
		}
	}
	return nil
}

func fitPlaces(text *strings.Builder, cases []trackingCase) error {
	signs := commonSigns(cases, func(c trackingCase) (all []string) {
		for _, choice := range c.places {
			for _, features := range choice.Alternatives {
				all = slices.AppendSeq(all, maps.Keys(features))
			}
		}
		return all
	})
	var choices []ranker.Choice
	for _, c := range cases {
		for _, choice := range c.places {
			choice.Alternatives = slices.Clone(choice.Alternatives)
			for i, features := range choice.Alternatives {
				choice.Alternatives[i] = maps.Clone(features)
				maps.DeleteFunc(choice.Alternatives[i], func(sign string, _ float64) bool {
					_, common := slices.BinarySearch(signs, sign)
					return !common
				})
			}
			choices = append(choices, choice)
		}
	}
	weights, err := ranker.Fit(choices, placePenalty)
	text.WriteString("\n% How much a sign speaks for a place.\n")
	for _, sign := range signs {
		if math.Abs(weights[sign]) >= smallestTrackingWeight {
			fmt.Fprintf(text, "place_weight(%s, %.2f).\n", sign, weights[sign])
		}
	}
	return err
}
