package structure

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"procreason/ingest/english"
	"procreason/ingest/english/words"
	"procreason/ingest/process"
)

//go:embed wordings.txt
var wordingsFile string

// opening is a list's name and a word with which some of its phrases start.
type opening struct{ list, word string }

// wordings holds the further words of each phrase.
var wordings = sync.OnceValue(func() map[opening][][]string {
	index := map[opening][][]string{}
	for list, phrases := range words.ParseLists(wordingsFile) {
		for _, phrase := range phrases {
			parts := strings.Fields(phrase)
			key := opening{list, parts[0]}
			index[key] = append(index[key], parts[1:])
		}
	}
	return index
})

// reader reads a sentence from left to right. It goes by words and tags, and not by the tree: the parser takes
// "Condensation forms clouds" for three nouns, and one wrong link would tie a far phrase to the process.
type reader struct {
	s *english.Sentence
	// words holds the tokens in lower case, and bases their base forms. Both end where the reading must stop.
	words, bases []string
	found        *Structure
}

func newReader(s *english.Sentence) reader {
	r := reader{s: s, words: make([]string, len(s.Tokens)), bases: make([]string, len(s.Tokens)), found: &Structure{}}
	for i := range s.Tokens {
		t := &s.Tokens[i]
		r.words[i], r.bases[i] = strings.ToLower(t.Text), strings.ToLower(t.Lemma)
		if t.UPOS == "PROPN" || t.UPOS == "ADJ" {
			r.bases[i] = words.Base(r.words[i])
		}
	}
	return r
}

// upTo returns a reader that stops before a token.
func (r reader) upTo(end int) reader {
	r.words, r.bases = r.words[:end], r.bases[:end]
	return r
}

func (r reader) word(i int) string {
	if i < 0 || i >= len(r.words) {
		return ""
	}
	return r.words[i]
}

func (r reader) is(i int, choices ...string) bool { return slices.Contains(choices, r.word(i)) }

// tagged reports whether a token has one of some universal or Penn tags.
func (r reader) tagged(i int, tags ...string) bool {
	return r.word(i) != "" && (slices.Contains(tags, r.s.Tokens[i].UPOS) || slices.Contains(tags, r.s.Tokens[i].XPOS))
}

// past returns the token after the longest phrase of a list that starts at i, or i if none does.
func (r reader) past(list string, i int) int {
	if r.word(i) == "" {
		return i
	}
	end := i
	for _, first := range [2]string{r.words[i], r.bases[i]} {
		for _, rest := range wordings()[opening{list, first}] {
			if i+1+len(rest) > end && r.reads(i+1, rest) {
				end = i + 1 + len(rest)
			}
		}
	}
	return end
}

func (r reader) reads(at int, phrase []string) bool {
	for n, word := range phrase {
		if r.word(at+n) == "" || r.words[at+n] != word && r.bases[at+n] != word {
			return false
		}
	}
	return true
}

func (r reader) has(list string, i int) bool { return r.past(list, i) > i }

// before returns the start of the longest phrase of a list that ends before a token, or that token if none does.
func (r reader) before(list string, end int) int {
	const longest = 6
	for i := max(0, end-longest); i < end; i++ {
		if r.upTo(end).past(list, i) == end {
			return i
		}
	}
	return end
}

// pastAside skips words in brackets.
func (r reader) pastAside(i int) int {
	if r.is(i, "(") {
		if n := slices.Index(r.words[i:], ")"); n > 0 {
			return i + n + 1
		}
	}
	return i
}

// pastFillers skips the words before a verb that do not change what it says: "can also quickly".
func (r reader) pastFillers(i int) int {
	for !r.has("doubt", i) && (r.has("filler", i) || r.tagged(i, "ADV") && strings.HasSuffix(r.word(i), "ly")) {
		i++
	}
	return i
}

func (r reader) endsClause(i int) bool { return r.is(i, "", ".", ";", "!") }

// startsClause reports whether a token opens the sentence, or a clause that stands by itself.
func (r reader) startsClause(i int) bool {
	const shortOpener = 3
	return i == 0 || r.is(i-1, ";") || r.is(i-1, "and", "while", "whereas", "but") && r.is(i-2, ",") || r.is(i-1, "whereas") ||
		r.is(i-1, ",") && i <= shortOpener && (r.tagged(0, "ADV") && i == 2 || r.is(0, "for", "in") && r.is(1, "example", "contrast", "addition", "short", "general"))
}

func (r reader) state(aspect process.Aspect, sign int, things ...string) {
	for _, thing := range things {
		r.add(process.Statement{Aspect: aspect, Thing: thing, Sign: sign})
	}
}

func (r reader) add(s process.Statement) {
	if s.Thing != "" && !slices.Contains(r.found.Statements, s) {
		r.found.Statements = append(r.found.Statements, s)
	}
}
