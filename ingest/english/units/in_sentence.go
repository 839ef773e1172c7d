package units

import (
	"slices"

	"procreason/ingest/english/linear"
)

// nesting is where the parse and the punctuation put a unit in its sentence.
type nesting struct {
	// parent is the member that holds the head of the main word, or Absent. depth counts the words above that word.
	parent, depth int
	// quoted and bracketed count the marks that are open at the main word.
	quoted, bracketed int
	// restarts counts the units so far that start with a capital, as one does after a title or a missing full stop.
	restarts int
}

func (g *group) placeInSentence() {
	var open nesting
	for i := range g.members {
		m := &g.members[i]
		if lead := m.Token(m.Lead); i > 0 && IsCapitalised(lead) && lead.Text != "I" && lead.UPOS != "PROPN" {
			open.restarts++
		}
		for at := m.Span.From; at < m.Span.To; at++ {
			if at == m.Main {
				m.nesting = open
			}
			switch m.Token(at).Text {
			case `"`, "“", "”":
				open.quoted = 1 - open.quoted
			case "(", "[":
				open.bracketed++
			case ")", "]":
				open.bracketed--
			}
		}
		m.parent = slices.IndexFunc(g.members, func(other member) bool { return m.Anchor(other.Clause) != Absent })
		for range m.Sentence.Upwards(m.Main) {
			m.depth++
		}
	}
}

func (n *nesting) marksBetween(other *nesting) linear.Feature {
	return linear.Feature(n.quoted - other.quoted).With(linear.Feature(n.bracketed - other.bracketed))
}

func (g *group) inSentence(fs linear.Features, head, dependent int) linear.Features {
	h, d := g.at(head), g.at(dependent)
	left, right := min(head, dependent), max(head, dependent)
	distance, near, syntax := distanceOf(head, dependent), linear.Flag(right-left == 1), g.syntaxBetween(head, dependent)
	shared, marks, restarts := linear.Magnitude(h.Shared(d.Clause)), h.marksBetween(&d.nesting), linear.Magnitude(h.restarts-d.restarts)
	// inner follows the left unit, and gap comes before the right one.
	inner, gap := g.at(left+1), g.at(right-1)
	var between linear.Feature
	for i := left + 1; i < right; i++ {
		m := g.at(i)
		between |= m.dependents&clauseBits | linear.Flag(m.relation == d.relation)<<7 | linear.Flag(m.parent < left || m.parent > right)<<8
	}
	for _, m := range []*member{d, h} {
		fs = append(fs, m.opening, m.opening.With(m.second), m.lemma, m.subject.With(m.lemma), m.field, m.end.With(distance), m.size.With(distance),
			m.form.With(near), m.dependents.With(near), m.last.With(near), m.relation.With(near), m.marker.With(near), m.edges.With(m.form).With(near),
			syntax.With(m.relation), syntax.With(m.opening), syntax.With(m.form))
	}
	return append(fs,
		// How the parse and the punctuation join the two.
		distance, syntax, syntax.With(distance), syntax.With(d.relation).With(h.relation), syntax.With(d.relation).With(h.lemma),
		syntax.With(h.relation).With(d.lemma), syntax.With(gap.end), linear.Feature(max(-3, min(3, h.depth-d.depth))).With(near),
		marks, marks.With(near), restarts, restarts.With(d.edges).With(d.form), restarts.With(syntax),
		// The two side by side.
		d.opening.With(distance), d.subject.With(distance), d.opening.With(h.opening), d.subject.With(h.subject), d.mood.With(h.mood),
		d.mood.With(h.mood).With(distance), d.opening.With(h.mood).With(d.mood), d.tag.With(h.tag), d.marker.With(h.marker),
		d.relation.With(h.relation).With(distance), d.end.With(h.end), d.size.With(h.size), d.form.With(h.form), d.edges.With(h.edges),
		d.lastTag.With(h.openingTag).With(near), h.lastTag.With(d.openingTag).With(near), d.openingTag.With(h.openingTag), d.openingTag.With(d.tag).With(near),
		d.relation.With(h.form), h.relation.With(d.form), d.field.With(h.form), h.field.With(d.form),
		// What they have in common.
		shared, shared.With(distance), linear.Flag(d.lemma == h.lemma).With(distance), linear.Flag(d.subject == h.subject).With(distance),
		linear.Flag(d.opening == h.opening).With(linear.Flag(d.tag == h.tag)),
		linear.Flag(d.tag == h.tag).With(linear.Flag((d.Subject == Absent) == (h.Subject == Absent))).With(d.opening),
		// What stands between them.
		between, between.With(d.relation), between.With(d.opening), gap.end.With(distance), gap.end.With(inner.opening).With(distance),
		inner.relation.With(distance).With(d.relation), gap.relation.With(distance).With(d.relation), inner.opening.With(near),
		gap.form.With(d.form).With(near), gap.edges.With(d.opening).With(near), gap.edges.With(g.at(left).edges).With(near),
		// What stands around them.
		g.at(left-1).edges.With(g.at(left).form), g.at(left-1).last, g.at(right+1).opening.With(near), g.at(right+1).form.With(g.at(right).edges).With(near),
		linear.Flag(left == 0).With(linear.Flag(right == len(g.members)-1)).With(d.form))
}

// syntaxBetween says how the parse joins two units: as parent and child either way, as sisters, or through a third.
func (g *group) syntaxBetween(head, dependent int) linear.Feature {
	h, d := g.at(head), g.at(dependent)
	switch {
	case d.Anchor(h.Clause) == h.Main:
		return 1
	case d.parent == head:
		return 2
	case h.parent == dependent:
		return 3
	case h.Token(h.Main).Head == d.Token(d.Main).Head:
		return linear.Feature(4).With(linear.Flag(h.relation == d.relation))
	case d.parent != Absent && g.at(d.parent).parent == head:
		return linear.Feature(5).With(g.at(d.parent).relation)
	case h.parent != Absent && g.at(h.parent).parent == dependent:
		return 6
	case h.parent == d.parent:
		return 7
	}
	return 8
}

// asReach describes the place at which the units below a head end. beyond is the first unit that is left out.
func (g *group) asReach(fs linear.Features, p part) linear.Features {
	h, edge, beyond := g.at(p.a), g.at(p.b), g.at(p.b+1)
	before, after := edge, beyond
	if p.kind == leftReach {
		beyond = g.at(p.b - 1)
		before, after = beyond, edge
	}
	alone, atEnd, under := linear.Flag(p.a == p.b), linear.Flag(beyond == &nobody), linear.Flag(g.parsedBelow(beyond, p.a))
	return append(fs, distanceOf(p.a, p.b).With(atEnd), h.marker.With(atEnd), h.relation.With(atEnd),
		h.form.With(alone), h.opening.With(alone), h.lemma.With(alone), h.size.With(alone), h.relation.With(alone), h.last.With(alone),
		h.edges.With(alone), h.dependents.With(alone), beyond.opening.With(alone), beyond.last.With(alone), edge.form.With(beyond.form).With(alone),
		beyond.form.With(h.form), h.relation.With(beyond.relation), h.opening.With(beyond.opening),
		under.With(h.relation), under.With(beyond.relation), under.With(beyond.opening),
		before.edges.With(after.edges).With(alone), before.edges.With(after.opening), before.edges.With(h.relation), before.edges.With(h.form), before.edges.With(h.opening),
		h.marksBetween(&beyond.nesting).With(atEnd), linear.Flag(h.restarts == beyond.restarts).With(linear.Flag(h.restarts == edge.restarts)).With(atEnd))
}

// parsedBelow reports whether the parse hangs a unit from another, directly or not.
func (g *group) parsedBelow(m *member, top int) bool {
	for ; m != &nobody && m.depth > g.at(m.parent).depth; m = g.at(m.parent) {
		if m.parent == top {
			return true
		}
	}
	return false
}
