package syntax

import (
	"strconv"
	"strings"

	"github.com/cayleygraph/quad"

	"procreason/graph"
)

// literal returns the value of a text with a tag, which is @language or ^^<type>. It is the value that the same
// literal has in an RDF file, so the two match.
func literal(text, tag string) graph.Term {
	if language, ok := strings.CutPrefix(tag, "@"); ok {
		return graph.TermOf(quad.LangString{Value: quad.String(text), Lang: language})
	}
	datatype := tag[len("^^<") : len(tag)-1]
	if unescaped, err := strconv.Unquote(`"` + datatype + `"`); err == nil {
		datatype = unescaped
	}
	return Checked(graph.TermOf(quad.TypedString{Value: quad.String(text), Type: quad.IRI(datatype)}))
}

// Checked takes a value that was read from an RDF literal. If its type is <reason:term>, it returns the value that the
// same term has in a rule file. A text that is no term without variables stays a literal, as a misspelt number does.
func Checked(value graph.Term) graph.Term {
	if value.Kind != graph.KindCompound {
		return value
	}
	if t, err := ParseTerm(NewSource("", value.Text)); err == nil {
		if canonical, ok := t.Ground(); ok {
			return canonical
		}
	}
	return graph.MisspeltCompound(value.Text)
}

// TextAndTag returns a value's text. An RDF literal's comes without its quotes and escapes, and with its tag apart.
func TextAndTag(value graph.Term) (text, tag string) {
	end := strings.LastIndexByte(value.Text, '"')
	if value.Kind != graph.KindLiteral || end <= 0 {
		return value.Text, ""
	}
	text, err := strconv.Unquote(value.Text[:end+1])
	if err != nil { // stores of format 2 hold the literals of rule files unescaped
		text = value.Text[1:end]
	}
	return text, value.Text[end+1:]
}
