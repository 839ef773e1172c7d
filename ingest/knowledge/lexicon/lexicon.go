// Package lexicon holds the built-in WordNet, CoreLex and VerbNet, and turns any of them into facts.
package lexicon

import (
	_ "embed"
	"sync"

	"procreason/ingest/knowledge/corelex"
	"procreason/ingest/knowledge/verbnet"
	"procreason/ingest/knowledge/wordnet"
)

//go:generate go run ./generate

//go:embed wordnet.pack
var wordNetPack string

//go:embed verbnet.pack
var verbNetPack string

var (
	verbNet = sync.OnceValue(func() *verbnet.Net { return verbnet.Open(verbNetPack) })
	wordNet = sync.OnceValue(func() *wordnet.Net { return wordnet.Open(wordNetPack) })
	coreLex = sync.OnceValue(func() *corelex.Typer { return corelex.New(WordNet()) })
)

// WordNet returns the built-in WordNet 3.0.
func WordNet() *wordnet.Net { return wordNet() }

// CoreLex returns the types of the built-in WordNet's nouns.
func CoreLex() *corelex.Typer { return coreLex() }

// VerbNet returns the built-in VerbNet 3.3.
func VerbNet() *verbnet.Net { return verbNet() }
