package questions

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"sync"

	"procreason/ingest/format/table"
)

// The names that a column, or a field of JSON, may have. Earlier ones win.
var (
	stemNames    = []string{"question_text", "question_stem", "questiontext", "stem", "question", "prompt", "questions", "q"}
	idNames      = []string{"id", "question_id", "questionid", "qid", "number", "no", "question_number", "question_no", "q_number", "item"}
	optionsNames = []string{"options", "choices", "answers", "answer_choices", "answer_options"}
	keyNames     = []string{
		"answerkey", "answer_key", "key", "correct_answer", "correctanswer", "correct", "correct_option", "correctoption", "correct_choice",
		"right_answer", "answer", "ans", "solution", "answer_letter", "correct_letter", "correct_answer_letter", "correct_answer_s", "correct_answers",
	}
)

var columnPatterns = sync.OnceValue(func() (patterns struct{ option, distractor, key, quoted *regexp.Regexp }) {
	patterns.option = regexp.MustCompile(`^(?:(?:answer|ans)_?)?(?:(?:option|choice|alternative|opt)_?)?([a-l]|1?\d)(?:_text)?$`)
	patterns.distractor = regexp.MustCompile(`^(?:distract[oe]r|incorrect|wrong)(?:_?(?:answer|option|choice))?s?_?(?:\d+|[a-l])?$`)
	// Rarer names of the key, such as "Correct ans", "answerIndex" and "Answer (A-D)".
	patterns.key = regexp.MustCompile(`^(?:(?:correct|right|gold)_?(?:answer|ans|option|choice|response)|correct|gold|answer|ans|key)` +
		`(?:_?(?:index|idx|label|letter|key)|_[a1](?:_[a-h2-8]|_or|_to)+)?$`)
	patterns.quoted = regexp.MustCompile(`'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"`)
	return patterns
})

// isHeader reports whether a row names the columns of a table of questions.
func isHeader(h table.Header) bool {
	return h.Has(stemNames...) && (len(h) > 1 || h[0] != "questions" && h[0] != "q")
}

// layout says which column holds what. A missing column is -1.
type layout struct {
	id, stem, key, list int
	options             []optionColumn
	distractors         []int
	// listMayBeKey says that the list's column is "answers", and that no other holds the key.
	listMayBeKey bool
}

type optionColumn struct {
	label  string
	column int
}

func layoutOf(h table.Header) layout {
	l := layout{id: h.Column(idNames...), stem: h.Column(stemNames...), key: h.Column(keyNames...), list: h.Column(optionsNames...)}
	if l.key < 0 {
		l.key = slices.IndexFunc(h, columnPatterns().key.MatchString)
	}
	l.listMayBeKey = l.key < 0 && l.list >= 0 && h[l.list] == "answers"
	for column, name := range h {
		if columnPatterns().distractor.MatchString(name) {
			l.distractors = append(l.distractors, column)
		} else if option := columnPatterns().option.FindStringSubmatch(name); option != nil {
			l.options = append(l.options, optionColumn{strings.ToUpper(option[1]), column})
		}
	}
	slices.SortFunc(l.options, func(a, b optionColumn) int { return cmp.Compare(placeOf(a.label), placeOf(b.label)) })
	// Columns that count from 0 keep their numbers, as their keys count so too.
	if len(l.options) > 0 && l.options[0].label != "0" {
		for i := range l.options {
			l.options[i].label = letter(placeOf(l.options[i].label))
		}
	}
	return l
}

// question reads a row. Columns of single options win over a list, as the paper's files need.
func (l layout) question(row table.Row) Question {
	q := Question{ID: row.Cell(l.id), Stem: row.Cell(l.stem), Key: row.Cell(l.key), Position: row.Position}
	for _, option := range l.options {
		if text := row.Cell(option.column); text != "" {
			q.Options = append(q.Options, Option{Label: option.label, Text: text})
		}
	}
	switch {
	case len(q.Options) > 0:
	case len(l.distractors) == 1:
		q.mixIn(q.Key, listedTexts(row, l.distractors[0], "|", ";"))
	case len(l.distractors) > 1:
		var distractors []string
		for _, column := range l.distractors {
			distractors = append(distractors, row.Cell(column))
		}
		q.mixIn(q.Key, distractors)
	case l.listMayBeKey && hasOptions(q.Stem):
		q.Key = row.Cell(l.list)
	default:
		var before string
		if before, q.Options = splitOptions(row.Cell(l.list)); q.Options == nil || before != "" {
			q.Options = lettered(listedTexts(row, l.list, "|", ";", ", ", ","))
			q.keyMayBeIndex = strings.HasPrefix(row.Cell(l.list), "[") && isNumber(q.Key)
		}
	}
	return q
}

// listedTexts reads texts that share one cell: as a list in JSON or Python, on lines of their own, or between separators.
func listedTexts(row table.Row, column int, separators ...string) []string {
	cell := row.Cell(column)
	if items := list(json.RawMessage(cell)); items != nil {
		return scalars(items)
	}
	if quoted := columnPatterns().quoted; strings.HasPrefix(cell, "['") || strings.HasPrefix(cell, `["`) {
		texts := quoted.FindAllString(cell, -1)
		for i, text := range texts {
			texts[i] = strings.NewReplacer(`\'`, `'`, `\"`, `"`, `\\`, `\`).Replace(text[1 : len(text)-1])
		}
		return texts
	}
	if lines := row.Lines(column); len(lines) > 1 && !strings.Contains(cell, "|") {
		return lines
	}
	for _, separator := range separators {
		if strings.Contains(cell, separator) && !strings.HasPrefix(cell, "{") {
			texts := strings.Split(cell, separator)
			for i := range texts {
				texts[i] = strings.TrimSpace(texts[i])
			}
			return texts
		}
	}
	return []string{cell}
}

func fromTable(t *table.Table) drafts {
	if t.Header == nil {
		return fromHeaderless(t)
	}
	return func(yield func(Question, error) bool) {
		l := layoutOf(t.Header)
		for row, err := range t.Rows {
			if !yield(l.question(row), err) {
				return
			}
		}
	}
}
