// Package roles finds the words of a sentence that are a process's input, result, enabler, trigger, place, path and medium.
//
// One linear model picks the sentence's main trigger, the anchor. A second labels every word, given its place in the
// parse, its path to the anchor and its part in the sentence's VerbNet events.
package roles

import (
	_ "embed"
	"slices"
	"sync"

	"procreason/ingest/english"
	"procreason/ingest/english/events"
	"procreason/ingest/english/linear"
	"procreason/ingest/packed"
	"procreason/ingest/process"
)

// class is a role, or outside.
type class uint8

const (
	outside class = iota
	input
	result
	enabler
	trigger
	place
	path
	medium
	classCount
)

var roleNames = [classCount]string{"", "input", "result", "enabler", "trigger", "place", "path", "medium"}

// classOf returns the class of a role, or outside for a role that the labeller does not know.
func classOf(role string) class { return class(max(slices.Index(roleNames[:], role), 0)) }

// Filler is a run of words that fills a role.
type Filler struct {
	Role string
	Span english.Span
}

//go:embed roles.model
var builtinPack string

// Builtin returns the shipped model.
var Builtin = sync.OnceValue(func() *Model { return Open(builtinPack) })

// Label returns the fillers of a parsed sentence from left to right; one of them is a trigger.
// Names holds the names of the process that the sentence is about, with "|" between them, or is "". It is safe for concurrent use.
func Label(s *english.Sentence, evs []events.Event, names string) []Filler {
	return Builtin().Label(s, evs, names)
}

// Model is a trained labeller. It is safe for concurrent use.
type Model struct {
	setup Setup
	// style is the way of marking roles that the model follows.
	style                  Style
	anchors, words, joints linear.Scorer
}

// Open returns the model in a pack that Train made, without decoding it.
func Open(pack string) *Model {
	r := packed.NewReader(pack)
	kind, weights := r.Ints(), r.Strings()
	return &Model{Setup(kind.At(0)), Style(kind.At(1)), linear.Open(weights.At(0)), linear.Open(weights.At(1)), linear.Open(weights.At(2))}
}

// InStyle returns the model set to follow another of the styles that it was trained on.
func (m Model) InStyle(style Style) *Model {
	m.style = style
	return &m
}

// Label is the package's Label with this model.
func (m *Model) Label(s *english.Sentence, evs []events.Event, names string) []Filler {
	if len(s.Tokens) == 0 {
		return nil
	}
	r := read(s, evs, names)
	d := decoder{Model: m, sharpness: caution, domains: m.setup.domains(m.style, names)}
	return fillersOf(s, d.label(r))
}

// ForFrame returns fillers as a frame holds them.
func ForFrame(s *english.Sentence, fillers []Filler) []process.Filler {
	held := make([]process.Filler, len(fillers))
	for i, f := range fillers {
		held[i] = process.Filler{Role: f.Role, Text: s.Phrase(f.Span), Start: s.Tokens[f.Span.From].Start}
	}
	return held
}

func hasContent(t english.Token) bool {
	return !slices.Contains([]string{"PUNCT", "CCONJ", "SCONJ", "DET", "ADP", "AUX", "PART"}, t.UPOS)
}

// fillersOf joins neighbouring words of one class, leaving off punctuation and conjunctions at the edges.
func fillersOf(s *english.Sentence, classes []class) []Filler {
	var fillers []Filler
	loose := func(i int) bool { return s.Tokens[i].UPOS == "PUNCT" || s.Tokens[i].UPOS == "CCONJ" }
	for next := 0; next < len(classes); {
		from, c := next, classes[next]
		for next < len(classes) && classes[next] == c {
			next++
		}
		to := next
		for to-from > 1 && loose(to-1) {
			to--
		}
		for to-from > 1 && loose(from) {
			from++
		}
		if c != outside && (c == trigger || slices.ContainsFunc(s.Tokens[from:to], hasContent)) {
			fillers = append(fillers, Filler{roleNames[c], english.Span{From: from, To: to}})
		}
	}
	return fillers
}
