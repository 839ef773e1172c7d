package document

import (
	"strings"

	"procreason/ingest/format/textfile"
	"procreason/query/diag"
)

// The limits on the documents of one ingest. Their facts need not fit in memory, but their blocks must.
const (
	MaxText  = 128 << 20
	MaxLines = 4_000_000
)

// Tally counts the text that is read for one ingest.
type Tally struct{ bytes, lines int }

// Add counts a file, and refuses it if it passes a limit.
func (t *Tally) Add(file textfile.File) error {
	const hint = "ingest the text in parts, with one command for each"
	if t.bytes += len(file.Text); t.bytes > MaxText {
		return diag.At(file.Name, 0, "this brings the text to more than the limit of %d MB for one ingest", MaxText>>20).WithHint(hint)
	}
	// In HTML, a tag can start a block as a line does elsewhere.
	if t.lines += max(strings.Count(file.Text, "\n"), strings.Count(file.Text, "<")); t.lines > MaxLines {
		return diag.At(file.Name, 0, "this brings the text to more than the limit of %d million lines or tags for one ingest", MaxLines/1_000_000).WithHint(hint)
	}
	return nil
}
