package questions

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"procreason/ingest/format/textfile"
	"procreason/query/diag"
)

// field is a cell of a table or a member of a JSON object. A cell's value is a JSON string.
type field struct {
	name string
	meaning
	value gjson.Result
}

// record is the fields of one question: a row or an object. Empty fields are left out.
type record struct {
	diag.Position
	fields []field
}

func (r *record) all(p part) (found []field) {
	for _, f := range r.fields {
		if f.part == p {
			found = append(found, f)
		}
	}
	return found
}

// best returns the field of a part whose name ranks first, or an empty one.
func (r *record) best(p part) (best field) {
	for _, f := range r.fields {
		if f.part == p && (best.part != p || f.rank < best.rank) {
			best = f
		}
	}
	return best
}

func (r *record) has(parts ...part) bool {
	return slices.ContainsFunc(r.fields, func(f field) bool { return slices.Contains(parts, f.part) })
}

// question gives each field its place in a question, and passes the names of those that have none to unread.
func (r *record) question(unread func(name string)) Question {
	stem, key := r.best(stemPart), r.best(keyPart)
	q := Question{ID: scalar(r.best(idPart).value), Stem: scalar(stem.value), Position: r.Position}
	for _, f := range r.fields {
		switch {
		case f.part == passagePart:
			q.Passage += " " + strings.Join(texts(f.value), " ")
		case f.part == stemPart && f.name != stem.name && isNumber(scalar(f.value)): // "Question" beside "Question text"
			q.ID = cmp.Or(q.ID, scalar(f.value))
		case f.part == stemPart && f.name != stem.name && !f.likely, f.part == unknownPart:
			unread(f.name)
		}
	}
	q.setKeys(keysIn(key.value))
	list := r.best(listPart)
	switch {
	case r.has(distractorPart):
		q.mixIn(r.distractors(), r.all(optionPart))
	case r.has(optionPart):
		// A list beside the columns repeats them, as in the first paper's files.
		q.Options, q.keyMayBeIndex = columnOptions(r.all(optionPart)), key.index
	case squash(list.name) == "answers" && q.Key == "" && (hasOptions(q.Stem) || len(texts(listIn(list.value, "|", ";", ",", " "))) == 1):
		q.setKeys(keysIn(list.value))
	case list.part == listPart:
		labelled := q.readChoices(list.value)
		byProgram := key.value.Type == gjson.Number || key.value.IsArray() || list.value.Type == gjson.String && strings.HasPrefix(list.value.Str, "[")
		q.keyMayBeIndex = !labelled && (byProgram || key.index)
	}
	return q
}

// distractors returns the wrong options, which stand in a field each or all in one.
func (r *record) distractors() (wrong []string) {
	fields := r.all(distractorPart)
	for _, f := range fields {
		if len(fields) == 1 && !strings.ContainsAny(f.name, "0123456789") {
			f.value = listIn(f.value, "|", ";")
		}
		wrong = append(wrong, texts(f.value)...)
	}
	return wrong
}

// mixIn makes options of the right answer and its distractors. They are sorted, so their order cannot give the key away.
func (q *Question) mixIn(all []string, others []field) {
	for _, f := range others {
		all = append(all, scalar(f.value))
	}
	right := append([]string{q.Key}, q.marked...)
	all = slices.DeleteFunc(append(all, right...), isEmpty)
	slices.SortFunc(all, func(a, b string) int {
		return cmp.Or(strings.Compare(strings.ToLower(textfile.Clean(a)), strings.ToLower(textfile.Clean(b))), strings.Compare(a, b))
	})
	q.Key, q.marked = "", nil
	for i, text := range slices.Compact(all) {
		if q.Options = append(q.Options, Option{letter(i), text}); slices.Contains(right, text) {
			q.marked = append(q.marked, letter(i))
		}
	}
}

// columnOptions labels options by their columns' names. Columns that count from 0 keep their numbers, as their keys count so too.
func columnOptions(fields []field) (options []Option) {
	slices.SortStableFunc(fields, func(a, b field) int { return cmp.Compare(placeOf(a.label), placeOf(b.label)) })
	for _, f := range fields {
		if fields[0].label != "0" {
			f.label = letter(placeOf(f.label))
		}
		options = append(options, Option{f.label, scalar(f.value)})
	}
	return options
}

// setKeys takes what a file gives as right: mostly one key.
func (q *Question) setKeys(keys []string) {
	if len(keys) == 1 {
		q.Key = keys[0]
	} else {
		q.marked = keys
	}
}

// keysIn reads a key that is a text, a list, an option with its label, or a flag for each label.
func keysIn(value gjson.Result) (keys []string) {
	if value.Type == gjson.String && strings.HasPrefix(value.Str, "[") {
		value = listIn(value)
	}
	if !value.IsObject() && !value.IsArray() {
		return texts(value)
	}
	if named := cmp.Or(scalar(member(value, "option-label")), scalar(member(value, "option-text"))); named != "" {
		return []string{named}
	}
	for name, item := range value.ForEach {
		switch {
		case value.IsArray() || item.IsArray():
			keys = append(keys, keysIn(item)...)
		case isTrue(item):
			keys = append(keys, strings.TrimSuffix(name.Str, "_correct"))
		}
	}
	return keys
}
