package english

import (
	"iter"
	"strings"
)

// Relation returns the token's Dep without its subtype: nsubj for nsubj:pass.
func (t *Token) Relation() string {
	relation, _, _ := strings.Cut(t.Dep, ":")
	return relation
}

// Children yields the tokens that a token governs directly, from left to right. Those of Root are the roots.
func (s *Sentence) Children(head int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := range s.Tokens {
			if s.Tokens[i].Head == head && !yield(i) {
				return
			}
		}
	}
}

// Upwards yields a token, its head, and so on up to the root.
func (s *Sentence) Upwards(token int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := token; at != Root && yield(at); {
			at = s.Tokens[at].Head
		}
	}
}
