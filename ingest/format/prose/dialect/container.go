package dialect

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// Container holds blocks under a name: an admonition, a tab, a component or a shortcode.
type Container struct {
	block
	// Name is in lower case: "warning", "tabitem". Style is a kind that an attribute gives, as in <Callout type="warning">.
	Name, Style, Title string
	// Marked says that the syntax itself makes it an admonition, whatever its name.
	Marked bool
	// closes tells the line that ends the container. It is nil if the content is indented.
	closes func(line []byte) bool
	// endTag also ends the container at the end of a line of text.
	endTag []byte
	// contentStart is the offset after the opening mark, which may take several lines.
	contentStart int
	// indent is that of the content's first line, or -1.
	indent int
	ended  bool
}

// Kind is for goldmark.
func (*Container) Kind() ast.NodeKind { return kindContainer }

type containerParser struct {
	blockParser
	ahead *lookahead
}

func (containerParser) Trigger() []byte { return []byte("!?=:/<{") }

func (p containerParser) Open(_ ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	// Each line costs as much as it is deep. The reader refuses a text long before this depth.
	const deepest = 300
	if len(pc.OpenedBlocks()) > deepest {
		return nil, parser.NoChildren
	}
	line, offset := peek(reader)
	var c *Container
	switch line[0] {
	case '<':
		c = p.component(offset)
	case '{':
		c = p.shortcode(line, offset)
	case ':', '/':
		c = fenced(line)
	default:
		c = indented(line)
	}
	if c == nil {
		return nil, parser.NoChildren
	}
	c.Name, c.Style, c.indent = strings.ToLower(c.Name), strings.ToLower(c.Style), -1
	reader.AdvanceToEOL()
	return c, parser.HasChildren
}

// indented opens MkDocs's `!!! note "Title"`, `??? note` and `=== "Tab"`.
func indented(line []byte) *Container {
	m := patterns().indented.FindStringSubmatch(string(line))
	switch {
	case m == nil || m[1]+m[2]+m[4] == "":
		return nil
	case line[0] == '=':
		return &Container{Name: "tab", Title: m[4]}
	case m[3] != "" && m[1] != strings.ToLower(m[1]) && !slices.Contains([]string{"note", "tip", "warning", "caution", "danger", "important"}, strings.ToLower(m[1])):
		return nil // a title without quotes is a common slip, but this is a sentence
	case m[3] == "inline" || m[3] == "inline end":
		m[3] = ""
	}
	return &Container{Name: cmp.Or(m[1], "note"), Title: m[2] + m[3], Marked: true}
}

// fenced opens ":::tip[Title]", "::: warning Title", "::: {.note}" and "/// note | Title".
func fenced(line []byte) *Container {
	m := patterns().fenced.FindStringSubmatch(string(line))
	if m == nil {
		return nil
	}
	closes := func(line []byte) bool { return len(line) >= 3 && len(bytes.Trim(line, m[1][:1])) == 0 }
	return &Container{Name: strings.TrimPrefix(m[2]+m[3], "callout-"), Title: strings.Trim(m[4]+m[5], ": "), closes: closes}
}

// shortcode opens Hugo's {{< note >}} and GitBook's {% hint style="warning" %}, if it is closed later on.
func (p containerParser) shortcode(line []byte, offset int) *Container {
	m := patterns().shortcode.FindStringSubmatch(string(line))
	if m == nil {
		return nil
	}
	end := "/" + m[2]
	if !strings.HasPrefix(m[1], "{{") {
		end = "end" + m[2]
	}
	if p.ahead.next(end, offset) < 0 || m[2] == "highlight" || m[2] == "raw" {
		return nil
	}
	c := &Container{Name: m[2], closes: func(line []byte) bool {
		return bytes.HasPrefix(line, []byte("{")) && string(bytes.Trim(line, "{}<>%- ")) == end
	}}
	c.readAttributes(m[3])
	return c
}

// component opens MDX's <TabItem label="macOS"> on lines of its own, whose content is Markdown however it is indented.
func (p containerParser) component(offset int) *Container {
	source := p.ahead.source[offset:]
	name, length := componentTag(source)
	if rest, _, _ := bytes.Cut(source[length:], []byte("\n")); length == 0 || len(bytes.TrimSpace(rest)) > 0 {
		return nil
	}
	c := &Container{Name: name, endTag: []byte("</" + name + ">"), contentStart: offset + length}
	if c.ended = source[length-2] == '/'; !c.ended && p.ahead.next(string(c.endTag), offset) < 0 {
		return nil
	}
	c.closes = func(line []byte) bool { return bytes.Equal(line, c.endTag) }
	c.readAttributes(string(source[:length]))
	return c
}

// componentTag returns the name and length of a tag such as <Tabs values={[1, 2]}> at the start of a text, or 0.
func componentTag(source []byte) (name string, length int) {
	const longest = 4 << 10
	end := bytes.IndexAny(source[:min(len(source), 64)], " \n/>")
	if end < 3 || source[1] < 'A' || source[1] > 'Z' || bytes.Equal(source[:end], bytes.ToUpper(source[:end])) {
		return "", 0
	}
	var quote byte
	braces := 0
	for i, c := range source[:min(len(source), longest)] {
		switch {
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'' && braces == 0:
			quote = c
		case c == '{':
			braces++
		case c == '}':
			braces--
		case c == '>' && braces == 0:
			return string(source[1:end]), i + 1
		}
	}
	return "", 0
}

func (c *Container) readAttributes(tag string) {
	values := map[string]string{}
	for _, m := range patterns().attribute.FindAllStringSubmatch(tag, -1) {
		values[m[1]] = cmp.Or(values[m[1]], m[2], m[3])
	}
	c.Title = cmp.Or(values["label"], values["title"], values["header"])
	c.Style = cmp.Or(values["type"], values["style"], values["color"], values["variant"])
	if name := strings.ToLower(c.Name); name == "tab" || name == "tabitem" {
		c.Title = cmp.Or(c.Title, values["name"], values["value"], values[""])
	}
}

func (containerParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	const goOn = parser.Continue | parser.HasChildren
	c := node.(*Container)
	line, offset := peek(reader)
	switch {
	case offset < c.contentStart:
		reader.AdvanceToEOL()
		return goOn
	case c.ended:
		return parser.Close
	case len(line) == 0:
		return goOn
	case c.closes == nil && indentOf(reader) < 2:
		return parser.Close
	case c.closes != nil && c.closes(line) && !claimedBelow(c, line, pc):
		reader.AdvanceToEOL()
		return parser.Close
	}
	if c.indent < 0 {
		if c.indent = indentOf(reader); c.closes == nil {
			c.indent = min(c.indent, 4)
		}
	}
	c.ended = c.endTag != nil && bytes.HasSuffix(line, c.endTag) && !bytes.Contains(line, append([]byte("<"), c.endTag[2:len(c.endTag)-1]...)) && !claimedBelow(c, c.endTag, pc)
	unindent(reader, c.indent)
	return goOn
}

// claimedBelow reports whether a closing line belongs to something within a container: code, or another container.
func claimedBelow(c *Container, line []byte, pc parser.Context) bool {
	open := pc.OpenedBlocks()
	at := slices.IndexFunc(open, func(b parser.Block) bool { return b.Node == ast.Node(c) })
	return slices.ContainsFunc(open[at+1:], func(b parser.Block) bool {
		inner, ok := b.Node.(*Container)
		return ok && inner.closes != nil && !inner.ended && inner.closes(line) || b.Node.Kind() == ast.KindFencedCodeBlock
	})
}

// Callout is the first line of a quotation that is an alert, as in "> [!WARNING]". Its children are its title.
type Callout struct {
	block
	Name string
}

// Kind is for goldmark.
func (*Callout) Kind() ast.NodeKind { return kindCallout }

type calloutParser struct{ blockParser }

func (calloutParser) Trigger() []byte { return []byte("[") }

func (calloutParser) Open(parent ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	if parent.Kind() != ast.KindBlockquote || parent.HasChildren() {
		return nil, parser.NoChildren
	}
	line, offset := peek(reader)
	m := patterns().callout.FindSubmatch(line)
	if m == nil {
		return nil, parser.NoChildren
	}
	c := &Callout{Name: strings.ToLower(string(m[1]))}
	if len(m[0]) < len(line) {
		c.Lines().Append(text.NewSegment(offset+len(m[0]), offset+len(line)))
	}
	reader.AdvanceToEOL()
	return c, parser.NoChildren
}
