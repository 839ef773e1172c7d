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
	"procreason/reason/learn"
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
const DefaultRules = 250

// LearnVotes returns a rule file in which weighted rules vote for the relation, and then for the nucleus.
func (t *Trainer) LearnVotes(ctx context.Context, o VoteOptions) (string, error) {
	cues := slices.Concat(vocab.SurfaceCues, classes)
	if !o.WithoutVerbs {
		cues = append(cues, vocab.VerbCues...)
	}
	o.Rules = cmp.Or(o.Rules, DefaultRules)
	var text strings.Builder
	text.WriteString(votesTemplate)
	relations, err := t.lesson(func(*discourse.Link) bool { return true })
	if err != nil {
		return "", err
	}
	if err := relations.writeRelationVotes(ctx, &text, cues, o.Rules); err != nil {
		return "", err
	}
	err = relations.writeNucleusVotes(ctx, &text, cues, o.Rules/8)
	return text.String(), err
}

// counts says how much each link counts. A pair that a table gives is often among a corpus's links too.
func (l *lesson) counts() []float64 {
	counts := make([]float64, len(l.links))
	for i, link := range l.links {
		if counts[i] = 1; link.Governor != "" {
			counts[i] = 0.5
		}
	}
	return counts
}

// leastPrecision keeps out the rules that are nearly always wrong. They add no accuracy, and tell a reader nothing.
const leastPrecision = 0.15

// candidates returns the learner's clauses for the labels, as votes with no weight yet.
func (l *lesson) candidates(ctx context.Context, label func(*discourse.Link) string, labels []string, cues []*vocab.Predicate) ([]*vote, error) {
	learner, err := l.learner(ctx, label, cues)
	if err != nil {
		return nil, err
	}
	defer learner.Close()
	settings := learn.Defaults()
	settings.Depth, settings.Nodes, settings.MinPositives = 1, 400, min(10, 2+len(l.links)/500)
	var votes []*vote
	// Single cues are gathered apart, since a rare and telling word would lose its place to pairs of common ones.
	for i, size := range []learn.PoolSize{{Seeds: 300, PerSeed: 100}, {Seeds: 150, PerSeed: 40}} {
		settings.MaxBody, size.MinZ = i+1, min(4, 1+float64(len(l.links))/500)
		pool, err := learner.Pool(ctx, settings, size)
		if err != nil {
			return nil, err
		}
		for _, rule := range pool {
			if cues := rule.Body[1:]; len(cues) == settings.MaxBody && rule.Precision() >= leastPrecision {
				votes = append(votes, &vote{choice: slices.Index(labels, rule.Label[0].Text), cues: cues, cases: slices.Collect(rule.Covers.EachSet())})
			}
		}
	}
	return votes, nil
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
			if b.odds[c*b.choices+choice] == 0 {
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

func (l *lesson) writeRelationVotes(ctx context.Context, text *strings.Builder, cues []*vocab.Predicate, n int) error {
	relations, right := l.distinct(goldRelation)
	candidates, err := l.candidates(ctx, goldRelation, relations, cues)
	if err != nil {
		return err
	}
	focus := make([]bool, len(relations))
	for i, name := range relations {
		focus[i] = slices.Contains(discourse.Instructional(), name)
	}
	b := newBallot(len(relations), right, l.counts(), focus, func(int, int) bool { return true })
	priors := l.addPriors(b, (*discourse.Link).Setting)
	l.Progress.Report("weighing rules", 0, 0)
	if err := b.elect(ctx, candidates, n); err != nil {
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
	b.write(text, "vote", relations)
	return nil
}

func (l *lesson) writeNucleusVotes(ctx context.Context, text *strings.Builder, cues []*vocab.Predicate, n int) error {
	// A relation takes the nuclei that it has more than once in fifty.
	total, seen := map[string]int{}, map[discourse.Label]int{}
	for _, link := range l.links {
		if link.Gold.Nucleus != "" {
			total[goldRelation(link)]++
			seen[discourse.Label{Relation: goldRelation(link), Nucleus: link.Gold.Nucleus}]++
		}
	}
	takes := func(relation string, side discourse.Side) bool {
		return 50*seen[discourse.Label{Relation: relation, Nucleus: side}] > total[relation]
	}
	text.WriteString("\n% The nuclei that each relation takes, and how likely they are.\n")
	if len(total) == 0 {
		text.WriteString("takes(Relation, first, 0) :- prior(Relation, _, _).\nnucleus_vote(A, B, first, 0, none) :- pair(A, B).\n")
		return nil
	}
	l, err := l.lesson(func(link *discourse.Link) bool { return takes(goldRelation(link), link.Gold.Nucleus) })
	if err != nil {
		return err
	}
	sides, right := l.distinct(goldNucleus)
	b := newBallot(len(sides), right, l.counts(), make([]bool, len(sides)), func(c, side int) bool { return takes(goldRelation(l.links[c]), discourse.Side(sides[side])) })
	priors := l.addPriors(b, goldRelation)
	candidates, err := l.candidates(ctx, goldNucleus, sides, cues)
	if err != nil {
		return err
	}
	if err := b.elect(ctx, candidates, n); err != nil {
		return err
	}
	for _, key := range sortedPriors(priors) {
		fmt.Fprintf(text, "takes(%s, %s, %.2f).\n", spell(key.kind), sides[key.choice], priors[key].weight)
	}
	b.write(text, "nucleus_vote", sides)
	return nil
}

// write prints the elected votes for each choice, strongest first, each with how often it is right.
func (b *ballot) write(text *strings.Builder, head string, choices []string) {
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
		fmt.Fprintf(text, "%s(A, B, %s, %.2f, %s) :- pair(A, B), %s. %% %d of %d\n",
			head, spell(choice), v.weight, names.next(choice), strings.Join(v.cues, ", "), right, len(v.cases))
	}
}
