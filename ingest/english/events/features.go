package events

import (
	"math"

	"procreason/ingest/lexicon"
	"procreason/ingest/wordnet"
)

// feature is the hash of a feature's name and values.
type feature uint64

func named(name string) feature { return feature(14695981039346656037).and(name) }

func (f feature) and(text string) feature {
	for i := range len(text) {
		f = (f ^ feature(text[i])) * 1099511628211
	}
	return f.with(feature(len(text)))
}

func (f feature) with(g feature) feature {
	f = (f*31 ^ g) * 0x9e3779b97f4a7c15
	return f ^ f>>29
}

// surroundings describes a clause, whatever its verb.
type surroundings struct {
	// general features say something of a class in any of its verbs; particular ones only of one verb.
	general, particular []feature
}

// window is how many words on each side of a verb hint at its topic.
const window = 6

func (c *clause) surroundings() surroundings {
	general, particular := make([]feature, 0, 24), make([]feature, 0, 24)
	layout := named("layout").with(feature(c.kind))
	for i := range c.slots {
		s := &c.slots[i]
		at := named("slot").with(feature(s.function))
		if s.function > complement {
			at = at.and(s.marker)
		}
		if !s.optional {
			layout = layout.with(feature(s.function))
		}
		general = append(general, at, at.and("file").with(feature(s.noun.file)).and(c.tokens[s.head].UPOS), at.and(c.nodes[s.head].lemma))
		for _, kind := range s.noun.kinds {
			particular = append(particular, at.and("kind").with(feature(kind)))
		}
	}
	general = append(general, named("bias"), layout)
	if c.passive {
		general = append(general, named("passive"))
	}
	particular = append(particular, named("form").and(c.tokens[c.token].XPOS), named("relation").and(c.tokens[c.token].Dep),
		named("next").and(c.lemmaAt(c.token+1)), named("previous").and(c.lemmaAt(c.token-1)),
		named("next two").and(c.lemmaAt(c.token+1)).and(c.lemmaAt(c.token+2)))
	if next := c.token + 1; next < len(c.tokens) {
		particular = append(particular, named("next tag").and(c.tokens[next].XPOS))
	}
	for child := range c.children(c.token) {
		if relation := c.nodes[child].relation; relation == "compound" || relation == "advmod" || relation == "aux" || relation == "expl" {
			particular = append(particular, named(relation).and(c.nodes[child].lemma))
		}
	}
	for i := max(0, c.token-window); i < min(len(c.tokens), c.token+window+1); i++ {
		if tag := c.tokens[i].UPOS; i != c.token && (tag == "NOUN" || tag == "ADJ" || tag == "VERB") {
			particular = append(particular, named("near").and(c.nodes[i].lemma))
		}
	}
	return surroundings{general, particular}
}

func (t *tree) lemmaAt(i int) string {
	if i < 0 || i >= len(t.nodes) {
		return ""
	}
	return t.nodes[i].lemma
}

// kindsOf returns the few synsets nearest above a sense, which let one example speak for similar nouns.
func kindsOf(s wordnet.Synset) []wordnet.Synset {
	const nearest = 4
	var kinds []wordnet.Synset
	for ancestor, steps := range lexicon.WordNet().Ancestors(s) {
		if steps > 0 && len(kinds) < nearest {
			kinds = append(kinds, ancestor)
		}
	}
	return kinds
}

// features appends the features of one reading.
func (r *reading) features(features []feature, around surroundings) []feature {
	class, entry := named(r.class.Top().ID), named(r.verb).and(r.class.ID)
	for _, f := range around.general {
		features = append(features, class.with(f), entry.with(f))
	}
	for _, f := range around.particular {
		features = append(features, entry.with(f))
	}
	return features
}

// presumption scores a reading by the lexicons alone. It decides for verbs that training never saw.
func (c *clause) presumption(r *reading) float64 {
	const fitWeight, leastShare, sizeWeight, phrasalBonus = 0.5, 0.02, 0.1, 2
	score := fitWeight*r.fit + math.Log(r.share+leastShare)
	// Of two classes that list the same senses, the larger is the more general, and so the safer.
	score += sizeWeight * math.Log(float64(1+len(r.class.Top().Members)+len(r.class.Members)))
	if r.verb == c.phrasal {
		score += phrasalBonus
	}
	return score
}
