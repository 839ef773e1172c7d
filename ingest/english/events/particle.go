package events

import (
	"cmp"
	"slices"
)

// findParticle looks for a word that makes one verb with this one: give off, take place.
func (c *clause) findParticle() {
	if next := c.token + 1; c.isMisreadParticle(next) {
		c.phrasal, c.particle = c.verb+" "+c.nodes[next].lemma, next
		return
	}
	for child := range c.children(c.token) {
		n := &c.nodes[child]
		idiom := child == c.token+1 && n.firstChild == none && (n.relation == "advmod" || n.relation == "obj" && c.tokens[child].XPOS == "NN")
		if c.tokens[child].Dep != "compound:prt" && !idiom {
			continue
		}
		if phrasal := c.verb + " " + n.lemma; isVerb(phrasal) && (n.relation != "obj" || isCommonIdiom(phrasal)) {
			c.phrasal, c.particle = phrasal, child
			return
		}
	}
}

// isMisreadParticle reports whether a word parsed as a preposition must be a particle, as in "gives off heat":
// the lexicons know the pair, and the verb would otherwise lack the object that its usual class needs.
func (c *clause) isMisreadParticle(i int) bool {
	if i >= len(c.nodes) || c.nodes[i].relation != "case" || c.passive || !slices.Contains(particles, c.nodes[i].lemma) {
		return false
	}
	noun := c.nodes[i].head
	if noun == none || c.nodes[noun].head != c.token || !isVerb(c.verb+" "+c.nodes[i].lemma) {
		return false
	}
	if object := c.child(c.token, "obj"); object != none {
		return object == noun
	}
	candidates := candidatesOf(c.verb)
	if len(candidates) == 0 {
		return false
	}
	usual := slices.MaxFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.share, b.share) })
	return !slices.ContainsFunc(shapesOf(usual.class), func(s shape) bool {
		takesIt := slices.ContainsFunc(s.places, func(p place) bool { return slices.Contains(p.markers, c.nodes[i].lemma) })
		return s.isIntransitive() && (len(s.places) == 1 || takesIt)
	})
}

var particles = []string{"off", "up", "out", "down"}
