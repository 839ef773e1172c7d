package discourse

import (
	"procreason/ingest/english/units"
)

// Survey notes, for each of some links, what the rest of their tree and the text around them show.
// It looks at no unit before the given one, since a long text forgets those.
func (d *Document) Survey(links []Link, firstUnit int) {
	t := newTree(d.Units[firstUnit:], links, firstUnit)
	for i := range links {
		l := &links[i]
		if head, dependent := l.Ends(l.Governor); l.Governor != "" && l.First >= firstUnit {
			l.place, l.around = t.place(head-firstUnit, dependent-firstUnit), t.around(l.Second-firstUnit)
		} else if l.Governor != "" {
			l.place = []string{"far"}
		}
	}
}

// tree is the shape that links give to a run of units.
type tree struct {
	units []Unit
	nodes []treeNode
}

type treeNode struct {
	// sentence counts the sentences before the unit's own.
	sentence, head int
	// The unit's dependents on each side, nearest and furthest. Each is the unit itself if it has none.
	leftmost, nearLeft, nearRight, rightmost int
	// end is the last unit that hangs from this one, directly or not.
	end int
}

func newTree(run []Unit, links []Link, offset int) *tree {
	t := &tree{run, make([]treeNode, len(run))}
	for i, sentence := 0, 0; i < len(run); i++ {
		if i > 0 && run[i].Sentence != run[i-1].Sentence {
			sentence++
		}
		t.nodes[i] = treeNode{sentence, units.Absent, i, i, i, i, i}
	}
	for i := range links {
		head, dependent := links[i].Ends(links[i].Governor)
		if head, dependent = head-offset, dependent-offset; min(head, dependent) < 0 {
			continue
		}
		h := &t.nodes[head]
		t.nodes[dependent].head, h.leftmost, h.rightmost = head, min(h.leftmost, dependent), max(h.rightmost, dependent)
		if dependent < head && (h.nearLeft == head || dependent > h.nearLeft) {
			h.nearLeft = dependent
		} else if dependent > head && (h.nearRight == head || dependent < h.nearRight) {
			h.nearRight = dependent
		}
	}
	for i := len(run) - 1; i >= 0; i-- {
		t.nodes[i].end = t.nodes[t.nodes[i].rightmost].end
	}
	return t
}

// place returns the values of link_place/3 for a link.
func (t *tree) place(head, dependent int) (values []string) {
	note := func(value string, holds bool) {
		if holds {
			values = append(values, value)
		}
	}
	h, d := &t.nodes[head], &t.nodes[dependent]
	apart, further := max(h.sentence-d.sentence, d.sentence-h.sentence), t.nodes[d.end].sentence-d.sentence
	note("next_sentence", apart == 1)
	note("near", apart > 1 && apart <= 4)
	note("far", apart > 4)
	note("leaf", d.leftmost == d.rightmost)
	note("introduced", d.leftmost < dependent)
	note("introduced_earlier", t.nodes[d.leftmost].sentence < d.sentence)
	note("goes_on", further > 0)
	note("goes_far", further > 3)
	note("goes_on_alike", further > 0 && t.alike(dependent, d.rightmost))
	note("nearest", dependent == h.nearLeft || dependent == h.nearRight)
	note("outermost", dependent == h.leftmost || dependent == h.rightmost)
	note("head_leads_in", h.head > head)
	note("head_in_sentence", h.head != units.Absent && t.nodes[h.head].sentence == h.sentence)
	note("head_goes_on_alike", h.head != units.Absent && h.head < head && t.alike(h.head, head))
	note("head_introduced_earlier", t.nodes[h.leftmost].sentence < h.sentence && h.leftmost != dependent)
	return values
}

// alike reports whether two units have the same mood and subject, as the members of a list tend to.
func (t *tree) alike(i, j int) bool {
	a, b := &t.units[i], &t.units[j]
	return a.Mood == b.Mood && units.Lemma(a.Token(a.Subject)) == units.Lemma(b.Token(b.Subject))
}

// around returns the values of around/3: what kind of text a unit stands in, by a third or more of the units near it.
func (t *tree) around(unit int) (values []string) {
	const reach = 10
	near := t.units[max(0, unit-reach):min(len(t.units), unit+reach)]
	var past, commands, talk, fragments int
	for i := range near {
		u := &near[i]
		switch u.Mood {
		case units.Past:
			past++
		case units.Imperative:
			commands += 2 // a command brings other units with it
		case units.Fragment, units.Question:
			fragments++
		}
		if u.Token(u.Subject).XPOS == "PRP" || u.Token(u.Lead).UPOS == "INTJ" {
			talk++
		}
	}
	for i, count := range []int{past, commands, talk, fragments} {
		if 3*count >= len(near) && len(near) >= reach {
			values = append(values, []string{"story", "commands", "talk", "fragments"}[i])
		}
	}
	if values == nil && len(near) >= reach {
		return []string{"exposition"}
	}
	return values
}
