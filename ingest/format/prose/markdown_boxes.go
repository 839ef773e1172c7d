package prose

import (
	"bytes"
	"strconv"

	"github.com/yuin/goldmark/ast"
	extended "github.com/yuin/goldmark/extension/ast"

	"procreason/ingest/format/prose/dialect"
)

// tagOf returns the HTML element that a node stands for, or "".
func tagOf(node ast.Node) string {
	switch n := node.(type) {
	case *ast.Heading:
		return "h" + strconv.Itoa(n.Level)
	case *ast.Paragraph, *ast.TextBlock, *dialect.Callout:
		return "p"
	case *ast.List:
		if n.IsOrdered() {
			return "ol"
		}
		return "ul"
	case *ast.ListItem:
		return "li"
	case *ast.Blockquote:
		return "blockquote"
	case *ast.CodeSpan:
		return "code"
	case *ast.Link:
		return "a"
	case *ast.Emphasis:
		if n.Level == 2 {
			return "strong"
		}
		return "em"
	case *extended.Strikethrough:
		return "del"
	case *extended.Footnote:
		return "aside"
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

// marksOf returns the attributes of that element.
func (r *markdownReader) marksOf(node ast.Node) marks {
	switch n := node.(type) {
	case *ast.ListItem:
		marker := bytes.TrimLeft(r.source[max(0, n.Pos()):], " \t")
		return marks{number: string(marker[:len(marker)-len(bytes.TrimLeft(marker, "0123456789"))])}
	case *ast.Blockquote:
		if callout, ok := n.FirstChild().(*dialect.Callout); ok {
			return marks{box: Admonition, label: callout.Name}
		}
	case *dialect.Callout:
		return marks{boxTitle: true}
	case *extended.Footnote:
		return marks{box: Footnote}
	}
	return marks{}
}

// enter and leave keep a node's scopes apart, so that an element that is left open in it ends with it.
func (r *markdownReader) enter() { r.depths = append(r.depths, len(r.scopes)) }

func (r *markdownReader) leave() {
	r.closeTo(r.depths[len(r.depths)-1])
	r.depths = r.depths[:len(r.depths)-1]
}

func (r *markdownReader) container(c *dialect.Container, entering bool) {
	if !entering {
		r.leave()
		return
	}
	m := marksOfName(c.Name)
	if c.Marked && m.box != Admonition {
		m = marks{box: Admonition, label: c.Name}
	}
	if m.box == Tab {
		m.label = c.Title
	} else if m.box == Admonition && c.Style != "" {
		m.label = c.Style
	}
	r.enter()
	r.open("section", m, r.moveTo(c.Pos()))
	r.boxTitle(c.Title, r.line)
}

func (r *markdownReader) typedItem(item *dialect.Item, entering bool) {
	if !entering {
		r.leave()
		return
	}
	r.enter()
	switch r.moveTo(item.Pos()); {
	case item.Label == "":
		r.open("ul", marks{}, r.line)
	case item.Label[0] <= '9':
		r.open("ol", marks{}, r.line)
	default:
		r.open("ol", marks{numerals: "a"}, r.line)
	}
	if list := r.lists[item.Follows]; list != nil {
		r.top().block.In = list
	}
	r.lists[item] = r.top().block.In
	r.open("li", marks{number: item.Label}, r.line)
}
