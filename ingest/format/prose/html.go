package prose

import (
	"strings"

	"golang.org/x/net/html"

	"procreason/ingest/format/textfile"
)

func readHTML(file textfile.File) (Document, error) {
	o := newOutline(file.Name)
	o.html(file.Text, 1)
	return o.finish()
}

// html feeds the outline a piece of HTML that starts on that line. It takes tokens, because a parsed tree has no lines.
func (o *outline) html(source string, line int) {
	tokens := html.NewTokenizer(strings.NewReader(source))
	for o.err == nil {
		kind := tokens.Next()
		lines := strings.Count(string(tokens.Raw()), "\n")
		switch kind {
		case html.ErrorToken:
			return
		case html.TextToken:
			if o.top().verbatim {
				o.text(string(tokens.Text()), line)
			} else if !o.top().hidden {
				o.text(withoutTeX(string(tokens.Text())), line)
			}
		case html.CommentToken:
			o.comment(string(tokens.Text()), line)
		case html.EndTagToken:
			name, _ := tokens.TagName()
			o.close(string(name))
		case html.SelfClosingTagToken:
			tokens.NextIsNotRawText()
			o.emptyElement(tokens.Token().Data, line)
		case html.StartTagToken:
			if token := tokens.Token(); isVoid(token.Data) {
				o.emptyElement(token.Data, line)
			} else {
				o.open(token.Data, marksOf(token), line)
			}
		}
		line += lines
	}
}

func (o *outline) comment(text string, line int) {
	if text = textfile.Squeeze(text); text != "" {
		o.comments = append(o.comments, Comment{text, line})
	}
}

func (o *outline) emptyElement(tag string, line int) {
	// Two breaks in a row end a paragraph.
	const afterBreak = " \t"
	if n := len(o.draft.lines); tag == "hr" || tag == "br" && n > 0 && strings.HasSuffix(string(o.draft.lines[n-1].text), afterBreak) {
		o.flush()
	} else if tag == "br" {
		o.text(afterBreak, line)
	}
}

// marks is what an element's attributes say about its content.
type marks struct {
	hidden, aside, term, title, boxTitle bool
	box                                  BoxKind
	label, language                      string
	// number is that of an item or of a list's first, and numerals a list's type.
	number, numerals string
}

func marksOf(token html.Token) marks {
	var m marks
	if token.Data == "html" || token.Data == "body" || token.Data == "main" || token.Data == "article" {
		return m // their classes describe the page's layout
	}
	for _, attribute := range token.Attr {
		value := strings.ToLower(attribute.Val)
		switch attribute.Key {
		case "hidden":
			m.hidden = true
		case "type":
			m.numerals = attribute.Val
		case "start", "value":
			m.number = value
		case "aria-hidden":
			m.hidden = m.hidden || value == "true"
		case "style":
			value = strings.ReplaceAll(value, " ", "")
			m.hidden = m.hidden || strings.Contains(value, "display:none")
			m.term = m.term || strings.Contains(value, "font-weight:bold") || strings.Contains(value, "font-weight:700")
		case "class", "data-type", "role", "epub:type":
			for name := range strings.FieldsSeq(value) {
				m.add(name)
			}
		}
	}
	return m
}

func (m *marks) add(name string) {
	switch name {
	case "nav", "navbar", "navigation", "navbox", "menu", "breadcrumb", "breadcrumbs", "toc", "footer", "banner", "contentinfo",
		"cookie-banner", "skip-link", "headerlink", "mw-editsection", "reference", "references", "noteref",
		"equation", "formula", "math", "katex", "mathjax", "media", "footnote-number", "footnote-refs":
		m.hidden = true
	case "abstract", "learning-objectives", "objectives", "answer", "answers", "solution", "solutions", "problem", "problems":
		m.aside = true
	case "term", "keyterm", "key-term", "glossterm", "glossary-term", "vocab":
		m.term = true
	case "title":
		m.title = true
	default:
		for _, part := range []string{"exercise", "question", "quiz", "multiple-choice", "assessment"} {
			m.aside = m.aside || strings.Contains(name, part)
		}
	}
}

func isHidden(tag string) bool {
	switch tag {
	case "script", "style", "title", "noscript", "template", "nav", "footer", "math", "m:math", "mml:math", "svg",
		"iframe", "object", "video", "audio", "canvas", "button", "select", "textarea", "del", "s":
		return true
	}
	return false
}

func isVoid(tag string) bool {
	switch tag {
	case "area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param", "source", "track", "wbr":
		return true
	}
	return false
}

func isBlock(tag string) bool {
	switch tag {
	case "p", "div", "h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "li", "dl", "dt", "dd", "table", "tr", "td", "th", "caption",
		"blockquote", "pre", "section", "article", "aside", "main", "header", "footer", "nav", "figure", "figcaption",
		"details", "summary", "form", "fieldset", "address", "center", "body":
		return true
	}
	return false
}
