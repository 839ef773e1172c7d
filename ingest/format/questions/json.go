package questions

import (
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"procreason/ingest/format/textfile"
	"procreason/query/diag"
)

// The limits on the bytes of one question with all its fields, and on how deep in a file questions and their fields are looked for.
const (
	maxEntry = 4 << 20
	maxDepth = 8
)

// jsonReader walks a file in which every object is a question, or a group that holds questions.
type jsonReader struct {
	file   textfile.File
	report *report
	yield  func(Question, error) bool
	// meanings remembers names, as every entry has the same ones.
	meanings map[string]meaning
	// line is the line at the offset counted, which only moves forward.
	line, counted int
	found         int
}

// fromJSON reads a list, or one value after another (JSONL).
func fromJSON(file textfile.File, report *report) drafts {
	return func(yield func(Question, error) bool) {
		r := jsonReader{file: file, report: report, yield: yield, meanings: map[string]meaning{}, line: 1}
		decoder := json.NewDecoder(strings.NewReader(file.Text))
		inList := strings.HasPrefix(strings.TrimSpace(file.Text), "[")
		if inList {
			_, _ = decoder.Token() // the bracket just seen
		}
		for {
			if inList && !decoder.More() {
				if _, err := decoder.Token(); err != nil {
					r.fail(len(file.Text), "invalid JSON: the list is not closed")
					return
				}
				inList = false
			}
			start := len(file.Text) - len(strings.TrimLeft(file.Text[decoder.InputOffset():], ", \t\n"))
			if err := decoder.Decode(new(json.RawMessage)); errors.Is(err, io.EOF) && !inList {
				return
			} else if err != nil {
				r.fail(start, "invalid JSON in the entry that starts here: %v", err)
				return
			}
			entry := gjson.Parse(file.Text[start:decoder.InputOffset()])
			if entry.Index = start; !r.entry(entry, "", 0) {
				return
			}
		}
	}
}

func (r *jsonReader) at(offset int) diag.Position {
	if offset = min(offset, len(r.file.Text)); offset > r.counted {
		r.line += strings.Count(r.file.Text[r.counted:offset], "\n")
		r.counted = offset
	}
	return diag.Position{File: r.file.Name, Line: r.line}
}

func (r *jsonReader) fail(offset int, format string, args ...any) bool {
	r.yield(Question{}, diag.At(r.file.Name, r.at(offset).Line, format, args...))
	return false
}

// entry reads a value that must hold a question. Like walk, it reports whether to go on.
func (r *jsonReader) entry(value gjson.Result, passage string, depth int) bool {
	before := r.found
	return r.walk(value, passage, depth) && (r.found > before || r.fail(value.Index, `the entry has no "question" field`))
}

// walk yields the questions in a value. The passage of a group belongs to each question in it.
func (r *jsonReader) walk(value gjson.Result, passage string, depth int) bool {
	if value.Type != gjson.JSON || depth > maxDepth {
		return true
	}
	if value.IsArray() {
		before, empty := r.found, []int{}
		for _, item := range value.ForEach {
			found := r.found
			if !r.walk(item, passage, depth+1) {
				return false
			} else if r.found == found && len(empty) < shownPlaces {
				empty = append(empty, item.Index)
			}
		}
		for _, offset := range empty {
			if r.found > before {
				r.report.line(unreadLine, diag.Position{File: r.file.Name, Line: 1 + strings.Count(r.file.Text[:offset], "\n")})
			}
		}
		return true
	}
	rec := record{Position: r.at(value.Index), fields: r.flattened(value, 0)}
	unread := func(name string) { r.report.name(unreadField, rec.Position, name) }
	if !rec.isQuestion() {
		return r.group(value, passage, depth, unread)
	}
	if r.found++; len(value.Raw) > maxEntry {
		return r.fail(value.Index, "the entry is longer than the limit of %d MB", maxEntry>>20)
	}
	q := rec.question(unread)
	q.Passage = passage + q.Passage
	return r.yield(q, nil)
}

func (r *jsonReader) group(object gjson.Result, passage string, depth int, unread func(name string)) bool {
	group := record{fields: r.members(object)}
	for _, f := range group.all(passagePart) {
		passage += " " + strings.Join(texts(f.value), " ")
	}
	start := r.found
	var unknown []string
	for _, f := range group.fields {
		before := r.found
		if !r.walk(f.value, passage, depth+1) {
			return false
		}
		if r.found == before && !f.likely && !slices.Contains([]part{extraPart, idPart, passagePart}, f.part) {
			unknown = append(unknown, f.name)
		}
	}
	for _, name := range unknown {
		if r.found > start { // otherwise the whole object is reported
			unread(name)
		}
	}
	return true
}

// members returns the fields of an object that hold anything.
func (r *jsonReader) members(object gjson.Result) (fields []field) {
	const mostRemembered = 1000
	for name, value := range object.ForEach {
		if value.Type == gjson.Null || value.Type == gjson.String && isEmpty(value.Str) || value.Raw == "[]" {
			continue
		}
		m, known := r.meanings[name.Str]
		if !known {
			if m = meaningOf(name.Str); len(r.meanings) < mostRemembered {
				r.meanings[name.Str] = m
			}
		}
		fields = append(fields, field{name.Str, m, value})
	}
	return fields
}

// flattened also lifts the fields out of objects that only wrap them, such as ARC's "question".
func (r *jsonReader) flattened(object gjson.Result, depth int) (fields []field) {
	for _, f := range r.members(object) {
		switch wraps := f.part == stemPart || f.part == unknownPart || squash(f.name) == "grading"; {
		case wraps && f.value.IsObject() && depth < maxDepth:
			inner := r.flattened(f.value, depth+1)
			for i := range inner {
				if f.part == stemPart && !f.likely && inner[i].part == stemPart && inner[i].likely { // {"question": {"text": ...}}
					inner[i].meaning = f.meaning
				}
			}
			fields = append(fields, inner...)
		case f.part == stemPart && f.value.Type == gjson.JSON:
			fields = append(fields, field{name: f.name, value: f.value})
		default:
			fields = append(fields, f)
		}
	}
	return fields
}

// isQuestion tells a question from a group, which has no stem, or the stems of several questions.
func (r *record) isQuestion() bool {
	stem, same := r.best(stemPart), 0
	for _, f := range r.fields {
		if f.name == stem.name {
			same++
		}
	}
	return stem.part == stemPart && same == 1 && (!stem.likely || r.has(optionPart, listPart, distractorPart))
}
