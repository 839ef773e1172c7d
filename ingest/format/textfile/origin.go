package textfile

import (
	"errors"
	"fmt"

	"procreason/query/diag"
)

// Origin ties a text to the Word file, slides or PDF that it was taken from. Those have no lines to cite.
// A nil Origin is that of a file that was text all along.
type Origin struct {
	// Unit is what a reader of the file counts: "page", "slide" or "paragraph".
	Unit string
	// Places holds the page, slide or paragraph of each line of the text. Without them, lines are cited as they are.
	Places []int
	// Skipped names the parts of the file that are not in the text.
	Skipped []string
}

// Place returns the number by which a line of the text is cited.
func (o *Origin) Place(line int) int {
	if o == nil || len(o.Places) == 0 || line < 1 {
		return line
	}
	return o.Places[min(line, len(o.Places))-1]
}

// Cite returns the words for a line of the text, such as "line 40" or "page 2".
func (o *Origin) Cite(line int) string {
	if o == nil {
		return fmt.Sprint("line ", line)
	}
	return fmt.Sprint(o.Unit, " ", o.Place(line))
}

// Relocate makes a fault in a line of the text cite that line's place.
func (o *Origin) Relocate(err error) error {
	if fault, ok := errors.AsType[*diag.Error](err); ok {
		fault.Line = o.Place(fault.Line)
	}
	return err
}

// Skipped names the parts of the file that its text leaves out.
func (f File) Skipped() []string {
	if f.Origin == nil {
		return nil
	}
	return f.Origin.Skipped
}
