package dialect

import (
	"bytes"

	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// lookahead finds closing marks. It remembers its latest search for each, so that many marks that are closed late or never cost one pass.
type lookahead struct {
	source   []byte
	searches map[string]search
}

// search says that the first mark from one offset on is at another, or at -1.
type search struct{ from, at int }

// next returns the offset of the first mark from an offset on, or -1.
func (l *lookahead) next(mark string, from int) int {
	if s, ok := l.searches[mark]; ok && from >= s.from && (s.at < 0 || from <= s.at) {
		return s.at
	}
	at := bytes.Index(l.source[from:], []byte(mark))
	if at >= 0 {
		at += from
	}
	l.searches[mark] = search{from, at}
	return at
}

// peek returns the rest of the current line without the space around it, and the offset at which that starts.
func peek(reader text.Reader) (line []byte, offset int) {
	_, segment := reader.PeekLine()
	raw := reader.Source()[segment.Start:segment.Stop]
	return bytes.TrimSpace(raw), segment.Start + util.TrimLeftSpaceLength(raw)
}

// indentOf returns the width of the current line's indent.
func indentOf(reader text.Reader) int {
	line, _ := reader.PeekLine()
	width, _ := util.IndentWidth(line, reader.LineOffset())
	return width
}

// unindent passes over so many columns of the current line's indent, or all of it if it has fewer.
func unindent(reader text.Reader, columns int) {
	line, _ := reader.PeekLine()
	if position, padding := util.IndentPosition(line, reader.LineOffset(), min(columns, indentOf(reader))); position >= 0 {
		reader.AdvanceAndSetPadding(position, padding)
	}
}

// advanceTo moves on to an offset within the current line.
func advanceTo(reader text.Reader, offset int) {
	_, segment := reader.PeekLine()
	reader.Advance(offset - segment.Start + segment.Padding)
}
