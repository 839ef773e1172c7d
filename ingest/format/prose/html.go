package prose

import (
	"bytes"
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
			if o.top().namesTab {
				o.nameTab(string(tokens.Text()))
			} else if o.top().verbatim {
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
				o.openElement(token, line)
			}
		}
		line += lines
	}
}

func (o *outline) openElement(token html.Token, line int) {
	m := marksOf(token)
	if m.box == Tab && m.label == "" && len(o.tabNames) > 0 {
		m.label, o.tabNames = o.tabNames[0], o.tabNames[1:]
	}
	if o.open(token.Data, m, line); m.box == Tab {
		o.boxTitle(m.label, line)
	}
}

// nameTab keeps the text of a tab's button. The buttons stand together, above the tabs.
func (o *outline) nameTab(text string) {
	if text = textfile.Squeeze(text); text != "" {
		o.tabNames = append(o.tabNames, text)
	}
}

// boxTitle adds a title that a mark or an attribute holds.
func (o *outline) boxTitle(title string, line int) {
	o.open("p", marks{boxTitle: true}, line)
	o.text(title, line)
	o.close("p")
}

func (o *outline) comment(text string, line int) {
	if text = textfile.Squeeze(text); text != "" {
		o.comments = append(o.comments, Comment{Text: text, Line: line})
	}
}

func (o *outline) emptyElement(tag string, line int) {
	// Two breaks in a row end a paragraph. In a table's cell, which can hold no paragraphs in Markdown, one does.
	const afterBreak = " \t"
	n := len(o.draft.lines)
	switch {
	case tag == "br" && o.top().verbatim:
		o.text("\n", line)
	case tag == "hr", tag == "br" && n > 0 && (o.top().block.Kind == Cell || bytes.HasSuffix(o.draft.lines[n-1].text, []byte(afterBreak))):
		o.flush()
	case tag == "br":
		o.text(afterBreak, line)
	}
}

func isHidden(tag string) bool {
	switch tag {
	case "script", "style", "title", "noscript", "template", "nav", "math", "m:math", "mml:math", "svg",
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
	return isComponent(tag)
}
