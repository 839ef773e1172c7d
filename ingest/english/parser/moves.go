package parser

import (
	"math/bits"

	"procreason/ingest/english/linear"
)

// view is what the features use of a subtree.
type view struct {
	form, stem, field, tag, coarse feature
	// l and r are the tags of the outermost dependents, l2 and r2 of the next, and lForm and rForm the former's words.
	l, l2, r, r2, lForm, rForm feature
	marker, lefts, rights      feature
}

func (b *search) view(t *subtree) view {
	w, tag := &b.words[t.at], b.tagOf(t.node)
	stem, field := w.meaning(tag)
	return view{
		w.form, stem, field, tag.fine, tag.coarse,
		b.tagOf(t.left[0]).fine, b.tagOf(t.left[1]).fine, b.tagOf(t.right[0]).fine, b.tagOf(t.right[1]).fine,
		b.words[t.left[0].at].form, b.words[t.right[0].at].form,
		b.words[t.marker].form, feature(t.leftTags), feature(t.rightTags),
	}
}

func distance(from, to int) feature {
	gap := max(from-to, to-from)
	if gap < 5 {
		return feature(gap)
	}
	return feature(2 + min(bits.Len(uint(gap)), 6))
}

// describe returns the features of a state, after Zhang and Nivre (2011) and Huang and Sagae (2010).
// The top of the stack is x, with y and z below it; n0, n1 and n2 are the next words.
func (b *search) describe(at int32) linear.Features {
	s := &b.states[at]
	under := &b.states[s.below]
	third := &b.states[under.below]
	x, y := b.view(&s.top), b.view(&under.top)
	z, zTag, fourth := &b.words[third.top.at], b.tagOf(third.top.node), b.tagOf(b.states[third.below].top.node)
	n0, n1, n2, n3 := &b.words[s.next], &b.words[s.next+1], &b.words[s.next+2], &b.words[s.next+3]
	t0, t1, t2 := n0.tag.fine, n1.tag.fine, n2.tag.fine
	gap := distance(int(s.top.at), int(under.top.at))
	tags, coarse := x.tag.With(y.tag), x.coarse.With(y.coarse)
	first, beforeFirst, last := &b.words[s.top.first], &b.words[max(s.top.first-1, 0)], &b.words[s.next-1]
	var choice feature
	if n0.rival != nil {
		choice = t0.With(n0.rival.fine)
	}
	b.features = append(b.features[:0],
		// Single words.
		x.form.With(x.tag), x.tag, x.stem, y.form.With(y.tag), y.tag, y.stem, n0.form.With(t0), t0, n1.form, z.form,
		// The two subtrees.
		tags, x.stem.With(y.stem), x.form.With(y.tag), x.tag.With(y.form), x.stem.With(y.coarse), x.coarse.With(y.stem),
		x.field.With(y.field), x.field.With(y.stem), x.stem.With(y.field), x.field.With(y.tag), x.tag.With(y.field),
		tags.With(gap), x.form.With(gap), y.form.With(gap), coarse.With(gap).With(x.l),
		coarse.With(b.words[s.top.at].shape).With(b.words[under.top.at].shape), coarse.With(linear.Flag(x.stem == y.stem)).With(linear.Flag(x.field == y.field)).With(x.l),
		// What comes next.
		x.tag.With(t0), x.form.With(n0.form), x.tag.With(n0.form), x.stem.With(t0), x.field.With(n0.form),
		tags.With(t0), tags.With(n0.form), x.form.With(y.tag).With(t0), y.form.With(x.tag).With(t0), y.stem.With(x.coarse).With(n0.form),
		x.tag.With(t0).With(t1), x.form.With(t0).With(t1), x.tag.With(n0.form).With(t1), x.tag.With(t0).With(n1.form), n0.form.With(n1.form),
		t0.With(t1).With(t2), x.coarse.With(t0).With(t1).With(t2), coarse.With(t0).With(t1),
		x.coarse.With(n0.tag.coarse).With(n1.tag.coarse).With(n2.tag.coarse).With(n3.tag.coarse),
		// Deeper in the stack.
		tags.With(zTag.fine), coarse.With(zTag.coarse).With(t0), coarse.With(z.form), coarse.With(zTag.coarse).With(fourth.coarse),
		x.tag.With(y.form).With(zTag.fine), coarse.With(zTag.fine).With(x.lForm),
		// Dependents.
		tags.With(x.l), tags.With(x.r), tags.With(y.l), tags.With(y.r), tags.With(x.lForm), coarse.With(y.lForm), coarse.With(x.rForm), coarse.With(y.rForm),
		x.tag.With(x.l).With(x.l2), x.tag.With(x.r).With(x.r2), y.tag.With(y.l).With(y.l2), y.tag.With(y.r).With(y.r2),
		coarse.With(x.l).With(x.l2), coarse.With(x.l).With(y.l), coarse.With(x.l).With(y.r), x.stem.With(x.lForm), y.stem.With(x.l), y.stem.With(y.r).With(x.coarse),
		x.tag.With(x.lefts), y.tag.With(y.lefts), x.tag.With(x.rights), y.tag.With(y.rights),
		coarse.With(x.lefts), coarse.With(y.lefts), coarse.With(y.rights), x.coarse.With(x.lefts).With(y.form), x.coarse.With(x.lefts).With(t0),
		x.stem.With(feature(s.top.rightCount)), y.stem.With(feature(under.top.rightCount)), x.form.With(feature(s.top.leftCount)), x.tag.With(x.l).With(t0), x.tag.With(x.r).With(t0),
		// Prepositions and subordinators.
		y.stem.With(x.marker).With(x.coarse), y.field.With(x.marker).With(x.coarse), y.coarse.With(x.marker).With(x.stem), y.coarse.With(x.marker).With(x.field),
		y.field.With(x.marker).With(x.field), coarse.With(x.marker).With(y.marker), coarse.With(x.marker).With(gap), z.form.With(y.coarse).With(x.marker),
		coarse.With(x.marker).With(b.words[under.top.rightMarker].form),
		// The edges of the top subtree.
		coarse.With(first.form), coarse.With(first.tag.fine).With(beforeFirst.tag.fine), coarse.With(last.tag.fine).With(t0),
		// The tagger's doubts.
		n0.doubt, choice, choice.With(n0.doubt), choice.With(x.tag), choice.With(t1),
	).ByPosition()
	return b.features
}
