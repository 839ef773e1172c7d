package rdf

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/cayleygraph/quad"
	"github.com/piprate/json-gold/ld"
)

// flattener turns an expanded JSON-LD document into quads. The processor's own conversion drops each statement
// with a relative name, rounds numbers, and slows with the square of the number of a property's values.
type flattener struct {
	quads  []quad.Quad
	blanks map[string]quad.BNode
	made   int
	err    error
}

type object = map[string]any

func (f *flattener) add(subject, predicate, value, label quad.Value) {
	f.quads = append(f.quads, quad.Quad{Subject: subject, Predicate: predicate, Object: value, Label: label})
}

func (f *flattener) newBlank() quad.BNode {
	f.made++
	return quad.BNode("b" + strconv.Itoa(f.made-1))
}

func (f *flattener) name(id string) quad.Value {
	if !strings.HasPrefix(id, "_:") {
		return quad.IRI(strings.TrimPrefix(id, plainNames))
	}
	if _, met := f.blanks[id]; !met {
		f.blanks[id] = f.newBlank()
	}
	return f.blanks[id]
}

// values adds the quads within some nodes, lists and literals, and returns what stands for each.
func (f *flattener) values(items any, label quad.Value) []quad.Value {
	var values []quad.Value
	for _, item := range ld.Arrayify(items) {
		switch item := item.(object); {
		case ld.IsValue(item):
			values = append(values, f.literal(item))
		case ld.IsList(item):
			values = append(values, f.list(f.values(item["@list"], label), label))
		default:
			values = append(values, f.node(item, label))
		}
	}
	return values
}

func (f *flattener) node(node object, label quad.Value) (subject quad.Value) {
	if id, named := node["@id"].(string); named {
		subject = f.name(id)
	} else {
		subject = f.newBlank()
	}
	for _, key := range slices.Sorted(maps.Keys(node)) { // in order, so that blank nodes are numbered alike each time
		switch value := node[key]; {
		case key == "@type":
			for _, kind := range ld.Arrayify(value) {
				f.add(subject, quad.IRI(ld.RDFType), f.name(kind.(string)), label)
			}
		case key == "@graph":
			f.values(value, subject)
		case key == "@included":
			f.values(value, label)
		case key == "@reverse":
			for _, property := range slices.Sorted(maps.Keys(value.(object))) {
				for _, other := range f.values(value.(object)[property], label) {
					f.add(other, f.property(property), subject, label)
				}
			}
		case !ld.IsKeyword(key):
			for _, other := range f.values(value, label) {
				f.add(subject, f.property(key), other, label)
			}
		}
	}
	return subject
}

func (f *flattener) property(key string) quad.Value {
	if strings.HasPrefix(key, "_:") {
		f.err = fmt.Errorf("the blank node %s cannot be a property", key)
	}
	return f.name(key)
}

func (f *flattener) list(items []quad.Value, label quad.Value) quad.Value {
	var rest quad.Value = quad.IRI(ld.RDFNil)
	for _, item := range slices.Backward(items) {
		cell := f.newBlank()
		f.add(cell, quad.IRI(ld.RDFFirst), item, label)
		f.add(cell, quad.IRI(ld.RDFRest), rest, label)
		rest = cell
	}
	return rest
}

var languageTag = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[a-zA-Z]+(-[a-zA-Z0-9]+)*$`) })

func (f *flattener) literal(literal object) quad.Value {
	value := literal["@value"]
	text := fmt.Sprint(value)
	datatype, _ := literal["@type"].(string)
	_, isNumber := value.(json.Number)
	_, isTruth := value.(bool)
	switch language, tagged := literal["@language"].(string); {
	case tagged:
		if !languageTag().MatchString(language) {
			f.err = fmt.Errorf("%q is not a language tag", language)
		}
		return quad.LangString{Value: quad.String(text), Lang: language}
	case datatype == "@json":
		encoded, _ := json.Marshal(value) // it was JSON a moment ago
		text, datatype = string(encoded), ld.RDFJSONLiteral
	case datatype != "":
	case isTruth:
		datatype = ld.XSDBoolean
	case isNumber && strings.ContainsAny(text, ".eE"):
		datatype = ld.XSDDouble
	case isNumber:
		datatype = ld.XSDInteger
	default:
		return quad.String(text)
	}
	return quad.TypedString{Value: quad.String(text), Type: quad.IRI(strings.TrimPrefix(datatype, plainNames))}
}
