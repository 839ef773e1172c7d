// Package training learns the rules that label links, and the model of units, from annotated documents.
package training

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/ingest/format/aleph"
	"procreason/query"
	"procreason/query/syntax"
	"procreason/reason/discourse"
	"procreason/reason/discourse/cues"
	"procreason/reason/learn"
	"procreason/reason/rules"
)

// Trainer learns rule files from annotated documents.
type Trainer struct {
	Documents []*discourse.Document
	// Background holds the built-in rule files and primitives.
	Background query.Options
	Progress   graph.Progress
}

// lesson is the annotated links that rules are learned from, with the facts about them.
type lesson struct {
	*Trainer
	facts *cues.Facts
	links []*discourse.Link
	nodes [][2]graph.Term
}

func (t *Trainer) lesson(wanted func(*discourse.Link) bool) (*lesson, error) {
	l := &lesson{Trainer: t, facts: cues.NewFacts()}
	for _, d := range t.Documents {
		for i := range d.Links {
			if link := &d.Links[i]; link.Gold != nil && wanted(link) {
				a, b := d.Describe(l.facts, link)
				l.links, l.nodes = append(l.links, link), append(l.nodes, [2]graph.Term{a, b})
			}
		}
	}
	if len(l.links) == 0 {
		return nil, errors.New("there are no annotated links to learn from: give RST files, or a table with the columns first, second and relation")
	}
	return l, nil
}

// classes are the cues that the rule file discourse-cues derives.
var classes = []*vocab.Predicate{
	{Name: "signals", Args: []string{"Unit", "Sense"}},
	{Name: "sentence_signals", Args: []string{"Unit", "Sense"}},
	{Name: "has_kind", Args: []string{"Unit", "Kind"}},
	{Name: "aspect", Args: []string{"Unit", "Aspect"}},
	{Name: "tells", Args: []string{"First", "Second", "What"}},
	{Name: "usage", Args: []string{"First", "Second", "Use"}},
}

// things are the cues that the rule file discourse-things derives.
var things = []*vocab.Predicate{
	{Name: "shares", Args: []string{"First", "Second", "What"}},
	{Name: "leaves", Args: []string{"First", "Second", "State"}},
	{Name: "chained", Args: []string{"First", "Second", "Way"}},
	{Name: "event_kind", Args: []string{"Unit", "Kind"}},
}

// learner returns a learner of the links' relations from some cues.
func (l *lesson) learner(ctx context.Context, given []*vocab.Predicate) (*learn.Learner, error) {
	modes := []string{":- modeh(1, holds(+first, +second, #label))."}
	for _, p := range given {
		modes = append(modes, modesOf(p)...)
	}
	bias, err := aleph.ReadBias("the modes", strings.Join(modes, "\n"))
	if err != nil {
		return nil, err
	}
	problem := learn.Problem{Background: l.Background, Bias: bias, Exclusive: true, Guard: vocab.Pair.Name, Progress: l.Progress}
	wordRules, _ := rules.Text(discourse.Prefix + "cues")
	thingRules, _ := rules.Text(discourse.Prefix + "things")
	problem.Background.Files = []query.Source{{Name: "the cues", Text: wordRules + thingRules + "first(A) :- pair(A, _).\nsecond(B) :- pair(_, B).\n"}}
	problem.Background.Inputs, problem.Background.Facts = discourse.Inputs(), []*graph.Batch{l.facts.Batch}
	for i, link := range l.links {
		problem.Examples = append(problem.Examples, learn.Example{Args: []graph.Term{l.nodes[i][0], l.nodes[i][1], graph.Atom(goldRelation(link))}})
	}
	return learn.New(ctx, problem)
}

// modesOf declares a cue for the places that its units may take. Its other arguments are constants.
func modesOf(p *vocab.Predicate) (modes []string) {
	for _, types := range []map[string]string{{"Unit": "+first", "Other": "+second"}, {"Unit": "+second", "Other": "+first"}} {
		types["First"], types["Second"] = "+first", "+second"
		args := make([]string, len(p.Args))
		for i, name := range p.Args {
			args[i] = cmp.Or(types[name], "#value")
		}
		modes = append(modes, fmt.Sprintf(":- modeb(*, %s).", syntax.SpellCall(p.Name, args)))
	}
	return slices.Compact(modes)
}

// distinct returns the sorted values that the links have, and the index of each link's own.
func (l *lesson) distinct(value func(*discourse.Link) string) (values []string, indexes []int) {
	for _, link := range l.links {
		values = append(values, value(link))
	}
	slices.Sort(values)
	values = slices.Compact(values)
	for _, link := range l.links {
		i, _ := slices.BinarySearch(values, value(link))
		indexes = append(indexes, i)
	}
	return values, indexes
}

func goldRelation(l *discourse.Link) string { return discourse.Basis(l.Gold.Relation) }

func spell(name string) string { return syntax.Spell(graph.Atom(name)) }

// ruleNames gives rules names such as goal_3.
type ruleNames map[string]int

func (n ruleNames) next(label string) string {
	stem, _, _ := strings.Cut(label, ":")
	stem = strings.ReplaceAll(stem, "-", "_")
	n[stem]++
	return spell(fmt.Sprintf("%s_%d", stem, n[stem]))
}
