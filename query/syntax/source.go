// Package syntax reads and prints the language: Prolog's terms, arranged as facts, rules and directives.
package syntax

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"procreason/query/diag"
)

// Source is a program's text, or a part of it that starts on a line of its own.
type Source struct {
	Name, Text string
	FirstLine  int
}

// NewSource returns the source for a whole file.
func NewSource(name, text string) *Source { return &Source{Name: name, Text: text, FirstLine: 1} }

// Span is a range of bytes in a source.
type Span struct{ Start, End int }

// Position returns the line and column of a byte.
func (s *Source) Position(offset int) diag.Position {
	before := s.Text[:offset]
	return diag.Position{
		File:   s.Name,
		Line:   s.FirstLine + strings.Count(before, "\n"),
		Column: 1 + utf8.RuneCountInString(before[s.lineStart(offset):]),
	}
}

func (s *Source) lineStart(offset int) int { return strings.LastIndexByte(s.Text[:offset], '\n') + 1 }

// Slice returns the text of a span.
func (s *Source) Slice(at Span) string { return s.Text[at.Start:at.End] }

// Errorf returns an error that underlines a span.
func (s *Source) Errorf(at Span, format string, args ...any) *diag.Error {
	line, _, _ := strings.Cut(s.Text[s.lineStart(at.Start):], "\n")
	return &diag.Error{
		Position: s.Position(at.Start),
		Message:  fmt.Sprintf(format, args...),
		Excerpt:  strings.TrimSuffix(line, "\r"),
		Width:    utf8.RuneCountInString(s.Slice(at)),
	}
}
