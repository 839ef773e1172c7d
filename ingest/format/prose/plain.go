package prose

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"procreason/ingest/english/words"
	"procreason/ingest/format/textfile"
)

// The longest line that may be a heading, and the longest that a wrapping editor leaves.
const (
	maxHeading = 70
	maxWrapped = 130
)

// plainReader finds the layout of text that has no markup.
type plainReader struct {
	blocks []Block
	block  Block
	draft  draft
	// previous is the last line of the open block, or "".
	previous string
	// indents holds the indentation of each open level of a list, and items its latest item.
	indents []int
	items   []*Box
	// inGlossary says that the last heading was a glossary's, where a short line is no heading.
	inGlossary bool
}

func readPlain(file textfile.File) []Block {
	var r plainReader
	lines := strings.Split(file.Unfenced().Text, "\n")
	code := takeCode(lines)
	lines = append(strings.Split(withoutTeX(strings.Join(lines, "\n")), "\n"), "")
	for i, line := range lines[:len(lines)-1] {
		r.read(line, i+1, strings.TrimSpace(lines[i+1]))
		if c, ok := code[i]; ok {
			c.In = r.openItem()
			addCode(r.blocks, c)
		}
	}
	r.flush()
	return r.blocks
}

func (r *plainReader) flush() {
	if r.draft.fill(&r.block) {
		r.blocks = append(r.blocks, r.block)
	}
	r.block, r.previous = Block{}, ""
}

func (r *plainReader) read(raw string, number int, next string) {
	line := textfile.Tidy(raw)
	if line == "" || isRule(line) {
		r.flush()
		return
	}
	indent := len(raw) - len(strings.TrimLeft(raw, " \t"))
	inItem := len(r.indents) > 0 && indent > r.indents[0]
	if rank, title := r.heading(line, next); rank > 0 && !inItem {
		r.flush()
		r.block, r.indents, r.inGlossary = Block{Kind: Heading, Level: rank}, nil, IsGlossary(title) || r.inGlossary && rank == termRank
		r.items = nil
		r.draft.add(title, number)
		r.flush()
		return
	}
	if marker := itemMarker(line); marker != nil && r.startsItem(marker[0]) {
		r.flush()
		r.block = Block{Kind: ListItem, Ordered: marker[1] == "", Level: r.depth(indent)}
		r.block.Lettered = r.block.Ordered && !strings.ContainsFunc(marker[0], unicode.IsDigit)
		r.block.In, line = r.addItem(r.block.Level, labelOf(marker[0][len(marker[1]):])), line[len(marker[0]):]
	} else if r.previous == "" || r.endsBlock(line, indent) {
		r.flush()
		if indent == 0 {
			r.indents, r.items = nil, nil
		}
		r.block.Level, r.block.In = len(r.indents), r.openItem()
	}
	r.draft.addTidy(line, number)
	r.previous = line
}

// itemMarker returns the marker that starts a line, and its bullet if it has one, or nil.
func itemMarker(line string) []string {
	// Most lines start with a word, and need no pattern.
	start := line[:min(len(line), 16)]
	if letters := len(start) - len(strings.TrimLeftFunc(start, unicode.IsLetter)); letters > 0 && start[0] < utf8.RuneSelf &&
		!strings.HasPrefix(start[letters:], ".") && !strings.HasPrefix(start[letters:], ")") && !strings.EqualFold(start[:letters], "step") {
		return nil
	}
	return patterns().item.FindStringSubmatch(start)
}

// heading returns the rank of a line that is a heading, or 0.
func (r *plainReader) heading(line, next string) (rank int, title string) {
	if bare := strings.TrimLeft(line, "#"); bare != line && strings.HasPrefix(bare, " ") {
		return min(6, len(line)-len(bare)), bare
	}
	if r.inGlossary && isLoneTerm(line) && next != "" && !isRule(next) && !isLoneTerm(r.previous) && !patterns().item.MatchString(next) &&
		(r.previous == "" || endsSentence(r.previous) || !startsLower(line)) {
		return termRank, line
	}
	if len(line) > maxHeading || r.previous != "" && !endsSentence(r.previous) {
		return 0, ""
	}
	if isRule(next) && r.previous == "" && !strings.HasSuffix(line, ".") {
		if next[0] == '=' {
			return 1, line
		}
		return 2, line
	}
	bare := strings.TrimSuffix(line, ":")
	switch {
	case endsSentence(bare) || strings.ContainsAny(line[len(line)-1:], ",;-") || startsLower(line) || itemMarker(line) != nil:
	case bare != line && len(strings.Fields(bare)) > 3, startsWithLabel(line), bare != line && NamesAdmonition(bare):
	case r.inGlossary && !patterns().numberedTitle.MatchString(line) && patterns().entry.MatchString(line):
	case next == "" && (r.previous == "" || len(line) < maxHeading/2),
		next != "" && len(line) < maxHeading*2/3 && !endsInFunctionWord(line) && (!startsLower(next) || IsGlossary(bare)):
		return 2, bare
	}
	return 0, ""
}

// termRank is the rank of a glossary's term that has a line to itself.
const termRank = 3

// startsWithLabel reports whether a line is a remark such as "Warning: hot", which heads nothing however short it is.
func startsWithLabel(line string) bool {
	label, _, found := strings.Cut(line, ": ")
	return found && NamesAdmonition(label)
}

func isLoneTerm(line string) bool {
	return len(line) > 2 && strings.Count(line, " ") < 3 && !strings.ContainsAny(line, ".,:;=?!–—0123456789") && !strings.Contains(line, "- ")
}

// startsItem tells a list item from a wrapped line that happens to start with a number, a letter or a dash.
func (r *plainReader) startsItem(marker string) bool {
	return r.previous == "" || r.block.Kind == ListItem || endsSentence(r.previous) || len(r.previous) < maxHeading/2 || marker == "1. "
}

// endsBlock reports whether a line starts a paragraph although no empty line stands before it.
func (r *plainReader) endsBlock(line string, indent int) bool {
	if !endsSentence(r.previous) || startsLower(line) {
		return false
	}
	return len(r.previous) > maxWrapped || r.block.Kind != ListItem && indent > 0 && r.block.Level == 0 && len(r.previous) < maxHeading/2
}

func (r *plainReader) depth(indent int) int {
	for len(r.indents) > 0 && r.indents[len(r.indents)-1] > indent+1 {
		r.indents = r.indents[:len(r.indents)-1]
	}
	if len(r.indents) == 0 || indent > r.indents[len(r.indents)-1]+1 {
		r.indents = append(r.indents, indent)
	}
	return len(r.indents)
}

// addItem opens an item at a depth. It goes on with the list there, unless only one of the two has numbers.
func (r *plainReader) addItem(depth int, label string) *Box {
	var list *Box
	if depth <= len(r.items) && (r.items[depth-1].Label == "") == (label == "") {
		list = r.items[depth-1].In
	}
	if r.items = r.items[:min(len(r.items), depth-1)]; list == nil {
		list = &Box{Kind: List, In: r.openItem()}
	}
	r.items = append(r.items, &Box{Kind: Item, Label: label, In: list})
	return r.openItem()
}

func (r *plainReader) openItem() *Box {
	if len(r.items) == 0 {
		return nil
	}
	return r.items[len(r.items)-1]
}

// labelOf returns the number or letter in an item's marker, such as "(a)" or "Step 3:".
func labelOf(marker string) string {
	return strings.Trim(strings.TrimPrefix(strings.ToLower(marker), "step"), "().:–- ")
}

func isRule(line string) bool { return len(line) >= 3 && strings.Trim(line, "-=*~_ ") == "" }

func endsSentence(line string) bool {
	line = strings.TrimRight(line, `"')]”’`)
	return line != "" && strings.IndexByte(".!?:", line[len(line)-1]) >= 0
}

func startsLower(line string) bool {
	first, _ := utf8.DecodeRuneInString(line)
	return unicode.IsLower(first)
}

func endsInFunctionWord(line string) bool {
	return words.IsFunctionWord(line[strings.LastIndexByte(line, ' ')+1:])
}
