package dialect

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// Unseen is a run of lines that are no running text: front matter, an import, an abbreviation, a formula, a comment or a stray mark.
type Unseen struct {
	block
	// Title is that of front matter, and TitleAt its offset.
	Title   string
	TitleAt int
	Comment string
	// end is the offset of the first line after the run.
	end int
}

// Kind is for goldmark.
func (*Unseen) Kind() ast.NodeKind { return kindUnseen }

type unseenParser struct {
	blockParser
	ahead *lookahead
}

func (unseenParser) Trigger() []byte { return []byte("-+ie%$:^{[*") }

func (p unseenParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, offset := peek(reader)
	var u *Unseen
	switch isTop := parent.Kind() == ast.KindDocument; {
	case string(line) == "---" || string(line) == "+++":
		if isTop && !parent.HasChildren() {
			u = p.frontMatter(string(line), offset)
		}
	case line[0] == 'i' || line[0] == 'e':
		if _, inParagraph := pc.LastOpenedBlock().Node.(*ast.Paragraph); isTop && !inParagraph && patterns().module.Match(line) {
			u = &Unseen{end: p.statementEnd(line, offset)}
		}
	case bytes.HasPrefix(line, []byte("%%")):
		u = p.between("%%", "%%", line, offset)
	case bytes.HasPrefix(line, []byte("{/*")):
		u = p.between("{/*", "*/}", line, offset)
	case bytes.HasPrefix(line, []byte("$$")):
		if u = p.between("$$", "$$", line, offset); u != nil {
			u.Comment = ""
		}
	case (line[0] == '*' || line[0] == '-') && patterns().directive.Match(line):
		u = &Unseen{}
	case string(line) == "^" || string(line) == "[TOC]" || len(line) >= 3 && len(bytes.Trim(line, ":")) == 0:
		u = &Unseen{}
	}
	if u == nil {
		return nil, parser.NoChildren
	}
	reader.AdvanceToEOL()
	return u, parser.NoChildren
}

// statementEnd returns the offset after an import or export of MDX. An import ends with the path in quotes, and any
// other statement at the next empty line.
func (p unseenParser) statementEnd(line []byte, offset int) int {
	if line[0] == 'i' && bytes.ContainsAny(line, `'"`) {
		return offset + len(line)
	}
	if blank := p.ahead.next("\n\n", offset); blank >= 0 {
		return blank + 1
	}
	return len(p.ahead.source)
}

// frontMatter reads YAML between "---" and "---" or "...", or TOML between "+++" lines. Between two rules may also stand mere text.
func (p unseenParser) frontMatter(fence string, offset int) *Unseen {
	source := p.ahead.source
	start, at := -1, offset
	for line := range bytes.Lines(source[offset:]) {
		if mark := string(bytes.TrimRight(line, " \t\n")); start < 0 {
			start = at + len(line)
		} else if mark == fence || fence == "---" && mark == "..." {
			if !patterns().matterKey.Match(source[start:at]) {
				return nil
			}
			u := &Unseen{end: at + len(line)}
			if m := patterns().title.FindSubmatchIndex(source[start:at]); m != nil {
				u.Title, u.TitleAt = string(source[start+m[2]:start+m[3]]), start+m[2]
			}
			return u
		}
		at += len(line)
	}
	return nil
}

// between reads from a mark that starts a line to one that ends a later line. Within a paragraph, the inline parser does that.
func (p unseenParser) between(opening, closing string, line []byte, offset int) *Unseen {
	start := offset + len(opening)
	end := p.ahead.next(closing, start)
	if end < offset+len(line) {
		return nil
	}
	if rest, _, _ := bytes.Cut(p.ahead.source[end+len(closing):], []byte("\n")); len(bytes.Trim(rest, " \t.,")) > 0 {
		return nil
	}
	return &Unseen{Comment: string(p.ahead.source[start:end]), end: end + 1}
}

func (unseenParser) Continue(node ast.Node, reader text.Reader, _ parser.Context) parser.State {
	if _, segment := reader.PeekLine(); segment.Start >= node.(*Unseen).end {
		return parser.Close
	}
	reader.AdvanceToEOL()
	return parser.Continue | parser.NoChildren
}

// tagLineParser ends an HTML block after the line of a <div>, in a file that has Markdown go on inside such elements.
type tagLineParser struct {
	blockParser
	applies bool
}

func (tagLineParser) Trigger() []byte { return []byte("<") }

func (p tagLineParser) Open(_ ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, offset := peek(reader)
	if !p.applies || line[len(line)-1] != '>' || !bytes.HasPrefix(line, []byte("<div")) && string(line) != "</div>" {
		return nil, parser.NoChildren
	}
	node := ast.NewHTMLBlock(ast.HTMLBlockType6)
	node.Lines().Append(text.NewSegment(offset, offset+len(line)))
	reader.AdvanceToEOL()
	return node, parser.NoChildren
}
