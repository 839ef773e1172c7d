package training

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"strings"

	"procreason/graph/vocab"
	"procreason/reason/discourse"
)

//go:embed templates/votes.dl
var votesTemplate string

// VoteOptions shape a file of weighted rules.
type VoteOptions struct {
	// Rules is the most rules that vote for relations. Zero means DefaultRules.
	Rules int
	// WithoutVerbs hides VerbNet and CoreLex from the learner, to measure what they add.
	WithoutVerbs bool
}

// DefaultRules is the number of rules that vote for relations in the shipped file.
const DefaultRules = 600

// LearnVotes returns a rule file in which weighted rules vote for the relation, and then for the nucleus.
func (t *Trainer) LearnVotes(ctx context.Context, o VoteOptions) (string, error) {
	given := slices.Concat(vocab.SurfaceCues, classes, []*vocab.Predicate{vocab.Setting})
	if !o.WithoutVerbs {
		given = append(given, vocab.VerbCues...)
	}
	l, err := t.lesson(func(*discourse.Link) bool { return true })
	if err != nil {
		return "", err
	}
	e, err := l.gather(ctx, given)
	if err != nil {
		return "", err
	}
	n := cmp.Or(o.Rules, DefaultRules)
	var text strings.Builder
	text.WriteString(votesTemplate)
	l.Progress.Report("weighing rules", 0, 0)
	if err := l.writeRelationVotes(ctx, &text, e, n); err != nil {
		return "", err
	}
	err = l.writeNucleusVotes(ctx, &text, e, min(n/8, mostNucleusRules))
	return text.String(), err
}

// mostNucleusRules is enough, since the relation all but decides the nucleus.
const mostNucleusRules = 40

// counts says how much each link counts. A link of a tree counts half, since a table often gives the same pair again.
func (l *lesson) counts() []float64 {
	counts := make([]float64, len(l.links))
	for i, link := range l.links {
		if counts[i] = 1; link.Governor != "" {
			counts[i] = 0.5
		}
	}
	return counts
}

// prior is a vote for a choice on all the links of one kind.
type prior struct {
	kind   string
	choice int
}

// addPriors gives each choice a vote on the links of each kind, where it is open.
func (l *lesson) addPriors(b *ballot, kind func(*discourse.Link) string) map[prior]*vote {
	priors := map[prior]*vote{}
	for c, link := range l.links {
		for choice := range b.choices {
			if b.odds[c*b.choices+choice] == 0 || b.counts[c] == 0 {
				continue
			}
			key := prior{kind(link), choice}
			if priors[key] == nil {
				priors[key] = &vote{choice: choice}
				b.votes = append(b.votes, priors[key])
			}
			priors[key].cases = append(priors[key].cases, uint(c))
		}
	}
	return priors
}

func sortedPriors(priors map[prior]*vote) []prior {
	return slices.SortedFunc(maps.Keys(priors), func(a, b prior) int { return cmp.Or(cmp.Compare(a.kind, b.kind), a.choice-b.choice) })
}

func (l *lesson) writeRelationVotes(ctx context.Context, text *strings.Builder, e *evidence, n int) error {
	relations, right := l.distinct(goldRelation)
	focus := make([]bool, len(relations))
	for i, name := range relations {
		focus[i] = slices.Contains(discourse.Instructional(), name)
	}
	b := l.newBallot(len(relations), right, l.counts(), focus, func(int, int) bool { return true })
	priors := l.addPriors(b, (*discourse.Link).Setting)
	if err := b.electInTwoStages(ctx, e, n); err != nil {
		return err
	}
	fmt.Fprintf(text, "\n%% ---- Learned from %d links ----\n\n%% How likely each relation is in each setting, before any rule has voted.\n", len(l.links))
	for choice, name := range relations {
		var facts []string
		for _, setting := range []string{"alone", string(discourse.First), string(discourse.Second)} {
			// A setting that was never seen borrows from another.
			v := cmp.Or(priors[prior{setting, choice}], priors[prior{"alone", choice}], priors[prior{string(discourse.First), choice}], priors[prior{string(discourse.Second), choice}])
			facts = append(facts, fmt.Sprintf("prior(%s, %s, %.2f).", spell(name), setting, v.weight))
		}
		fmt.Fprintln(text, strings.Join(facts, " "))
	}
	b.write(text, "vote", vocab.Pair.Name, relations)
	return nil
}

// write prints the elected votes for each choice, strongest first, each with how often it is right.
// The guard is the predicate that says which pairs they vote on.
func (b *ballot) write(text *strings.Builder, head, guard string, choices []string) {
	elected := slices.DeleteFunc(slices.Clone(b.votes), func(v *vote) bool { return v.cues == nil })
	slices.SortStableFunc(elected, func(x, y *vote) int { return cmp.Or(x.choice-y.choice, cmp.Compare(y.weight, x.weight)) })
	if len(elected) == 0 {
		fmt.Fprintf(text, "\n%% No rule was worth its place.\n%s(A, B, %s, 0, none) :- pair(A, B).\n", head, spell(choices[0]))
	}
	names := ruleNames{}
	for i, v := range elected {
		choice, right := choices[v.choice], 0
		if i == 0 || elected[i-1].choice != v.choice {
			text.WriteString("\n")
		}
		for _, c := range v.cases {
			if b.right[c] == v.choice {
				right++
			}
		}
		fmt.Fprintf(text, "%s(A, B, %s, %.2f, %s) :- %s(A, B), %s. %% %d of %d\n",
			head, spell(choice), v.weight, names.next(choice), guard, strings.Join(v.cues, ", "), right, len(v.cases))
	}
}
