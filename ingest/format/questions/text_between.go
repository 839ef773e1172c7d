package questions

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"procreason/query/diag"
)

var betweenPatterns = sync.OnceValue(func() (p struct{ instruction, scope, label, section, lostKey *regexp.Regexp }) {
	const exam = `\b(?:questions?|answers?|options?|choices?|letter|passage|text|paragraph|story|following|below|quiz|test|exam|worksheet|minutes|points?|marks?|pen|pencil)\b`
	p.instruction = regexp.MustCompile(`(?i)^(?:(?:instructions?|directions?)\b.*?|(?:good luck|well done|end of|the end|thank)\b[^.!:]*|` +
		`(?:(?:please|choose|circle|select|pick|tick|mark|underline|answer|read|use|base|write|complete|fill|study|refer|for|each|there (?:is|are)|you have|do not|here (?:is|are))\b[^.!:]*?` + exam +
		`|questions? \d|(?:this|the following) (?:\w+ )?(?:quiz|test|exam|worksheet|questions))[^.!:]*)(?:[.!:] |[.!:]?$)`)
	p.scope = regexp.MustCompile(`(?i)\bquestions(?: (\d+) ?(?:[-–—]|to|through|and|&) ?(\d+))?`)
	p.label = regexp.MustCompile(`(?i)^(?:reading )?(?:passage|context|text|scenario|story|background)(?: \w{1,2})?(?: ?: ?|$)`)
	p.section = regexp.MustCompile(`(?i)^(?:multiple[ -]choice|true (?:or|/) ?false|short answer|fill in the blanks?)(?: questions)?[.:]?$`)
	p.lostKey = regexp.MustCompile(`(?:^|[:=>→] ?)\(?[A-Ja-j]\)?\.?$`)
	return p
})

func isInstruction(text string) bool {
	return betweenPatterns().instruction.MatchString(text[:min(len(text), 2*lineStart)])
}

// isSection reports whether a numbered line only heads a part of the quiz.
func isSection(text string) bool { return betweenPatterns().section.MatchString(text) }

// passage is the text above a question. It belongs to the next question alone, unless an instruction or a label says that it is for several.
type passage struct {
	text   []string
	at     diag.Position
	used   bool
	length int
	// shared says that it lasts until the next passage or heading, or up to the question with the number last if that is not 0.
	shared bool
	last   int
	// doubtful counts its first paragraphs that follow a key and have no label, and so may explain that key.
	doubtful int
}

// take returns the passage of a question, given its number in the file and its place there.
func (p *passage) take(id string, place int) string {
	if n, err := strconv.Atoi(id); err == nil {
		place = n
	}
	if p.used && (!p.shared || p.last > 0 && place > p.last) {
		*p = passage{}
	}
	p.used = true
	return strings.Join(p.text, " ")
}

// between accounts for a paragraph that is no question: a heading, an instruction, a passage, or something to report.
func (r *textReader) between(start, end int) (int, error) {
	first, patterns := r.at(start), betweenPatterns()
	var previous Question
	if n := len(r.questions); n > 0 {
		previous = r.questions[n-1]
	}
	switch {
	case first.kind == keyLine && strings.Trim(first.rest, "_. ") != "" && !r.typed:
		return end, diag.At(r.file, first.number, "this answer follows no question")
	case first.kind == markerLine && first.marker.place > 0 && first.marker.place == len(previous.Options) && r.at(start+1).kind != numberLine:
		return end, diag.At(r.file, first.number, "this option stands apart from its question").WithHint("remove what stands between them")
	case first.kind == keyLine || first.kind == remarkLine:
		return start + 1, nil
	}
	// Text that hangs on to the question above is not about the next one.
	attached := len(r.questions) > 0 && !first.afterGap && first.kind != headingLine && r.passage.used
	if r.passage.used && !attached {
		r.passage = passage{}
	}
	var text []string
	for place := start; place < end; place++ {
		if rest := r.withoutInstructions(r.at(place).text); rest != "" {
			text = append(text, rest)
		}
	}
	joined := strings.Join(text, " ")
	isTitle := first.kind == headingLine || !endsSentence(strings.TrimRight(joined, ":_")) && len(joined) < 2*shortLine*len(text) && (first.kind != bulletLine || len(r.passage.text) == 0)
	switch {
	case joined == "" || first.kind == numberLine:
	case r.typed:
		r.passage.add(joined, r.position(start))
	case attached && !patterns.label.MatchString(first.text), patterns.lostKey.MatchString(joined), isTitle && (r.at(end).kind == endOfFile || len(text) > 1 && (len(r.questions) > 0 || first.kind == markerLine)):
		for place := start; place < end; place++ {
			r.report.line(unreadLine, r.position(place))
		}
	case !isTitle || patterns.label.MatchString(first.text) && first.kind != headingLine:
		if r.passage.used {
			r.passage = passage{}
		}
		r.passage.add(joined, r.position(start))
		if start > 0 && start == r.afterKey && strings.HasPrefix(joined, first.text) {
			r.passage.doubtful, r.afterKey = len(r.passage.text), end
		}
	}
	return end, nil
}

func (p *passage) add(text string, at diag.Position) {
	p.length += len(text)
	if p.text = append(p.text, text); len(p.text) == 1 {
		p.at = at
	}
}

// withoutInstructions takes "Passage:" and the sentences for the pupil off the start of a line, and notes which questions they speak of.
func (r *textReader) withoutInstructions(text string) string {
	patterns := betweenPatterns()
	if label := patterns.label.FindString(text); label != "" {
		text = text[len(label):]
		r.passage.shared = r.passage.shared || !r.passage.used && strings.Contains(strings.ToLower(label), "passage")
	}
	for {
		instruction := patterns.instruction.FindString(text)
		if instruction == "" {
			return text
		}
		if scope := patterns.scope.FindStringSubmatch(instruction); scope != nil && !r.passage.used {
			r.passage.shared = true
			r.passage.last, _ = strconv.Atoi(scope[2])
		}
		text = text[len(instruction):]
	}
}

// dropPassage reports a text that no question follows.
func (r *textReader) dropPassage() {
	if !r.passage.used && len(r.passage.text) > 0 {
		r.report.line(unreadLine, r.passage.at)
	}
}
