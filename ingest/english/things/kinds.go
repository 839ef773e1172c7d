package things

import (
	"slices"
	"strings"
	"sync"

	"procreason/ingest/english/memo"
	"procreason/ingest/english/words"
	"procreason/ingest/knowledge/lexicon"
	"procreason/ingest/knowledge/wordnet"
)

// Kind is the broad sort of thing that a noun names.
type Kind string

// The kinds. A word that WordNet lacks is Unknown.
const (
	Food      Kind = "food"
	Substance Kind = "substance"
	Container Kind = "container"
	Appliance Kind = "appliance"
	Tool      Kind = "tool"
	Artifact  Kind = "artifact"
	Natural   Kind = "natural"
	Person    Kind = "person"
	Place     Kind = "place"
	Measure   Kind = "measure"
	Abstract  Kind = "abstract"
	Unknown   Kind = "unknown"
)

// entry is what WordNet says of a word as it is spelled.
type entry struct {
	// noun and verb are its base forms. The noun is the word itself if WordNet has none, and the verb is then empty.
	noun, verb string
	kind       Kind
	// general names what the noun is a kind of, and its synonyms. It has food and artifact if any meaning is one.
	general []string
	// edible and unit say that some meaning is a food, or a unit of measure.
	edible, unit bool
	// A third of the uses of the word are verbs, or nine tenths.
	oftenVerb, mostlyVerb bool
}

var entries memo.Table[*entry]

func lookUp(lower string) *entry { return entries.Get(lower, newEntry) }

func isCompound(first, second string) bool {
	return lexicon.WordNet().Has(first+" "+lookUp(second).noun, wordnet.Noun)
}

func newEntry(lower string) *entry {
	net, e := lexicon.WordNet(), &entry{noun: lower, kind: Unknown}
	if nouns := net.Lemmas(lower, wordnet.Noun); len(nouns) > 0 {
		// "Eggs" and "greens" are entries of their own, but the singular is what other mentions share.
		if e.noun = nouns[min(1, len(nouns)-1)]; strings.HasSuffix(lower, "ss") || len(e.noun) < 3 || isPluralTool(nouns[0], e.noun) {
			e.noun = nouns[0]
		} else if base := words.Base(lower); strings.HasSuffix(lower, "aves") && slices.Contains(nouns, base) {
			e.noun = base // leaf, not leave
		} else if regular := strings.TrimSuffix(lower, "s"); slices.Contains(nouns, regular) {
			e.noun = regular // cookie, not cooky
		}
	} else if strings.HasSuffix(lower, "s") {
		e.noun = words.Base(lower)
	}
	// The last part of "stir-fry" or "reattach" says whether it can be a verb.
	prefix, last := "", lower
	if at := strings.LastIndexByte(lower, '-'); at >= 0 {
		prefix, last = lower[:at+1], lower[at+1:]
	}
	for _, start := range []string{"re", "un", "pre"} {
		if rest, ok := strings.CutPrefix(last, start); ok && len(rest) > 3 && e.noun == lower && !net.Has(lower, wordnet.Noun) &&
			!net.Has(lower, wordnet.Adjective) && len(net.Lemmas(last, wordnet.Verb)) == 0 {
			prefix, last = prefix+start, rest
		}
	}
	if verbs := net.Lemmas(last, wordnet.Verb); len(verbs) > 0 {
		base := verbs[0]
		if strings.HasSuffix(last, "ed") || strings.HasSuffix(last, "ing") {
			base = slices.MaxFunc(verbs, func(a, b string) int { return words.Frequency(a, wordnet.Verb) - words.Frequency(b, wordnet.Verb) })
		}
		e.verb = prefix + base
		asVerb, asNoun := words.Frequency(base, wordnet.Verb), words.Frequency(e.noun, wordnet.Noun)
		e.oftenVerb, e.mostlyVerb = 2*asVerb > asNoun || !net.Has(e.noun, wordnet.Noun), asVerb > 9*(asNoun+1)
	}
	e.readSenses(net.Senses(e.noun, wordnet.Noun))
	e.unit = e.unit || slices.Contains([]string{"tbsp", "tsp", "µl", "μl", "ul", "%", "clove", "pinch", "piece", "slice", "sprig", "knob", "dash", "splash"}, e.noun)
	return e
}

// isPluralTool finds pliers, which are not several of a plier.
func isPluralTool(plural, singular string) bool {
	isTool := func(noun string) bool {
		return slices.ContainsFunc(lexicon.WordNet().Senses(noun, wordnet.Noun), func(s wordnet.Sense) bool { return kindOf(s.Synset) == Tool })
	}
	return isTool(plural) && !isTool(singular)
}

// readSenses chooses the meaning that a procedure most likely has in mind. WordNet's counts come from news and fiction,
// where a batter plays baseball, so meanings that can be handled count for more.
func (e *entry) readSenses(senses []wordnet.Sense) {
	var best float64
	var chosen, food []wordnet.Synset
	for _, sense := range senses {
		kind, weight := kindOf(sense.Synset), float64(sense.Count+1)/float64(1+sense.Rank)
		if lexicon.WordNet().File(sense.Synset) == artifactFile && !slices.Contains(e.general, string(Artifact)) {
			e.general = append(e.general, string(Artifact))
		}
		switch kind {
		case Food:
			weight *= 6
			e.edible, food = true, append(food, sense.Synset)
		case Container, Appliance:
			weight *= 8
		case Tool, Substance, Artifact:
			weight *= 2
		case Measure:
			e.unit = e.unit || lexicon.WordNet().File(sense.Synset) == quantityFile
		}
		if weight > best {
			best, e.kind, chosen = weight, kind, []wordnet.Synset{sense.Synset}
		}
	}
	if e.kind == Natural && e.edible {
		e.kind = Food
	}
	if e.edible = e.edible && e.kind != Place && e.kind != Container && e.kind != Measure; e.edible {
		chosen = append(chosen, food[:min(len(food), 2)]...)
		e.general = append(e.general, "food")
	}
	for _, synset := range chosen {
		e.addGeneral(synset)
	}
}

// Beyond a few steps up, WordNet's names (artifact, matter) are too wide to stand for a thing.
const farthestKind = 4

func (e *entry) addGeneral(synset wordnet.Synset) {
	net := lexicon.WordNet()
	for above, steps := range net.Ancestors(synset) {
		if steps > farthestKind || net.File(above) == topsFile {
			continue
		}
		for i, name := range net.Words(above) {
			if name = strings.ToLower(name); i < 3 && name != e.noun && !strings.Contains(name, " ") && !slices.Contains(e.general, name) {
				e.general = append(e.general, name)
			}
		}
	}
}

// Some of WordNet's lexicographer files.
const (
	topsFile     = 3
	artifactFile = 6
	quantityFile = 23
)

// artifactKinds holds the synsets under which an artifact has a kind of its own.
var artifactKinds = sync.OnceValue(func() map[wordnet.Synset]Kind {
	kinds := map[wordnet.Synset]Kind{}
	for kind, keys := range map[Kind][]string{
		Container: {"container%1:06:00", "cooking_utensil%1:06:00", "crockery%1:06:00"},
		Appliance: {"appliance%1:06:01", "home_appliance%1:06:00", "machine%1:06:00"},
		Tool:      {"implement%1:06:00", "instrument%1:06:00", "cutlery%1:06:01"},
	} {
		for _, key := range keys {
			if synset, ok := lexicon.WordNet().ByKey(key); ok {
				kinds[synset] = kind
			}
		}
	}
	return kinds
})

func kindOf(synset wordnet.Synset) Kind {
	switch net := lexicon.WordNet(); net.File(synset) {
	case artifactFile:
		for above := range net.Ancestors(synset) {
			if kind, ok := artifactKinds()[above]; ok {
				return kind
			}
		}
		return Artifact
	case 13: // noun.food
		return Food
	case 27: // noun.substance
		return Substance
	case 5, 8, 17, 20: // animals, the body, natural objects and plants
		return Natural
	case 18: // noun.person
		return Person
	case 15, 25: // places and shapes
		return Place
	case quantityFile, 28: // and times
		return Measure
	}
	return Abstract
}

// Noun returns the base form by which mentions know a noun, and its kind.
func Noun(word string) (string, Kind) {
	e := lookUp(strings.ToLower(word))
	return e.noun, e.kind
}
