package prose

import (
	"bytes"
	"cmp"
	"html"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	extended "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"procreason/ingest/format/textfile"
)

// markdownReader feeds an outline from goldmark's tree.
type markdownReader struct {
	*outline
	source []byte
	// lines holds, for each line of source, its offset and its number in the file.
	lines []lineBreak
	line  int
	// lettered is the latest list item with lettered substeps, and letters their number so far.
	lettered ast.Node
	letters  byte
	// closedTags holds the elements that are closed anywhere in the file, once that has been asked.
	closedTags map[string]bool
}

func readMarkdown(file textfile.File) (Document, error) {
	r := markdownReader{outline: newOutline(file.Name)}
	if err := r.prepare(file); err != nil {
		return Document{}, err
	}
	markdown := goldmark.New(goldmark.WithExtensions(extension.Table, extension.DefinitionList, extension.TaskList))
	if err := ast.Walk(markdown.Parser().Parse(text.NewReader(r.source)), r.visit); err != nil {
		return Document{}, err
	}
	return r.finish()
}

// prepare makes CommonMark of the dialects that textbooks use: it takes out front matter, formulas and
// kramdown's attributes, and sets <div> lines apart where Markdown goes on inside them.
func (r *markdownReader) prepare(file textfile.File) error {
	file.Text = textfile.Untangle(file.Text)
	matter := frontMatterLines(file.Text)
	insideDivs := strings.Contains(file.Text, ` markdown="`)
	if strings.Contains(file.Text, "![") {
		file.Text = patterns().imagePath.ReplaceAllLiteralString(file.Text, "](image")
	}
	file.Text = withoutTeX(blank(blank(file.Text, patterns().mathML), patterns().attributes))
	if err := checkMarkdown(file); err != nil {
		return err
	}
	r.source = make([]byte, 0, len(file.Text)+len(file.Text)/16)
	for number, line := range file.Lines {
		bare := strings.TrimSpace(line)
		switch title, isTitle := strings.CutPrefix(line, "title:"); {
		case number <= matter && isTitle:
			line = "# " + strings.Trim(title, ` "'`)
		case number <= matter || bare == "^" || strings.HasPrefix(bare, ":::"):
			line = ""
		case strings.HasPrefix(bare, "• "):
			line = strings.Replace(line, "•", "-", 1)
		case insideDivs && strings.HasSuffix(bare, ">") && (strings.HasPrefix(bare, "<div") || bare == "</div>"):
			line += "\n"
		}
		r.lines = append(r.lines, lineBreak{len(r.source), number})
		r.source = append(append(r.source, line...), '\n')
	}
	return nil
}

func frontMatterLines(text string) int {
	rest, ok := strings.CutPrefix(text, "---\n")
	first, _, _ := strings.Cut(rest, "\n")
	matter, _, closed := strings.Cut(rest, "\n---")
	if !ok || !closed || !strings.Contains(first, ":") {
		return 0
	}
	return strings.Count(matter, "\n") + 3
}

func (r *markdownReader) moveTo(offset int) int {
	i, found := slices.BinarySearchFunc(r.lines, offset, func(b lineBreak, offset int) int { return b.offset - offset })
	if !found {
		i--
	}
	r.line = r.lines[i].line
	return r.line
}

func (r *markdownReader) visit(node ast.Node, entering bool) (ast.WalkStatus, error) {
	if tag := tagOf(node); tag != "" {
		if entering {
			r.open(tag, r.marksOf(node), r.line)
		} else {
			r.close(tag)
		}
		return ast.WalkContinue, r.err
	}
	if !entering {
		return ast.WalkContinue, nil
	}
	switch n := node.(type) {
	case *ast.Text:
		value := n.Segment.Value(r.source)
		if !n.IsRaw() {
			// Stars in pairs are left over where bold type held only a formula.
			value = util.UnescapePunctuations(bytes.ReplaceAll(value, []byte("**"), nil))
		}
		r.text(html.UnescapeString(r.startSubstep(n, string(value))), r.moveTo(n.Segment.Start))
		if n.SoftLineBreak() || n.HardLineBreak() {
			r.text(" ", r.line)
		}
	case *ast.RawHTML:
		if tag := string(n.Segments.Value(r.source)); r.isPlaceholder(tag) {
			r.text(tag, r.moveTo(n.Segments.At(0).Start))
		} else {
			r.rawHTML(n.Segments)
		}
	case *ast.HTMLBlock:
		if n.HasClosure() {
			n.Lines().Append(n.ClosureLine)
		}
		r.rawHTML(n.Lines())
	case *ast.FencedCodeBlock:
		r.codeBlock(n, string(n.Language(r.source)))
	case *ast.CodeBlock:
		r.codeBlock(n, "")
	case *ast.Image:
		return ast.WalkSkipChildren, nil
	case *ast.Link:
		// A cross-reference that a converter left as "[link]" says nothing.
		if label, ok := n.FirstChild().(*ast.Text); ok && bytes.HasPrefix(r.source[label.Segment.Start:], []byte(`\[`)) {
			return ast.WalkSkipChildren, nil
		}
	}
	return ast.WalkContinue, r.err
}

func (r *markdownReader) codeBlock(n ast.Node, language string) {
	if n.Lines().Len() > 0 {
		r.flush()
		addCode(r.blocks, Code{strings.ToLower(language), string(n.Lines().Value(r.source)), r.moveTo(n.Lines().At(0).Start), r.top().block.In})
	}
}

func (r *markdownReader) marksOf(node ast.Node) marks {
	if list, ok := node.Parent().(*ast.List); ok && list.IsOrdered() && node.Pos() >= 0 {
		marker := bytes.TrimLeft(r.source[node.Pos():], " \t")
		return marks{number: string(marker[:len(marker)-len(bytes.TrimLeft(marker, "0123456789"))])}
	}
	return marks{}
}

// startSubstep opens a lettered item where a line within a list item starts with the next letter, which CommonMark
// takes for running text. It returns the text after the letter.
func (r *markdownReader) startSubstep(n *ast.Text, value string) string {
	above, isText := n.PreviousSibling().(*ast.Text)
	startsLine := isText && (above.SoftLineBreak() || above.HardLineBreak()) || n.PreviousSibling() == nil && n.Parent().PreviousSibling() != nil
	line := r.source[n.Segment.Start:]
	if !startsLine || n.Parent().Parent().Kind() != ast.KindListItem || len(value) < 2 || len(line) < 4 || line[1] != '.' && line[1] != ')' || line[2] != ' ' {
		return value
	}
	if n.Parent().Parent() != r.lettered {
		r.lettered, r.letters = n.Parent().Parent(), 0
	}
	if letter := line[0] | 0x20; letter != 'a'+r.letters {
		return value
	}
	r.letters++
	r.flush()
	top := r.top()
	top.block.Kind, top.block.Level, top.block.Ordered, top.block.Lettered = ListItem, top.listDepth+1, true, true
	return value[2:]
}

// isPlaceholder tells words such as "press <del>" from a tag, which would hide the text after it.
func (r *markdownReader) isPlaceholder(tag string) bool {
	name := strings.ToLower(strings.Trim(tag, "<>"))
	if name == "" || strings.ContainsAny(name, " \n/!?") || isVoid(name) || isBlock(name) {
		return false
	}
	if r.closedTags == nil {
		r.closedTags = map[string]bool{}
		for _, closing := range patterns().closingTag.FindAllSubmatch(r.source, -1) {
			r.closedTags[strings.ToLower(string(closing[1]))] = true
		}
	}
	return !r.closedTags[name]
}

func (r *markdownReader) rawHTML(segments *text.Segments) {
	var source []byte
	first, previous := 0, 0
	for i := range segments.Len() {
		// An empty line that prepare added has the number of the line before it, and must not be counted.
		if segment := segments.At(i); r.moveTo(segment.Start) > previous {
			source, first, previous = append(source, segment.Value(r.source)...), cmp.Or(first, r.line), r.line
		}
	}
	r.html(string(source), first)
}

// tagOf returns the HTML element that a node stands for, or "".
func tagOf(node ast.Node) string {
	switch n := node.(type) {
	case *ast.Heading:
		return "h" + strconv.Itoa(n.Level)
	case *ast.Paragraph, *ast.TextBlock:
		return "p"
	case *ast.List:
		if n.IsOrdered() {
			return "ol"
		}
		return "ul"
	case *ast.Blockquote:
		return "blockquote"
	case *ast.CodeSpan:
		return "code"
	case *ast.ListItem:
		return "li"
	case *ast.Emphasis:
		if n.Level == 2 {
			return "strong"
		}
		return "em"
	case *extended.DefinitionTerm:
		return "dt"
	case *extended.DefinitionDescription:
		return "dd"
	case *extended.Table:
		return "table"
	case *extended.TableHeader, *extended.TableRow:
		return "tr"
	case *extended.TableCell:
		if n.Parent().Kind() == extended.KindTableHeader {
			return "th"
		}
		return "td"
	}
	return ""
}
