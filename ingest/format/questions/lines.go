package questions

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"procreason/ingest/english/words"
	"procreason/ingest/format/textfile"
)

// lineKind is what a line looks like on its own. The reader decides from its neighbours what it is.
type lineKind int

const (
	endOfFile lineKind = iota
	textLine
	headingLine
	// numberLine starts with a number or with "Question:", and markerLine with a letter such as "b)".
	numberLine
	markerLine
	bulletLine
	keyLine
	// remarkLine holds a known extra: feedback, points, a setting.
	remarkLine
)

// line is a line that holds anything, without the marks of Markdown.
type line struct {
	kind           lineKind
	number, indent int
	// text is the whole line, and rest what follows its number, marker or "Answer:".
	text, rest string
	// id is the number of a numberLine.
	id string
	// marker is set, and hasMarker true, if the line may be an option such as "b) heat" or "2. heat".
	marker    marker
	hasMarker bool
	// bullet is the mark of a list item. box says that a checkbox follows it, and ticked that this is filled in.
	bullet      string
	box, ticked bool
	// bold says that all of the line, or all after its marker, is in bold type.
	bold bool
	// afterGap says that an empty line stands above this one.
	afterGap bool
	// folded says that the line stands in a <details> element, which hides it until it is clicked.
	folded bool
}

var linePatterns = sync.OnceValue(func() (p struct{ number, key, bareKey, remark, box, folded, points, spelled *regexp.Regexp }) {
	p.number = regexp.MustCompile(`^(?i:(?:question|q)[ .#]{0,2}(\d{1,7})(?: ?[.):–—-]|$| )|(?:_+ ?)?\(?(\d{1,7})(?:\.?\)|\\?[.:](?: |$)| ?[–-] )|(\d{1,7})\.\pL|(?:question|q) ?:)`)
	p.key = regexp.MustCompile(`(?i)^(?:[✓✔✅👉→➡]\x{FE0F}? ?)?[(\[]?(?:(?:the )?(?:(?:correct |right |best )?(?:answer|ans\.?|key|solution)|(?:correct|right)(?: option| choice| response)?)` +
		`(?: is)? ?(?::-|[:=→]|-> |[–—-] )|ans\. ?|answer\. |(?:the )?(?:(?:correct |right )?answer|correct (?:option|choice)) is )`)
	p.bareKey = regexp.MustCompile(`(?i)^(?:(?:correct answer|answer|ans|key|solution|correct|[✓✔✅→=]|=>|->)[ -]?(\(?\b[a-j1-9]\b(?:[).].*)?)|(?:option )?(\(?[a-j]\)?) is (?:the )?(?:correct|right)(?: answer)?\.?|(?:correct )?answer)$`)
	p.remark = regexp.MustCompile(`(?i)^(?:(?:(?:general |correct |incorrect |answer )?(?:explanation|feedback)|rationale|reason(?:ing)?|why|points?|pts|marks?|hint|note|difficulty|dif|topic|top|source|` +
		`references?|ref|obj|msc|type|category|tags|time(?: limit| allowed)?|(?:quiz |text )?title|quiz description|shuffle answers|show correct answers|pick|points per question|` +
		`name|date|class|score|period) ?:|(?:name|date|class|score) ?_|(?:\.\.\.|…|[@~%]|//) |!?\[[^\]]*\]\(\S+\)$|` +
		`because |this is (?:why|because) |(?:[(\[]?[\d./ ]+(?:points?|pts?|marks?)[)\]]?|(?:mark|select|choose|pick) (?:only )?one(?: oval| answer| option)?|(?:answer )?(?:options|choices)|group of answer choices|(?:end_)?group|explanation)[.:]?$)`)
	p.box = regexp.MustCompile(`^(?:\[([ xX*✓]?)\]|\(([ xX*•]?)\)|[☐□○◯⚪❑]|([☑☒●◉🔘]))\x{FE0F}? ?`)
	p.folded = regexp.MustCompile(`(?i)</?details[^<>]*>|<summary[^<>]*>.*?</summary>|<summary[^<>]*>|</summary>|<!--.*?-->|\|\|`)
	p.points = regexp.MustCompile(`(?i) ?[(\[]\d+(?:\.\d+)? ?(?:points?|pts?|marks?)[)\]]| \*$|^[\d./ ]+pts\b`)
	p.spelled = regexp.MustCompile(`^(?i:option|choice) \(?([A-Ja-j1-9]) ?[).:–-] `)
	return p
})

// lineStart is how much of a line says what kind of line it is.
const lineStart = 120

// readLine classifies a line of the file. One that holds nothing, or only a rule across the page, gets no text.
func readLine(raw string) line {
	l := line{kind: textLine, indent: len(raw) - len(strings.TrimLeft(raw, " \t"))}
	if len(raw) > 2*maxLength {
		l.text = raw // to be refused as it is
		return l
	}
	// Word puts a tab after the numbers and bullets of its lists.
	if mark, rest, ok := strings.Cut(raw[l.indent:], "\t"); ok && (mark == "o" || mark == "\uf0b7" || mark == "§") {
		raw = "• " + rest
	} else if ok && (isNumber(mark) || len(mark) == 1 && placeOf(strings.ToUpper(mark)) >= 0) {
		raw = mark + ". " + rest
	}
	text := strings.TrimLeft(unfolded(textfile.Tidy(raw)), "> ")
	if text = strings.TrimRight(text, `\ `); strings.Trim(text, "-=*~_^` ") == "" || isTableRule(text) {
		return line{}
	}
	mark, rest, _ := strings.Cut(text, " ")
	switch {
	case strings.Trim(mark, "#") == "":
		l.kind, text = headingLine, rest
	case len(mark) == 1 && strings.Contains("-*+", mark), mark == "–":
		l.kind, l.bullet, text = bulletLine, mark, rest
	case strings.TrimLeft(text, "•◦▪·‣") != text:
		l.kind, l.bullet, text = bulletLine, "•", strings.TrimLeft(text, "•◦▪·‣ ")
	}
	if box := linePatterns().box.FindStringSubmatch(text); box != nil {
		l.kind, l.box, l.ticked, text = bulletLine, true, !isEmpty(box[1]+box[2]+box[3]), text[len(box[0]):]
	}
	if bare := strings.TrimLeft(text, "✓✔✅\ufe0f "); bare != text && !linePatterns().key.MatchString(text) && len(bare) > len("(B)") {
		l.ticked, text = true, bare
	}
	l.text, l.bold = withoutEmphasis(text)
	if spelled := linePatterns().spelled.FindStringSubmatch(l.text); spelled != nil {
		l.text = "(" + spelled[1] + ") " + l.text[len(spelled[0]):]
	}
	l.rest = l.text
	l.classify()
	return l
}

// unfolded takes off the marks that hide an answer until it is clicked. A summary such as "Show answer" becomes "Answer:".
func unfolded(text string) string {
	if !strings.Contains(text, "<") && !strings.Contains(text, "||") {
		return text
	}
	text = textfile.WithoutMarkup(linePatterns().folded.ReplaceAllStringFunc(text, func(tag string) string {
		switch tag = strings.ToLower(tag); {
		case !strings.HasPrefix(tag, "<summary") || !strings.HasSuffix(tag, "</summary>"):
			return " "
		case strings.Contains(tag, "answer") || strings.Contains(tag, "solution") || strings.Contains(tag, "reveal"):
			return " Answer: "
		}
		return " Hint: "
	}))
	return textfile.Squeeze(text)
}

// withoutEmphasis takes off bold type anywhere, and italic type around the line or around its first words ("*Answer:* B").
func withoutEmphasis(text string) (plain string, bold bool) {
	const longestMarker = len("(A) ")
	if count := strings.Count(text, "**"); count > 0 && count%2 == 0 && !strings.Contains(text, " ** ") {
		bold = count == 2 && strings.Index(text, "**") <= longestMarker && strings.HasSuffix(text, "**")
		text = strings.ReplaceAll(text, "**", "")
	}
	for _, mark := range []string{"*", "__", "_"} {
		rest, opened := strings.CutPrefix(text, mark)
		if inner, after, closed := strings.Cut(rest, mark); opened && closed && strings.Trim(inner, "_ ") == inner && inner != "" && !strings.HasPrefix(after, "_") {
			return inner + after, bold
		}
	}
	return text, bold
}

func (l *line) classify() {
	patterns, start := linePatterns(), l.text[:min(len(l.text), lineStart)]
	if l.marker, l.hasMarker = markerAt(l.text, 0); l.hasMarker && l.marker.style.first != '1' {
		l.kind, l.rest = markerLine, l.text[l.marker.end:]
	} else if l.box {
		return
	} else if number := patterns.number.FindStringSubmatchIndex(start); number != nil {
		end := number[1]
		if number[6] >= 0 { // in "1.What", the letter is part of the stem
			end = number[7] + 1
		}
		l.kind, l.id, l.rest = numberLine, string(patterns.number.ExpandString(nil, "$1$2$3", start, number)), strings.TrimSpace(l.text[end:])
	} else if intro := patterns.key.FindString(start); intro != "" {
		l.kind, l.rest = keyLine, strings.TrimSpace(l.text[len(intro):])
		if strings.ContainsAny(intro, "([") {
			l.rest = strings.TrimRight(l.rest, ")]")
		}
	} else if key := patterns.bareKey.FindStringSubmatch(start); key != nil {
		l.kind, l.rest = keyLine, key[1]+key[2]
	} else if intro := patterns.remark.FindString(start); intro != "" {
		l.kind, l.rest = remarkLine, strings.TrimSpace(l.text[len(intro):])
	}
}

// romanNumerals returns those that label options. It stops before x, which is more often a letter.
var romanNumerals = sync.OnceValue(func() []string { return words.Named("roman-numeral").All()[:9] })

// readRoman makes an item such as "ii. heat" one with the label 2. Capitals also number the parts of a quiz, so they
// count only on lines that follow each other. below is the text after this line.
func (l *line) readRoman(above *line, below string) {
	mark, rest, _ := strings.Cut(l.text, " ")
	numeral := strings.Trim(mark, "().")
	place := slices.Index(romanNumerals(), strings.ToLower(numeral))
	if place < 0 || !strings.ContainsAny(mark, ".)") || above.kind == markerLine && above.marker.label() == "H" {
		return
	}
	inRow := place == 0 && strings.HasPrefix(strings.TrimLeft(below, " \t\n(*-"), "II") || isRoman(above) && above.marker.place == place-1
	if numeral == romanNumerals()[place] || inRow {
		l.kind, l.rest, l.hasMarker, l.marker = markerLine, rest, true, marker{end: len(mark), place: place, style: style{first: '1', close: 'i'}}
	}
}

func isRoman(l *line) bool { return l.marker.style.close == 'i' && l.hasMarker }

// isFirstOption reports whether a line may be the first of some options.
func (l *line) isFirstOption() bool {
	return l.hasMarker && l.marker.place == 0 || l.kind == bulletLine
}
