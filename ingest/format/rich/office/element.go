package office

import (
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"strconv"
	"strings"
)

// element is an XML element, known by its name without the prefix. A nil element has nothing, so paths need no checks.
type element struct {
	name       string
	attributes []xml.Attr
	children   []*element
	text       string
}

func (a *archive) parse(content io.Reader) (*element, error) {
	decoder, open := xml.NewDecoder(content), []*element{{}}
	var text []byte
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) && len(open[0].children) > 0 {
			return open[0].children[0], nil
		} else if err = cmp.Or(err, a.ctx.Err()); err != nil {
			return nil, err
		}
		switch top := open[len(open)-1]; token := token.(type) {
		case xml.StartElement:
			if a.elements += 1 + len(token.Attr)/8; a.elements > maxElements {
				return nil, a.tooLarge("%d million XML elements", maxElements/1_000_000)
			} else if len(open) > maxNesting {
				return nil, a.tooLarge("%d levels of XML", maxNesting)
			}
			e := &element{name: token.Name.Local, attributes: token.Attr}
			// Alternatives hold the same content again, for older programs.
			if top.name != "AlternateContent" || top.children == nil {
				top.children = append(top.children, e)
			}
			open, text = append(open, e), text[:0]
		case xml.CharData:
			text = append(text, token...)
		case xml.EndElement:
			if top.name == "t" {
				top.text = strings.Map(plainSpace, string(text))
			}
			open = open[:len(open)-1]
		}
	}
}

// at follows a path of names down, to the first child of each.
func (e *element) at(path ...string) *element {
	if e == nil || len(path) == 0 {
		return e
	}
	for _, child := range e.children {
		if child.name == path[0] {
			return child.at(path[1:]...)
		}
	}
	return nil
}

// all returns the outermost elements of a name, at any depth.
func (e *element) all(name string) (found []*element) {
	for _, child := range e.content() {
		if child.name == name {
			found = append(found, child)
		} else {
			found = append(found, child.all(name)...)
		}
	}
	return found
}

func (e *element) content() []*element {
	if e == nil {
		return nil
	}
	return e.children
}

// attr returns an attribute. Of two with one name, as id and r:id, it returns the one with a prefix.
func (e *element) attr(name string) (value string) {
	if e == nil {
		return ""
	}
	for _, a := range e.attributes {
		if a.Name.Local == name && (value == "" || a.Name.Space != "") {
			value = a.Value
		}
	}
	return value
}

func (e *element) value() string { return e.attr("val") }

// number returns an attribute as a number, or else the default.
func (e *element) number(name string, otherwise int) int {
	if n, err := strconv.Atoi(e.attr(name)); err == nil {
		return n
	}
	return otherwise
}

// isOn reads a switch such as <w:b/> or <w:b w:val="0"/>.
func (e *element) isOn() bool { return e != nil && (e.value() == "" || isTrue(e.value())) }

func isTrue(value string) bool { return value == "1" || value == "true" || value == "on" }

// words returns all the text below an element.
func (e *element) words() string {
	var text strings.Builder
	for _, t := range e.all("t") {
		text.WriteString(t.text)
	}
	return text.String()
}

// layers holds the sources of some properties, the one that wins first.
type layers []*element

// at returns the property at a path, from the first layer that has it.
func (l layers) at(path ...string) *element {
	for _, layer := range l {
		if e := layer.at(path...); e != nil {
			return e
		}
	}
	return nil
}

// formula returns an equation that is a plain row of signs. Fractions, roots and powers would be garbled as one.
func formula(e *element) (text string, ok bool) {
	for _, name := range []string{"f", "rad", "sSup", "sSubSup", "sPre", "nary", "d", "m", "eqArr", "acc", "bar"} {
		if e.all(name) != nil {
			return " ", false
		}
	}
	return e.words(), true
}

// plainSpace makes spaces of hard spaces and of the XML's own line ends, which break no line on the page.
func plainSpace(r rune) rune {
	if r == '\n' || r == '\r' || r == '\u00a0' {
		return ' '
	}
	return r
}
