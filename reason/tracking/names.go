package tracking

import (
	"slices"
	"strings"

	"procreason/ingest/english"
	"procreason/ingest/english/words"
)

// name is one name of a thing, as the base forms of its content words.
type name struct {
	thing Thing
	words []string
	// head is the index of the main word: "piece" in "small pieces of rock".
	head int
}

func namesOf(given []Thing) (names []name) {
	for _, thing := range given {
		for _, text := range thing.names() {
			n, ended := name{thing: thing}, false
			all := words.Split(text)
			for _, word := range all {
				if words.IsFunctionWord(word) && len(all) > 1 {
					ended = ended || len(n.words) > 0 && slices.Contains([]string{"of", "in", "from", "with", "on", "for", "that"}, word)
					continue
				}
				if !ended {
					n.head = len(n.words)
				}
				n.words = append(n.words, words.Base(word))
			}
			if len(n.words) > 0 {
				names = append(names, n)
			}
		}
	}
	return names
}

// naming is a token that names a thing, and how well.
type naming struct {
	thing Thing
	token int
	how   string
}

// match finds the names in a sentence.
func match(names []name, tokens []english.Token, bases []string) (found []naming) {
	if len(names) == 0 {
		return nil
	}
	stems := make([]string, len(bases))
	for i, base := range bases {
		stems[i] = words.Stem(base)
	}
	// longest holds, for each token, the number of words in the longest whole name that it is part of.
	longest := make([]int, len(tokens))
	type hit struct {
		naming
		length int
	}
	var hits []hit
	for _, n := range names {
		for i := range tokens {
			at := slices.IndexFunc(n.words, func(word string) bool {
				return word == bases[i] || strings.HasPrefix(tokens[i].XPOS, "NN") && words.Stem(word) == stems[i]
			})
			if at < 0 {
				continue
			}
			covered := n.near(bases, i, at)
			switch {
			case at == n.head && len(covered) == len(n.words):
				hits = append(hits, hit{naming{n.thing, i, "whole"}, len(covered)})
				for _, token := range covered {
					longest[token] = max(longest[token], len(covered))
				}
			case at == n.head:
				hits = append(hits, hit{naming{n.thing, i, "head"}, len(covered)})
			case len(covered) == 1 && strings.HasPrefix(tokens[i].XPOS, "NN"):
				hits = append(hits, hit{naming{n.thing, i, "part"}, 0})
			}
		}
	}
	for _, h := range hits {
		if longest[h.token] > h.length {
			if slices.ContainsFunc(hits, func(o hit) bool { return o.thing == h.thing && o.how == "whole" && o.length == longest[h.token] }) {
				continue
			}
			h.how = "shadowed"
		}
		found = append(found, h.naming)
	}
	return found
}

// near returns the tokens around one that hold the name's words, given that this one holds the word at an index.
func (n name) near(bases []string, token, at int) []int {
	covered, reach := []int{token}, len(n.words)+1
	for i, word := range n.words {
		from := max(0, token-reach)
		if j := slices.Index(bases[from:min(len(bases), token+reach+1)], word); j >= 0 && i != at {
			covered = append(covered, from+j)
		}
	}
	return covered
}

// Unnamed returns the things of which no step has a word.
func Unnamed(story []*Step, given []Thing) []Thing {
	names, left := namesOf(given), slices.Clone(given)
	for _, step := range story {
		for _, s := range step.Sentences {
			if len(left) == 0 {
				return nil
			}
			for _, m := range match(names, s.Tokens, basesOf(s.Tokens)) {
				left = slices.DeleteFunc(left, func(t Thing) bool { return t == m.thing })
			}
		}
	}
	return left
}

func basesOf(tokens []english.Token) []string {
	bases := make([]string, len(tokens))
	for i := range tokens {
		bases[i] = words.Base(strings.ToLower(tokens[i].Text))
	}
	return bases
}
