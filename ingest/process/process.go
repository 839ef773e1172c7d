// Package process holds what any reader learns about processes, and turns it into facts.
package process

import (
	"slices"
	"strings"

	"procreason/graph"
)

// Process is a named process with the sentences that describe it.
type Process struct {
	Name      string
	Aliases   []string
	KindOf    []string
	Opposites []string
	// Stages lists the stages in order, each with its names. In a Cycle the last leads to the first.
	Stages [][]string
	Cycle  bool
	// Statements hold what the entry says outright, and Frames its sentences.
	Statements []Statement
	Frames     []Frame
	Line       int
}

// Kind says how a sentence bears on its process.
type Kind uint8

// The kinds of frame.
const (
	Definition Kind = iota
	Example
	Mention
	// InSection is a sentence that stood under a heading with the name.
	InSection
)

// Frame is one sentence about a process, with its role fillers.
type Frame struct {
	// Text is empty for a row of a role table that has no sentence.
	Text    string
	Line    int
	Kind    Kind
	Fillers []Filler
	// Node names the frame in the graph.
	Node graph.Term
	// Origin is where the sentence of a process file was first found, if the file says so.
	Origin Origin
}

// Origin is a place in a corpus. File may also be an address or an ID, and Line is 0 if it is not known.
type Origin struct {
	File string
	Line int
}

// Filler is the words that fill a role. Start is their byte offset in the frame's text, or -1.
type Filler struct {
	Role, Text string
	Start      int
}

// Named returns a process that goes by all of the names. Its own name is the longest of those
// with the fewest words, which picks the noun: evaporation, not evaporate.
func Named(names []string) Process {
	if len(names) == 0 {
		return Process{}
	}
	name := slices.MinFunc(names, func(a, b string) int {
		if byWords := len(strings.Fields(a)) - len(strings.Fields(b)); byWords != 0 {
			return byWords
		}
		return len(b) - len(a)
	})
	aliases := slices.DeleteFunc(slices.Clone(names), func(alias string) bool { return alias == name })
	return Process{Name: name, Aliases: aliases}
}

// Names returns every name of the process. For "deposition (sediment)" they include "deposition".
func (p *Process) Names() []string {
	var names []string
	seen := map[string]bool{"": true}
	for _, name := range slices.Concat([]string{p.Name}, p.Aliases) {
		bare, _, _ := strings.Cut(name, " (")
		if name := Plain(bare); !seen[name] {
			seen[name], names = true, append(names, name)
		}
	}
	return names
}
