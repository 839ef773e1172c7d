package primitives

import (
	"regexp"
	"strings"
	"sync"

	"procreason/graph"
	"procreason/ingest/english/words"
	"procreason/query"
)

// Wording returns the primitives by which rules read a question without options, and the sentences that may answer it.
func Wording() []query.Primitive {
	return []query.Primitive{
		{Name: "wording", Args: []string{"+Text", "Place", "Phrase"}, Help: "a run of up to four words of a text in lower case, with the place of the first", Call: wordings},
		numbered("clause_of", "Clause", "a part of a text between its marks of punctuation, with its place", clauses),
		listing("number_in", "Unit", "the sign or the base form of the word after a number in a text, or '' if there is none", unitsOfNumbers),
	}
}

func wordings(in []graph.Term, emit emitter) {
	const longest = 4
	parts := words.Split(in[0].Text)
	for from := range parts {
		for to := from + 1; to <= min(len(parts), from+longest); to++ {
			emit(graph.Int(int64(from+1)), graph.Atom(strings.Join(parts[from:to], " ")))
		}
	}
}

var clauseEnd = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[,;:.?!]+(?:\s+|$)|\s[-–—]\s`) })

// clauses keeps the mark at the end of each.
func clauses(text string) (found []string) {
	from := 0
	for _, end := range append(clauseEnd().FindAllStringIndex(text, -1), []int{len(text), len(text)}) {
		if clause := strings.TrimSpace(text[from:end[1]]); clause != "" {
			found = append(found, clause)
		}
		from = end[1]
	}
	return found
}

// A number stands free, so M3 and v4.1 are none. It may be a range, or a size such as 8-by-8.
var numberWithUnit = sync.OnceValue(func() *regexp.Regexp {
	const spelled = `(?:one|two|three|four|five|six|seven|eight|nine|ten|twelve|twenty|half|dozen|twice)\b`
	return regexp.MustCompile(`(?:^|[\s(~≈<>≥≤])(?:-?[\d½¼¾⅓⅔][\d.,/½¼¾]*(?:[\s-]?(?:-|–|to|by|×)[\s-]?\d[\d.,/]*)?|` + spelled + `)[\s-]?([°º%"]|\pL*)`)
})

func unitsOfNumbers(text string) (units []string) {
	for _, match := range numberWithUnit().FindAllStringSubmatch(strings.ToLower(text), -1) {
		unit := strings.ReplaceAll(match[1], "º", "°")
		if len(unit) > len("mins") { // a short unit is no plural: ms, hrs
			unit = words.Base(unit)
		}
		units = append(units, unit)
	}
	return units
}
