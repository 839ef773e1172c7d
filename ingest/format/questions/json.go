package questions

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"

	"procreason/ingest/format/table"
	"procreason/ingest/format/textfile"
	"procreason/query/diag"
)

// wrapperNames are the fields under which an object may hold the list of questions.
var wrapperNames = []string{"questions", "data", "items", "quiz", "results"}

// The names that the fields of an option may have.
var (
	labelNames = []string{"label", "letter", "key"}
	textNames  = []string{"text", "option", "choice", "answer", "content", "value"}
)

// maxEntry is the limit in bytes on one question with all its fields.
const maxEntry = 4 << 20

// jsonReader walks a list of questions, one object after another (JSONL), or an object around a list.
type jsonReader struct {
	file  textfile.File
	yield func(Question, error) bool
	// line is the line at the offset counted, which only moves forward.
	line, counted int
}

func fromJSON(file textfile.File) drafts {
	return func(yield func(Question, error) bool) {
		r := jsonReader{file: file, yield: yield, line: 1}
		r.values(0, len(file.Text), true)
	}
}

func (r *jsonReader) lineAt(offset int) int {
	if offset = min(offset, len(r.file.Text)); offset > r.counted {
		r.line += strings.Count(r.file.Text[r.counted:offset], "\n")
		r.counted = offset
	}
	return r.line
}

// values yields the questions between two offsets, and reports whether to go on.
func (r *jsonReader) values(from, to int, mayBeWrapped bool) bool {
	text := r.file.Text[from:to]
	decoder := json.NewDecoder(strings.NewReader(text))
	inList := strings.HasPrefix(strings.TrimSpace(text), "[")
	if inList {
		_, _ = decoder.Token() // the bracket just seen
	}
	for {
		if inList && !decoder.More() {
			if _, err := decoder.Token(); err != nil {
				return r.fail(to, io.ErrUnexpectedEOF)
			}
			inList = false
		}
		start := to - len(strings.TrimLeft(text[decoder.InputOffset():], ", \t\n"))
		var fields object
		if err := decoder.Decode(&fields); errors.Is(err, io.EOF) && !inList {
			return true
		} else if err != nil {
			return r.fail(start, err)
		}
		fields = fields.normalised()
		if list := fields.first(wrapperNames); mayBeWrapped && bytes.HasPrefix(list, []byte("[")) && fields["question"] == nil && fields["stem"] == nil {
			at := start + strings.Index(r.file.Text[start:], string(list))
			if !r.values(at, at+len(list), false) {
				return false
			}
		} else if decoder.InputOffset()-int64(start-from) > maxEntry {
			r.yield(Question{}, diag.At(r.file.Name, r.lineAt(start), "the entry is longer than the limit of %d MB", maxEntry>>20))
			return false
		} else if !r.yield(fields.question(diag.Position{File: r.file.Name, Line: r.lineAt(start)})) {
			return false
		}
	}
}

func (r *jsonReader) fail(start int, err error) bool {
	if _, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = errors.New("each question must be an object")
	}
	r.yield(Question{}, diag.At(r.file.Name, r.lineAt(start), "invalid JSON in the entry that starts here: %v", err))
	return false
}

// object is a JSON object whose values are yet to be read.
type object map[string]json.RawMessage

func objectOf(value json.RawMessage) object {
	var o object
	if !bytes.HasPrefix(value, []byte("{")) || json.Unmarshal(value, &o) != nil {
		return nil
	}
	return o.normalised()
}

// normalised spells the field names as table headers are spelled.
func (o object) normalised() object {
	fields := make(object, len(o))
	for name, value := range o {
		fields[table.ColumnName(name)] = value
	}
	return fields
}

func (o object) first(names []string) json.RawMessage {
	for _, name := range names {
		if value, ok := o[name]; ok {
			return value
		}
	}
	return nil
}

// scalar returns a string, number or truth value as text, and "" for anything else.
func scalar(value json.RawMessage) string {
	if bytes.HasPrefix(value, []byte(`"`)) && !bytes.Contains(value, []byte(`\`)) {
		return string(value[1 : len(value)-1])
	}
	var text string
	if len(value) == 0 || value[0] == '{' || value[0] == '[' || json.Unmarshal(value, &text) == nil {
		return text
	}
	return string(value)
}

func list(value json.RawMessage) []json.RawMessage {
	var items []json.RawMessage
	if !bytes.HasPrefix(value, []byte("[")) || json.Unmarshal(value, &items) != nil {
		return nil
	}
	return items
}

// question reads the flat fields as a table's row, and then the nested ones.
func (o object) question(at diag.Position) (Question, error) {
	if nested := objectOf(o["question"]); nested != nil {
		o["question"] = nested.first([]string{"stem", "text"})
		if choices := nested.first(optionsNames); choices != nil {
			o["options"] = choices
		}
		if key := nested.first(keyNames); key != nil && o.first(keyNames) == nil {
			o["key"] = key
		}
	}
	header := table.Header(slices.Sorted(maps.Keys(o)))
	row := table.Row{Position: at, Cells: make([]string, len(header))}
	for i, name := range header {
		row.Cells[i] = scalar(o[name])
	}
	if !isHeader(header) {
		return Question{}, row.Errorf(`the entry has no "question" field`)
	}
	l := layoutOf(header)
	q := l.question(row)
	var key json.RawMessage
	if l.key >= 0 {
		key = o[header[l.key]]
	}
	if keys := list(key); len(keys) > 1 {
		return q, row.Errorf("the question has several keys, and only one option can be right")
	} else if len(keys) == 1 {
		q.Key = scalar(keys[0])
	}
	if key := objectOf(key); key != nil {
		q.Key = cmp.Or(scalar(key.first(labelNames)), scalar(key.first(textNames)))
	}
	if wrong := list(o.first([]string{"distractors", "incorrect_answers"})); wrong != nil {
		q.mixIn(q.Key, scalars(wrong))
	} else if len(q.Options) == 0 {
		labelled := q.readChoices(o.first(optionsNames))
		q.keyMayBeIndex = !labelled && isNumber(string(key))
	}
	return q, nil
}

func scalars(values []json.RawMessage) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = scalar(value)
	}
	return texts
}

// readChoices takes a list of texts or of objects, parallel lists of texts and labels, or texts by label.
// It reports whether the file gave labels.
func (q *Question) readChoices(value json.RawMessage) (labelled bool) {
	fields := objectOf(value)
	items, labels := list(value), scalars(list(fields.first(labelNames)))
	if texts := list(fields["text"]); texts != nil {
		items = texts
	} else if fields != nil {
		labels = slices.Sorted(maps.Keys(fields))
		for _, label := range labels {
			items = append(items, fields[label])
		}
	}
	for i, item := range items {
		option := Option{Label: letter(i), Text: scalar(item)}
		if i < len(labels) {
			option.Label = labels[i]
		}
		if choice := objectOf(item); choice != nil {
			option = Option{Label: cmp.Or(scalar(choice.first(labelNames)), option.Label), Text: scalar(choice.first(textNames))}
			if id := scalar(choice["id"]); choice.first(labelNames) == nil && placeOf(plainLabel(id)) == i {
				option.Label = id
			}
			labelled = labelled || choice.first(labelNames) != nil || option.Label == scalar(choice["id"])
			if scalar(choice.first([]string{"correct", "is_correct", "iscorrect"})) == "true" {
				q.markRight(option.Label)
			}
		}
		q.Options = append(q.Options, option)
	}
	return labelled || len(labels) > 0
}
