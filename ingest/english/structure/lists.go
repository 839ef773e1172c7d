package structure

import (
	"slices"
	"strconv"

	"procreason/ingest/english"
)

// stagesAndKinds reads "The stages of X are ...", "X has three phases: ..." and "There are two types of X: ...".
func (r reader) stagesAndKinds(from, to int) {
	if r.is(from-1, "of", "in", "to") {
		noun := from - 2
		if count, ok := r.countBefore(noun); ok && r.has("stage", noun) {
			r.stages(to, count)
		} else if ok && r.has("kind", noun) && r.bases[noun] != "example" && r.is(from-1, "of") {
			r.found.Kinds = r.list(to, count, 2)
		}
		return
	}
	verb := r.pastFillers(to)
	if r.has("has-stages", to) {
		verb = to
	}
	if at := r.past("has-stages", verb); at > verb && (r.startsClause(from) || r.is(from-1, ",")) {
		for noun := at; noun < at+longestThing && r.word(noun) != "" && !r.tagged(noun, "PUNCT"); noun++ {
			if r.has("stage", noun) && r.tagged(noun, "NNS") {
				r.stages(noun+1, countAmong(r.words[at:noun]))
				return
			}
		}
	}
}

// countBefore returns the number before a plural that opens its sentence: "The four main stages", "There are two kinds".
func (r reader) countBefore(noun int) (count int, ok bool) {
	if noun < 0 || r.words[noun] == r.bases[noun] {
		return 0, false
	}
	for i := range noun {
		if !r.is(i, "there", "are", "the", "these", "here", "main", "major", "basic", "following", "distinct", "different", "key") && numberOf(r.words[i]) == 0 {
			return 0, false
		}
	}
	return countAmong(r.words[:noun]), true
}

func countAmong(words []string) int {
	for _, word := range words {
		if n := numberOf(word); n > 0 {
			return n
		}
	}
	return SomeStages
}

func numberOf(word string) int {
	if n, err := strconv.Atoi(word); err == nil {
		return n
	}
	return slices.Index([]string{"one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"}, word) + 1
}

func (r reader) stages(i, count int) {
	if r.found.Stages = r.list(i, count, 2); r.found.Stages == nil {
		r.found.Announced = count
	}
}

// list reads short names up to the end of the sentence. It returns nil unless there are as many as were announced.
func (r reader) list(i, count, fewest int) (names []string) {
	const longestName = 5
	if colon := slices.Index(r.words[i:], ":"); colon > 0 && colon < longestName && r.is(i, "in") { // "three steps in the soil: ..."
		i += colon
	}
	start := i
	for r.has("opens-list", i) {
		i = r.past("opens-list", i)
	}
	for i > start && !r.is(i, "", ".", ")", "—") {
		for r.is(i, "the", "a", "an", "first", "then", "finally", "lastly") && !r.has("stage", i+1) {
			i++
		}
		from := i
		for !r.is(i, "", ".", ",", ";", "and", "(", ")", "—", "→", "then") {
			if r.has("boundary", i) || r.tagged(i, "AUX") {
				return nil
			}
			i++
		}
		if i == from || i-from > longestName {
			return nil
		}
		names = append(names, r.s.Phrase(english.Span{From: from, To: i}))
		for i = r.pastAside(i); r.is(i, ",", ";", "and", "→"); {
			i++
		}
	}
	if len(names) < fewest || count != SomeStages && count != len(names) {
		return nil
	}
	return names
}
