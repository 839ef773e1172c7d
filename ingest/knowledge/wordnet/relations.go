package wordnet

import (
	"iter"
	"slices"
)

// Relation is a kind of pointer between synsets or between senses. The numbers are part of the pack's format.
type Relation uint8

// Relations between synsets, for Related.
const (
	Hypernym     Relation = iota // to the more general synset; also from an instance to its class
	Hyponym                      // the reverse
	Similar                      // between a head adjective and its satellites, both ways
	Attribute                    // between a noun and the adjectives that are its values, both ways
	PartOf                       // from a part to the whole
	HasPart                      // the reverse
	SubstanceOf                  // from a substance to what is made of it
	HasSubstance                 // the reverse
	MemberOf                     // from a member to its group
	HasMember                    // the reverse
	Entails                      // snore entails sleep
	Causes                       // kill causes die
	InstanceOf                   // the hypernyms that are the class of a named thing
	VerbGroup                    // between close senses of a verb
)

// Relations between senses, for Links.
const (
	Derivation Relation = iota + 16 // evaporate and evaporation, both ways
	Pertainym                       // from an adjective to its noun or verb, or an adverb to its adjective
	Antonym
)

// A link is packed in one number: the lowest relationBits bits hold its relation, and the rest its target.
const relationBits = 5

func packLink(target int, r Relation) int { return target<<relationBits | int(r) }

func unpackLink(link int) (int, Relation) {
	return link >> relationBits, Relation(link & (1<<relationBits - 1))
}

// Pointers yields every relation of a synset with its target.
func (n *Net) Pointers(s Synset) iter.Seq2[Relation, Synset] {
	return func(yield func(Relation, Synset) bool) {
		links := n.synsetLinks.At(int(s))
		for i := range links.Len() {
			if target, r := unpackLink(links.At(i)); !yield(r, Synset(target)) {
				return
			}
		}
	}
}

// Related returns the synsets that one step of a relation leads to. Hypernyms may form a cycle.
func (n *Net) Related(s Synset, relation Relation) []Synset {
	var related []Synset
	for r, target := range n.Pointers(s) {
		if r == relation {
			related = append(related, target)
		}
	}
	return related
}

// Ancestors yields a synset and everything above it, each once and nearest first, with the number of steps to it.
func (n *Net) Ancestors(s Synset) iter.Seq2[Synset, int] {
	return func(yield func(Synset, int) bool) {
		queue, steps := append(make([]Synset, 0, 24), s), make([]int, 1, 24)
		for i := 0; i < len(queue) && yield(queue[i], steps[i]); i++ {
			for r, target := range n.Pointers(queue[i]) {
				if r == Hypernym && !slices.Contains(queue, target) {
					queue, steps = append(queue, target), append(steps, steps[i]+1)
				}
			}
		}
	}
}

// Link joins a sense of one word to a sense of another.
type Link struct{ From, To Sense }

// Links returns the links of one relation that start at any sense of a lemma, in order of part of speech and rank.
func (n *Net) Links(lemma string, relation Relation) []Link {
	var found []Link
	from, to := n.sensesOf(lemma)
	for sense := from; sense < to; sense++ {
		links := n.senseLinks.At(sense)
		for i := range links.Len() {
			if target, r := unpackLink(links.At(i)); r == relation {
				found = append(found, Link{n.sense(sense), n.sense(target)})
			}
		}
	}
	return found
}
