package lint

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/ingest/document"
)

// The words that open a comment for the linter.
const (
	ignoreHere = document.LintMark
	ignoreFile = document.LintMark + "-file"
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
	alone := map[graph.Term]bool{}
	for fact := range t.Facts.FactsOf(graph.KeyOf(vocab.CommentAlone)) {
		alone[fact.Args[1]] = true
	}
	for fact := range t.Facts.FactsOf(graph.KeyOf(vocab.Comment)) {
		line, _ := fact.Args[1].Int()
		s.read(int(line), fact.Args[2].Text, alone[fact.Args[1]])
	}
	return s
}

// read takes in a comment such as "lint-ignore unlisted, unused: the salt is on every table".
// One that stands alone is about what follows it.
func (s silence) read(line int, comment string, alone bool) {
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
	case alone:
		start = math.MaxInt
		if next, _ := slices.BinarySearch(s.starts, line); next < len(s.starts) {
			start = s.starts[next]
		}
	}
	s.off[start] = append(s.off[start], checks...)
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
