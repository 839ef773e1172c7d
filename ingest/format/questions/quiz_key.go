package questions

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"procreason/query/diag"
)

var keyLines = sync.OnceValue(func() (patterns struct{ heading, entry, bare *regexp.Regexp }) {
	patterns.heading = regexp.MustCompile(`(?i)^(?:answer (?:key|sheet)|(?:correct )?answers|key|solutions)\b:? ?`)
	patterns.entry = regexp.MustCompile(`(?i)(?:^|[ ,;])(?:q|question )?(\d{1,7}) ?[.):=–-] ?`)
	patterns.bare = regexp.MustCompile(`^(?:\d{1,7} ?[A-Ha-h](?:[ ,;]+|$))+$`)
	return patterns
})

// cutKeyHeading reports whether a line starts the answer key, and returns the entries that share its line.
func cutKeyHeading(line quizLine) (entries string, ok bool) {
	heading := keyLines().heading.FindString(line.text[:min(len(line.text), lineStart)])
	if heading == "" {
		return "", false
	}
	rest, heading, below := line.text[len(heading):], strings.ToLower(heading), keyEntries(line.next)
	switch {
	case rest == "": // "Solutions" may also head a part on chemistry
		return "", !strings.HasPrefix(heading, "solutions") || below != nil && len(plainLabel(below[0].key)) == 1
	case strings.HasPrefix(heading, "key"): // one entry may be "Key: 2. heat"
		return rest, len(keyEntries(rest)) > 1
	case keyEntries(rest) != nil:
		return rest, true
	}
	return "", strings.HasPrefix(heading, "answer key") && below != nil && !strings.HasSuffix(rest, ".")
}

type keyEntry struct{ number, key string }

// keyEntries reads a line such as "1. B  2. D" or "1B 2D". It returns nil for any other.
func keyEntries(text string) []keyEntry {
	var entries []keyEntry
	if keyLines().bare.MatchString(text) {
		for text = strings.NewReplacer(" ", "", ",", "", ";", "").Replace(text); text != ""; {
			rest := strings.TrimLeft(text, "0123456789")
			entries, text = append(entries, keyEntry{text[:len(text)-len(rest)], rest[:1]}), rest[1:]
		}
		return entries
	}
	found := keyLines().entry.FindAllStringSubmatchIndex(text, -1)
	if found == nil || found[0][0] > 0 {
		return nil
	}
	for i, at := range found {
		end := len(text)
		if i+1 < len(found) {
			end = found[i+1][0]
		}
		entries = append(entries, keyEntry{text[at[2]:at[3]], strings.Trim(text[at[1]:end], " ,;")})
	}
	return entries
}

// answerKey gives questions their keys from a list at the end of a quiz.
type answerKey struct {
	file string
	// waiting holds the questions of each number that have had no entry. Each part of a quiz may count from 1.
	waiting map[string][]*Question
}

func newAnswerKey(file string, questions []Question) *answerKey {
	k := &answerKey{file, map[string][]*Question{}}
	for i := range questions {
		number := strings.TrimLeft(cmp.Or(questions[i].ID, strconv.Itoa(i+1)), "0")
		k.waiting[number] = append(k.waiting[number], &questions[i])
	}
	return k
}

func (k *answerKey) read(line quizLine) error {
	entries := keyEntries(line.text)
	isHeading := line.text == "" || keyEntries(line.next) != nil && !strings.HasSuffix(line.text, "?") && !hasOptions(line.text)
	if entries == nil && !isHeading {
		return diag.At(k.file, line.number, `expected a question's number and its answer, such as "1. B"`)
	}
	for _, entry := range entries {
		number := strings.TrimLeft(entry.number, "0")
		waiting, exists := k.waiting[number]
		switch {
		case !exists:
			return diag.At(k.file, line.number, "there is no question %s for this answer", entry.number)
		case len(waiting) == 0:
			return diag.At(k.file, line.number, "question %s already has an answer", entry.number)
		case strings.Trim(waiting[0].Key, "_. ") != "" && plainLabel(waiting[0].Key) != plainLabel(entry.key):
			return diag.At(k.file, line.number, "question %s has the answer %q here, but %q above", entry.number, entry.key, strings.TrimSpace(waiting[0].Key))
		}
		waiting[0].Key, k.waiting[number] = entry.key, waiting[1:]
	}
	return nil
}
