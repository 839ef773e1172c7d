package questions

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

var markPatterns = sync.OnceValue(func() (patterns struct{ trailingKey, right, wrong, several *regexp.Regexp }) {
	const intro = `(?:(?:correct )?(?:answer|ans|key) ?[:=] ?|ans\. |(?:the )?correct answer is |correct ?: ?)`
	patterns.trailingKey = regexp.MustCompile(`(?i) (?:\(` + intro + `(.+)\)|\[` + intro + `(.+)\]|` + intro + `(.+))$`)
	const tick = `(?:[✓✔✅☑√]\x{FE0F}?|[*_]?[(\[](?:correct|right answer|correct answer|answer|key|[✓✔✅])[)\]][*_]?)`
	patterns.right = regexp.MustCompile(`(?i)^(?:` + strings.Replace(tick, "√", "", 1) + `|\*) ?| ?(?:` + tick + `(?: correct(?: answer)?)?|\*|(?:<-+|←| [-–—]) ?correct(?: answer)?)$`)
	patterns.wrong = regexp.MustCompile(`(?i)^[✗✘❌] ?| ?(?:[✗✘❌]|\((?:incorrect|wrong)\))$`)
	patterns.several = regexp.MustCompile(`(?i) ?(?:[,;&|]|\band\b) ?| `)
	return patterns
})

// takeMarks finds a key that stands among the options: a mark on the right one, or "Answer: B" after the last.
func (q *Question) takeMarks() {
	if last := &q.Options[len(q.Options)-1]; q.Key == "" && strings.Contains(last.Text, " ") {
		if key := markPatterns().trailingKey.FindStringSubmatch(last.Text); key != nil {
			last.Text, q.Key = strings.TrimSuffix(last.Text, key[0]), strings.Trim(key[1]+key[2]+key[3], "_ ")
		}
	}
	for i, option := range q.Options {
		text, right := withoutMarks(option.Text)
		if q.Options[i].Text = text; right && !slices.Contains(q.marked, option.Label) {
			q.marked = append(q.marked, option.Label)
		}
	}
	q.Key, _ = withoutMarks(q.Key)
}

// withoutMarks takes a tick, a cross or "(correct)" off an option. Two stars are italic type, and no mark.
func withoutMarks(text string) (bare string, right bool) {
	if !strings.ContainsFunc(text, func(r rune) bool { return r > '~' || strings.ContainsRune("*([-", r) }) {
		return text, false
	}
	text = markPatterns().wrong.ReplaceAllLiteralString(text, "")
	bare = markPatterns().right.ReplaceAllLiteralString(text, "")
	if bare == "" || strings.Count(text, "*") > 1 && strings.Trim(text, "* ") == bare {
		return text, false
	}
	return bare, bare != text
}

// namesSeveral reports whether the key is a list such as "1,3" or "A and C", and not the text of an option.
func (q *Question) namesSeveral() bool {
	if !strings.ContainsAny(q.Key, ",;&| ") {
		return false
	}
	if found := q.keyReadings(); found[byText] >= 0 {
		return false
	}
	keys := slices.DeleteFunc(markPatterns().several.Split(q.Key, -1), isEmpty)
	return len(keys) > 1 && !slices.ContainsFunc(keys, func(key string) bool {
		return q.optionAt(placeOf(plainLabel(key))) < 0 || isNumber(plainLabel(key)) != isNumber(plainLabel(keys[0]))
	})
}
