package happenings

import (
	"regexp"
	"strings"
	"sync"

	"procreason/ingest/english/words"
)

type patterns struct{ opening, closing, step, and, inverted, either *regexp.Regexp }

var compiled = sync.OnceValue(func() patterns {
	const verdicts = `(?:true\s*(?:or|/)\s*false|t\s*/\s*f|yes\s*(?:or|/)\s*no)`
	return patterns{
		opening:  regexp.MustCompile(`(?i)^\W*(?:` + verdicts + `|is it true that)[\s\pP]+`),
		closing:  regexp.MustCompile(`(?i)[\s,:(–—-]*\b` + verdicts + `\W*$`),
		step:     regexp.MustCompile(`(?i)\s*(?:[,;]\s*(?:and\b)?\s*(?:then\b|followed by\b)?|(?:\band\s+)?\bthen\b|\bfollowed by\b|-+>|→)\s*`),
		inverted: regexp.MustCompile(`^(?i)(is|are) (.+?) (an? .+)\?$`),
		either:   regexp.MustCompile(`^(?i)(?:which|what) [\w ]+ (?:first|last|earlier|later)\s*[,:]\s*(.+?),? or (.+?)\W*$`),
		and:      regexp.MustCompile(`(?i),?\s+and\s+`),
	}
})

// Claim returns what a question puts forward, without words such as "True or false:", and whether it had any.
func Claim(stem string) (claim string, marked bool) {
	stem = strings.TrimSpace(stem)
	if lower := strings.ToLower(stem); !strings.Contains(lower, "true") && !strings.Contains(lower, "yes") && !strings.Contains(lower, "/") {
		return stem, false
	}
	claim = compiled().closing.ReplaceAllString(compiled().opening.ReplaceAllString(stem, ""), "")
	return strings.Trim(claim, ` "“”`), claim != stem && claim != ""
}

// Declared puts the subject of "Is melting a change?" before its verb. Other claims can be read as they stand.
func Declared(claim string) string { return compiled().inverted.ReplaceAllString(claim, "$2 $1 $3") }

// Answers returns the two answers that a question without options calls for: True and False, Yes and No, or the two
// events of "Which comes first, A or B?". It returns nil for an open question.
func Answers(stem string) []string {
	if strings.Contains(stem, " or ") {
		if named := compiled().either.FindStringSubmatch(stem); named != nil && named[1] != named[2] {
			return named[1:]
		}
	}
	claim, marked := Claim(stem)
	tokens := words.Split(claim)
	asks := len(tokens) > 2 && is("opening-auxiliary", tokens[0]) && !strings.ContainsAny(strings.TrimRight(claim, "?. "), ".?")
	for _, token := range tokens {
		// "Is it ice or steam?" and "Can you say what melts ice?" want more than a yes.
		asks = asks && token != "or" && token != "you" && !is("asking", token)
	}
	switch {
	case asks && !marked || marked && strings.Contains(strings.ToLower(strings.Replace(stem, claim, "", 1)), "yes"):
		return []string{"Yes", "No"}
	case marked:
		return []string{"True", "False"}
	}
	return nil
}

// Sequence returns the events that a text lists: "ice melts, then water boils". If it says "then", a comma alone parts none.
func Sequence(text string) (listed []string) {
	joints := compiled().step.FindAllStringIndex(text, -1)
	from, spelledOut := 0, 0
	for _, j := range joints {
		if strings.Trim(text[j[0]:j[1]], ", ") != "" {
			spelledOut++
		}
	}
	for _, j := range append(joints, []int{len(text), len(text)}) {
		if spelledOut >= 2 && j[1] > j[0] && strings.Trim(text[j[0]:j[1]], ", ") == "" {
			continue
		}
		if part := text[from:j[0]]; len(words.Sequence(part)) > 0 {
			listed = append(listed, part)
		}
		from = j[1]
	}
	return listed
}

// Pair cuts a text in two at the "and" that is nearest to its middle.
func Pair(text string) (first, second string, ok bool) {
	nearest := len(text)
	for _, j := range compiled().and.FindAllStringIndex(text, -1) {
		if off := max(j[0]+j[1]-len(text), len(text)-j[0]-j[1]); off < nearest {
			nearest, first, second, ok = off, text[:j[0]], text[j[1]:], true
		}
	}
	return first, second, ok
}

// Around cuts a text at the first place where it has a word, in any case.
func Around(text, word string) (before, after string, ok bool) {
	fields := strings.Fields(text)
	for i, field := range fields {
		if strings.EqualFold(strings.Trim(field, ",.?!:;"), word) {
			return strings.Join(fields[:i], " "), strings.TrimRight(strings.Join(fields[i+1:], " "), ".?!"), true
		}
	}
	return "", "", false
}
