package training

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"procreason/reason/discourse"
)

// writeNucleusVotes learns which unit is the nucleus, once the relation is known.
func (l *lesson) writeNucleusVotes(ctx context.Context, text *strings.Builder, e *evidence, n int) error {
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
	// A link with no nucleus, or an odd one, does not count.
	sides, right, counts := []string{string(discourse.Both), string(discourse.First), string(discourse.Second)}, make([]int, len(l.links)), l.counts()
	for c, link := range l.links {
		if right[c] = max(0, slices.Index(sides, string(link.Gold.Nucleus))); !takes(goldRelation(link), link.Gold.Nucleus) {
			counts[c] = 0
		}
	}
	b := l.newBallot(len(sides), right, counts, make([]bool, len(sides)), func(c, side int) bool {
		return counts[c] == 0 || takes(goldRelation(l.links[c]), discourse.Side(sides[side]))
	})
	priors := l.addPriors(b, goldRelation)
	// A tree gives its nuclei away, and votes that leaned on it would be of no use for a table.
	general, _ := e.split()
	if err := b.elect(ctx, general.cues, general, n); err != nil {
		return err
	}
	for _, key := range sortedPriors(priors) {
		fmt.Fprintf(text, "takes(%s, %s, %.2f).\n", spell(key.kind), sides[key.choice], priors[key].weight)
	}
	b.write(text, "nucleus_vote", "disputed", sides)
	return nil
}
