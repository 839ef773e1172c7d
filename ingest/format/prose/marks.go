package prose

import (
	"cmp"
	"strings"
	"unicode"

	"golang.org/x/net/html"
)

// marks is what an element's attributes say about its content.
type marks struct {
	hidden, aside, term, title bool
	// boxTitle marks the title of an admonition, and tabName the button that shows a tab.
	boxTitle, tabName bool
	box               BoxKind
	label, language   string
	// number is that of an item or of a list's first, and numerals a list's type.
	number, numerals string
}

// marksOfName returns the box that a component, shortcode or class of that name makes, if any.
func marksOfName(name string) marks {
	switch name {
	case "note", "tip", "hint", "info", "important", "warning", "caution", "danger", "attention", "seealso":
		return marks{box: Admonition, label: name}
	case "admonition", "alert", "callout", "notice", "markdown-alert", "theme-admonition":
		return marks{box: Admonition}
	case "tab", "tabitem", "tab-item", "tabpanel", "tab-pane", "tabbed-block":
		return marks{box: Tab}
	case "details", "accordion":
		return marks{box: Details}
	}
	return marks{}
}

// NamesAdmonition reports whether a text starts as a label such as "Note" or "⚠️ Warning: hot" does.
func NamesAdmonition(text string) bool {
	label, _, _ := strings.Cut(text, ":")
	return marksOfName(strings.ToLower(strings.TrimFunc(label, func(r rune) bool { return !unicode.IsLetter(r) }))).label != ""
}

// isComponent reports whether a tag is one of MDX's for a box, such as <Warning>.
func isComponent(tag string) bool { return tag != "details" && marksOfName(tag).box != "" }

func marksOf(token html.Token) marks {
	m := marksOfName(token.Data)
	if token.Data == "html" || token.Data == "body" || token.Data == "main" || token.Data == "article" {
		return m // their classes describe the page's layout
	}
	for _, attribute := range token.Attr {
		value := strings.ToLower(attribute.Val)
		switch attribute.Key {
		case "hidden":
			m.hidden = true
		case "type":
			if m.numerals = attribute.Val; m.box == Admonition {
				m.label = value
			}
		case "label":
			m.label = attribute.Val
		case "lang", "data-lang", "data-language":
			if token.Data == "pre" || token.Data == "code" {
				m.language = value
			}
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
				m.add(name, token.Data)
			}
		}
	}
	// A reader sees every tab in turn.
	m.hidden = m.hidden && m.box != Tab
	return m
}

// add takes in one class or role of an element.
func (m *marks) add(name, tag string) {
	switch name {
	case "nav", "navbar", "navigation", "navbox", "menu", "breadcrumb", "breadcrumbs", "toc", "footer", "banner", "contentinfo",
		"cookie-banner", "skip-link", "headerlink", "mw-editsection", "references", "noteref", "linenos", "lineno",
		"equation", "formula", "math", "katex", "mathjax", "media", "footnote-number", "footnote-refs", "footnote-ref", "footnote-backref":
		m.hidden = true
	case "reference":
		m.hidden = m.hidden || tag != "a" // Sphinx calls every link so
	case "abstract", "learning-objectives", "objectives", "answer", "answers", "solution", "solutions", "problem", "problems":
		m.aside = true
	case "term", "keyterm", "key-term", "glossterm", "glossary-term", "vocab":
		m.term = true
	case "title":
		m.title = true
	case "admonition-title", "markdown-alert-title", "alert-heading", "callout-title":
		m.boxTitle = true
	case "tabbed-labels":
		m.tabName = true
	case "tab":
		m.tabName = tag == "li" || tag == "button" || tag == "a"
	default:
		for _, part := range []string{"exercise", "question", "quiz", "multiple-choice", "assessment"} {
			m.aside = m.aside || strings.Contains(name, part)
		}
		for _, prefix := range []string{"highlight-", "highlight-source-", "language-", "lang-"} {
			if language, ok := strings.CutPrefix(name, prefix); ok {
				m.language = language
			}
		}
		for _, prefix := range []string{"alert-", "alert--", "markdown-alert-", "callout-", "theme-admonition-"} {
			if kind, ok := strings.CutPrefix(name, prefix); ok && marksOfName(kind).label != "" {
				name = kind
			}
		}
		if named := marksOfName(name); named.box != "" && isBlock(tag) && tag != "li" {
			m.box, m.label = named.box, cmp.Or(named.label, m.label)
		}
	}
}
