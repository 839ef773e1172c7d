package rdf

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/cayleygraph/quad"
	"github.com/cayleygraph/quad/jsonld"
	"github.com/piprate/json-gold/ld"

	"procreason/graph"
	"procreason/query/diag"
)

const (
	// plainNames is the vocabulary of a key that no context defines, which JSON-LD would otherwise drop in silence.
	plainNames = "plain-name:"
	// standIn starts the IRI that takes the place of each name while Cayley reads the document.
	standIn = "name:"
)

// ReadJSONLD reads a JSON-LD document. It fetches no context and opens no other file. The source names the file.
func ReadJSONLD(ctx context.Context, text, source string) ([]*graph.Batch, error) {
	document, err := decodeJSON(text, source)
	if err != nil {
		return nil, err
	}
	// The processor cannot be cancelled, so it is left to finish on its own.
	var quads []quad.Quad
	finished := make(chan error, 1)
	go func() {
		var err error
		quads, err = quadsOf(document)
		finished <- err
	}()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case err := <-finished:
		if err != nil {
			return nil, explain(err, text, source)
		}
	}
	l := newLoader(source, nil)
	for _, q := range quads {
		if err := l.add(l.convert(q, 0)); err != nil {
			return nil, err
		}
	}
	return l.batches()
}

func decodeJSON(text, source string) (document any, err error) {
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), new(json.RawMessage))); ok {
		return nil, diag.At(source, lineAt(text, int(syntax.Offset)-1), "this is not JSON: %v", syntax)
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&document); err != nil {
		return nil, err
	}
	switch document.(type) {
	case map[string]any, []any:
		floatVersions(document)
		return document, nil
	}
	return nil, diag.At(source, 1, "a JSON-LD document is an object or a list")
}

// floatVersions turns each "@version" into the float that the processor expects. Other numbers keep their digits.
func floatVersions(value any) {
	switch v := value.(type) {
	case []any:
		for _, item := range v {
			floatVersions(item)
		}
	case map[string]any:
		if version, ok := v["@version"].(json.Number); ok {
			v["@version"], _ = version.Float64()
		}
		for _, item := range v {
			floatVersions(item)
		}
	}
}

func lineAt(text string, offset int) int { return 1 + strings.Count(text[:max(0, offset)], "\n") }

// offline is a document loader that loads nothing, and notes what was asked for.
type offline struct{ wanted *externalContext }

type externalContext struct{ address string }

func (e *externalContext) Error() string {
	return fmt.Sprintf("the context %q is outside this file, and reason reads nothing else", e.address)
}

func (o *offline) LoadDocument(address string) (*ld.RemoteDocument, error) {
	o.wanted = &externalContext{address}
	return nil, o.wanted
}

func quadsOf(document any) (quads []quad.Quad, err error) {
	defer func() {
		if recover() != nil { // the processor asserts types that it has not checked
			err = errors.New("a keyword has a value of the wrong type")
		}
	}()
	// Cayley's reader would fetch contexts, so it is given the expanded document, which has none.
	loader, options := &offline{}, ld.NewJsonLdOptions("")
	options.DocumentLoader, options.ExpandContext = loader, map[string]any{"@vocab": plainNames}
	expanded, err := ld.NewJsonLdProcessor().Expand(document, options)
	if loader.wanted != nil {
		return nil, loader.wanted
	} else if err != nil {
		return nil, err
	}
	names := &standIns{numbers: map[string]int{}}
	reader := jsonld.NewReaderFromMap(names.hide(expanded))
	for names.err == nil {
		q, err := reader.ReadQuad()
		if errors.Is(err, io.EOF) {
			return quads, nil
		} else if err != nil {
			return nil, err
		}
		for _, d := range quad.Directions {
			q.Set(d, names.restore(q.Get(d)))
		}
		quads = append(quads, q)
	}
	return nil, names.err
}

func explain(err error, text, source string) error {
	if external, ok := errors.AsType[*externalContext](err); ok {
		at := strings.Index(text, external.address)
		return diag.At(source, lineAt(text, at), "%v", err).WithHint(`copy that context into "@context"`)
	}
	return diag.At(source, 0, "this is not valid JSON-LD: %v", err)
}

// standIns swaps every name in an expanded document for a well-formed IRI, and back. Without that, the conversion to
// RDF drops each statement with a relative or unusual name, and Cayley rounds typed values.
type standIns struct {
	names   []string
	numbers map[string]int
	err     error
}

func (s *standIns) of(name string) string {
	if strings.HasPrefix(name, "_:") || ld.IsKeyword(name) {
		return name
	}
	if _, ok := s.numbers[name]; !ok {
		s.numbers[name], s.names = len(s.names), append(s.names, strings.TrimPrefix(name, plainNames))
	}
	return standIn + strconv.Itoa(s.numbers[name])
}

func (s *standIns) hide(value any) any {
	switch v := value.(type) {
	case string:
		return s.of(v)
	case []any:
		for i := range v {
			v[i] = s.hide(v[i])
		}
	case map[string]any:
		if _, ok := v["@value"]; ok {
			return s.hideLiteral(v)
		}
		hidden := make(map[string]any, len(v))
		for _, key := range slices.Sorted(maps.Keys(v)) { // in order, so that blank nodes are numbered alike each time
			if strings.HasPrefix(key, "_:") {
				s.err = fmt.Errorf("the blank node %s cannot be a property", key)
			}
			hidden[s.of(key)] = s.hide(v[key])
		}
		return hidden
	}
	return value
}

func (s *standIns) hideLiteral(literal map[string]any) map[string]any {
	datatype, _ := literal["@type"].(string)
	number, isNumber := literal["@value"].(json.Number)
	if datatype == "@json" {
		text, _ := json.Marshal(literal["@value"]) // it was JSON a moment ago
		literal["@value"], datatype = string(text), ld.RDFJSONLiteral
	} else if isNumber {
		if literal["@value"] = number.String(); datatype == "" && strings.ContainsAny(number.String(), ".eE") {
			datatype = ld.XSDDouble
		} else if datatype == "" {
			datatype = ld.XSDInteger
		}
	}
	if datatype != "" {
		literal["@type"] = s.of(datatype)
	}
	if language, ok := literal["@language"].(string); ok && !languageTag().MatchString(language) {
		s.err = fmt.Errorf("%q is not a language tag", language)
	}
	return literal
}

var languageTag = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[a-zA-Z]+(-[a-zA-Z0-9]+)*$`) })

func (s *standIns) restore(value quad.Value) quad.Value {
	switch v := value.(type) {
	case quad.BNode:
		return quad.BNode(strings.TrimPrefix(string(v), "_:"))
	case quad.TypedString:
		v.Type = s.restore(v.Type).(quad.IRI)
		return v
	case quad.IRI:
		if name, ok := strings.CutPrefix(string(v), "_:"); ok {
			return quad.BNode(name)
		}
		if n, err := strconv.Atoi(strings.TrimPrefix(string(v), standIn)); err == nil {
			return quad.IRI(s.names[n])
		}
	}
	return value
}
