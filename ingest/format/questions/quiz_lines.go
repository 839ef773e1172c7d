package questions

import (
	"iter"
	"regexp"
	"strings"
	"sync"

	"procreason/ingest/format/textfile"
)

var quizLines = sync.OnceValue(func() (patterns struct{ number, answer, remark, cramped *regexp.Regexp }) {
	patterns.number = regexp.MustCompile(`^(?i:(?:question|q)[ .#]{0,2}(\d{1,7})(?: ?[.):–-]|$| )|(?:_+ ?)?\(?(\d{1,7})(?:\.?\)|[.:](?: |$))|(?:question|q) ?:)`)
	patterns.answer = regexp.MustCompile(`(?i)^(?:(?:the )?(?:correct |right )?(?:answer|ans\.?|key|solution)(?: is)? ?(?:[:=]|[–-] )|correct(?: option| choice)? ?:|ans\. |the (?:correct )?answer is )`)
	patterns.remark = regexp.MustCompile(`(?i)^(?:explanation|feedback|rationale|points?|pts|marks?|hint|difficulty|topic|source) ?:`)
	patterns.cramped = regexp.MustCompile(`^(?:\d{1,7}\.\pL|\*?[A-Ha-h]\.[\pL\d][^.])`)
	return patterns
})

// lineStart is how much of a line says what kind of line it is.
const lineStart = 40

type quizLine struct {
	number int
	text   string
	// afterGap says that an empty line stands before this one, and next is the text after it.
	afterGap bool
	next     string
	// above is the length of the line before it, and below the rest of the file.
	above int
	below string
}

// linesOf yields the lines that hold anything, less Markdown's bold type, bullets and heading marks.
func linesOf(file textfile.File) iter.Seq[quizLine] {
	return func(yield func(quizLine) bool) {
		var held quizLine
		afterGap, below := false, file.Text
		for number, text := range file.Lines {
			below = below[min(len(text)+1, len(below)):]
			if text = plainLine(text); text != "" {
				if held.next = text; held.number > 0 && !yield(held) {
					return
				}
				held = quizLine{number: number, text: text, afterGap: afterGap, above: len(held.text), below: below}
			}
			afterGap = text == ""
		}
		if held.number > 0 {
			yield(held)
		}
	}
}

func plainLine(text string) string {
	if len(text) > 2*maxLength {
		return text // to be refused as it is
	}
	if text = textfile.Tidy(text); strings.Trim(text, "-=*~ ") == "" {
		return ""
	}
	if strings.Count(text, "**")%2 == 0 {
		text = strings.ReplaceAll(text, "**", "")
	}
	if mark, rest, ok := strings.Cut(text, " "); ok && (mark == "-" || mark == "•" || strings.Trim(mark, "#") == "") {
		text = rest
	}
	if dot := strings.IndexByte(text[:min(len(text), 8)], '.'); dot > 0 && quizLines().cramped.MatchString(text) {
		text = text[:dot+1] + " " + text[dot+1:]
	}
	return text
}
