package units

import (
	"math"
	"slices"

	"procreason/ingest/english/linear"
)

// window is the most units that are linked as one tree. The search is cubic, so a longer run is linked piece by piece.
const window = 40

// Attach links the units of a run of sentences into one tree, first within each sentence and then between them.
// It returns for each unit the index of the one that it hangs from, which is Absent for the root.
func (m *Model) Attach(clauses []*Clause) []int {
	heads := make([]int, len(clauses))
	var roots []int
	for _, sentence := range bySentence(clauses) {
		roots = append(roots, m.JoinSentence(clauses, sentence, heads))
	}
	m.Join(clauses, roots, heads, Absent)
	return heads
}

// JoinSentence is Join for the units of one sentence. If it is a command, that is its root, whatever the parse says.
func (m *Model) JoinSentence(clauses []*Clause, members, heads []int) int {
	lead := slices.IndexFunc(members[:min(len(members), window)], func(i int) bool {
		c := clauses[i]
		return c.Mood == Imperative && (c.Span.From == 0 || c.followsFrontedClause())
	})
	return m.Join(clauses, members, heads, lead)
}

// Join makes one tree of some members: the units of a sentence, or the roots of several sentences.
// It fills in their heads and returns their root, which is the member at index lead unless that is Absent.
func (m *Model) Join(clauses []*Clause, members, heads []int, lead int) int {
	root, previous := Absent, Absent
	for piece := range slices.Chunk(members, window) {
		top := Absent
		for i, head := range newGroup(clauses, piece).decode(m.arcs, lead) {
			if head == Absent {
				top = piece[i]
			} else {
				heads[piece[i]] = piece[head]
			}
		}
		lead = min(lead, 0)
		if heads[top], previous = previous, top; root == Absent {
			root = top
		}
	}
	return root
}

// bySentence groups the indexes of units.
func bySentence(clauses []*Clause) (groups [][]int) {
	for i, c := range clauses {
		if i == 0 || c.Sentence != clauses[i-1].Sentence {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], i)
	}
	return groups
}

// member is a unit as the attachment model sees it.
type member struct {
	*Clause
	opening, second, end, lemma, tag, relation, mood, subject, marker, size linear.Feature
	// start is the first word of the sentence, and stop its last token.
	start, stop linear.Feature
}

// group is the units of one sentence, or the roots of several.
type group []member

func newGroup(clauses []*Clause, indexes []int) group {
	g := make(group, len(indexes))
	for i, index := range indexes {
		c := clauses[index]
		main, tokens := c.Token(c.Main), c.Sentence.Tokens
		g[i] = member{
			Clause: c, opening: linear.Hash(Word(c.Token(c.Span.From))), second: linear.Hash(Word(c.Token(c.Span.From + 1))), end: linear.Hash(Word(c.Token(c.Span.To - 1))),
			lemma: linear.Hash(Lemma(main)), tag: linear.Hash(main.XPOS), relation: linear.Hash(main.Dep), mood: linear.Hash(string(c.Mood)),
			subject: linear.Hash(Lemma(c.Token(c.Subject))), marker: linear.Hash(c.Marker), size: linear.Magnitude(c.Span.To - c.Span.From),
			start: linear.Hash(Word(&tokens[0])), stop: linear.Hash(Word(&tokens[len(tokens)-1])),
		}
	}
	return g
}

func (g group) decode(model linear.Scorer, lead int) []int {
	if len(g) == 1 {
		return []int{Absent}
	}
	var features linear.Features
	var score [1]float32
	return bestTree(len(g), func(head, dependent int) float32 {
		if lead != Absent && head == Absent && dependent != lead {
			return -math.MaxFloat32
		}
		features = g.features(features[:0], head, dependent)
		model.Score(features, score[:])
		return score[0]
	})
}

// features describes a link, or a choice of root if head is Absent.
func (g group) features(fs linear.Features, head, dependent int) linear.Features {
	d := &g[dependent]
	level := linear.Flag(g[0].Sentence == g[len(g)-1].Sentence)
	if head == Absent {
		fs = append(fs, d.opening, d.lemma, d.relation, d.mood.With(d.relation), d.marker, d.end, d.size, d.subject.With(d.lemma),
			linear.Magnitude(dependent), linear.Magnitude(dependent).With(d.relation), d.tag.With(d.end))
		return within(fs, level.With(linear.Hash("root")))
	}
	h := &g[head]
	distance := linear.Feature(min(max(head-dependent, dependent-head), 3)) + linear.Magnitude(head-dependent)
	syntax := syntaxBetween(h.Clause, d.Clause)
	shared := linear.Magnitude(h.Shared(d.Clause))
	gap := g[max(head, dependent)-1].end
	fs = append(fs, distance, syntax, syntax.With(distance), syntax.With(d.relation), syntax.With(h.relation), syntax.With(d.relation).With(h.relation),
		syntax.With(d.relation).With(h.lemma), syntax.With(h.relation).With(d.lemma), syntax.With(d.opening), syntax.With(h.opening), syntax.With(gap),
		d.opening, h.opening, d.opening.With(distance), d.opening.With(h.opening), d.opening.With(d.second), h.opening.With(h.second),
		d.lemma, h.lemma, d.subject.With(d.lemma), h.subject.With(h.lemma), d.subject.With(h.subject), d.subject.With(distance),
		d.mood.With(h.mood), d.mood.With(h.mood).With(distance), d.tag.With(h.tag), d.marker.With(h.marker), d.relation.With(h.relation).With(distance),
		d.end.With(h.end), d.end.With(distance), h.end.With(distance), d.size.With(h.size), d.size.With(distance), h.size.With(distance),
		shared, shared.With(distance), linear.Flag(d.lemma == h.lemma).With(distance), linear.Flag(d.subject == h.subject).With(distance),
		linear.Flag(d.opening == h.opening).With(linear.Flag(d.tag == h.tag)), d.start.With(distance), h.start.With(distance), d.stop.With(h.stop).With(distance),
		gap.With(distance), gap.With(g[min(head, dependent)+1].opening).With(distance), d.opening.With(h.mood).With(d.mood),
	)
	return within(fs, level.With(linear.Flag(head < dependent)))
}

// within makes features apply to one setting only.
func within(fs linear.Features, setting linear.Feature) linear.Features {
	for i, f := range fs {
		fs[i] = f.With(setting)
	}
	return fs.ByPosition()
}

// syntaxBetween says how the parse joins two units.
func syntaxBetween(head, dependent *Clause) linear.Feature {
	switch {
	case head.Sentence != dependent.Sentence:
		return 0
	case dependent.Anchor(head) == head.Main:
		return 1
	case dependent.Anchor(head) != Absent:
		return 2
	case head.Anchor(dependent) != Absent:
		return 3
	case head.Token(head.Main).Head == dependent.Token(dependent.Main).Head:
		return 4
	}
	return 5
}
