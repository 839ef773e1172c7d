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
	patterns.heading = regexp.MustCompile(`(?i)^(?:answers? (?:key|sheet|and explanations)|(?:correct |quiz )?answers|key|solutions|mark scheme)\b:? ?`)
	patterns.entry = regexp.MustCompile(`(?i)(?:^|[ ,;])(?:q|question )?(\d{1,7}) ?[.):=–—-] ?`)
	patterns.bare = regexp.MustCompile(`^(?:\d{1,7} ?[A-Ha-h](?:[ ,;]+|$))+$`)
	return patterns
})

// keyHeading reports whether a line starts the answer key, and returns the entries that share its line.
func (r *textReader) keyHeading(place int) (entries string, ok bool) {
	l := r.at(place)
	if l.kind == numberLine || l.kind == markerLine {
		return "", false
	}
	// "Show answers", folded away, above a list of them
	if l.kind == keyLine && l.rest == "" && r.at(place+1).id == "1" && r.at(place+2).id == "2" && !asks(r.at(place+1).text) {
		return "", true
	}
	heading := keyLines().heading.FindString(l.text[:min(len(l.text), shortLine)])
	if heading == "" {
		return "", false
	}
	next := r.at(place + 1)
	rest, heading, below := l.text[len(heading):], strings.ToLower(heading), keyEntries(next.text)
	switch {
	case rest == "": // "Solutions" may also head a part on chemistry, and "Answers:" some options
		return "", next.kind != markerLine && (!strings.HasPrefix(heading, "solutions") || below != nil && len(plainLabel(below[0].key)) == 1)
	case strings.HasPrefix(heading, "key"): // one entry may be "Key: 2. heat"
		return rest, len(keyEntries(rest)) > 1
	case keyEntries(rest) != nil:
		return rest, true
	}
	return "", strings.HasPrefix(heading, "answer key") && below != nil && !strings.HasSuffix(rest, ".")
}

type keyEntry struct{ number, key string }

// keyEntries reads a line such as "1. B  2. D", "1B 2D" or "| 1 | B |". It returns nil for any other.
func keyEntries(text string) []keyEntry {
	var entries []keyEntry
	if cells := strings.Split(strings.Trim(text, "| "), "|"); len(cells) > 1 && isNumber(strings.Trim(cells[0], "Q. ")) {
		return []keyEntry{{strings.Trim(cells[0], "Q. "), strings.TrimSpace(cells[1])}}
	}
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
		// A number within a long entry is part of its explanation: "1. B, as water boils at 100. It ..."
		key := strings.Trim(text[at[1]:end], " ,;")
		if i == 0 && len(key) > shortLine {
			return []keyEntry{{text[at[2]:at[3]], text[at[1]:]}}
		}
		entries = append(entries, keyEntry{text[at[2]:at[3]], key})
	}
	return entries
}

// answerKey gives keys to the questions since the last answer key. It ends where another quiz starts.
func (r *textReader) answerKey(start int, onHeading string) (end int, err error) {
	// waiting holds the questions of each number that have had no entry. Each part of a quiz may count from 1.
	waiting := map[string][]*Question{}
	for i := range r.questions[r.keyed:] {
		q := &r.questions[r.keyed+i]
		number := strings.TrimLeft(cmp.Or(q.ID, strconv.Itoa(i+1)), "0")
		waiting[number] = append(waiting[number], q)
	}
	r.keyed = len(r.questions)
	err = giveKeys(waiting, keyEntries(onHeading), r.position(start))
	for end = start + 1; err == nil && r.at(end).kind != endOfFile; end++ {
		r.forget(end - 1)
		l := r.at(end)
		if len(l.text) > maxLength {
			return end, tooLong(r.position(end))
		}
		entries := keyEntries(l.text)
		switch {
		case (l.kind == numberLine && (asks(l.text) || hasOptions(l.rest) || r.at(end+1).kind == markerLine) || l.kind == textLine) && r.startsQuestion(end):
			return end, nil
		case entries != nil:
			err = giveKeys(waiting, entries, r.position(end))
		case l.kind == remarkLine, l.kind == headingLine, strings.HasPrefix(l.text, "|"), isInstruction(l.text):
		case end > start+1 && (!l.afterGap || l.indent > 0) && l.kind != markerLine: // the explanation of the entry above
		case keyEntries(r.at(end+1).text) == nil:
			r.report.line(unreadLine, r.position(end))
		}
	}
	return end, err
}

func giveKeys(waiting map[string][]*Question, entries []keyEntry, at diag.Position) error {
	for _, entry := range entries {
		number, key := strings.TrimLeft(entry.number, "0"), withoutRemarks(entry.key)
		next, exists := waiting[number]
		switch {
		case !exists:
			return diag.At(at.File, at.Line, "there is no question %s for this answer", entry.number)
		case len(next) == 0:
			return diag.At(at.File, at.Line, "question %s already has an answer", entry.number)
		case strings.Trim(next[0].Key, "_. ") != "" && plainLabel(next[0].Key) != plainLabel(key):
			return diag.At(at.File, at.Line, "question %s has the answer %q here, but %q above", entry.number, key, next[0].Key)
		}
		next[0].Key, waiting[number] = key, next[1:]
	}
	return nil
}
