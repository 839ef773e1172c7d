package units

import (
	"slices"

	"procreason/ingest/english"
	"procreason/ingest/english/linear"
	"procreason/ingest/english/words"
)

// sentenceView is the whole sentence that a root stands for.
type sentenceView struct {
	// start is the first token, starts the first two, and stop the last.
	start, starts, startTag, stop, size linear.Feature
	// shape has a bit each for a quotation, a year, and a capital that follows a title.
	shape linear.Feature
	// pronoun is the first personal pronoun, or 0.
	pronoun linear.Feature
}

func viewSentence(s *english.Sentence) sentenceView {
	word := func(i int) linear.Feature { return linear.Hash(Word(&s.Tokens[min(i, len(s.Tokens)-1)])) }
	v := sentenceView{
		start: word(0), starts: word(0).With(word(1)), startTag: linear.Hash(s.Tokens[0].XPOS),
		stop: word(len(s.Tokens) - 1), size: linear.Magnitude(len(s.Tokens)),
	}
	for i := range s.Tokens {
		switch t := &s.Tokens[i]; {
		case t.XPOS == "PRP" || t.XPOS == "PRP$":
			if v.pronoun == 0 {
				v.pronoun = linear.Hash(Lemma(t))
			}
		case t.XPOS == "``" || t.XPOS == "''":
			v.shape |= 1
		case t.UPOS == "NUM" && len(t.Text) == 4:
			v.shape |= 2
		case i > 0 && IsCapitalised(t) && t.UPOS != "PROPN" && !isPunctuation(&s.Tokens[i-1]):
			v.shape |= 4
		}
	}
	return v
}

// stems returns the starts of a sentence's content words, so that "evaporate" meets "evaporation". They are sorted and distinct.
func stems(s *english.Sentence) (found []string) {
	const length = 6
	for i := range s.Tokens {
		if lemma := Lemma(&s.Tokens[i]); !isPunctuation(&s.Tokens[i]) && !words.IsFunctionWord(lemma) {
			found = append(found, lemma[:min(len(lemma), length)])
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// compareSentences weighs the words that each two sentences share. A word that many of the group have weighs little.
func (g *group) compareSentences() {
	n, short, personal := len(g.members), 0, 0
	holders, own := map[string][]int{}, make([][]string, len(g.members))
	for i := range g.members {
		m := &g.members[i]
		m.sentence, own[i] = viewSentence(m.Sentence), stems(m.Sentence)
		for _, stem := range own[i] {
			holders[stem] = append(holders[stem], i)
		}
		short, personal = short+int(linear.Flag(len(m.Sentence.Tokens) < 8)), personal+int(linear.Flag(m.sentence.pronoun != 0))
	}
	g.style, g.likeness = linear.Flag(4*short > n).With(linear.Flag(2*personal > n)), make([]float64, n*n)
	for a := range n {
		for _, stem := range own[a] {
			for _, b := range holders[stem] {
				if a != b {
					g.likeness[a*n+b] += 1 / float64(len(holders[stem])-1)
				}
			}
		}
	}
}

// like returns the likeness of two sentences in a few steps. The first may be the one before the group.
func (g *group) like(a, b int) linear.Feature {
	if a < 0 {
		return 0
	}
	return linear.Magnitude(int(4 * g.likeness[a*len(g.members)+b]))
}

func (g *group) betweenSentences(fs linear.Features, head, dependent int) linear.Features {
	h, d := g.at(head), g.at(dependent)
	hs, ds := &h.sentence, &d.sentence
	left, right := min(head, dependent), max(head, dependent)
	distance, near := distanceOf(head, dependent), linear.Flag(right-left == 1)
	shared, likeness := linear.Magnitude(h.Shared(d.Clause)), g.like(head, dependent)
	// A nearer sentence that is as fit a head speaks against this one.
	closer, sameSubject, sameShape, question := 0, false, false, false
	for i := left + 1; i < right; i++ {
		m := g.at(i)
		closer += int(linear.Flag(g.like(i, dependent) > likeness))
		sameSubject, question = sameSubject || m.subject == d.subject, question || m.Mood == Question
		sameShape = sameShape || m.sentence.shape == ds.shape && m.mood == d.mood
	}
	for _, i := range []int{dependent, head} {
		m, before, after := g.at(i), g.at(i-1), g.at(i+1)
		fs = append(fs, m.opening.With(near), m.lemma, m.field, m.subject.With(m.lemma), m.mood.With(distance), m.dependents.With(near),
			m.sentence.size.With(distance), m.sentence.start.With(near), m.sentence.starts.With(near), m.sentence.size.With(g.style).With(near),
			linear.Magnitude(i).With(near), g.like(i-1, i).With(distance), before.mood.With(m.mood).With(near), after.sentence.start.With(near))
	}
	return append(fs,
		distance, distance.With(g.style), d.subject.With(distance), ds.start.With(distance), ds.startTag.With(distance), ds.shape.With(distance),
		h.subject.With(near), g.style.With(d.mood).With(near),
		// The two side by side.
		d.opening.With(h.opening), d.subject.With(h.subject), d.mood.With(h.mood), d.mood.With(h.mood).With(near), d.tag.With(h.tag),
		ds.size.With(hs.size), ds.stop.With(hs.stop).With(near), ds.startTag.With(hs.startTag), ds.shape.With(hs.shape).With(near), ds.pronoun.With(hs.pronoun),
		d.field.With(h.form), h.field.With(d.form), linear.Flag(d.Span.From == 0).With(linear.Flag(h.Span.From == 0)).With(near),
		linear.Hash(d.Token(d.Subject).XPOS).With(linear.Hash(h.Token(h.Subject).XPOS)).With(near),
		// What they have in common, and whether a sentence between them has it too.
		shared, shared.With(near), likeness, likeness.With(distance), likeness.With(linear.Magnitude(closer)), likeness.With(ds.size),
		linear.Flag(d.lemma == h.lemma).With(near), linear.Flag(ds.start == hs.start).With(linear.Flag(d.tag == h.tag)), linear.Flag(ds.starts == hs.starts),
		linear.Flag(d.subject == h.subject).With(near).With(linear.Flag(sameSubject)).With(linear.Flag(d.Subject == Absent)),
		linear.Flag(sameShape).With(linear.Flag(h.mood == d.mood && hs.shape == ds.shape)).With(d.mood).With(near), linear.Flag(question).With(d.mood).With(h.mood),
		// What stands around them.
		g.at(dependent-1).sentence.size.With(near), g.at(dependent+1).mood.With(d.mood), g.at(head-1).sentence.stop, g.at(head+1).subject.With(near))
}
