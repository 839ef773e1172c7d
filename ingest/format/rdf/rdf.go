// Package rdf reads N-Quads, N-Triples and JSON-LD into batches of facts.
//
// Quads without a label belong to the file's own source. Each label gets a batch of its own, tied to the file.
package rdf

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"slices"
	"strings"

	"github.com/cayleygraph/quad"

	"procreason/graph"
	"procreason/ingest/format/textfile"
	"procreason/query/diag"
)

// A blank node's name ends with this mark and a digest of its file's name.
const (
	scopeMark   = "_in"
	scopeDigits = 12
)

// IsQuads reports whether a text starts with a statement of N-Quads or N-Triples.
func IsQuads(file textfile.File) bool {
	_, err := parseStatement(file.FirstStatement())
	return err == nil
}

// IsJSONLD reports whether a text starts as JSON does, and has one of JSON-LD's main keywords.
func IsJSONLD(file textfile.File) bool {
	return strings.IndexAny(file.FirstStatement(), "{[") == 0 && slices.ContainsFunc([]string{`"@context"`, `"@id"`, `"@type"`, `"@graph"`}, func(keyword string) bool {
		return strings.Contains(file.Text, keyword)
	})
}

// loader gathers one file's quads.
type loader struct {
	source    string
	scope     string
	spool     *graph.Spool
	assembler *graph.Assembler
	batchOf   map[string]*graph.Batch
	order     []*graph.Batch
}

func newLoader(source string, spool *graph.Spool) *loader {
	digest := sha256.Sum256([]byte(source))
	scope := scopeMark + hex.EncodeToString(digest[:scopeDigits/2])
	return &loader{source: source, scope: scope, spool: spool, assembler: graph.NewAssembler(), batchOf: map[string]*graph.Batch{}}
}

func (l *loader) batch(label string) *graph.Batch {
	b := l.batchOf[label]
	if b == nil {
		if b = graph.NewLabelledBatch(label, l.source); label == l.source {
			b = graph.NewBatch(label)
		}
		l.batchOf[label], l.order = l.spool.Take(b), append(l.order, b)
	}
	return b
}

// term keeps the blank nodes of different files apart. One that already has a scope comes from an export and keeps it.
func (l *loader) term(value quad.Value) graph.Term {
	t := graph.TermOf(value)
	if t.Kind != graph.KindBlank {
		return t
	}
	digest, marked := strings.CutPrefix(t.Text[max(0, len(t.Text)-len(l.scope)):], scopeMark)
	if !marked || len(digest) != scopeDigits || strings.Trim(digest, "0123456789abcdef") != "" {
		t.Text += l.scope
	}
	return t
}

func (l *loader) convert(q quad.Quad, line int) graph.Quad {
	out := graph.Quad{Subject: l.term(q.Subject), Predicate: l.term(q.Predicate).Text, Object: l.term(q.Object), Label: l.source, Line: line}
	if q.Label != nil {
		if label := l.term(q.Label); label.Kind == graph.KindBlank {
			out.Label = "_:" + label.Text
		} else if label.Text != "" {
			out.Label = label.Text
		}
	}
	return out
}

func (l *loader) add(q graph.Quad) error { return l.positioned(l.assembler.Add(l.batch(q.Label), q)) }

// batches returns at least one batch, so that a file that has become empty still replaces what it held.
func (l *loader) batches() ([]*graph.Batch, error) {
	if len(l.order) == 0 {
		l.batch(l.source)
	}
	return l.order, l.positioned(l.assembler.Finish())
}

func (l *loader) positioned(err error) error {
	if fault, ok := errors.AsType[*graph.QuadError](err); ok {
		return diag.At(l.source, fault.Line, "%s", fault.Cause)
	}
	return err
}
