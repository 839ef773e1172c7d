package roles

import (
	"slices"
	"strings"

	"procreason/ingest/english"
	"procreason/ingest/english/parser"
	"procreason/ingest/english/words"
)

var (
	talkingNouns       = words.Named("talking-noun")
	talkingVerbs       = words.Named("talking-verb")
	talkingParticiples = words.Named("talking-participle")
	leadingVerbs       = words.Named("leading-verb")
)

// standing says whether a word describes the process or only points at it. The models hold these numbers, so their order is fixed.
type standing uint8

const (
	plain       standing = iota
	naming               // a word of the process's name
	placeholder          // stands where the name would: a blank, "which process"
	talking              // talks about the process and does not describe it: "is the process by which", "is called", "is an example of"
)

// fills reports whether such a word can fill a role.
func (s standing) fills() bool { return s == plain || s == naming }

func standingOf(s *english.Sentence, i int, names [][]string) standing {
	t := &s.Tokens[i]
	lemma, before := strings.ToLower(t.Lemma), ""
	if i > 0 {
		before = strings.ToLower(s.Tokens[i-1].Lemma)
	}
	asked := before == "which" || before == "what"
	switch {
	case !words.IsFunctionWord(lemma) && slices.ContainsFunc(names, func(name []string) bool { return inName(s.Tokens[i:], name) }):
		return naming
	case parser.IsBlank(t.Text), talkingNouns.Has(lemma) && (asked || before == "this"), asked && t.UPOS == "NOUN" && s.Tokens[i-1].Head == i:
		return placeholder
	case lemma == "what" && t.UPOS == "PRON", lemma == "following" && before == "the":
		return placeholder
	case talkingNouns.Has(lemma) && t.UPOS == "NOUN" && t.Dep != "compound", t.UPOS == "VERB" && (isTalkingVerb(lemma, t.XPOS) || leadsVerb(s, i)):
		return talking
	case lemma == "likely", lemma == "most" && i+1 < len(s.Tokens) && s.Tokens[i+1].Lemma == "likely", strings.EqualFold(t.Text, "best") && t.Dep == "advmod":
		return talking
	}
	return plain
}

// inName reports whether some tokens start with the end of a name: "cycle" or "water cycle", but not "water" alone.
func inName(tokens []english.Token, name []string) bool {
	same := func(t english.Token, word string) bool {
		return sameStem(word, strings.ToLower(t.Lemma)) || sameStem(word, strings.ToLower(t.Text))
	}
	for n := 1; n <= min(len(name), len(tokens)); n++ {
		if slices.EqualFunc(tokens[:n], name[len(name)-n:], same) {
			return true
		}
	}
	return false
}

func isTalkingVerb(lemma, xpos string) bool {
	return talkingVerbs.Has(lemma) || xpos == "VBN" && talkingParticiples.Has(lemma)
}

// leadsVerb reports whether a verb only brings in the real action, as in "causes ice to melt" and "begins to grow".
func leadsVerb(s *english.Sentence, i int) bool {
	return leadingVerbs.Has(s.Tokens[i].Lemma) && slices.ContainsFunc(s.Tokens[i+1:min(len(s.Tokens), i+longestClimb)], func(t english.Token) bool {
		return t.XPOS == "VB" && (t.Head == i || s.Tokens[i].Lemma != "use")
	})
}

// sameStem reports whether two words differ only in their endings, as absorb and absorption do.
func sameStem(a, b string) bool {
	const shortest = 4
	shared := words.SharedPrefix(a, b)
	return a == b || shared >= shortest && shared >= min(len(a), len(b))-2 && shared >= max(len(a), len(b))-6
}
