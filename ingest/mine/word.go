package mine

import (
	_ "embed"
	"hash/fnv"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"procreason/ingest/document"
	"procreason/ingest/english/memo"
	"procreason/ingest/english/words"
	"procreason/ingest/knowledge/lexicon"
	"procreason/ingest/knowledge/wordnet"
)

//go:embed cues.txt
var cuesFile string

// wordings holds the lists of cues.txt.
type wordings struct {
	definesProcess, defines, names, setting, weakSetting, structure, stages, light, pointsBack, offTopic phrases
}

var cues = sync.OnceValue(func() *wordings {
	lists := words.ParseLists(cuesFile)
	list := func(name string) (p phrases) {
		for _, phrase := range lists[name] {
			p = append(p, strings.Fields(phrase))
		}
		return p
	}
	return &wordings{
		definesProcess: list("defines-process"), defines: list("defines"), names: list("names"),
		setting: list("setting"), weakSetting: list("weak-setting"), structure: list("structure"), stages: list("stages"),
		light: list("light"), pointsBack: list("points-back"), offTopic: list("off-topic"),
	}
})

// phrases holds each phrase word by word.
type phrases [][]string

// startAt reports whether one of the phrases starts at a token.
func (p phrases) startAt(s *sentence, from int) bool {
	return slices.ContainsFunc(p, func(phrase []string) bool { return s.spells(from, phrase) })
}

// endAt reports whether one of the phrases ends right before a token.
func (p phrases) endAt(s *sentence, to int) bool {
	return slices.ContainsFunc(p, func(phrase []string) bool { return s.spells(to-len(phrase), phrase) })
}

// word is all that the search asks of a word or mark. It is worked out once, so that most text costs one look-up a word.
type word struct {
	lower string
	// form is the word's part in a name, and startsName says that some name starts with it.
	form       string
	startsName bool
	// noun and verb are the processes that the word names on its own, as a noun and as a verb.
	noun, verb *pools
	// stem is the hash of a content word's stem, and 0 for any other word.
	stem uint64
	// clutter counts against a sentence: a number, a symbol, or a word that WordNet lacks.
	clutter, capital, offTopic, isVerb bool
	// natural says that the word is mostly a noun for a thing of nature, such as "water" or "leaf".
	natural bool
}

// vocabulary knows the words that were met lately, in a fixed amount of memory.
type vocabulary struct {
	names     document.Names
	processes map[string]*pools
	openings  openings
	// One table holds too few words for the web.
	tables [8]memo.Table[*word]
	ascii  [utf8.RuneSelf]*word
	// number stands for every word that starts with a digit, or is too long to be one.
	number *word
}

// shortWords is one core's memory of the short words that it met last. Most words are short, and it fits in the processor's cache.
type shortWords struct {
	*vocabulary
	recent [1 << 12]struct {
		letters uint64
		word    *word
	}
}

func (s *shortWords) word(text string) *word {
	if len(text) == 1 || len(text) > 8 {
		return s.vocabulary.word(text)
	}
	var letters uint64
	for i := range len(text) {
		letters = letters<<8 | uint64(text[i])
	}
	slot := &s.recent[letters*goldenRatio>>(64-12)]
	if slot.letters != letters {
		slot.letters, slot.word = letters, s.vocabulary.word(text)
	}
	return slot.word
}

func newVocabulary(wanted Names, names document.Names, processes map[string]*pools) *vocabulary {
	v := &vocabulary{names: names, processes: processes, number: &word{clutter: true}}
	v.openings.addNames(wanted, names)
	for c := range v.ascii {
		v.ascii[c] = v.describe(string(rune(c)))
	}
	return v
}

func (v *vocabulary) word(text string) *word {
	const longest = 40
	switch {
	case len(text) == 1:
		return v.ascii[text[0]]
	case len(text) > longest || text[0] <= '9' && !v.names.Starts(text):
		return v.number
	}
	return v.tables[(len(text)+int(text[0]))%len(v.tables)].Get(text, v.describe)
}

// WordNet's lexicographer files for animals, the body, food, natural objects, phenomena, plants and substances.
var naturalFiles = []int{5, 8, 13, 17, 19, 20, 27}

func (v *vocabulary) describe(text string) *word {
	first, _ := utf8.DecodeRuneInString(text)
	w := &word{lower: strings.ToLower(text), capital: unicode.IsUpper(first)}
	if !isWordPart(first) {
		w.clutter = !strings.ContainsRune(`.,;-'’—`, first)
		return w
	}
	net := lexicon.WordNet()
	w.form = document.Form(text)
	w.startsName, w.noun = v.names.Starts(w.form), v.processes[v.names.ByForm(w.form)]
	w.offTopic = slices.ContainsFunc(cues().offTopic, func(phrase []string) bool { return phrase[0] == w.lower })
	if words.IsFunctionWord(w.lower) {
		return w
	}
	for _, lemma := range net.Lemmas(w.lower, wordnet.Verb) {
		// "Reflected" is a verb wherever it stands, but "forms" is as often a noun.
		isMostlyVerb := strings.HasSuffix(w.lower, "ed") || words.Frequency(lemma, wordnet.Verb) > words.Frequency(lemma, wordnet.Noun) || !net.Has(lemma, wordnet.Noun)
		if verb := v.processes[v.names.ByVerb(lemma)]; verb != nil && isMostlyVerb {
			w.verb = verb
		}
		w.isVerb = true
	}
	base := words.Base(w.lower)
	senses := net.Senses(base, wordnet.Noun)
	w.natural = len(senses) > 0 && slices.Contains(naturalFiles, net.File(senses[0].Synset))
	w.clutter = unicode.IsDigit(first) || !slices.ContainsFunc(wordnet.PartsOfSpeech[:], func(pos wordnet.POS) bool { return net.Has(base, pos) })
	if !strings.ContainsFunc(text, unicode.IsDigit) {
		hash := fnv.New64a()
		hash.Write([]byte(words.Stem(base)))
		w.stem = hash.Sum64()
	}
	return w
}

func isWordPart(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) }
