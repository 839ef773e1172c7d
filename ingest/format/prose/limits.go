package prose

import (
	"strings"

	"procreason/ingest/format/textfile"
	"procreason/query/diag"
)

// maxNesting is the limit on the depth of elements, lists and quotations.
const maxNesting = 256

// The limits on Markdown's marks. Each takes up to a kilobyte in the parser, which slows with the square of their number in a paragraph.
const (
	maxMarks          = 2_000_000
	maxParagraphMarks = 20_000
)

func tooDeep(file string, line int) error {
	return diag.At(file, line, "the text is nested deeper than the limit of %d", maxNesting)
}

// checkMarkdown refuses a text that would take the parser too much time or memory.
func checkMarkdown(file textfile.File) error {
	// columns is the width of the open table, to which the parser fills all its rows.
	var marks, inParagraph, columns int
	for number, line := range file.Lines {
		bare, bars := strings.TrimSpace(line), strings.Count(line, "|")
		switch {
		case bare == "":
			inParagraph, columns = 0, 0
		case bars > 0 && strings.Trim(line, "|-:> \t") == "":
			columns = max(columns, bars)
		case isListItem(bare), columns > 0 && !strings.Contains(line, `\|`):
			inParagraph = 0
		}
		inline := strings.Count(line, "*") + strings.Count(line, "_") + strings.Count(line, "[") + strings.Count(line, "`")
		marks, inParagraph = marks+inline+strings.Count(line, "<")+max(bars, columns), inParagraph+inline
		switch {
		case nesting(line) > maxNesting:
			return tooDeep(file.Name, number)
		case inParagraph > maxParagraphMarks:
			return diag.At(file.Name, number, "the paragraph has more than the limit of %d Markdown marks", maxParagraphMarks).WithHint("put empty lines in it")
		case marks > maxMarks:
			return diag.At(file.Name, number, "the file has more than the limit of %d million Markdown marks and table cells", maxMarks/1_000_000).
				WithHint("split it into several files")
		}
	}
	return nil
}

func isListItem(line string) bool {
	marker, _, _ := strings.Cut(line, " ")
	rest := strings.TrimLeft(marker, "0123456789")
	return len(rest) == 1 && (rest == marker && strings.Contains("-*+", rest) || rest != marker && strings.Contains(".)", rest))
}

// nesting returns how deep a line's quotation marks, bullets and brackets go, since parsing slows with the square of that.
func nesting(line string) int {
	rest := strings.TrimLeft(line, " \t>-*+.)0123456789")
	prefix := line[:len(line)-len(rest)]
	depth := strings.Count(prefix, ">") + strings.Count(prefix, "- ") + strings.Count(prefix, "* ") + strings.Count(prefix, "+ ") + strings.Count(prefix, ". ")
	return max(depth, strings.Count(rest, "[")-strings.Count(rest, "]"))
}
