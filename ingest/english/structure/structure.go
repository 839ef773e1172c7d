// Package structure reads from a sentence what the library's lines state of a process: what it needs, makes, changes,
// moves, causes and prevents, what speeds and slows it, its kinds and its stages. It takes only wordings that leave little doubt.
package structure

import (
	"slices"
	"strings"

	"procreason/ingest/english"
	"procreason/ingest/knowledge/lexicon"
	"procreason/ingest/knowledge/wordnet"
	"procreason/ingest/process"
)

// Structure is what one sentence states of one process.
type Structure struct {
	// Statements have no Line.
	Statements []process.Statement
	// KindOf holds what the process is a kind of, and Kinds what is a kind of it.
	KindOf, Kinds []string
	Stages        []string
	// Announced is the number of stages that the sentence speaks of without listing them, or SomeStages.
	Announced int
}

// SomeStages stands for a number of stages that is not given.
const SomeStages = -1

// Of reads a tagged sentence in which a span names the process.
func Of(s *english.Sentence, name english.Span) Structure {
	r := newReader(s)
	from, to := r.before("own-setting", name.From), r.pastOtherName(name.To)
	if from == name.From && r.is(from-1, "the", "a", "an") {
		from--
	}
	// In "water loss" and "the rate of cooling of the air", the name is only a part of what is spoken of.
	if r.is(to, "of", "-") || r.tagged(to, "NOUN", "PROPN", "NUM", "POS") && !r.opensPredicate(to) || r.is(to, "i", "ii") {
		return Structure{}
	}
	r.stagesAndKinds(from, to)
	switch {
	case r.startsClause(from):
		r.asSubject(to)
	case r.is(from-1, "of"):
		r.afterOf(from-1, to)
	case r.has("setting", from-1) && r.startsClause(from-1) && (r.is(to, ",") || !r.is(from-1, "in", "by")):
		r.clause(r.pastJoint(to))
	}
	if r.endsClause(to) || r.is(to, ",") && r.is(to+1, "and", "while", "whereas", "but") || r.is(to, "by", "because") {
		r.asObject(from)
		r.contrast(to)
	}
	return *r.found
}

// OfPointer reads a sentence that opens with "it" or "this process" for the process.
func OfPointer(s *english.Sentence) Structure {
	r := newReader(s)
	switch end := r.past("pointer", 1); {
	case r.has("pointer", 0):
		r.stagesAndKinds(0, r.past("pointer", 0))
		r.asSubject(r.past("pointer", 0))
	case r.has("setting", 0) && end > 2:
		r.clause(r.pastJoint(end))
	}
	return *r.found
}

// OfMeaning reads, from a token on, words that say what the process is without naming it, as a glossary does.
func OfMeaning(s *english.Sentence, from int) Structure {
	r := newReader(s)
	if r.meaning(from); r.found.Statements == nil {
		r.clause(from)
	}
	return *r.found
}

// OfPoint reads a point in a list under the process's heading, which leaves the subject out: "Needs heat", "Products: sugar, oxygen".
func OfPoint(s *english.Sentence) Structure {
	r := newReader(s)
	switch colon := slices.Index(r.words, ":"); {
	case colon > 0 && (r.past("products", 0) == colon || r.past("makes", 0) == colon):
		r.state(process.Makes, 1, r.list(colon, SomeStages, 1)...)
	case colon > 0 && (r.past("inputs", 0) == colon || r.past("needs", 0) == colon):
		r.state(process.Needs, 1, r.list(colon, SomeStages, 1)...)
	case r.has("pointer", 0):
		return OfPointer(s)
	case strings.HasSuffix(r.word(0), "s") && r.opensPredicate(0), r.has("faster", 0), r.has("slower", 0):
		r.asSubject(0)
	}
	return *r.found
}

// IsVerb reports whether a token that follows a name is a verb that states structure. It needs no tags.
func IsVerb(s *english.Sentence, i int) bool {
	if i+2 >= len(s.Tokens) || !strings.HasSuffix(s.Tokens[i].Text, "s") {
		return false
	}
	r := reader{s: s}
	for _, t := range s.Tokens[i : i+3] {
		word := strings.ToLower(t.Text)
		r.words, r.bases = append(r.words, word), append(r.bases, firstVerb(word))
	}
	list, _ := r.verbAt(0)
	return list != "" && !r.is(1, "of", "are", "and", ",", "that", "can", "in") || r.is(0, "occurs", "happens") || r.is(0, "takes") && r.is(1, "place")
}

// pastOtherName skips "(or boiling)" and ", also called boiling,".
func (r reader) pastOtherName(i int) int {
	if r.is(i, ",") && r.is(i+1, "or", "also") {
		if n := slices.Index(r.words[i+1:], ","); n > 0 && n <= longestThing {
			return i + n + 2
		}
	}
	return r.pastAside(i)
}

// asSubject reads what follows the name at the start of a clause.
func (r reader) asSubject(i int) {
	if r.is(i, "can", "ca", "does", "will") && r.is(i+1, "not", "n't", "n’t") && r.is(r.past("occurs", i+2), "without") {
		things, _ := r.objects(r.past("occurs", i+2) + 1)
		r.state(process.Needs, 1, things...)
	}
	i = r.pastFillers(i)
	after := r.pastFillers(r.past("occurs", i))
	switch {
	case r.pace(i) || r.pace(after):
	case r.has("kind-of", i):
		general, end := r.thing(r.past("kind-of", i))
		if general != "" {
			r.found.KindOf = append(r.found.KindOf, general)
		}
		if r.has("wherein", end) {
			r.clause(r.past("wherein", end))
		}
	case r.has("occurs", i) && r.is(after, "when", "whenever", "as"):
		r.clause(after + 1)
	case r.has("occurs", i) && r.is(after, "a", "an", "the"):
		r.meaning(after)
		// "Melting is a physical change."
		if general, end := r.thing(after); r.is(i, "is") && r.is(end-1, "change", "reaction") && general != "" && (r.endsClause(end) || r.has("wherein", end) || r.is(end, "that")) {
			r.found.KindOf = append(r.found.KindOf, general)
		}
	case r.opensPredicate(i):
		r.predicates(i, nil)
	}
}

// pace reads "faster at high temperatures" or "is slowed by salt", and reports whether that starts at the token.
func (r reader) pace(i int) bool {
	for _, way := range []struct {
		list string
		sign int
	}{{"faster", 1}, {"slower", -1}} {
		if end := r.past(way.list, i); end > i && r.has("factor", end) {
			r.factors(end+1, way.sign)
			return true
		}
	}
	return false
}

// factors states what speeds or slows the process. What is slower with less heat is faster with heat.
func (r reader) factors(i, sign int) {
	things, _ := r.objects(r.pastAmount(i, &sign))
	r.state(process.Rate, sign, things...)
}

func (r reader) pastAmount(i int, sign *int) int {
	if r.is(i, "a") && (r.has("less", i+1) || r.has("more", i+1)) && !r.has("less", i) {
		i++
	}
	if r.has("less", i) {
		*sign = -*sign
		return r.past("less", i)
	}
	return r.past("more", i)
}

// afterOf reads "the products of ... are" and "the rate of ... increases with".
func (r reader) afterOf(of, i int) {
	if r.is(of-1, "rate", "speed") && r.is(of-2, "the") && r.startsClause(of-2) {
		_ = r.pace(i) || r.pace(r.past("occurs", i))
	}
	if !r.is(i, "is", "are", "include") {
		return
	}
	things, _ := r.objects(i + 1)
	if r.before("products", of) < of {
		r.state(process.Makes, 1, things...)
	} else if r.before("inputs", of) < of {
		r.state(process.Needs, 1, things...)
	}
}

// contrast reads the second half of "Wind speeds up evaporation, while humid air slows it down".
func (r reader) contrast(i int) {
	if len(r.found.Statements) == 0 || r.found.Statements[0].Aspect != process.Rate || !r.is(i, ",") {
		return
	}
	sign := 1
	from := r.pastAmount(i+2, &sign)
	if it := slices.Index(r.words[i:], "it") + i; it > from {
		things, end := r.upTo(it - 1).things(from)
		if end == it-1 && r.has("slows", end) {
			r.state(process.Rate, -sign, things...)
		} else if end == it-1 && r.has("speeds", end) {
			r.state(process.Rate, sign, things...)
		}
	}
}

// asObject reads what stands before a name that ends its clause.
func (r reader) asObject(name int) {
	start := name
	for start > 0 && !r.startsClause(start) {
		start--
	}
	if start == name || slices.ContainsFunc(r.words[start:name], func(w string) bool { return wordings()[opening{"doubt", w}] != nil }) {
		return
	}
	for _, tie := range []struct {
		list   string
		aspect process.Aspect
		sign   int
	}{
		{"needed-for", process.Needs, 1}, {"made-by", process.Makes, 1}, {"effect-of", process.Causes, 1}, {"prevented-by", process.Causes, -1},
		{"speeds", process.Rate, 1}, {"slows", process.Rate, -1},
	} {
		verb, sign, from := r.before(tie.list, name), tie.sign, start
		if tie.aspect == process.Rate {
			from = r.pastAmount(start, &sign)
		}
		if things, end := r.upTo(verb).things(from); verb < name && things != nil && r.pastFillers(end) == verb {
			r.state(tie.aspect, sign, things...)
			return
		}
	}
	// "Yeast turns sugar into alcohol by fermentation." In "erosion in winter" and "stored in solution", "in" opens no process.
	byProcess := r.is(name-1, "in") && strings.Contains(r.s.Text, "process") || r.is(name-1, ",") && r.has("own-setting", name)
	if (r.has("setting", name-1) && !r.is(name-1, "in") || byProcess) && !slices.ContainsFunc(r.words[start+1:name], func(w string) bool { return wordings()[opening{"boundary", w}] != nil }) {
		r.upTo(name - 1).clause(start)
	}
}

// firstVerb returns the base form of a word, if that can be a verb.
func firstVerb(word string) string {
	if lemmas := lexicon.WordNet().Lemmas(word, wordnet.Verb); len(lemmas) > 0 {
		return lemmas[0]
	}
	return word
}
