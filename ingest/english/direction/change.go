package direction

import (
	"slices"

	"procreason/ingest/english/words"
)

// Change is what a phrase says of one thing: "there is less rain" is rain, -1.
type Change struct {
	Thing string
	Sign  int
	// Marked is set if some word gives the direction. A thing that is only named counts as more of it.
	Marked bool
}

// Changes returns the ways to read the change in a phrase. "The water gets colder" is less temperature, and less heat, of the water.
func Changes(phrase string) (found []Change) {
	r := read(phrase)
	if c, ok := r.destination(); ok {
		return c.changes()
	}
	cues := slices.DeleteFunc(slices.Clone(r.cues), func(c Cue) bool { return !c.states() })
	if len(cues) == 0 {
		return named(r.phrase(r.nounPhrase(r.all())), 1, false)
	}
	main, others := cues[0], 1
	for _, c := range cues[1:] {
		// In "more rain falls" and "less air cools", the verb only says what happens.
		tells := (c.Kind != Verb || main.Kind != Quantifier) && slices.Contains(wholeScales, c.scales[0].Scale)
		if _, joined := r.find("joining", span{main.to, c.from}); tells && c.Clause == main.Clause && !joined {
			others *= c.Sign
		}
	}
	for _, c := range main.changes() {
		found = append(found, Change{c.Thing, c.Sign * others, true})
	}
	return found
}

// destination reads "the load goes from 20 kg to 10 kg" as one cue: its second end, said of what stands before "from".
func (r *reading) destination() (Cue, bool) {
	from := slices.IndexFunc(r.tokens, func(t token) bool { return t.word == "from" })
	i := slices.IndexFunc(r.cues, func(c Cue) bool { return c.from > from && slices.Contains(c.Traits, "standard") })
	if from < 0 || i < 0 || i+1 == len(r.cues) || r.cues[i].Sign == r.cues[i+1].Sign {
		return Cue{}, false
	}
	if verb := words.Base(r.word(from - 1)); verb == "change" || polesOf(Verb, verb) != nil {
		from--
	}
	c := r.cues[i+1]
	if c.Thing = r.phrase(r.nounPhrase(span{0, from})); c.Kind == Number {
		c.scales = []Pole{{anyScale, c.Sign}}
	}
	return c, true
}

// states reports whether a cue says outright that something changes. A plain adjective does so only of an amount: "little rain".
func (c *Cue) states() bool {
	return c.speaks() && (c.Kind != Gap || c.Sign < 0 && c.from < c.to) && c.Kind != Particle && !slices.Contains(c.Traits, "standard") &&
		(c.Kind != Adjective || c.scales[0].Scale == anyScale || slices.Contains(c.Traits, "negated"))
}

func named(thing string, sign int, marked bool) []Change {
	if thing == "" && !marked {
		return nil
	}
	return []Change{{thing, sign, marked}}
}

// wholeScales are those on which more of the quality is also more of the thing: faster erosion is more erosion.
var wholeScales = []string{anyScale, "size", "speed", "strength", "frequency", "quality", "likelihood"}

func (c *Cue) changes() (found []Change) {
	pole := c.scales[0]
	if slices.Contains(wholeScales, pole.Scale) || len(known().nouns[pole.Scale]) == 0 && c.Thing == "" {
		found = named(c.Thing, c.Sign, true)
	}
	if c.Thing == "" && found != nil {
		return found
	}
	nouns := known().nouns[pole.Scale]
	if nouns == nil && found == nil {
		nouns = []string{pole.Scale}
	}
	for _, name := range nouns {
		switch {
		case is("measure", name):
		case c.Thing == "":
			found = append(found, Change{name, c.Sign, true})
		case Head(c.Thing) == name: // a colder temperature
			return named(c.Thing, c.Sign, true)
		default:
			found = append(found, Change{name + " of " + c.Thing, c.Sign, true})
		}
	}
	return found
}
