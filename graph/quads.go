package graph

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"iter"
	"slices"
	"strconv"
	"strings"

	"procreason/graph/vocab"
)

// Quad is an edge of the graph as RDF sees it. A binary fact is one quad. Any other is a blank node with one edge per
// argument, such as <reason:arg/2/3/between> for the second argument of between/3.
type Quad struct {
	Subject   Term
	Predicate string // an IRI
	Object    Term
	Label     string // the source
	Line      int
}

// IsArgument reports whether the quad is one edge of a fact's node, and not a fact by itself.
func (q Quad) IsArgument() bool {
	_, argument := parsePredicate(q.Predicate)
	return argument >= 0
}

const (
	argumentPrefix = vocab.Prefix + "arg/"
	// userPrefix goes before a user's predicate whose own name would pass for a built-in one.
	userPrefix     = vocab.Prefix + "user/"
	factNodePrefix = "fact"
)

func (k Key) iri() string {
	switch {
	case k.Builtin:
		return vocab.Prefix + k.Name
	case strings.HasPrefix(k.Name, vocab.Prefix):
		return userPrefix + k.Name
	}
	return k.Name
}

// argumentIRI names the edge to an argument, counted from 1. A fact with no arguments has the one edge 0.
func (k Key) argumentIRI(n int) string {
	return argumentPrefix + strconv.Itoa(n) + "/" + strconv.Itoa(k.Arity) + "/" + k.iri()
}

// parsePredicate returns the predicate that an IRI stands for, and the argument that it leads to, or -1 for an edge
// that is a fact by itself.
func parsePredicate(iri string) (key Key, argument int) {
	key.Arity, argument = 2, -1
	if rest, ok := strings.CutPrefix(iri, argumentPrefix); ok {
		first, rest, _ := strings.Cut(rest, "/")
		second, rest, _ := strings.Cut(rest, "/")
		n, err1 := strconv.Atoi(first)
		arity, err2 := strconv.Atoi(second)
		if err1 == nil && err2 == nil && arity >= 0 && min(1, arity) <= n && n <= arity {
			iri, key.Arity, argument = rest, arity, n
		}
	}
	var user bool
	if key.Name, user = strings.CutPrefix(iri, userPrefix); !user {
		key.Name, key.Builtin = strings.CutPrefix(iri, vocab.Prefix)
	}
	return key, argument
}

// factNode returns the blank node that stands for a fact. Its name is a hash of the fact, so every store gives the same.
func factNode(iri string, args []Term) Term {
	spelled := append(make([]byte, 0, 256), iri...)
	for _, arg := range args {
		spelled = appendTerm(append(spelled, '\n'), arg, "")
	}
	sum := sha256.Sum256(spelled)
	return Blank(factNodePrefix + hex.EncodeToString(sum[:12]))
}

// speller turns the facts of one predicate into quads.
type speller struct {
	key   Key
	iri   string
	edges []string
	args  []Term
}

func newSpeller(key Key) *speller {
	s := &speller{key: key, iri: key.iri(), args: make([]Term, max(1, key.Arity))}
	s.args[0] = Atom(key.Name) // the object of the one edge of a fact with no arguments
	for i := range s.args {
		s.edges = append(s.edges, key.argumentIRI(min(i+1, key.Arity)))
	}
	return s
}

// appendQuads adds the quads of a fact, without a label. RDF allows no literal as a subject, so with strict set a
// binary fact that starts with one gets a node of its own, like a fact of any other arity.
func (s *speller) appendQuads(quads []Quad, v *Snapshot, tuple []ID, strict bool) []Quad {
	args := v.terms(s.args[:s.key.Arity], tuple)
	if len(args) == 2 && (!strict || args[0].Kind == KindAtom || args[0].Kind == KindBlank) {
		return append(quads, Quad{Subject: args[0], Predicate: s.iri, Object: args[1]})
	}
	node := factNode(s.iri, args)
	for i, edge := range s.edges {
		quads = append(quads, Quad{Subject: node, Predicate: edge, Object: s.args[i]})
	}
	return quads
}

// quadsOf yields the quads for some facts of a predicate, once for each label.
func (v *Snapshot) quadsOf(key Key, facts iter.Seq2[[]ID, []Origin]) iter.Seq[Quad] {
	return func(yield func(Quad) bool) {
		var quads []Quad
		s := newSpeller(key)
		for tuple, origins := range facts {
			quads = s.appendQuads(quads[:0], v, tuple, false)
			for _, o := range onePerLabel(origins) {
				for _, q := range quads {
					if q.Label, q.Line = o.Label, o.Line; !yield(q) {
						return
					}
				}
			}
		}
	}
}

// onePerLabel keeps one origin of a tuple for each label that it has, in place.
func onePerLabel(origins []Origin) []Origin {
	for i, o := range origins {
		origins[i].Label = cmp.Or(o.Label, o.Source)
	}
	slices.SortFunc(origins, func(a, b Origin) int { return cmp.Compare(a.Label, b.Label) })
	return slices.CompactFunc(origins, func(a, b Origin) bool { return a.Label == b.Label })
}
