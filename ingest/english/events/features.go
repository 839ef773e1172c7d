package events

import (
	"math"

	"procreason/ingest/english/linear"
	"procreason/ingest/knowledge/lexicon"
	"procreason/ingest/knowledge/wordnet"
)

// surroundings describes a clause, whatever its verb.
type surroundings struct {
	// general features say something of a class in any of its verbs; particular ones only of one verb.
	general, particular linear.Features
}

// window is how many words on each side of a verb hint at its topic.
const window = 6

func (c *clause) surroundings() surroundings {
	general, particular := make(linear.Features, 0, 24), make(linear.Features, 0, 24)
	layout := linear.Hash("layout").With(linear.Feature(c.kind))
	for i := range c.slots {
		s := &c.slots[i]
		at := linear.Hash("slot").With(linear.Feature(s.function))
		if s.function > complement {
			at = at.With(linear.Hash(s.marker))
		}
		if !s.optional {
			layout = layout.With(linear.Feature(s.function))
		}
		kind := linear.Hash(c.tokens[s.head].UPOS).With(linear.Feature(s.noun.file))
		general = append(general, at, at.With(kind), at.With(linear.Hash(c.nodes[s.head].lemma)))
		for _, hypernym := range s.noun.kinds {
			particular = append(particular, at.With(linear.Feature(hypernym)))
		}
	}
	general = append(general, linear.Hash("bias"), layout, linear.Hash("passive").With(linear.Flag(c.passive)))
	particular.Add("form", c.tokens[c.token].XPOS)
	particular.Add("relation", c.tokens[c.token].Dep)
	particular.Add("previous", c.lemmaAt(c.token-1))
	particular.Add("next", c.lemmaAt(c.token+1))
	particular.Add("next two", c.lemmaAt(c.token+1), c.lemmaAt(c.token+2))
	if next := c.token + 1; next < len(c.tokens) {
		particular.Add("next tag", c.tokens[next].XPOS)
	}
	for child := range c.children(c.token) {
		if relation := c.nodes[child].relation; relation == "compound" || relation == "advmod" || relation == "aux" || relation == "expl" {
			particular.Add(relation, c.nodes[child].lemma)
		}
	}
	for i := max(0, c.token-window); i < min(len(c.tokens), c.token+window+1); i++ {
		if tag := c.tokens[i].UPOS; i != c.token && (tag == "NOUN" || tag == "ADJ" || tag == "VERB") {
			particular.Add("near", c.nodes[i].lemma)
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
func (r *reading) features(features linear.Features, around surroundings) linear.Features {
	class, entry := linear.Hash(r.class.Top().ID), linear.Hash(r.verb).With(linear.Hash(r.class.ID))
	for _, f := range around.general {
		features = append(features, class.With(f), entry.With(f))
	}
	for _, f := range around.particular {
		features = append(features, entry.With(f))
	}
	return features
}

// presumption scores a reading by the lexicons alone. Verbs that training never saw rest mostly on it.
func (c *clause) presumption(r *reading) float32 {
	const fitWeight, leastShare, sizeWeight, phrasalBonus = 0.5, 0.02, 0.1, 2
	score := fitWeight*r.fit + math.Log(r.share+leastShare)
	// Of two classes that list the same senses, the larger is the more general, and so the safer.
	score += sizeWeight * math.Log(float64(1+len(r.class.Top().Members)+len(r.class.Members)))
	if r.verb == c.phrasal {
		score += phrasalBonus
	}
	return float32(score)
}
