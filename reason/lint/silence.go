package lint

import (
	"math"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"procreason/graph"
	"procreason/graph/vocab"
)

// The words that open a comment for the linter.
const (
	ignoreHere = "lint-ignore"
	ignoreFile = "lint-ignore-file"
)

// silence holds the checks that comments switch off, by the line on which a step, warning or listed item starts.
// The line 0 stands for the whole file, and the check "" for every check.
type silence struct {
	starts []int
	off    map[int][]string
}

func silencing(t Text) silence {
	s := silence{off: map[int][]string{}}
	for _, step := range t.Found.Steps {
		s.starts = append(s.starts, step.Line)
	}
	for _, warning := range t.Found.Warnings {
		s.starts = append(s.starts, warning.Line)
	}
	for _, item := range t.Found.Listed {
		s.starts = append(s.starts, item.Line)
	}
	slices.Sort(s.starts)
	for fact := range t.Facts.FactsOf(graph.KeyOf(vocab.Comment)) {
		line, _ := fact.Args[1].Int()
		s.read(t, int(line), fact.Args[2].Text)
	}
	if strings.EqualFold(filepath.Ext(t.File), ".txt") {
		// Plain text has no comments of its own, so the marks stand in the text.
		for i, line := range t.Lines {
			if at := strings.Index(line, ignoreHere); at >= 0 {
				comment, _, _ := strings.Cut(line[at:], "-->")
				s.read(t, i+1, comment)
			}
		}
	}
	return s
}

// read takes in a comment such as "lint-ignore unlisted, unused: the salt is on every table".
func (s silence) read(t Text, line int, comment string) {
	comment, _, _ = strings.Cut(comment, ":")
	words := strings.FieldsFunc(comment, func(r rune) bool { return unicode.IsSpace(r) || r == ',' })
	if len(words) == 0 || words[0] != ignoreHere && words[0] != ignoreFile {
		return
	}
	checks := words[1:]
	if len(checks) == 0 {
		checks = []string{""}
	}
	start := s.startOf(line)
	switch {
	case words[0] == ignoreFile:
		start = 0
	case standsAlone(t, line):
		start = math.MaxInt
		if next, _ := slices.BinarySearch(s.starts, line); next < len(s.starts) {
			start = s.starts[next]
		}
	}
	s.off[start] = append(s.off[start], checks...)
}

// standsAlone reports whether no word comes before the comment on its line. It is then about what follows it.
func standsAlone(t Text, line int) bool {
	if line < 1 || line > len(t.Lines) {
		return false
	}
	before, _, _ := strings.Cut(t.Lines[line-1], ignoreHere)
	return !strings.ContainsFunc(before, unicode.IsLetter)
}

// startOf returns the first line of the passage that a line is in, or -1 if it is before them all.
func (s silence) startOf(line int) int {
	after, _ := slices.BinarySearch(s.starts, line+1)
	if after == 0 {
		return -1
	}
	return s.starts[after-1]
}

func (s silence) covers(line int, check string) bool {
	return slices.ContainsFunc(slices.Concat(s.off[0], s.off[s.startOf(line)]), func(off string) bool { return off == "" || off == check })
}
