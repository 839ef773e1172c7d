package questions

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"procreason/ingest/english/words"
	"procreason/ingest/format/table"
)

//go:embed names.txt
var namesFile string

var names = sync.OnceValue(func() map[string][]string { return words.ParseLists(namesFile) })

// part is what a column or a field is to its question.
type part int

const (
	unknownPart part = iota
	extraPart
	idPart
	stemPart
	passagePart
	keyPart
	// optionPart holds one option, listPart all of them, and distractorPart one or several wrong ones.
	optionPart
	listPart
	distractorPart
)

// meaning is what a name says of its column or field.
type meaning struct {
	part part
	// rank orders the names of one part: the lowest wins.
	rank int
	// likely marks a name that often means something else, as "title" does.
	likely bool
	// index marks a key that may count from 0.
	index bool
	// label is the letter or number of an optionPart.
	label string
}

var namePatterns = sync.OnceValue(func() (patterns struct{ option, distractor, key *regexp.Regexp }) {
	patterns.option = regexp.MustCompile(`^(?:answer|ans)?(?:option|choice|alternative|response|ending|opt|op|sol)?([a-l]|1?\d)(?:text|optional|required)?$`)
	patterns.distractor = regexp.MustCompile(`^(?:distract[oe]r|incorrect|wrong|false)(?:answer|option|choice)?s?(?:\d+|[a-l])?(?:optional|required)?$`)
	patterns.key = regexp.MustCompile(`^(?:(?:correct|right|gold)(?:answer|ans|option|choice|response)?|answer|ans|key)s?(?:label|letter|key|number|no|text|id|[a1](?:to|or)?[b-h2-8]+)?$`)
	return patterns
})

// squash makes "Answer key", "answer_key" and "answerKey" one name.
func squash(name string) string { return strings.ReplaceAll(table.ColumnName(name), "_", "") }

func meaningOf(name string) meaning {
	squashed, rank := squash(name), 0
	for _, kind := range []struct {
		list string
		meaning
	}{
		{"stem", meaning{part: stemPart}}, {"likely-stem", meaning{part: stemPart, likely: true}},
		{"id", meaning{part: idPart}}, {"passage", meaning{part: passagePart}}, {"options", meaning{part: listPart}},
		{"key", meaning{part: keyPart}}, {"index", meaning{part: keyPart, index: true}}, {"likely-key", meaning{part: keyPart, likely: true}},
	} {
		if i := slices.Index(names()[kind.list], squashed); i >= 0 {
			kind.rank = rank + i
			return kind.meaning
		}
		rank += len(names()[kind.list])
	}
	patterns := namePatterns()
	if option := patterns.option.FindStringSubmatch(squashed); option != nil {
		return meaning{part: optionPart, label: strings.ToUpper(option[1])}
	}
	switch {
	case patterns.distractor.MatchString(squashed):
		return meaning{part: distractorPart}
	case patterns.key.MatchString(squashed):
		return meaning{part: keyPart, rank: rank - 2} // before "solution"
	case isExtra(name):
		return meaning{part: extraPart}
	}
	return meaning{}
}

// isExtra looks at each word of a name, and at the ends of a name whose words run together, such as "imageUrl".
func isExtra(name string) bool {
	const shortestEnd = 4
	parts, squashed := strings.Split(table.ColumnName(name), "_"), squash(name)
	return strings.HasSuffix(name, "Id") || slices.ContainsFunc(names()["extra"], func(word string) bool {
		return slices.Contains(parts, word) || len(word) >= shortestEnd && (strings.HasPrefix(squashed, word) || strings.HasSuffix(squashed, word))
	})
}

// isHeader reports whether a row names the columns of a table of questions.
func isHeader(h table.Header) bool {
	const longestName = 60
	likely, options := false, 0
	for _, name := range h {
		if len(name) > longestName {
			continue
		}
		switch m := meaningOf(name); {
		case m.part == stemPart && !m.likely:
			return len(h) > 1 || name != "questions" && name != "q"
		case m.part == stemPart:
			likely = true
		case m.part == listPart:
			options += minOptions
		case m.part == optionPart, m.part == distractorPart:
			options++
		}
	}
	return likely && options >= minOptions
}
