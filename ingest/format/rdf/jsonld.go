package rdf

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/cayleygraph/quad"
	"github.com/piprate/json-gold/ld"

	"procreason/graph"
	"procreason/query/diag"
)

// plainNames is the vocabulary of a key that no context defines, which JSON-LD would otherwise drop in silence.
const plainNames = "plain-name:"

// maxJSONLD is the limit in bytes on a document, which takes some fifty times its size in memory.
const maxJSONLD = 32 << 20

// ReadJSONLD reads a JSON-LD document. It fetches no context and opens no other file. The source names the file.
func ReadJSONLD(ctx context.Context, text, source string) ([]*graph.Batch, error) {
	if len(text) > maxJSONLD {
		return nil, diag.At(source, 0, "the file is larger than the limit of %d MB for JSON-LD", maxJSONLD>>20).WithHint("save it as N-Quads, which have no limit")
	}
	document, err := decodeJSON(text, source)
	if err != nil {
		return nil, err
	}
	// The processor cannot be cancelled, so it is left to finish on its own.
	var quads []quad.Quad
	finished := make(chan error, 1)
	go func() {
		var err error
		if quads, err = quadsOf(document); err != nil {
			err = explain(ctx, err, document, text, source)
		}
		finished <- err
	}()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case err := <-finished:
		if err != nil {
			return nil, err
		}
	}
	l := newLoader(source, nil)
	for _, q := range quads {
		if err := l.add(l.convert(q, 0), ""); err != nil {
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
	loader, options := &offline{}, ld.NewJsonLdOptions("")
	options.DocumentLoader, options.ExpandContext = loader, map[string]any{"@vocab": plainNames}
	expanded, err := ld.NewJsonLdProcessor().Expand(document, options)
	if loader.wanted != nil {
		return nil, loader.wanted
	} else if err != nil {
		return nil, err
	}
	f := flattener{blanks: map[string]quad.BNode{}}
	f.values(expanded, nil)
	return f.quads, f.err
}
