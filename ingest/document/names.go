package document

import (
	"strings"

	"procreason/ingest/english"
	"procreason/ingest/english/memo"
	"procreason/ingest/english/words"
	"procreason/ingest/knowledge/lexicon"
	"procreason/ingest/knowledge/wordnet"
	"procreason/ingest/process"
)

// maxNameTokens is the length of the longest name, hyphens included.
const maxNameTokens = 8

// name is a process, or another term that a text defines.
type name struct {
	// process is the name of its node, and spelling the name or alias under which it was found.
	process, spelling string
	// hasInstances says that a sentence can show it happening.
	hasInstances bool
}

// names finds names in sentences. It is safe for concurrent use once all are added.
type names struct {
	// byForm holds names by their base forms run together, such as "watercycle". starts holds their first words too ("water"), so a search can stop early.
	byForm map[string]name
	starts map[string]bool
	// byVerb holds one-word names by process.Key, so that "evaporates" finds evaporation.
	byVerb map[string]name
}

func newNames() *names {
	return &names{byForm: map[string]name{}, starts: map[string]bool{}, byVerb: map[string]name{}}
}

// formOf makes a word the same in the singular and plural. "Heating" stays apart from "heat".
func formOf(word string) string {
	if strings.HasSuffix(word, "ing") || strings.HasSuffix(word, "ed") {
		return word
	}
	return words.Base(word)
}

var tokenForms memo.Table[string]

func formOfWords(text string) string {
	var form strings.Builder
	for _, word := range words.Split(text) {
		form.WriteString(formOf(word))
	}
	return form.String()
}

func formOfName(spelling string) string { return formOfWords(process.Plain(spelling)) }

func (n *names) lookup(spelling string) (name, bool) {
	found, ok := n.byForm[formOfName(spelling)]
	return found, ok
}

// add records a spelling of a process, unless it has one already.
func (n *names) add(spelling, node string) {
	spelling = process.Plain(spelling)
	if _, known := n.lookup(spelling); known || formOfName(spelling) == "" {
		return
	}
	parts := words.Split(spelling)
	added := name{process: node, spelling: spelling, hasInstances: hasInstances(node)}
	form := ""
	for _, word := range parts {
		form += formOf(word)
		n.starts[form] = true
	}
	n.byForm[form] = added
	if _, taken := n.byVerb[process.Key(spelling)]; !taken && len(parts) == 1 && happens(node) && hasProcessEnding(spelling) {
		n.byVerb[process.Key(spelling)] = added
	}
}

// learn records a term with its aliases. If one of them is known, the others join it.
func (n *names) learn(spellings []string) {
	node := process.Plain(spellings[0])
	if known, ok := n.lookup(node); ok {
		node = known.process
	}
	for _, spelling := range spellings {
		n.add(spelling, node)
	}
}

// occurrence is a name in a sentence.
type occurrence struct {
	name
	span english.Span
}

// find returns the names in a parsed sentence, taking the longest at each place.
func (n *names) find(s *english.Sentence) []occurrence {
	forms := make([]string, len(s.Tokens))
	for i := range s.Tokens {
		if token := &s.Tokens[i]; token.XPOS != "POS" {
			forms[i] = tokenForms.Get(token.Text, formOfWords)
		}
	}
	var found []occurrence
	for from := 0; from < len(forms); from++ {
		if forms[from] == "" {
			continue
		}
		if o, ok := n.at(s, forms, from); ok {
			found = append(found, o)
			from = o.span.To - 1
		}
	}
	return found
}

func (n *names) at(s *english.Sentence, forms []string, from int) (best occurrence, ok bool) {
	form := ""
	for to := from; to < min(len(forms), from+maxNameTokens); to++ {
		if forms[to] == "" && (s.Tokens[to].Text == "-" || s.Tokens[to].XPOS == "POS") {
			continue
		}
		if form += forms[to]; forms[to] == "" || !n.starts[form] {
			break
		}
		if found, known := n.byForm[form]; known && (to > from || fitsAlone(&s.Tokens[from], found)) {
			best, ok = occurrence{found, english.Span{From: from, To: to + 1}}, true
		}
	}
	if ok {
		return best, true
	}
	token, span := &s.Tokens[from], english.Span{From: from, To: from + 1}
	switch token.UPOS {
	case "VERB":
		found, known := n.byVerb[process.Key(token.Lemma)]
		return occurrence{found, span}, known
	case "NOUN", "PROPN":
		if noun := forms[from]; (token.UPOS == "NOUN" || from == 0) && naturalProcesses.Get(noun, naturalProcess) {
			return occurrence{name{noun, noun, hasInstances(noun)}, span}, true
		}
	}
	return occurrence{}, false
}

// fitsAlone keeps a one-word name from matching another part of speech: the noun "lead" is not in "leads to".
func fitsAlone(token *english.Token, found name) bool {
	switch token.UPOS {
	case "NOUN", "PROPN", "X":
		return true
	case "VERB":
		return strings.HasSuffix(found.spelling, "ing") || !lexicon.WordNet().Has(found.spelling, wordnet.Noun) || token.Lemma != found.spelling
	case "ADJ":
		return !lexicon.WordNet().Has(found.spelling, wordnet.Noun) || strings.HasSuffix(found.spelling, "ing")
	}
	return false
}
