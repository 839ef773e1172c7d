package document

import (
	"slices"
	"strings"

	"procreason/ingest/english/memo"
	"procreason/ingest/english/words"
	"procreason/ingest/knowledge/lexicon"
	"procreason/ingest/knowledge/wordnet"
)

// WordNet's lexicographer files for made things, and for the nouns that name something happening.
const (
	actFile        = 4
	artifactFile   = 6
	eventFile      = 11
	phenomenonFile = 19
	processFile    = 22
)

var broadNouns = words.Named("broad-noun")

func hasProcessEnding(word string) bool {
	return slices.ContainsFunc([]string{"tion", "sion", "ing", "sis"}, func(ending string) bool { return strings.HasSuffix(word, ending) })
}

// fileOf returns the lexicographer file of a noun's n-th sense, or -1.
func fileOf(noun string, n int) int {
	net := lexicon.WordNet()
	if senses := net.Senses(noun, wordnet.Noun); n < len(senses) {
		return net.File(senses[n].Synset)
	}
	return -1
}

func headOf(term string) string {
	phrase, _, _ := strings.Cut(term, " of ")
	phrase, _, _ = strings.Cut(phrase, " (")
	return phrase[strings.LastIndexByte(phrase, ' ')+1:]
}

// happens guesses from its head word whether a term names something that happens.
func happens(term string) bool {
	head := headOf(term)
	if falseProcesses.Has(head) {
		return false
	}
	if strings.HasSuffix(head, "ing") || strings.HasSuffix(head, "sis") || strings.HasSuffix(head, "cycle") || strings.HasSuffix(head, "phase") || head == "effect" {
		return true
	}
	for sense := range 3 {
		file := fileOf(formOf(head), sense)
		if file == processFile || (sense == 0 || hasProcessEnding(head)) && (file == actFile || file == eventFile) || file < 0 && sense == 0 && hasProcessEnding(head) {
			return true
		}
	}
	return fileOf(term, 0) == processFile
}

// hasInstances is a stricter happens. It leaves out words that name a process only in a rare sense, such as "cavity",
// words of many senses, such as "time" and "work", and the doings of researchers.
func hasInstances(term string) bool {
	const mostSenses = 5
	head := formOf(headOf(term))
	switch {
	case isForce(term) && head != "bond":
		return true
	case !happens(term) || inquiryNouns.Has(head) || fileOf(term, 0) == artifactFile && head != term:
		return false
	case !strings.Contains(term, " "):
		usual := fileOf(head, 0) == processFile || fileOf(head, mostSenses) < 0 && slices.Contains([]int{-1, actFile, eventFile}, fileOf(head, 0))
		return !vagueNouns.Has(head) && !broadNouns.Has(head) && (usual || hasProcessEnding(head) || strings.HasSuffix(head, "phase"))
	}
	return hasProcessEnding(head) || happeningNouns.Has(head) || isOneOf(head, "phase", "effect") ||
		fileOf(term, 0) == processFile || fileOf(head, mostSenses) < 0 && slices.Contains([]int{actFile, eventFile, processFile}, fileOf(head, 0))
}

// isForce reports whether a usual sense of a noun is a kind of physical force, such as gravity, which acts as a process does.
func isForce(noun string) bool {
	const usualSenses = 2
	net := lexicon.WordNet()
	senses := net.Senses(noun, wordnet.Noun)
	for _, sense := range senses[:min(len(senses), usualSenses)] {
		for above, steps := range net.Ancestors(sense.Synset) {
			if steps > 0 && net.File(above) == phenomenonFile && net.Words(above)[0] == "force" {
				return true
			}
		}
	}
	return false
}

var naturalProcesses memo.Table[bool]

// naturalProcess reports whether WordNet knows a noun as a natural process, which needs no definition to count.
// That must be its first sense or, for a word such as "fermentation", one of a few.
func naturalProcess(noun string) bool {
	const fewSenses = 3
	oneOfFew := hasProcessEnding(noun) && fileOf(noun, fewSenses) < 0 && (fileOf(noun, 1) == processFile || fileOf(noun, 2) == processFile)
	return (fileOf(noun, 0) == processFile || oneOfFew) && !vagueNouns.Has(noun)
}
