package prose

import "procreason/ingest/format/textfile"

// ItemMarker returns the bullet, number or letter with which a line starts an item of a list, with the space after it.
func ItemMarker(line string) string { return patterns().item.FindString(line[:min(len(line), 16)]) }

// MendsWord reports whether the hyphen at the end of a line only breaks a word that the next line finishes.
func MendsWord(line, next string) bool { return len(joinLines([]byte(line), next)) < len(line) }

// EndsSentence reports whether a line ends as a sentence does, or with a colon.
func EndsSentence(line string) bool { return endsSentence(line) }

// cite puts the pages, slides or paragraphs of the file in the place of the lines of its text.
func (d *Document) cite(origin *textfile.Origin) {
	for i := range d.Blocks {
		b := &d.Blocks[i]
		b.Line = origin.Place(b.Line)
		for j := range b.breaks {
			b.breaks[j].line = origin.Place(b.breaks[j].line)
		}
		for j := range b.Code {
			b.Code[j].Line = origin.Place(b.Code[j].Line)
		}
	}
}
