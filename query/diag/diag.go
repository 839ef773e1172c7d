// Package diag holds the one error type for faults in a user's input: it says where, what and what to do.
package diag

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// Position is a place in a file. Line and Column count from 1, in characters; 0 means unknown.
type Position struct {
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
}

func (p Position) String() string {
	switch {
	case p.Line == 0:
		return p.File
	case p.Column == 0:
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// Error is a fault in a user's input.
type Error struct {
	Position
	Message string `json:"message"`
	// Excerpt is the line at fault, and Width the number of characters to underline from Column.
	Excerpt string `json:"excerpt,omitempty"`
	Width   int    `json:"width,omitempty"`
	Hint    string `json:"hint,omitempty"`
}

// At returns an error for a line of a file, or for the whole file if line is 0.
func At(file string, line int, format string, args ...any) *Error {
	return &Error{Position: Position{File: file, Line: line}, Message: fmt.Sprintf(format, args...)}
}

// WithHint adds what the user can do about the error.
func (e *Error) WithHint(format string, args ...any) *Error {
	e.Hint = fmt.Sprintf(format, args...)
	return e
}

func (e *Error) Error() string {
	var b strings.Builder
	if where := e.String(); where != "" {
		b.WriteString(where + ": ")
	}
	b.WriteString(e.Message)
	if e.Excerpt != "" {
		excerpt, indent := window(strings.ReplaceAll(e.Excerpt, "\t", " "), e.Column-1)
		b.WriteString("\n  " + excerpt)
		if e.Column > 0 {
			width := max(1, min(e.Width, utf8.RuneCountInString(excerpt)-indent))
			b.WriteString("\n  " + strings.Repeat(" ", indent) + strings.Repeat("^", width))
		}
	}
	if e.Hint != "" {
		b.WriteString("\n  " + e.Hint)
	}
	return b.String()
}

// window cuts a long line down to the part around a character, and returns that character's new index.
func window(line string, at int) (string, int) {
	const reach = 70
	runes := []rune(line)
	at = min(max(at, 0), len(runes))
	if len(runes) <= 2*reach {
		return line, at
	}
	from, to := max(0, at-reach), min(len(runes), at+reach)
	part := string(runes[from:to])
	if to < len(runes) {
		part += "…"
	}
	if from > 0 {
		return "…" + part, at - from + 1
	}
	return part, at
}
