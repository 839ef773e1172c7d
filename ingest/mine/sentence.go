package mine

import (
	"strings"
	"unicode/utf8"

	"procreason/ingest/document"
	"procreason/ingest/english/memo"
	"procreason/ingest/english/parser"
)

// The limits on a sentence that is worth keeping, and on a name.
const (
	fewestTokens  = 3
	mostBytes     = 600
	mostNameWords = 8
)

// sentence is a sentence that is not parsed. Its words are cut more roughly than the parser does it, and many times faster.
type sentence struct {
	*shortWords
	// block is the text that the tokens point into, and text the sentence's part of it.
	block, text string
	tokens      []token
	mentions    []mention
}

// token is a word or mark. It is looked up when it is first asked for.
type token struct {
	start, end int
	known      *word
}

// mention is a name among the tokens of a sentence.
type mention struct {
	process  *pools
	from, to int
	// asVerb says that the name is a verb here, as in "evaporates".
	asVerb bool
	// bold is the name as it is written, if that is in bold type.
	bold string
	cue
	// isOffered says that the sentence before was offered in place of this one.
	isOffered bool
}

// noWord stands beyond the ends of a sentence.
var noWord word

func (s *sentence) at(i int) *word {
	if i < 0 || i >= len(s.tokens) {
		return &noWord
	}
	t := &s.tokens[i]
	if t.known == nil {
		t.known = s.word(s.block[t.start:t.end])
	}
	return t.known
}

// spelling returns a token as it is written, without looking it up.
func (s *sentence) spelling(i int) string {
	if i < 0 || i >= len(s.tokens) {
		return ""
	}
	return s.block[s.tokens[i].start:s.tokens[i].end]
}

func (s *sentence) spells(from int, phrase []string) bool {
	for i, text := range phrase {
		if s.at(from+i).lower != text {
			return false
		}
	}
	return true
}

// cut takes the sentence that starts at an offset of a block, and returns where the next starts.
func (s *sentence) cut(v *shortWords, block string, start int) int {
	*s = sentence{shortWords: v, block: block, tokens: s.tokens[:0], mentions: s.mentions[:0]}
	at := start
	for at < len(block) {
		if block[at] != ' ' {
			end := tokenEnd(block, at)
			s.tokens, at = append(s.tokens, token{start: at, end: end}), end
		} else if at++; at > start+1 && !isPlainWordPart(block[at-2]) && s.endsBefore(block[at:]) {
			break
		}
	}
	s.text = strings.TrimSpace(block[start:at])
	return at
}

func isPlainWordPart(c byte) bool { return (c|0x20)-'a' < 26 || c-'0' < 10 }

func tokenEnd(text string, start int) int {
	at := start
	for at < len(text) {
		if isPlainWordPart(text[at]) {
			at++
			continue
		}
		r, size := utf8.DecodeRuneInString(text[at:])
		switch {
		case r >= utf8.RuneSelf && isWordPart(r):
			at += size
		case at == start:
			return at + size
		default:
			return at
		}
	}
	return at
}

// endsBefore reports whether the tokens so far are a whole sentence.
func (s *sentence) endsBefore(rest string) bool {
	// Some corpora are all in lower case, so a plain stop after a whole word needs no capital after it.
	last := len(s.tokens) - 1
	if rest == "" || rest[0]-'a' < 26 && (s.spelling(last) != "." || len(s.spelling(last-1)) < 3) {
		return false
	}
	for isOneOf(s.spelling(last), `"`, "”", "’", "'", ")") {
		last--
	}
	// A citation may follow the stop: "melts.[12] Then".
	for s.spelling(last) == "]" && s.spelling(last-2) == "[" {
		last -= 3
	}
	const longestAbbreviation = 6
	switch stop, before := s.spelling(last), s.spelling(last-1); {
	case stop != ".":
		return stop == "!" || stop == "?"
	case len(before) == 1 && (before[0]|0x20)-'a' < 26:
		// A lone letter is an initial or ends "e.g.", unless it is a unit or label: "5 N", "vitamin C".
		earlier := s.at(last - 2)
		return !earlier.capital && (earlier.stem != 0 || earlier.clutter)
	default:
		return before == "" || len(before) > longestAbbreviation || !abbreviations.Get(before, isAbbreviation)
	}
}

var abbreviations memo.Table[bool]

// isAbbreviation reports whether the parser takes a stop after a word for a part of it.
func isAbbreviation(word string) bool {
	return parser.Tokenize(word + ". x").Tokens[0].Text == word+"."
}

// states reports whether a sentence is of a size to keep, and is no question and has no gap to fill.
func (s *sentence) states() bool {
	return len(s.tokens) >= fewestTokens && len(s.text) <= mostBytes && !document.Asks(s.text)
}

// findNames takes the longest name at each place.
func (s *sentence) findNames() {
	for from := 0; from < len(s.tokens); from++ {
		if !s.openings.has(s.spelling(from)) {
			continue
		}
		if m := s.nameAt(from); m.process != nil {
			s.mentions, from = append(s.mentions, m), m.to-1
		}
	}
}

func (s *sentence) nameAt(from int) mention {
	first := s.at(from)
	found := mention{process: first.noun, from: from, to: from + 1}
	if found.process == nil {
		found.process, found.asVerb = first.verb, true
	}
	// Most words end no longer name, so the forms are joined on the stack.
	var room [64]byte
	form := append(room[:0], first.form...)
	for to := from + 1; first.startsName && to < min(len(s.tokens), from+2*mostNameWords); to++ {
		next := s.at(to)
		if isOneOf(next.lower, "-", "'", "’", "s") {
			continue
		}
		if form = append(form, next.form...); next.form == "" || !s.names.Starts(string(form)) {
			break
		}
		if name := s.names.ByForm(string(form)); name != "" {
			found = mention{process: s.processes[name], from: from, to: to + 1}
		}
	}
	return found
}
