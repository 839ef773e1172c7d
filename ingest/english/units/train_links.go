package units

import (
	"context"
	"slices"

	"procreason/ingest/english/linear"
	"procreason/ingest/english/words"
)

// example is a group with each member's annotated head, and the kind of that link. A head outside the group is Absent.
type example struct {
	group        *group
	heads, kinds []int
}

// trainLinks fits a conditional random field over trees: it makes those that agree with the annotation likelier than the rest.
func trainLinks(ctx context.Context, trees []Tree) *linear.Trainer {
	const passes = 4
	var examples []example
	kindOf := kindsOf(trees)
	for _, tree := range trees {
		examples = append(examples, tree.examples(kindOf)...)
	}
	t := linear.NewTrainer(len(weights{}), 1)
	for _, i := range t.Passes(passes, len(examples)) {
		if ctx.Err() != nil {
			break
		}
		examples[i].teach(t)
	}
	return t
}

// kindsOf gives each of the commonest relations a kind of link. Any other has kind 0.
func kindsOf(trees []Tree) map[string]int {
	counts, kindOf := map[string]int{}, map[string]int{}
	for _, tree := range trees {
		for _, relation := range tree.Relations {
			counts[relation]++
		}
	}
	for i, relation := range words.CommonestFirst(counts)[:min(len(counts), linkKinds-1)] {
		kindOf[relation] = i + 1
	}
	return kindOf
}

// teach takes one gradient step. Each part gains by how much likelier it is among the trees that agree with the annotation.
func (e *example) teach(t *linear.Trainer) {
	const kindRate, negligible = 3, 0.005
	rate := float32(0.008)
	if !e.group.oneSentence {
		rate = 0.003 // these links are noisier, and a group has more of them
	}
	c := chartFor(len(e.heads))
	scores, shares := e.group.score(t, c.parts)
	given := c.chances(scores)
	wanted := c.chances(e.favourAnnotated(scores, c.parts))
	var features linear.Features
	for i, p := range c.parts {
		if given[i] > negligible || wanted[i] > negligible {
			target := shares[i]
			if e.annotates(p) && !p.isRoot() {
				target = weights{}
				target[e.kinds[p.b]] = 1
			}
			var step weights
			for kind := range linkKinds {
				step[kind] = kindRate * rate * (float32(wanted[i])*target[kind] - float32(given[i])*shares[i][kind])
			}
			step[common] = rate * float32(wanted[i]-given[i])
			features = e.group.features(features[:0], p)
			t.Descend(features, step[:])
		}
	}
	t.Step()
}

// annotates reports whether a part is an annotated link. A run of sentences is cut from its text anywhere, so it has no known root.
func (e *example) annotates(p part) bool {
	return p.kind == link && p.head() == e.heads[p.b] && (!p.isRoot() || e.group.oneSentence)
}

// favourAnnotated changes scores so that only the trees with as many annotated links as possible stay likely.
// That also serves where the annotation is no tree of the group: its links may cross, or several may lead outside.
func (e *example) favourAnnotated(scores []float64, parts []part) []float64 {
	const bonus = 14
	for i, p := range parts {
		if e.annotates(p) {
			scores[i] += bonus
		}
	}
	return scores
}

// examples returns the groups that Attach would form: each sentence, and runs of the sentences' roots.
func (tree Tree) examples(kindOf map[string]int) (examples []example) {
	const sentencesPerRun = 20
	add := func(members []int, place func(head int) int) {
		if len(members) < 2 || len(members) > window {
			return
		}
		e := example{newGroup(tree.Clauses, members), make([]int, len(members)), make([]int, len(members))}
		for i, unit := range members {
			if e.heads[i] = slices.Index(members, place(tree.Heads[unit])); tree.Relations != nil {
				e.kinds[i] = kindOf[tree.Relations[unit]]
			}
		}
		examples = append(examples, e)
	}
	var roots []int
	rootOf := map[int]int{Absent: Absent}
	for _, sentence := range bySentence(tree.Clauses) {
		add(sentence, func(head int) int { return head })
		root := sentence[max(0, slices.IndexFunc(sentence, func(unit int) bool { return !slices.Contains(sentence, tree.Heads[unit]) }))]
		for _, unit := range sentence {
			rootOf[unit] = root
		}
		roots = append(roots, root)
	}
	for run := range slices.Chunk(roots, sentencesPerRun) {
		add(run, func(head int) int { return rootOf[head] })
	}
	return examples
}
