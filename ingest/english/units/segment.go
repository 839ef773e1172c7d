package units

import (
	"slices"
	"strings"

	"procreason/ingest/english"
	"procreason/ingest/english/linear"
)

// Cut returns the units of a parsed sentence, in order.
func (m *Model) Cut(s *english.Sentence) []Clause {
	var clauses []Clause
	features := make(linear.Features, 0, 96)
	var scores [2]float32
	view, from := viewOf(s), 0
	for i := 1; i < len(s.Tokens); i++ {
		if insidePhrase(s.Tokens, i) {
			continue
		}
		features = view.features(features[:0], from, i)
		if m.boundaries.Score(features, scores[:]); scores[1] > scores[0] && !binds(&s.Tokens[i-1], &s.Tokens[i]) {
			clauses, from = append(clauses, NewClause(s, english.Span{From: from, To: i})), i
		}
	}
	return append(clauses, NewClause(s, english.Span{From: from, To: len(s.Tokens)}))
}

// insidePhrase finds the places at which a unit all but never starts, so that the model need not be asked:
// before a comma or a full stop, between a noun and the words that describe it, and between a verb and the word that completes it.
func insidePhrase(tokens []english.Token, at int) bool {
	before, after := &tokens[at-1], &tokens[at]
	describes := before.Dep == "det" || before.Dep == "amod" || before.Dep == "compound" || before.Dep == "nmod:poss" || before.Dep == "case"
	continues := after.UPOS == "NOUN" || after.UPOS == "ADJ" || after.UPOS == "DET"
	completes := after.Head == at-1 && (after.Dep == "obj" || after.Dep == "compound:prt") || before.Head == at && (before.Relation() == "aux" || before.Relation() == "nsubj")
	return after.Text == "," || after.Text == "." || (completes || describes && continues && before.Head >= at) && !IsCapitalised(after)
}

// binds reports whether two tokens stay in one unit whatever the model says: those of a menu path
// or of "steps 1-3", or a word and its emoji.
func binds(before, after *english.Token) bool {
	isArrow := func(t *english.Token) bool { return t.Text == ">" || t.Text == "→" }
	refers := after.UPOS == "NUM" && slices.Contains([]string{"step", "page", "figure", "table", "section", "chapter"}, Lemma(before))
	return refers || isArrow(before) || isArrow(after) || isOrnament(before) || isOrnament(after)
}

// node is a token with the phrase that it heads. The phrase's edges leave out punctuation.
type node struct {
	word, lemma, tag, class, relation linear.Feature
	// dependents has a bit for each kind of dependent that makes the phrase a clause.
	dependents           linear.Feature
	head, first, last    int
	punctuation, capital bool
	// verbs counts the verbs up to and including this token.
	verbs int
}

type view []node

var outside = node{head: english.Root, first: Absent, last: Absent}

func (v view) at(i int) *node {
	if i < 0 || i >= len(v) {
		return &outside
	}
	return &v[i]
}

var dependentBits = map[string]linear.Feature{"nsubj": 1, "expl": 1, "csubj": 1, "mark": 2, "cop": 4, "aux": 8, "obj": 16, "cc": 32, "case": 64}

func viewOf(s *english.Sentence) view {
	v, verbs := make(view, len(s.Tokens)), 0
	for i := range s.Tokens {
		t := &s.Tokens[i]
		if strings.HasPrefix(t.XPOS, "VB") {
			verbs++
		}
		v[i] = node{
			word: linear.Hash(Word(t)), lemma: linear.Hash(Lemma(t)), tag: linear.Hash(t.XPOS), class: linear.Hash(t.UPOS), relation: linear.Hash(t.Dep),
			head: t.Head, first: i, last: i, punctuation: isPunctuation(t), capital: IsCapitalised(t), verbs: verbs,
		}
	}
	for i := range v {
		if v[i].punctuation {
			continue
		}
		if head := v[i].head; head != english.Root {
			v[head].dependents |= dependentBits[s.Tokens[i].Relation()]
		}
		for above := range s.Upwards(i) {
			v[above].first, v[above].last = min(v[above].first, i), max(v[above].last, i)
		}
	}
	return v
}

// features describes the gap before token i, where the unit so far starts at token from.
func (v view) features(fs linear.Features, from, i int) linear.Features {
	before, after := i-1, i
	for v.at(before).punctuation {
		before--
	}
	for v.at(after).punctuation {
		after++
	}
	// The largest phrases that end before the gap and that start after it.
	closing, opening := before, after
	for before >= 0 && v.at(v.at(closing).head).last == before {
		closing = v[closing].head
	}
	for v.at(v.at(opening).head).first == after {
		opening = v[opening].head
	}
	p2, p1, n0, n1, n2 := v.at(i-2), v.at(i-1), v.at(i), v.at(i+1), v.at(i+2)
	left, right := v.at(closing), v.at(opening)
	leftHead, rightHead := v.at(left.head), v.at(right.head)
	// In a run of punctuation, only one gap is the boundary.
	var marks linear.Feature
	if p1.punctuation {
		marks = p1.word
	}
	if n0.punctuation {
		marks = marks.With(n0.word)
	}
	starts := right.relation.With(linear.Flag(right.head < opening)).With(linear.Flag(n0.punctuation))
	ends := left.relation.With(linear.Flag(left.head < closing)).With(linear.Flag(n0.punctuation))
	verbSoFar := linear.Flag(p1.verbs > v.at(from-1).verbs)
	verbInside := linear.Flag(v.at(right.last).verbs > p1.verbs)
	fs = append(fs, 0, p2.word, p1.word, n0.word, n1.word, p1.tag, n0.tag,
		p1.word.With(n0.word), n0.word.With(n1.word), p2.word.With(p1.word), p1.tag.With(n0.word), p1.word.With(n0.tag),
		n0.word.With(n1.tag), p1.tag.With(n0.tag), p2.tag.With(p1.tag).With(n0.tag), p1.tag.With(n0.tag).With(n1.tag),
		n0.tag.With(n1.tag).With(n2.tag), n0.word.With(n1.word).With(n2.word), p1.lemma.With(n0.word).With(n1.tag),
		p1.relation.With(n0.relation), n0.relation.With(n0.word), p1.class.With(n0.tag).With(linear.Flag(n0.capital)).With(linear.Flag(p1.capital)),
		starts, starts.With(marks), starts.With(right.tag), starts.With(right.class).With(right.dependents), starts.With(n0.word), starts.With(rightHead.lemma),
		starts.With(right.class).With(rightHead.class).With(marks), starts.With(right.tag).With(n0.word), starts.With(right.lemma),
		starts.With(right.class).With(rightHead.relation), starts.With(linear.Magnitude(right.last-right.first)).With(verbInside),
		starts.With(n0.word).With(rightHead.lemma), starts.With(right.class).With(linear.Magnitude(right.head-after)), starts.With(right.dependents).With(rightHead.dependents),
		ends, ends.With(marks), ends.With(left.class).With(left.dependents), ends.With(left.lemma), ends.With(v.at(left.first).word),
		ends.With(left.tag).With(linear.Magnitude(left.last-left.first)), ends.With(leftHead.lemma), ends.With(starts), ends.With(starts).With(left.class).With(right.class).With(marks),
		verbSoFar.With(starts).With(right.class), verbSoFar.With(marks).With(n0.tag), verbSoFar.With(n0.word), linear.Magnitude(i-from).With(marks),
		v.at(from).word.With(marks).With(verbSoFar), v.at(from).word.With(p1.word), v.at(from).tag.With(starts).With(linear.Flag(from > 0)), v.at(from).word.With(starts),
		linear.Flag(right.head < from).With(starts).With(verbSoFar), linear.Magnitude(len(v)-i).With(n0.tag), linear.Magnitude(i).With(p1.word),
		v.verbAhead(i).With(marks).With(verbSoFar), v.verbAhead(i).With(n0.word), v.verbAhead(i).With(p1.lemma),
	).ByPosition()
	for at := after; at < len(v) && at != opening; at = v[at].head {
		fs = append(fs, linear.Hash("starts").With(v[at].relation).With(v[at].class).With(linear.Flag(n0.punctuation)))
	}
	for at := before; at >= 0 && at != closing; at = v[at].head {
		fs = append(fs, linear.Hash("ends").With(v[at].relation).With(v[at].class).With(starts))
	}
	return fs
}

// verbAhead describes the first verb from token i up to the next punctuation, which holds where the parse is wrong.
func (v view) verbAhead(i int) linear.Feature {
	for at := i; at < len(v) && (at == i || !v[at].punctuation); at++ {
		if v[at].verbs > v.at(at-1).verbs {
			return v[at].tag.With(linear.Magnitude(at - i))
		}
	}
	return 0
}
