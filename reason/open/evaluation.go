package open

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"procreason/ingest/format/textfile"
	"procreason/query/diag"
	"procreason/reason/measure"
	"procreason/reason/runs"
)

// Case is a question to a manual, with the texts of which a right answer holds one. With none, the manual does not say.
type Case struct {
	File     string   `json:"file"`
	Kind     string   `json:"kind"`
	Question string   `json:"question"`
	Answers  []string `json:"answers"`
}

// ReadCases reads a file with one case on each line.
func ReadCases(path string) (cases []Case, err error) {
	file, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	for i, line := range strings.Split(file.Text, "\n") {
		if strings.TrimSpace(line) == "" {
			continue
		}
		var c Case
		if err := json.Unmarshal([]byte(line), &c); err != nil || c.File == "" || c.Question == "" {
			return nil, diag.At(file.Name, i+1, "this is no labelled question").
				WithHint(`write one on each line: {"file": "a.md", "kind": "why", "question": "...", "answers": ["..."]}`)
		}
		cases = append(cases, c)
	}
	if len(cases) == 0 {
		return nil, diag.At(file.Name, 0, "the file has no questions")
	}
	return cases, nil
}

// Accepts reports whether an answer is right. The empty one declines.
func (c *Case) Accepts(text string) bool {
	if len(c.Answers) == 0 {
		return text == ""
	}
	return len(strings.Fields(text)) <= LongestAnswer &&
		slices.ContainsFunc(c.Answers, func(wanted string) bool { return strings.Contains(bare(text), bare(wanted)) })
}

// bare leaves out case and punctuation, and has a space at each end, so that "16" is not found in "160".
func bare(text string) string {
	fields := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return " " + strings.Join(fields, " ") + " "
}

// Outcome is a case with the answer that it got.
type Outcome struct {
	Case
	Origin     Origin
	Text       string
	Confidence float64
}

// Saved returns the outcome as the case of a run.
func (o Outcome) Saved() *runs.Case {
	const declined = "no answer"
	c := &runs.Case{
		ID: o.File, File: o.File, Text: o.Question, Gold: cmp.Or(strings.Join(o.Answers, " / "), declined),
		Predicted: cmp.Or(o.Text, declined), Confidence: o.Confidence, Wrong: !o.Accepts(o.Text),
	}
	c.Note("kind", o.Kind)
	c.Note("basis", o.Origin.Basis)
	if o.Origin.File != "" {
		c.Note("answered_from", filepath.Base(o.Origin.File))
	}
	return c
}

// Measures sums up: the answerable questions that are right, the others that are declined, how often an answer is right beside
// how often it claims to be, and then each kind.
func Measures(outcomes []Outcome) []measure.Measure {
	var right, declined, given measure.Accuracy
	var kinds []string
	byKind, claimed := map[string]*measure.Accuracy{}, 0.0
	for _, o := range outcomes {
		accepted := o.Accepts(o.Text)
		if o.Text != "" {
			given.Add(accepted)
			claimed += o.Confidence
		}
		if len(o.Answers) == 0 {
			declined.Add(accepted)
			continue
		}
		right.Add(accepted)
		if byKind[o.Kind] == nil {
			byKind[o.Kind], kinds = &measure.Accuracy{}, append(kinds, o.Kind)
		}
		byKind[o.Kind].Add(accepted)
	}
	measures := []measure.Measure{
		right.Named("right"), declined.Named("declined"), given.Named("right_when_answered"),
		{Name: "mean_confidence", Percent: 100 * claimed / float64(max(1, given.Total)), Cases: given.Total},
	}
	slices.Sort(kinds)
	for _, kind := range kinds {
		if kind != "" {
			measures = append(measures, byKind[kind].Named("right_"+kind))
		}
	}
	return measures
}
