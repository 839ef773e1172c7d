package direction

import (
	"slices"

	"procreason/ingest/english/memo"
	"procreason/ingest/english/words"
)

// Cue is a word, or a few, that says more or less of something: "less dense", "does not rise", "a lack".
type Cue struct {
	// Place is the number of its first token, from 1. A sentence's Subject has the place of its first content word.
	Place int
	// Base is the base form of its main word.
	Base string
	Kind Kind
	// Sign is 1 for more and -1 for less. Poles says the same for each scale that the cue or its thing lies on.
	Sign  int
	Poles []Pole
	// Thing is what there is more or less of, and Phrase the cue with it. Own holds its content words, and Near the others of the clause.
	Thing, Phrase string
	Own, Near     []string
	// Sentence and Clause number those that it stands in.
	Sentence, Clause int
	// Traits says more of where it stands, such as in_condition.
	Traits []string

	span
	// scales are those of the cue's own words.
	scales []Pole
}

// reading is a text with its cues.
type reading struct {
	*text
	cues []Cue
}

var statements, questions memo.Table[*reading]

// Cues returns the cues of a text, in order.
func Cues(source string) []Cue { return read(source).cues }

func read(source string) *reading {
	return statements.Get(source, func(source string) *reading {
		r := &reading{text: cut(source)}
		r.findCues()
		r.describe()
		return r
	})
}

func (r *reading) findCues() {
	for i := 0; i < len(r.tokens); i++ {
		if c, ok := r.cueAt(i); ok {
			i = c.to - 1
			if last := len(r.cues) - 1; last < 0 || !r.merge(&r.cues[last], c) {
				r.cues = append(r.cues, c)
			}
		}
	}
	r.addNumbers()
}

func (r *reading) cueAt(i int) (Cue, bool) {
	word, next := r.word(i), r.word(i+1)
	if isBlank(word) {
		return Cue{Kind: Gap, Base: "gap", Sign: 1, scales: []Pole{{anyScale, 1}}, span: span{i, i + 1}}, true
	}
	s, length := senseOf(word, r.word(i-1) == "to" || isArticle(next) && !isArticle(r.word(i-1))), 1
	for _, kind := range []Kind{Verb, Adjective, Typical, Harm} {
		if pair := words.Base(word) + " " + next; polesOf(kind, pair) != nil {
			s, length = sense{kind, pair, polesOf(kind, pair)}, 2
		}
	}
	if s.kind == "" || r.word(i-1) == "how" || is("idiom", word) || is("idiom", word+" "+next) || is("idiom", r.word(i-1)+" "+word) || length == 1 && r.namesThing(i, s) {
		return Cue{}, false
	}
	return Cue{Kind: s.kind, Base: s.base, Sign: s.poles[0].Sign, scales: s.poles, span: span{i, i + length}}, true
}

// namesThing reports whether a word that could give a direction is a noun here: "a slower speed", "more light", "the boiling point".
func (r *reading) namesThing(i int, s sense) bool {
	before := senseOf(r.word(i-1), false).kind
	follows := is("before-noun", r.word(i-1)) || before == Quantifier || before == Comparative || before == Adjective || isBlank(r.word(i-1))
	switch word := r.word(i); {
	case s.kind == Verb && s.poles[0].Scale != anyScale:
		return follows && (word == s.base || word == "boiling" || word == "freezing") || polesOf(noun, word) != nil && !isArticle(r.word(i+1))
	case s.kind == Adjective && polesOf(noun, word) != nil && word != "cold":
		return before == Quantifier || before == Verb || isBlank(r.word(i-1)) || !isContent(r.word(i+1)) && !is("auxiliary", r.word(i-1))
	}
	return false
}

// merge joins a cue to the one before it where the two say one thing, and reports whether it did.
func (r *reading) merge(first *Cue, second Cue) bool {
	between := second.from - first.to
	if r.tokens[first.from].clause != r.tokens[second.from].clause {
		return false
	}
	onlyGrammar := len(r.contentWords(span{first.to, second.from})) == 0
	times := first.Sign
	switch {
	case between == 1 && r.word(first.to) == "or" && first.Sign != second.Sign && first.Kind == second.Kind: // "more or less" leaves the direction open
		second.Kind, second.Sign, times = Gap, 1, 1
		second.scales = first.scales
		if first.Sign < 0 {
			second.scales = turned(first.scales, -1)
		}
	case first.Kind == Negation && r.word(first.from) == "no" && second.Kind == Adjective: // no new oil
		return true
	case first.Kind == Quantifier && second.Kind == Verb && between <= 3 && is("auxiliary", r.word(second.from-1)) && second.scales[0].Scale == anyScale: // more salt is removed
		first.Sign, first.scales = first.Sign*second.Sign, turned(first.scales, second.Sign)
		return true
	case first.Kind == Verb && between <= 3 && onlyGrammar && (second.Base == "little" || r.word(second.from) == "no"): // adds no salt
		first.to, first.Sign, first.scales = second.to, -first.Sign, turned(first.scales, -1)
		return true
	case second.Kind == Typical, second.Kind == Harm && first.Kind != Negation && first.Kind != Quantifier:
		return false
	case between == 0 && (second.grades() || second.Kind == Gap) && is("intensifier", first.Base) && first.Kind == Adjective: // far less
		times = 1
	case first.Kind == Negation && between <= 3 && onlyGrammar: // is not as warm
		first.Traits = append(first.Traits, "negated")
		if second.Kind == Adjective && between > 0 && r.word(second.from-1) == "as" {
			second.Kind = Comparative
		}
	case between == 0 && first.Kind == Gap && second.Kind != Particle: // ____ dense
		second.Kind = Gap
	case between == 0 && first.Kind == Quantifier && (second.Kind == Adjective || second.Kind == Harm || second.Kind == Verb): // less dense
		second.Kind = Comparative
	case between <= 1 && first.Kind == Verb && (second.Kind == Particle || second.Kind == Adjective && between == 0 && second.Sign == first.Sign): // cools down
		first.to = second.to
		return true
	case between == 0 && first.Kind == Verb && second.Kind == Comparative: // grows smaller, sinks lower
		times = 1
	case first.Kind == Verb && second.Kind == Quantifier && senseOf(r.word(second.to), false).kind == Adjective: // in "cools less slowly", less goes with slowly
		return false
	case between <= 1 && onlyGrammar && first.Kind == Verb && (second.Kind == Quantifier || second.Kind == Verb && between == 0): // removes more, stops growing
		if second.Kind = Verb; len(second.scales) == 1 && second.scales[0].Scale == anyScale {
			first.to, first.Sign, first.scales = second.to, first.Sign*second.Sign, turned(first.scales, second.Sign)
			return true
		}
	case between == 0 && first.Kind != Typical && second.Kind != Gap && second.Sign == first.Sign && second.Kind != Verb && first.Kind != Negation: // farther apart
		first.to = second.to
		first.scales = slices.Concat(first.scales, second.scales)
		return true
	default:
		return false
	}
	second.from, second.Traits = first.from, first.Traits
	second.Sign, second.scales = second.Sign*times, turned(second.scales, times)
	*first = second
	return true
}

func turned(poles []Pole, times int) []Pole {
	result := slices.Clone(poles)
	for i := range result {
		result[i].Sign *= times
	}
	return result
}
