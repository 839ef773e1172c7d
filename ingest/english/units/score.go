package units

import (
	"math"

	"procreason/ingest/english/linear"
)

// linkKinds is how many kinds of link the model tells apart: one for each common relation, and one for the rest.
// It never says which kind a link has. But a list and a relative clause choose their heads by different signs,
// and weights that are kept apart for each find more heads than one set for all.
const linkKinds = 15

// weights holds a number for each kind of link, and last the one that all kinds have in common.
type weights [linkKinds + 1]float32

const common = linkKinds

// score weighs every part that the group's tree could have. For a link it also gives the share of each kind.
func (g *group) score(model linear.Scorer, parts []part) (scores []float64, shares []weights) {
	scores, shares = make([]float64, len(parts)), make([]weights, len(parts))
	features := make(linear.Features, 0, 160)
	for i, p := range parts {
		if features = g.features(features[:0], p); len(features) == 0 {
			continue
		}
		w := &shares[i]
		model.Score(features, w[:])
		if scores[i] = float64(w[common]); p.kind != link || p.isRoot() {
			*w = weights{}
			continue
		}
		best := linear.Best(w[:linkKinds])
		top := w[best]
		linear.Softmax(w[:linkKinds])
		// This adds the logarithm of the kinds' mean odds.
		scores[i] += float64(top) - math.Log(float64(w[best])*linkKinds)
	}
	return scores, shares
}

// features describes a part of a tree. Each feature counts for one level, kind of part and direction only.
func (g *group) features(fs linear.Features, p part) linear.Features {
	switch {
	case p.isRoot():
		fs = g.asRoot(fs, p.b)
	case p.kind == link && g.oneSentence:
		fs = g.inSentence(fs, p.a, p.b)
	case p.kind == link:
		fs = g.betweenSentences(fs, p.a, p.b)
	case p.kind != noPart && g.oneSentence: // between sentences, reaches add nothing
		fs = g.asReach(fs, p)
	}
	if fs = fs.ByPosition(); p.kind == link {
		fs = g.members[p.b].addWords(fs, linear.Flag(false))
	}
	if p.kind == link && !p.isRoot() {
		fs = g.members[p.a].addWords(fs, linear.Flag(true))
	}
	setting := linear.Flag(g.oneSentence).With(linear.Feature(p.kind)).With(linear.Flag(p.isRoot())).With(linear.Flag(p.kind == link && p.a < p.b))
	for i, f := range fs {
		fs[i] = f.With(setting)
	}
	return fs
}

func (m *member) addWords(fs linear.Features, isHead linear.Feature) linear.Features {
	for _, word := range m.words {
		fs = append(fs, word.With(isHead))
	}
	return fs
}

func (g *group) asRoot(fs linear.Features, root int) linear.Features {
	d, before, after := g.at(root), g.at(root-1), g.at(root+1)
	place, fromEnd := linear.Magnitude(root), linear.Magnitude(len(g.members)-1-root)
	return append(fs,
		// The unit itself.
		d.opening, d.lemma, d.relation, d.mood.With(d.relation), d.marker, d.end, d.size, d.subject.With(d.lemma), d.tag.With(d.end),
		d.dependents, d.dependents.With(d.relation), d.last, d.field, linear.Feature(d.depth), linear.Feature(d.quoted).With(linear.Feature(d.bracketed)),
		// Its place, and its neighbours.
		place, place.With(d.relation), place.With(fromEnd), place.With(d.edges),
		before.last, before.relation.With(d.relation), d.form.With(before.form), d.form.With(d.edges).With(before.edges),
		after.opening, after.relation.With(d.relation), d.form.With(after.form), d.last.With(after.relation), d.edges.With(after.edges),
		linear.Flag(d.restarts == g.at(len(g.members)-1).restarts).With(linear.Flag(d.restarts == before.restarts)).With(place))
}

// distanceOf tells apart distances of 1, 2 and 3, and longer ones by their power of two.
func distanceOf(a, b int) linear.Feature {
	return linear.Feature(min(max(a-b, b-a), 3)) + linear.Magnitude(a-b)
}
