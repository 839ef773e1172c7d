package direction

import "slices"

// Ownership says which of two cases a cue of a stem describes.
type Ownership struct {
	Place int
	// Side is 1 for the first case and -1 for the second. How is beside, before_than or earlier.
	Side int
	How  string
}

// Owners tells the cues of a stem apart by the two cases that its options name, such as "Ann's pot" and "Bob's pot".
func Owners(stem, first, second string) (found []Ownership) {
	r := readQuestion(stem)
	sides := r.mentions(cut(first), cut(second))
	for _, c := range r.cues {
		if c.Kind == Gap {
			continue
		}
		if side, how := r.ownerOf(c, sides); side != 0 {
			found = append(found, Ownership{c.Place, side, how})
		}
	}
	return found
}

// mentions gives each token the side of the option that alone has its word, or 0.
func (t *text) mentions(first, second *text) []int {
	has := func(option *text, word string) int {
		if !isArticle(word) && word >= "0" && !is("preposition", word) && slices.ContainsFunc(option.tokens, func(o token) bool {
			return o.word == word || o.word+"s" == word || o.word == word+"s"
		}) {
			return 1
		}
		return 0
	}
	sides := make([]int, len(t.tokens))
	for i, token := range t.tokens {
		sides[i] = has(first, token.word) - has(second, token.word)
	}
	return sides
}

func (r *reading) ownerOf(c Cue, sides []int) (side int, how string) {
	clause := r.clauseAt(c.from)
	for i := c.from; i < min(c.to+2, clause.to) && !is("standard", r.word(i)) && r.word(i) != "and"; i++ { // the heavy box
		if sides[i] != 0 {
			return sides[i], "beside"
		}
	}
	back := c.from - 1
	for ; back >= clause.from && r.word(back) != "and"; back-- {
		if sides[back] != 0 {
			return sides[back], "beside"
		}
	}
	turn := 1
	for i := c.to; i < clause.to && r.word(i) != "and"; i++ {
		if is("standard", r.word(i)) {
			turn = -1
		} else if sides[i] != 0 {
			return turn * sides[i], map[int]string{1: "beside", -1: "before_than"}[turn]
		}
	}
	for ; back >= 0; back-- {
		if sides[back] != 0 {
			return sides[back], "earlier"
		}
	}
	return 0, ""
}
