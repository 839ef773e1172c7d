// Package corelex computes CoreLex's basic types and polysemy classes from a WordNet.
package corelex

import (
	"math/bits"
	"strings"

	"procreason/ingest/knowledge/wordnet"
)

// Types is a set of basic types: bit i stands for BasicTypes[i].
type Types uint64

// Named returns the set of the types whose codes stand in a text, apart by spaces.
func Named(codes string) Types {
	var set Types
	for code := range strings.FieldsSeq(codes) {
		for i := range BasicTypes {
			if BasicTypes[i].Code == code {
				set |= 1 << i
			}
		}
	}
	return set
}

// Codes returns the codes of the types in alphabetical order.
func (t Types) Codes() []string {
	codes := make([]string, 0, bits.OnesCount64(uint64(t)))
	for ; t != 0; t &= t - 1 {
		codes = append(codes, BasicTypes[bits.TrailingZeros64(uint64(t))].Code)
	}
	return codes
}

// String joins the codes with spaces. For a noun's types, this names its polysemy class.
func (t Types) String() string { return strings.Join(t.Codes(), " ") }

// Typer gives nouns their types. It is safe for concurrent use.
type Typer struct {
	net     *wordnet.Net
	anchors map[wordnet.Synset]anchor
}

// anchor holds the type that a synset gives to everything below it, and the more general types that no longer apply
// there.
type anchor struct{ own, above Types }

// New returns the typer for a WordNet. Anchors that the WordNet lacks give no type.
func New(net *wordnet.Net) *Typer {
	t := &Typer{net, map[wordnet.Synset]anchor{}}
	for i := range BasicTypes {
		for _, key := range BasicTypes[i].anchors {
			if s, ok := net.ByKey(key); ok {
				t.anchors[s] = anchor{own: 1 << i}
			}
		}
	}
	for s, a := range t.anchors {
		for ancestor := range net.Ancestors(s) {
			a.above |= t.anchors[ancestor].own &^ a.own
		}
		t.anchors[s] = a
	}
	return t
}

// OfSynset returns the most specific types above a noun synset: one as a rule, more if it has several hypernyms.
func (t *Typer) OfSynset(s wordnet.Synset) Types {
	var found, hidden Types
	for ancestor := range t.net.Ancestors(s) {
		a := t.anchors[ancestor]
		found, hidden = found|a.own, hidden|a.above
	}
	return found &^ hidden
}
