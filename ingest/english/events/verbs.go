package events

import (
	"slices"
	"strings"

	"procreason/ingest/english/memo"
	"procreason/ingest/knowledge/lexicon"
	"procreason/ingest/knowledge/verbnet"
	"procreason/ingest/knowledge/wordnet"
)

// candidate is a class that a verb may belong to.
type candidate struct {
	verb string
	// lender is the verb that VerbNet lists, if that is another.
	lender string
	class  *verbnet.Class
	// share is the part of the verb's uses that WordNet's counts give to this class.
	share float64
}

var knownVerbs memo.Table[bool]

func isVerb(lemma string) bool {
	return knownVerbs.Get(lemma, func(lemma string) bool { return listedAs(lemma) != "" || lexicon.WordNet().Has(lemma, wordnet.Verb) })
}

// isCommonIdiom tells "take place" from "make water", which is more often meant word by word.
func isCommonIdiom(phrase string) bool {
	senses := lexicon.WordNet().Senses(phrase, wordnet.Verb)
	return listedAs(phrase) != "" || len(senses) > 0 && senses[0].Count > 2
}

// listedAs returns a verb as VerbNet spells it, which for some particles is with a hyphen, or "".
func listedAs(verb string) string {
	for _, spelling := range []string{verb, strings.ReplaceAll(verb, " ", "-")} {
		if lexicon.VerbNet().Has(spelling) {
			return spelling
		}
	}
	return ""
}

// verbLemma returns the parser's lemma or, if no lexicon has that verb, one that WordNet finds for the word.
func verbLemma(lemma, word string) string {
	if !isVerb(lemma) {
		if lemmas := lexicon.WordNet().Lemmas(word, wordnet.Verb); len(lemmas) > 0 {
			return lemmas[0]
		}
	}
	return lemma
}

// plainPrefixes leave a verb's class as it is: to preheat is to heat.
var plainPrefixes = []string{"re", "pre", "over", "under", "co", "mis"}

var candidateLists memo.Table[[]candidate]

func candidatesOf(verb string) []candidate { return candidateLists.Get(verb, findCandidates) }

func findCandidates(verb string) []candidate {
	if isVerb(verb) {
		if candidates := lookUpVerb(verb); len(candidates) > 0 {
			return candidates
		}
	}
	for _, prefix := range plainPrefixes {
		stem, ok := strings.CutPrefix(verb, prefix)
		if stem = strings.TrimPrefix(stem, "-"); ok && len(stem) > 2 && lexicon.VerbNet().Has(stem) {
			candidates := findCandidates(stem)
			for i := range candidates {
				candidates[i].verb, candidates[i].lender = verb, stem
			}
			return candidates
		}
	}
	return nil
}

func lookUpVerb(verb string) []candidate {
	senses := lexicon.WordNet().Senses(verb, wordnet.Verb)
	senseShares, listed := shares(senses), listedAs(verb)
	var candidates []candidate
	for _, class := range lexicon.VerbNet().ClassesOf(listed) {
		c := candidate{verb: verb, class: class}
		for i, sense := range senses {
			if lists(class, listed, sense.Synset) {
				c.share += senseShares[i]
			}
		}
		candidates = append(candidates, c)
	}
	if listed == "" {
		for i, sense := range senses {
			for _, loan := range borrow(sense.Synset) {
				loan.verb, loan.share = verb, loan.share*senseShares[i]
				if j := slices.IndexFunc(candidates, func(c candidate) bool { return c.class == loan.class }); j >= 0 {
					candidates[j].share += loan.share
				} else {
					candidates = append(candidates, loan)
				}
			}
		}
	}
	return slices.DeleteFunc(candidates, func(c candidate) bool { return len(shapesOf(c.class)) == 0 })
}

// lists reports whether a class lists a verb in one sense.
func lists(class *verbnet.Class, verb string, s wordnet.Synset) bool {
	return slices.ContainsFunc(class.Senses(verb), func(key string) bool {
		listed, ok := lexicon.WordNet().ByKey(key)
		return ok && listed == s
	})
}

// borrow returns the classes of the nearest synonym or hypernym that VerbNet lists, with how far each can be trusted.
// Failing a verb that is listed in that very sense, the nearest that is listed in any sense lends its classes.
func borrow(s wordnet.Synset) []candidate {
	const perStep, otherSense = 0.7, 0.2
	var loose []candidate
	trust := 1.0
	for ancestor := range lexicon.WordNet().Ancestors(s) {
		var exact, others []candidate
		for _, word := range lexicon.WordNet().Words(ancestor) {
			for _, class := range lexicon.VerbNet().ClassesOf(word) {
				if lists(class, word, ancestor) {
					exact = append(exact, candidate{lender: word, class: class, share: trust})
				} else {
					others = append(others, candidate{lender: word, class: class, share: trust * otherSense})
				}
			}
		}
		if len(exact) > 0 {
			return divided(exact)
		}
		if loose == nil {
			loose = others
		}
		trust *= perStep
	}
	return divided(loose)
}

func divided(loans []candidate) []candidate {
	for i := range loans {
		loans[i].share /= float64(len(loans))
	}
	return loans
}
