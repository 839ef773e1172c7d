package dialect

import (
	"bytes"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"procreason/ingest/english/words"
)

var romanNumerals = words.Named("roman-numeral")

// Item is an item of a list that people type and CommonMark takes for running text: "a)", "(ii)", "•", "**1.**", "1\.".
// Items of one list are siblings.
type Item struct {
	block
	// Label is the letter or number, or "" for a bullet.
	Label string
	// Follows is the item before it in its list, or nil.
	Follows *Item
	indent  int
}

// Kind is for goldmark.
func (*Item) Kind() ast.NodeKind { return kindItem }

type itemParser struct{ blockParser }

func (itemParser) Trigger() []byte { return nil }

func (itemParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, offset := peek(reader)
	label, length := markerOf(line)
	if length == 0 || length == len(line) {
		return nil, parser.NoChildren
	}
	item := &Item{Label: label, Follows: itemBefore(parent, label), indent: indentOf(reader)}
	switch {
	case item.Follows != nil || label == "":
	case isNumber(label) && breaksSentence(reader.Source(), offset, pc):
		return nil, parser.NoChildren
	case !isNumber(label) && !startsList(label, reader.Source()[offset:]):
		return nil, parser.NoChildren
	}
	advanceTo(reader, offset+length)
	return item, parser.HasChildren
}

// markerOf returns the label and length of the marker that a line starts with, or 0.
func markerOf(line []byte) (label string, length int) {
	const longest = 12
	start := line[:min(len(line), longest)]
	if !bytes.ContainsAny(start, ".)•◦▪‣●") {
		return "", 0
	}
	m := patterns().item.FindStringSubmatch(string(start))
	if m == nil || m[2] != "" && m[4] != ")" || m[5] != "" && !isNumber(m[3]) {
		return "", 0
	}
	return m[3] + m[6], len(m[0]) - len(m[5])
}

func isNumber(label string) bool { return label != "" && label[0] <= '9' }

// follows reports whether one label comes right after another. Any number follows a number, and a bullet a bullet.
func follows(label, before string) bool {
	if isNumber(label) || label == "" {
		return isNumber(label) == isNumber(before) && (label == "") == (before == "")
	}
	numerals := romanNumerals.All()
	at := slices.Index(numerals, before)
	return len(label) == 1 && len(before) == 1 && label[0] == before[0]+1 || at >= 0 && slices.Index(numerals, label) == at+1
}

// itemBefore finds the item that a label follows. A letter may stand after some code or text that was not indented.
func itemBefore(parent ast.Node, label string) *Item {
	reach := 1
	if label != "" && !isNumber(label) {
		reach = 6
	}
	for node := parent.LastChild(); node != nil && reach > 0; node, reach = node.PreviousSibling(), reach-1 {
		if item, ok := node.(*Item); ok && follows(label, item.Label) {
			return item
		}
	}
	return nil
}

// startsList tells the first item of a lettered list, which a second must soon follow, from an initial: "A. Smith wrote".
func startsList(label string, source []byte) bool {
	const reach = 4 << 10
	if !strings.Contains("aAi", label) {
		return false
	}
	for line := range bytes.Lines(source[:min(len(source), reach)]) {
		if next, length := markerOf(bytes.TrimLeft(line, " \t>")); length > 0 && follows(next, label) {
			return true
		}
	}
	return false
}

// breaksSentence reports whether a line goes on with a sentence that the line above it left open.
func breaksSentence(source []byte, offset int, pc parser.Context) bool {
	above := bytes.TrimRight(source[:offset], " \t\n>*_")
	return ast.IsParagraph(pc.LastOpenedBlock().Node) && bytes.IndexByte([]byte(".:!?)`"), above[len(above)-1]) < 0
}

func (itemParser) Continue(node ast.Node, reader text.Reader, _ parser.Context) parser.State {
	line, _ := peek(reader)
	if len(line) == 0 {
		return parser.Continue | parser.HasChildren
	}
	margin := node.(*Item).indent + 2
	if indentOf(reader) < margin {
		return parser.Close
	}
	unindent(reader, margin+1)
	return parser.Continue | parser.HasChildren
}

// stepParagraphParser starts a new paragraph at a line that starts with "Step 3:".
type stepParagraphParser struct{ parser.BlockParser }

func (stepParagraphParser) Trigger() []byte             { return []byte("S*_") }
func (stepParagraphParser) CanInterruptParagraph() bool { return true }

func (p stepParagraphParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if line, _ := peek(reader); !patterns().step.Match(line) {
		return nil, parser.NoChildren
	}
	return p.BlockParser.Open(parent, reader, pc)
}
