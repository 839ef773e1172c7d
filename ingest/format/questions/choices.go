package questions

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"
)

func stringValue(text string) gjson.Result { return gjson.Result{Type: gjson.String, Str: text} }

// scalar returns a string, number or truth value as text, and "" for anything else.
func scalar(value gjson.Result) string {
	switch value.Type {
	case gjson.String:
		return value.Str
	case gjson.Number, gjson.True, gjson.False:
		return value.Raw
	}
	return ""
}

// texts returns a value as one text, or the texts of a list or of an object's members.
func texts(value gjson.Result) (all []string) {
	if value.Type != gjson.JSON {
		return slices.DeleteFunc([]string{scalar(value)}, isEmpty)
	}
	for _, item := range value.ForEach {
		all = append(all, cmp.Or(scalar(item), scalar(member(item, "option-text"))))
	}
	return all
}

func isTrue(value gjson.Result) bool {
	return value.Num > 0 || slices.Contains([]string{"true", "yes", "1"}, strings.ToLower(scalar(value)))
}

// member returns the member of an object whose name comes first in a list of names.txt.
func member(object gjson.Result, list string) (found gjson.Result) {
	if !object.IsObject() {
		return found
	}
	wanted := names()[list]
	for name, value := range object.ForEach {
		if i := slices.Index(wanted, squash(name.Str)); i >= 0 {
			found, wanted = value, wanted[:i]
		}
	}
	return found
}

// readChoices takes the options from one field, and reports whether the file gave them labels.
func (q *Question) readChoices(value gjson.Result) (labelled bool) {
	if value.Type == gjson.String && !strings.HasPrefix(value.Str, "[") && !strings.HasPrefix(value.Str, "{") {
		if before, options := splitOptions(strings.ReplaceAll(value.Str, "\n", " ")); options != nil && before == "" {
			q.Options = options
			return true
		}
	}
	switch value = listIn(value, "|", ";", ", ", ","); {
	case value.IsArray():
		for i, item := range value.Array() {
			labelled = q.addChoice(i, item) || labelled
		}
		return labelled
	case !value.IsObject():
		q.Options = []Option{{letter(0), scalar(value)}}
		return false
	}
	if all := cmp.Or(value.Get("text").Raw, value.Get("choices").Raw); strings.HasPrefix(all, "[") {
		return q.readParallel(texts(gjson.Parse(all)), texts(member(value, "option-label")))
	}
	return q.readByName(value)
}

// addChoice adds an item of a list: a text, or an object with a text and perhaps a label and a flag.
func (q *Question) addChoice(place int, item gjson.Result) (labelled bool) {
	option := Option{letter(place), cmp.Or(scalar(item), scalar(member(item, "option-text")))}
	label := scalar(member(item, "option-label"))
	if item.IsObject() && label == "" && placeOf(plainLabel(item.Get("id").String())) == place {
		label = item.Get("id").String()
	}
	switch isLabel := placeOf(plainLabel(label)) >= 0 || label == "0"; {
	case isLabel && option.Text != "":
		option.Label, labelled = label, true
	case label != "" && (option.Text == "" || placeOf(plainLabel(option.Text)) == place): // a web form's "label" is the text
		option.Text = label
	}
	if isTrue(member(item, "option-right")) {
		q.marked = append(q.marked, plainLabel(option.Label))
	}
	if item.IsObject() || !isEmpty(option.Text) { // an empty place in a list keeps its letter unused
		q.Options = append(q.Options, option)
	}
	return labelled
}

// readParallel takes a list of texts beside a list of labels, or of flags that are 1 for the right option and 0 for the others.
func (q *Question) readParallel(all, labels []string) (labelled bool) {
	flags := slices.Contains(labels, "0") && strings.Trim(strings.Join(labels, ""), "01") == ""
	for i, text := range all {
		option := Option{letter(i), text}
		switch {
		case i >= len(labels):
		case !flags:
			option.Label, labelled = labels[i], true
		case labels[i] == "1":
			q.marked = append(q.marked, option.Label)
		}
		q.Options = append(q.Options, option)
	}
	return labelled
}

// readByName takes an object of texts by their labels, or of flags by their texts.
func (q *Question) readByName(object gjson.Result) (labelled bool) {
	for name, item := range object.ForEach {
		switch label := plainLabel(name.Str); {
		case item.Type == gjson.Null:
		case placeOf(label) < 0 && label != "0" && item.Type != gjson.String:
			if q.addChoice(len(q.Options), name); isTrue(item) {
				q.marked = append(q.marked, letter(len(q.Options)-1))
			}
		default:
			q.Options, labelled = append(q.Options, Option{name.Str, cmp.Or(scalar(item), scalar(member(item, "option-text")))}), true
			if isTrue(member(item, "option-right")) {
				q.marked = append(q.marked, label)
			}
		}
	}
	slices.SortStableFunc(q.Options, func(a, b Option) int { return placeOf(plainLabel(a.Label)) - placeOf(plainLabel(b.Label)) })
	return labelled
}

// listIn reads a text that holds several: in JSON or Python, on lines of their own, or between separators. Other values stay as they are.
func listIn(value gjson.Result, separators ...string) gjson.Result {
	text := value.Str
	if strings.HasPrefix(text, "[") || strings.HasPrefix(text, "{") {
		for _, written := range []string{text, pythonToJSON(text)} {
			if json.Valid([]byte(written)) {
				return gjson.Parse(written)
			}
		}
	}
	if !strings.Contains(text, "|") {
		separators = append([]string{"\n"}, separators...)
	}
	for _, separator := range separators {
		if items := strings.Split(text, separator); len(items) > 1 {
			for i := range items {
				items[i] = strings.TrimSpace(items[i])
			}
			list, _ := json.Marshal(items) // strings always can be
			return gjson.ParseBytes(list)
		}
	}
	return value
}

var pythonToken = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|array\(|dtype=[^)]*\)|[^\s,\[\]{}:]+|[\[\]{}:]`)
})

// pythonToJSON rewrites a list or a dict as Python and NumPy print it, which is what pandas leaves in a cell.
func pythonToJSON(text string) string {
	var out strings.Builder
	afterValue := false
	for _, token := range pythonToken().FindAllString(text, -1) {
		if token == "array(" || token == ")" || strings.HasPrefix(token, "dtype=") {
			continue
		}
		if afterValue && !strings.Contains("]}:", token) {
			out.WriteByte(',')
		}
		afterValue = !strings.Contains("[{:", token)
		if len(token) > 1 && (token[0] == '\'' || token[0] == '"') {
			quoted, _ := json.Marshal(strings.NewReplacer(`\'`, `'`, `\"`, `"`, `\\`, `\`, `\n`, " ").Replace(token[1 : len(token)-1]))
			out.Write(quoted)
		} else {
			out.WriteString(strings.ToLower(token))
		}
	}
	return out.String()
}
