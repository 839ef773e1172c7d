package roles

import (
	"slices"

	"procreason/ingest/english"
	"procreason/ingest/english/linear"
)

// describeAnchor returns the features of a word as the main trigger.
func (r *reading) describeAnchor(fs linear.Features, i int) linear.Features {
	w, before, after := r.at(i), r.at(i-1), r.at(i+1)
	g, standing, names := r.at(w.governor), feature(w.standing), linear.Flag(r.name != english.Root)
	gg := r.at(g.governor)
	var verbsBefore, subject, object feature
	for at := max(0, i-2*longestClimb); at < min(len(r.words), i+longestClimb); at++ {
		t := &r.Tokens[at]
		if at < i && t.UPOS == "VERB" && r.words[at].standing == plain {
			verbsBefore++
		}
		if t.Head == i && t.Relation() == "nsubj" {
			subject = r.words[at].field
		} else if t.Head == i && t.Dep == "obj" {
			object = r.words[at].field
		}
	}
	return append(fs,
		w.lemma, w.tag, w.lemma.With(w.tag), w.field, w.kind, w.verbClass, w.slot, w.dep.With(w.tag), w.slot.With(w.coarse), w.lemma.With(w.dep),
		standing.With(w.tag), standing.With(w.slot), standing.With(w.dependents), names.With(w.dep).With(w.coarse), w.field.With(w.dep),
		w.dependents.With(w.coarse), w.dependents.With(w.dep), w.slot.With(g.lemma), w.dep.With(feature(g.standing)).With(w.coarse),
		w.slot.With(g.slot).With(w.coarse), w.dep.With(g.dep).With(gg.dep), w.dep.With(g.field),
		before.lemma.With(w.coarse), after.lemma.With(w.coarse), before.tag.With(w.tag), w.tag.With(after.tag), before.tag.With(w.coarse).With(after.tag),
		standing.With(before.lemma), standing.With(after.lemma), r.at(i-2).lemma.With(before.lemma),
		verbsBefore.With(w.coarse).With(names), linear.Magnitude(i).With(w.coarse), subject.With(w.coarse), object.With(w.coarse),
		r.ending(i), r.ending(i).With(w.dep), r.ending(i).With(after.lemma), linear.Flag(w.verbLike).With(w.tag).With(after.coarse), linear.Flag(w.verbLike).With(before.tag),
	).ByPosition()
}

func (r *reading) ending(i int) feature {
	text := r.Tokens[i].Text
	return linear.Hash(text[max(0, len(text)-3):])
}

// route returns features for the path through the tree from a word to the anchor: up to a word that is above both, and
// then down.
func (r *reading) route(from, anchor int) (full, short feature) {
	const longest = 5
	down := make([]int, 0, longest)
	for at := anchor; at != english.Root && len(down) < longest; at = r.words[at].governor {
		down = append(down, at)
	}
	for at, steps := from, 0; at != english.Root && steps < longest; at, steps = r.words[at].governor, steps+1 {
		if meet := slices.Index(down, at); meet >= 0 {
			full = full.With(1)
			for _, below := range down[:meet] {
				full, short = full.With(r.words[below].slot), short.With(r.words[below].dep)
			}
			return full, short.With(feature(min(steps, 2)))
		}
		full, short = full.With(r.words[at].slot), r.words[at].slot
	}
	return 0, 0
}

// trail is what the labeller remembers of the words to the left.
type trail struct {
	// cue is the last preposition, subordinator or verb; verb is the last verb, and verbs counts those since the anchor.
	cue, verb, verbs feature
}

func (t *trail) add(r *reading, i, anchor int) {
	switch upos, w := r.Tokens[i].UPOS, &r.words[i]; {
	case i == anchor:
		t.cue, t.verb, t.verbs = 2, w.lemma, 0
	case upos == "VERB" && r.Tokens[i].Dep != "amod":
		t.cue, t.verb, t.verbs = w.lemma, w.lemma, min(t.verbs+1, 2)
	case upos == "ADP" && r.Tokens[i].Lemma != "of" || upos == "SCONJ" || upos == "AUX":
		t.cue = w.lemma
	}
}

// describeWord returns the features of a word's role, given the anchor.
func (r *reading) describeWord(fs linear.Features, i, anchor int, left trail) linear.Features {
	w, a, before, after := r.at(i), r.at(anchor), r.at(i-1), r.at(i+1)
	p, arg := r.at(w.phrase), r.at(w.argument)
	pg, ag := r.at(p.governor), r.at(arg.governor)
	side := feature(min(max(i-anchor, -1), 1) + 1)
	gap := side.With(linear.Magnitude(i - anchor))
	full, short := r.route(w.phrase, anchor)
	argFull, _ := r.route(w.argument, anchor)
	name, toName, nameSide := r.at(r.name), feature(0), feature(0)
	if r.name != english.Root {
		toName, _ = r.route(w.phrase, r.name)
		nameSide = feature(min(max(i-r.name, -2), 2) + 3)
	}
	// part says whether the word is the head or a modifier of its phrase, or stands at its edge. Words at the edge often
	// lie outside a filler.
	part := w.dep
	if w.phrase == i || w.dep == linear.Hash("amod") || w.dep == linear.Hash("compound") {
		part = 0
	}
	valency := a.dependents & 7 // whether the anchor has a subject, a passive subject and an object
	anchorRole := r.roleIn(anchor, i)
	var role, eventClass, eventLemma, ofAnchor feature
	if e := w.event; e != nil {
		role, eventClass, eventLemma, ofAnchor = linear.Hash(w.role), linear.Hash(e.TopClass), linear.Hash(e.Lemma), linear.Flag(e.Token == anchor)
	}
	fs = append(fs,
		// The word and its neighbours.
		0, w.lemma, w.tag, w.dep, w.field, w.kind, w.lemma.With(w.dep), w.lemma.With(p.slot), w.tag.With(side), r.ending(i), w.repeats.With(w.coarse), p.repeats.With(feature(p.standing)), r.ending(w.phrase), linear.Magnitude(len(r.words)-i), linear.Magnitude(len(r.words)),
		feature(w.standing).With(w.dep).With(side), feature(w.standing).With(feature(a.standing)).With(side), feature(p.standing).With(part),
		before.lemma, after.lemma, before.lemma.With(w.coarse), w.coarse.With(after.lemma), before.tag.With(w.tag), w.tag.With(after.tag), r.at(i-2).lemma,
		// Its phrase.
		p.lemma, p.field.With(p.slot), p.kind, p.slot, p.slot.With(part), p.slot.With(pg.lemma), p.slot.With(pg.verbClass), p.slot.With(pg.field),
		p.slot.With(pg.slot), p.slot.With(pg.dependents&7), p.slot.With(p.lemma), p.slot.With(p.kind), p.slot.With(feature(pg.standing)).With(part),
		arg.lemma, arg.field.With(arg.slot), arg.slot.With(ag.lemma), arg.slot.With(ag.verbClass), arg.slot.With(ag.slot), arg.slot.With(p.slot), arg.slot.With(ag.kind),
		p.slot.With(r.at(p.last+1).lemma), arg.dep.With(r.at(arg.last+1).tag).With(r.at(arg.last+2).tag), p.slot.With(pg.dependents), p.dep.With(pg.prepositions).With(pg.dependents&7), p.slot.With(pg.subject),
		p.deep.With(pg.lemma), p.deep.With(pg.verbClass), p.deep.With(pg.kind), p.deep.With(pg.prepositions), p.deep.With(pg.prepositions).With(pg.lemma), p.deep.With(pg.prepositions).With(pg.field),
		arg.deep.With(ag.lemma), arg.deep.With(ag.prepositions), p.gap, arg.gap,
		// The anchor.
		gap, gap.With(w.coarse), full, full.With(part), full.With(valency), full.With(a.lemma), full.With(a.verbClass), full.With(p.field), full.With(a.coarse).With(w.coarse),
		short, short.With(a.lemma), short.With(a.field), argFull.With(valency), argFull.With(a.kind), side.With(a.lemma), side.With(p.field).With(valency), side.With(p.lemma),
		left.cue.With(side), left.cue.With(w.coarse), left.cue.With(a.lemma), left.cue.With(left.verb), left.cue.With(p.field), left.verbs.With(side).With(p.dep),
		// The process's name.
		toName, toName.With(part), toName.With(w.coarse), nameSide, nameSide.With(side).With(w.coarse), nameSide.With(left.cue), nameSide.With(name.slot).With(side), name.slot.With(p.slot),
		// Its event.
		anchorRole, anchorRole.With(a.lemma), anchorRole.With(a.verbClass), role.With(ofAnchor), role.With(eventClass), role.With(eventLemma), role.With(p.field), role.With(part),
	).ByPosition()
	fs = r.describeGovernors(r.describeFlow(fs, i), i, anchor, side)
	if w.event != nil {
		for _, predicate := range w.event.Predicates {
			for position, binding := range predicate.Args {
				if binding.Role == w.role {
					fs = append(fs, linear.Hash(predicate.Name).With(linear.Hash(string(predicate.Phase))).With(linear.Flag(predicate.Negated)).With(feature(position)))
				}
			}
		}
	}
	return fs
}

// describeJoint returns the features of the classes of a word and the one before it.
func (r *reading) describeJoint(fs linear.Features, i int) linear.Features {
	w, before := r.at(i), r.at(i-1)
	shared := linear.Flag(w.phrase == before.phrase).With(linear.Flag(w.argument == before.argument))
	return append(fs, 0, shared, w.tag, before.tag, w.dep, before.dep, r.at(w.phrase).slot.With(shared)).ByPosition()
}

// roleIn returns the thematic role of a word in the event that another names, or 0.
func (r *reading) roleIn(event, i int) feature {
	if e := r.words[event].named; e != nil {
		for _, a := range e.Arguments {
			if a.Span.From <= i && i < a.Span.To {
				return linear.Hash(a.Role)
			}
		}
	}
	return 0
}

// describeGovernors adds the slot of every phrase and clause around a word, as a long filler takes its role from its head.
func (r *reading) describeGovernors(fs linear.Features, i, anchor int, side feature) linear.Features {
	const highest = 5
	salt := linear.Hash("governor")
	for at, steps := r.words[i].phrase, 0; at != english.Root && at != anchor && steps < highest; at, steps = r.words[at].governor, steps+1 {
		w := &r.words[at]
		g := r.at(w.governor)
		slot := salt.With(w.slot)
		fs = append(fs, slot.With(side), slot.With(g.lemma), salt.With(w.lemma), slot.With(linear.Flag(w.governor == anchor)).With(feature(g.standing)))
	}
	return fs
}
