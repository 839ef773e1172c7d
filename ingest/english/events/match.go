package events

import (
	"slices"

	"procreason/ingest/knowledge/verbnet"
)

// reading is a candidate class with the frame that suits a clause best.
type reading struct {
	candidate
	shape *shape
	fit   float64
}

// What the parts of a match add to its fit.
const (
	filled        = 2.0
	looselyFilled = 1.0
	bareMissing   = -2.0
	otherMissing  = -1.0
	wordMissing   = -3.0
	leftOver      = -1.5
	wrongType     = -1.5
	notPlural     = -1.5
	agentFilled   = 0.1
	agentImplied  = 0.5
)

// readings returns each class that the clause's verb may have, with its best frame.
func (c *clause) readings() []reading {
	var readings []reading
	for _, verb := range []string{c.phrasal, c.verb} {
		if verb == "" {
			continue
		}
		for _, candidate := range candidatesOf(verb) {
			best, shapes := reading{candidate: candidate}, shapesOf(candidate.class)
			for i := range shapes {
				if fit := c.match(&shapes[i], nil); i == 0 || fit > best.fit {
					best.shape, best.fit = &shapes[i], fit
				}
			}
			readings = append(readings, best)
		}
		// Training data seldom gives a class to a verb with a particle, so the model would learn to ignore the particle.
		if len(readings) > 0 && c.particle != none && c.nodes[c.particle].relation != "advmod" {
			break
		}
	}
	return readings
}

// match says how well a frame suits the clause. If roles is not nil, it receives the role of each slot.
func (c *clause) match(s *shape, roles []string) float64 {
	fit, taken := 0.0, uint32(0)
	for i := range s.places {
		p := &s.places[i]
		at, gain := c.slotFor(p, s, taken)
		if at == none {
			fit += c.absence(p)
			continue
		}
		fit, taken = fit+gain, taken|1<<at
		if c.slots[at].noun.breaks(p.restriction) {
			fit += wrongType
		}
		if p.role == "agent" && c.has(object) {
			fit += agentFilled
		}
		if p.plural && !c.isPlural(c.slots[at].head) {
			fit += notPlural
		}
		if roles != nil {
			roles[at] = p.role
		}
	}
	for i := range c.slots {
		if taken&(1<<i) == 0 && !c.slots[i].optional {
			fit += leftOver
		}
	}
	for _, word := range s.words {
		if c.childWord(c.anchor, word) == none {
			fit += wordMissing
		} else {
			fit += looselyFilled
		}
	}
	if s.needsAdverb {
		fit += otherMissing // such frames describe what a thing is like (it cuts easily), which an adverb seldom means
	}
	return fit
}

// slotFor returns the free slot that suits a place best, the first among equals, and what it adds to the fit.
func (c *clause) slotFor(p *place, s *shape, taken uint32) (int, float64) {
	at, best := none, 0.0
	for i := range c.slots {
		if taken&(1<<i) != 0 {
			continue
		}
		if gain := c.suits(&c.slots[i], p, s); gain > best {
			at, best = i, gain
		}
	}
	return at, best
}

func (c *clause) suits(s *slot, p *place, frame *shape) float64 {
	switch {
	case p.function == oblique:
		if s.function != oblique && s.function != gerund || !slices.Contains(p.markers, s.marker) || s.noun.isTime() && p.role != "time" {
			return 0
		}
		// What moves into a leaf gets a place, and not a state.
		if frame.moves && (p.role == "result" || p.role == "source" && frame.hasRole("result")) && s.function == oblique && !s.noun.isState() {
			return 0
		}
		// Where it comes from or goes to is not the way that it takes.
		if usual := usualRoles[s.marker]; p.role == "trajectory" && len(usual) > 1 {
			return 0
		}
		if p.named {
			return filled
		}
		return (filled + looselyFilled) / 2
	case s.optional && !slices.Contains(p.markers, s.marker), s.function == oblique:
		return 0
	case s.function == p.function:
		return filled
	case s.function.isBare() && p.function.isBare(), s.function.isClause() && p.function.isClause():
		return looselyFilled
	case s.function.isClause() && p.function.isBare() && slices.Contains(clausalRoles, p.role):
		return looselyFilled / 2
	case s.function == object && p.function == subject && !c.has(subject) && frame.isIntransitive():
		if c.kind == Nominal || c.passive && p.role != "agent" {
			return looselyFilled // the rising of the air, fallen leaves
		}
	}
	return 0
}

// clausalRoles may be filled by a clause even where a frame shows a noun.
var clausalRoles = []string{"theme", "topic", "stimulus", "predicate", "attribute", "goal"}

func (s *shape) hasRole(role string) bool {
	return slices.ContainsFunc(s.places, func(p place) bool { return p.role == role })
}

func (s *shape) isIntransitive() bool {
	return !slices.ContainsFunc(s.places, func(p place) bool { return p.function.isBare() })
}

// absence is what an empty place adds to the fit. Imperatives, passives and nouns leave their agent unsaid.
func (c *clause) absence(p *place) float64 {
	switch {
	case p.function == subject && p.role == "agent":
		return agentImplied
	case p.function == subject:
		return 0
	case p.function == oblique:
		return otherMissing
	}
	return bareMissing
}

// roles returns the role of each slot, or "". A frame seldom shows all the phrases of a real clause,
// so those that are left take the role that the class's other frames, or their preposition, suggest.
func (c *clause) roles(r reading) []string {
	roles := make([]string, len(c.slots))
	c.match(r.shape, roles)
	c.makeCausative(r.shape, roles)
	for i := range c.slots {
		if roles[i] == "" {
			roles[i] = c.spareRole(&c.slots[i], r, roles)
		}
	}
	return roles
}

// makeCausative mends "rivers erode rock", where the class has only "rock erodes": the object undergoes the change.
func (c *clause) makeCausative(s *shape, roles []string) {
	doer := slices.IndexFunc(c.slots, func(s slot) bool { return s.function == subject })
	done := slices.IndexFunc(c.slots, func(s slot) bool { return s.function == object })
	if done == none || roles[done] != "" || !s.isIntransitive() || len(s.places) == 0 || s.places[0].role != "patient" {
		return
	}
	if roles[done] = "patient"; doer != none {
		roles[doer] = "agent"
	}
}

// usualRoles lists, likeliest first, the roles that a preposition marks.
var usualRoles = map[string][]string{
	"from": {"initial_location", "source", "material", "initial_state"}, "out of": {"initial_location", "source", "material"},
	"to": {"destination", "recipient", "goal", "result", "product"}, "into": {"destination", "result", "product", "goal"},
	"onto": {"destination"}, "toward": {"destination"}, "with": {"instrument"},
	"through": {"trajectory"}, "along": {"trajectory"}, "across": {"trajectory"}, "around": {"trajectory"},
}

func (c *clause) spareRole(s *slot, r reading, taken []string) string {
	role, best := "", 0.0
	shapes := shapesOf(r.class)
	for i := range shapes {
		for j := range shapes[i].places {
			p := &shapes[i].places[j]
			if gain := c.suits(s, p, &shapes[i]); gain > best && !slices.Contains(taken, p.role) {
				role, best = p.role, gain
			}
		}
	}
	if best >= filled {
		return role
	}
	if s.function == oblique && !s.noun.isTime() {
		for _, usual := range usualRoles[s.marker] {
			if (r.knows(usual) || r.shape.moves && !s.noun.isState() && usual == usualRoles[s.marker][0] && usual != "instrument") && !slices.Contains(taken, usual) {
				return usual
			}
		}
	}
	if role != "" || s.optional {
		return role
	}
	for _, other := range r.class.Roles {
		if other.Name != "agent" && (!s.function.isClause() || slices.Contains(clausalRoles, other.Name)) && !slices.Contains(taken, other.Name) {
			return other.Name
		}
	}
	return ""
}

// knows reports whether a role belongs to the class, or at least to the frame's predicates.
func (r reading) knows(role string) bool {
	_, ok := r.class.Role(role)
	return ok || slices.ContainsFunc(r.shape.frame.Predicates, func(p verbnet.Predicate) bool { return slices.Contains(p.Args, role) })
}
