package prose

import (
	"bytes"
	"html"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"procreason/ingest/format/prose/dialect"
	"procreason/ingest/format/textfile"
)

// markdownReader feeds an outline from goldmark's tree.
type markdownReader struct {
	*outline
	source []byte
	// lines holds the offset of each line.
	lines []int
	line  int
	title Block
	// depths holds, for each open container, the number of scopes outside it.
	depths []int
	// lists holds the list of each typed item.
	lists map[*dialect.Item]*Box
	// closedTags holds the elements that are closed anywhere in the file, once that has been asked.
	closedTags map[string]bool
}

func readMarkdown(file textfile.File) (Document, error) {
	file.Text = textfile.Untangle(file.Text)
	if err := checkMarkdown(file); err != nil {
		return Document{}, err
	}
	source := append(append(make([]byte, 0, len(file.Text)+1), file.Text...), '\n')
	r := markdownReader{outline: newOutline(file.Name), source: source, lists: map[*dialect.Item]*Box{}}
	offset := 0
	for line := range bytes.Lines(r.source) {
		r.lines, offset = append(r.lines, offset), offset+len(line)
	}
	tree := dialect.Parse(r.source)
	r.blocks = make([]Block, 0, tree.ChildCount())
	// Each part of the tree is let go once it is read, so that the tree shrinks as the blocks grow.
	for part := tree.FirstChild(); part != nil; part = tree.FirstChild() {
		if err := ast.Walk(part, r.visit); err != nil {
			return Document{}, err
		}
		tree.RemoveChild(tree, part)
	}
	d, err := r.finish()
	d.Title = r.title
	return d, err
}

func (r *markdownReader) moveTo(offset int) int {
	r.line, _ = slices.BinarySearch(r.lines, max(0, offset)+1)
	return r.line
}

func (r *markdownReader) visit(node ast.Node, entering bool) (ast.WalkStatus, error) {
	switch n := node.(type) {
	case *dialect.Container:
		r.container(n, entering)
	case *dialect.Item:
		r.typedItem(n, entering)
	default:
		if tag := tagOf(node); tag != "" && entering {
			r.open(tag, r.marksOf(node), r.line)
		} else if tag != "" {
			r.close(tag)
		} else if entering {
			return r.leaf(node), r.err
		}
	}
	if link, ok := node.(*ast.Link); ok {
		// A cross-reference that a converter left as "[link]" says nothing.
		if label, ok := link.FirstChild().(*ast.Text); ok && bytes.HasPrefix(r.source[label.Segment.Start:], []byte(`\[`)) {
			return ast.WalkSkipChildren, nil
		}
	}
	return ast.WalkContinue, r.err
}

// leaf reads a node that stands for no element.
func (r *markdownReader) leaf(node ast.Node) ast.WalkStatus {
	switch n := node.(type) {
	case *ast.Text:
		value := string(n.Segment.Value(r.source))
		if !n.IsRaw() {
			value = unescape(r.withoutStrayBold(n.Segment))
		}
		if r.text(value, r.moveTo(n.Segment.Start)); n.SoftLineBreak() || n.HardLineBreak() {
			r.text(" ", r.line)
		}
	case *ast.AutoLink:
		r.linkText(string(n.Label(r.source)), r.moveTo(n.Pos()))
	case *dialect.Inline:
		if r.comment(n.Comment, r.moveTo(n.Pos())); n.IsLink {
			r.linkText(n.Shown, r.line)
		} else {
			r.text(n.Shown, r.line)
		}
	case *dialect.Unseen:
		if r.comment(n.Comment, r.moveTo(n.Pos())); n.Title != "" {
			r.title = Block{Kind: Heading, Level: 1, Text: textfile.Squeeze(n.Title), Line: r.moveTo(n.TitleAt)}
		}
	case *ast.LinkReferenceDefinition:
		// People write a comment as a link to nowhere: [//]: # (text).
		if string(n.Destination) == "#" || len(n.Destination) == 0 {
			r.comment(string(n.Title), r.moveTo(n.Pos()))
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
		return ast.WalkSkipChildren
	}
	return ast.WalkContinue
}

// withoutStrayBold returns a text without the stars of bold type that was closed badly, as in "**Note: **". It keeps 2 ** 3, 2**3 and src/**/a.
func (r *markdownReader) withoutStrayBold(segment text.Segment) string {
	var kept []byte
	from := segment.Start
	for at := from; at+2 <= segment.Stop; at++ {
		if r.source[at] != '*' || r.source[at+1] != '*' || at < from {
			continue
		}
		before, after := r.source[max(0, at-1)], r.source[at+2]
		isOperator := before == ' ' && after == ' ' || util.IsAlphaNumeric(before) && util.IsAlphaNumeric(after)
		if !isOperator && before != '/' && after != '/' && before != '\\' {
			kept, from = append(kept, r.source[from:at]...), at+2
		}
	}
	return string(kept) + string(r.source[from:segment.Stop])
}

// unescape resolves entities and backslashes in one pass, so that "\&amp;" is no entity.
func unescape(value string) string {
	var plain strings.Builder
	for {
		before, after, found := strings.Cut(value, `\`)
		plain.WriteString(html.UnescapeString(before))
		switch {
		case !found:
			return plain.String()
		case after != "" && util.IsPunct(after[0]):
			plain.WriteByte(after[0])
			value = after[1:]
		default:
			plain.WriteByte('\\')
			value = after
		}
	}
}

func (r *markdownReader) linkText(text string, line int) {
	r.open("a", marks{}, line)
	r.text(text, line)
	r.close("a")
}

func (r *markdownReader) codeBlock(n ast.Node, language string) {
	if n.Lines().Len() == 0 {
		return
	}
	code := Code{Text: string(n.Lines().Value(r.source)), Line: r.moveTo(n.Lines().At(0).Start), In: r.top().block.In}
	// A fence that is indented too far is still meant as one.
	if fenced, ok := strings.CutPrefix(strings.TrimSpace(code.Text), "```"); ok && n.Kind() == ast.KindCodeBlock {
		language, code.Text, _ = strings.Cut(strings.TrimSuffix(fenced, "```"), "\n")
		code.Line++
	}
	// As in "{.bash}", "bash,ignore" and "sh{1,3}".
	if names := strings.FieldsFunc(language, func(r rune) bool { return strings.ContainsRune("{}., :", r) }); len(names) > 0 {
		code.Language = strings.ToLower(names[0])
	}
	if r.flush(); !r.top().hidden {
		addCode(r.blocks, code)
	}
}

// isPlaceholder tells words such as "press <del>" from a tag, which would hide the text after it.
func (r *markdownReader) isPlaceholder(tag string) bool {
	name := strings.ToLower(strings.Trim(tag, "<>"))
	first, _, _ := strings.Cut(name, " ")
	if name == "" || strings.ContainsAny(name, "=\n/!?") || isVoid(first) || isBlock(first) && !isComponent(first) {
		return false
	}
	if r.closedTags == nil {
		r.closedTags = map[string]bool{}
		for _, closing := range patterns().closingTag.FindAllSubmatch(r.source, -1) {
			r.closedTags[strings.ToLower(string(closing[1]))] = true
		}
	}
	return !r.closedTags[first]
}

func (r *markdownReader) rawHTML(segments *text.Segments) {
	if segments.Len() > 0 {
		r.html(string(segments.Value(r.source)), r.moveTo(segments.At(0).Start))
	}
}
