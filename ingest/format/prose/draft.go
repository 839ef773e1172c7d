package prose

import (
	"strings"

	"procreason/ingest/format/textfile"
)

// draft gathers the text of a block, line by line.
type draft struct {
	lines []draftLine
	bold  []string
	// styled holds the runs of text that have a style, in the order of their ends.
	styled []styledText
	// size counts the bytes so far that are no white space, which squeezing the text leaves as they are.
	size int
	// kept holds the texts of the latest blocks.
	kept *strings.Builder
}

type draftLine struct {
	number int
	// A line has its text gathered in pieces, or else was given whole and tidy.
	text []byte
	tidy string
}

// styledText is a Span whose ends are counted as a draft's size is.
type styledText Span

func (d *draft) add(text string, line int) {
	if n := len(d.lines); n == 0 || d.lines[n-1].number != line {
		d.lines = append(d.lines, draftLine{number: line})
	}
	last := &d.lines[len(d.lines)-1]
	last.text = append(last.text, text...)
	squeezed := textfile.Squeeze(text)
	d.size += len(squeezed) - strings.Count(squeezed, " ")
}

// addTidy adds a whole line that is squeezed already, to a draft that will have no styled runs.
func (d *draft) addTidy(text string, line int) {
	d.lines = append(d.lines, draftLine{number: line, tidy: strings.TrimLeft(text, " ")})
}

// fill moves the gathered text into a block, and reports whether there was any.
func (d *draft) fill(b *Block) bool {
	size := len(d.lines)
	for _, line := range d.lines {
		size += len(line.text) + len(line.tidy)
	}
	text := make([]byte, 0, size)
	for _, line := range d.lines {
		piece := closeGaps(textfile.Squeeze(string(line.text)) + line.tidy)
		switch {
		case piece == "":
			continue
		case len(text) == 0:
			b.Line = line.number
		default:
			text = joinLines(text, piece)
			b.breaks = append(b.breaks, lineBreak{len(text), line.number})
		}
		text = append(text, piece...)
	}
	b.Text, b.Bold, b.Spans = d.keep(text), d.bold, d.spans(text)
	*d = draft{lines: d.lines[:0], kept: d.kept}
	return b.Text != ""
}

// keep lays the texts of blocks side by side. Strewn among a parser's garbage, they would pin twice their size in memory.
func (d *draft) keep(text []byte) string {
	const mostRoom = 1 << 20
	if d.kept == nil {
		d.kept = &strings.Builder{}
	}
	if room := d.kept.Cap(); d.kept.Len()+len(text) > room {
		d.kept.Reset()
		d.kept.Grow(max(len(text), min(2*room, mostRoom)))
	}
	d.kept.Write(text)
	return d.kept.String()[d.kept.Len()-len(text):]
}

// spans finds the styled runs in the finished text.
func (d *draft) spans(text []byte) []Span {
	if len(d.styled) == 0 {
		return nil
	}
	offsets := make([]int, 0, len(text))
	for i, c := range text {
		if c != ' ' {
			offsets = append(offsets, i)
		}
	}
	var spans []Span
	for _, s := range d.styled {
		if to := min(s.To, len(offsets)); s.From < to {
			spans = append(spans, Span{s.Style, offsets[s.From], offsets[to-1] + 1})
		}
	}
	return spans
}
