package dialect

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/yuin/goldmark/ast"
	extended "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// Inline is a mark within a line. A reader sees what is Shown, and its children if it has any.
type Inline struct {
	ast.BaseInline
	Shown, Comment string
	IsLink         bool
}

// Kind is for goldmark.
func (*Inline) Kind() ast.NodeKind { return kindInline }

// Dump is goldmark's aid to debugging, which is not used.
func (*Inline) Dump([]byte, int) {}

// inlineParser reads formulas, comments, attribute lists, wikilinks, keys, sub- and superscripts, edits, and the names of blocks.
type inlineParser struct{ ahead *lookahead }

func (inlineParser) Trigger() []byte { return []byte(`$\<%{[!^+~`) }

func (p inlineParser) Parse(parent ast.Node, reader text.Reader, _ parser.Context) ast.Node {
	_, segment := reader.PeekLine()
	// A mark may go on in later lines of its paragraph.
	rest := p.ahead.source[segment.Start:max(segment.Start+1, parent.Lines().At(parent.Lines().Len()-1).Stop)]
	node, length := &Inline{}, 0
	switch before := reader.PrecendingCharacter(); rest[0] {
	case '$', '\\':
		node.Shown, length = Formula(string(rest[:min(len(rest), longestFormula)]))
	case '<':
		if bytes.HasPrefix(rest, []byte("<math ")) || bytes.HasPrefix(rest, []byte("<math>")) {
			_, length = p.enclosed(rest, segment.Start, "<math", "</math>")
		}
	case '%':
		// After a digit it is a per cent sign, as in a format string.
		if before < '0' || before > '9' {
			node.Comment, length = p.enclosed(rest, segment.Start, "%%", "%%")
		}
	case '{':
		if node.Comment, length = p.enclosed(rest, segment.Start, "{/*", "*/}"); length == 0 {
			length = cmp.Or(p.edit(node, rest, segment.Start), attributesLength(rest, before))
		}
	case '+':
		node.Shown, length = keys(rest, before)
	case '^', '~':
		if line, _ := reader.PeekLine(); before == ' ' {
			length = len(bytes.TrimSpace(patterns().blockName.Find(line)))
		} else {
			node.Shown, length = script(rest, before)
		}
	default:
		node.Shown, length = wikilink(rest)
		node.IsLink = true
	}
	if length == 0 {
		return nil
	}
	for end := segment.Start + length; ; reader.AdvanceLine() {
		if line, segment := reader.PeekLine(); line == nil || end <= segment.Stop {
			reader.Advance(max(0, end-segment.Start))
			return node
		}
	}
}

// enclosed returns what stands between two marks at the start of a text, and the length of it all, or 0.
func (p inlineParser) enclosed(rest []byte, offset int, opening, closing string) (content string, length int) {
	if !bytes.HasPrefix(rest, []byte(opening)) {
		return "", 0
	}
	end := p.ahead.next(closing, offset+len(opening)) - offset
	if end < 0 || end+len(closing) > len(rest) {
		return "", 0
	}
	return string(rest[len(opening):end]), end + len(closing)
}

// attributesLength measures {: .x}, a template's tag, or a bare {.x}. That must touch a mark or end its line, unlike "the set {a=1} is".
func attributesLength(rest []byte, before rune) int {
	m := patterns().attributes.FindSubmatch(rest)
	if m == nil {
		return 0
	}
	after := bytes.TrimLeft(rest[len(m[0]):], " \t")
	if m[1] != nil && !strings.ContainsRune(")]*_`:", before) && len(after) > 0 && after[0] != '\n' {
		return 0
	}
	return len(m[0])
}

// wikilink returns what a reader sees of [[Page#Part|text]], and its length. An embedded file shows no text.
func wikilink(rest []byte) (shown string, length int) {
	if bytes.HasPrefix(rest, []byte("![")) {
		if image := patterns().spacedImage.Find(rest); image != nil {
			return "", len(image)
		}
	}
	if !bytes.HasPrefix(bytes.TrimPrefix(rest, []byte("!")), []byte("[[")) {
		return "", 0
	}
	m := patterns().wikilink.FindSubmatch(rest)
	switch {
	// "[[1]](url)" is a link, and "[[ -f x ]]" a shell's test.
	case m == nil || bytes.HasPrefix(rest[len(m[0]):], []byte("(")) || m[2][0] == ' ':
		return "", 0
	case len(m[1]) > 0 || strings.EqualFold(strings.Trim(string(m[2]), "_"), "toc"):
		return "", len(m[0])
	}
	page, part, _ := strings.Cut(string(m[2]), "#")
	return cmp.Or(string(m[3]), page, part), len(m[0])
}

// longestFormula bounds the search for a formula's end.
const longestFormula = 2 << 10

// Formula returns the length of the TeX at the start of a text, or 0. Of a plain amount, such as $95^\circ C$, it returns the text too.
func Formula(source string) (shown string, length int) {
	if len(source) < 3 || source[0] == '\\' && !strings.Contains("([b", source[1:2]) {
		return "", 0
	}
	formula := patterns().formulas.FindString(source[:min(len(source), longestFormula)])
	amount := strings.Trim(strings.TrimSuffix(strings.TrimPrefix(formula, `\(`), `\)`), "$ ")
	if amount == "" || amount[0] < '0' || amount[0] > '9' {
		return "", len(formula)
	}
	amount = strings.NewReplacer(`^\circ `, "°", `^\circ`, "°", `^{\circ}`, "°", `\mu `, "µ", `\mu`, "µ", `\times`, "×", `\pm`, "±", `\%`, "%",
		`\,`, " ", `\ `, " ", "~", " ", `\text{`, "", `\mathrm{`, "", "}", "").Replace(amount)
	if strings.ContainsAny(amount, "\\^_{=\n") {
		return "", len(formula)
	}
	return amount, len(formula)
}

// pairParser reads ~~struck~~, ==marked== and ^^underlined^^ text. Goldmark's own also strikes between single tildes, which would take "10 or 20" out of "5~10 or 20~30".
type pairParser struct{}

func (pairParser) Trigger() []byte { return []byte("~=^") }

func (pairParser) Parse(_ ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	line, segment := reader.PeekLine()
	before := reader.PrecendingCharacter()
	node := parser.ScanDelimiter(line, before, 2, pair(line[0]))
	if node == nil || node.OriginalLength != 2 || before == rune(line[0]) || line[0] != '~' && node.CanOpen && node.CanClose {
		return nil // "a==b" compares
	}
	node.Segment = segment.WithStop(segment.Start + 2)
	reader.Advance(2)
	pc.PushDelimiter(node)
	return node
}

// pair is the character of a doubled mark.
type pair byte

func (p pair) IsDelimiter(b byte) bool                           { return b == byte(p) }
func (pair) CanOpenCloser(opener, closer *parser.Delimiter) bool { return opener.Char == closer.Char }

func (p pair) OnMatch(int) ast.Node {
	if p == '~' {
		return extended.NewStrikethrough()
	}
	return &Inline{}
}
