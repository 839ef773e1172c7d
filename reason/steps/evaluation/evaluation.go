// Package evaluation measures found steps against labelled ones.
package evaluation

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"procreason/ingest/format/textfile"
	"procreason/query/diag"
	"procreason/reason/measure"
	"procreason/reason/steps"
)

// place is a line of a file.
type place struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

// label is what a row of a file of labels says.
type label struct {
	place
	// Commands holds the first line of each block of code that a step runs.
	Commands  []string `json:"commands"`
	Condition bool     `json:"condition"`
}

// Labels are those of a folder: steps.jsonl and, if they are there, warnings.jsonl and borderline.jsonl.
type Labels struct {
	// Files names the labelled files within the folder, in order.
	Files                       []string
	steps, warnings, borderline map[place]label
}

// Read returns the labels in a folder.
func Read(dir string) (l Labels, err error) {
	if l.steps, err = readLabels(filepath.Join(dir, "steps.jsonl")); err != nil {
		return l, err
	}
	for at := range l.steps {
		l.Files = append(l.Files, at.File)
	}
	slices.Sort(l.Files)
	l.Files = slices.Compact(l.Files)
	if l.warnings, err = readOptionalLabels(filepath.Join(dir, "warnings.jsonl")); err == nil {
		l.borderline, err = readOptionalLabels(filepath.Join(dir, "borderline.jsonl"))
	}
	return l, err
}

func readOptionalLabels(path string) (map[place]label, error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return readLabels(path)
}

func readLabels(path string) (map[place]label, error) {
	file, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	labels := map[place]label{}
	for number, line := range file.Lines {
		if strings.TrimSpace(line) == "" {
			continue
		}
		var l label
		if err := json.Unmarshal([]byte(line), &l); err != nil || l.File == "" || l.Line < 1 {
			return nil, diag.At(path, number, "the line is no label").WithHint(`write {"file": "guide.md", "line": 12, "commands": ["make"], "condition": false}`)
		}
		labels[l.place] = l
	}
	return labels, nil
}

// tally compares two sets.
type tally struct{ precision, recall measure.Accuracy }

func (t *tally) add(found, labelled bool) {
	if found {
		t.precision.Add(labelled)
	}
	if labelled {
		t.recall.Add(found)
	}
}

func (t tally) measures(name string) []measure.Measure {
	f1 := measure.Measure{Name: name + "_f1", Percent: 200 * float64(t.recall.Right) / float64(t.precision.Total+t.recall.Total), Cases: t.recall.Total}
	return []measure.Measure{f1, t.precision.Named(name + "_precision"), t.recall.Named(name + "_recall")}
}

// Score compares what was found in each of the Files with the labels, line by line. Borderline lines count neither way.
// A command is right if its first line is that of a command of a step on the labelled line. Conditions are compared on the steps that were found.
func (l Labels) Score(found []*steps.Found) []measure.Measure {
	starting, warning := map[place][]*steps.Step{}, map[place]bool{}
	for i, f := range found {
		for _, s := range f.Steps {
			at := place{l.Files[i], s.Line}
			starting[at] = append(starting[at], s)
		}
		for _, w := range f.Warnings {
			warning[place{l.Files[i], w.Line}] = true
		}
	}
	var conditions tally
	var commands measure.Accuracy
	for at, labelled := range l.steps {
		if _, unsure := l.borderline[at]; unsure {
			continue
		}
		for _, command := range labelled.Commands {
			commands.Add(slices.ContainsFunc(starting[at], func(s *steps.Step) bool { return hasCommand(s, command) }))
		}
		if starting[at] != nil {
			conditions.add(slices.ContainsFunc(starting[at], hasCondition), labelled.Condition)
		}
	}
	return slices.Concat(compare(starting, l.steps, l.borderline).measures("step"), []measure.Measure{commands.Named("commands_attached")},
		conditions.measures("condition"), compare(warning, l.warnings, l.borderline).measures("warning"))
}

func hasCommand(s *steps.Step, command string) bool {
	return slices.ContainsFunc(s.Commands, func(own string) bool {
		first, _, _ := strings.Cut(own, "\n")
		return strings.TrimSpace(first) == strings.TrimSpace(command)
	})
}

func compare[V any](found map[place]V, labelled, borderline map[place]label) (t tally) {
	for at := range found {
		if _, unsure := borderline[at]; !unsure {
			_, isLabelled := labelled[at]
			t.add(true, isLabelled)
		}
	}
	for at := range labelled {
		_, isFound := found[at]
		if _, unsure := borderline[at]; !unsure && !isFound {
			t.add(false, true)
		}
	}
	return t
}
