package tracking

import (
	"strings"
	"sync"

	"procreason/graph"
	"procreason/ingest/english/words"
	"procreason/ingest/knowledge/library"
	"procreason/ingest/process"
	"procreason/query"
)

// libraryResults holds the changes and moves of each built-in process that one word names, by the stem of that word.
var libraryResults = sync.OnceValue(func() map[string][]process.Statement {
	topics, _ := library.Builtin() // its own tests hold that it can be read
	byStem := map[string][]process.Statement{}
	for _, topic := range topics {
		for _, p := range topic.Processes {
			name, _, _ := strings.Cut(p.Name, " (")
			for _, s := range p.Statements {
				if (s.Aspect == process.Changes || s.Aspect == process.Moves) && s.To != "" && !strings.Contains(name, " ") {
					byStem[words.Stem(name)] = append(byStem[words.Stem(name)], s)
				}
			}
		}
	}
	return byStem
})

// librarySays asks the built-in library, since tracking opens no store. A text that never calls it does not pay for reading it.
var librarySays = query.Primitive{
	Name: "library_says", Args: []string{"+Verb", "Aspect", "Thing", "To"},
	Help: "a thing that the built-in process named after a verb changes or moves, and to what",
	Call: func(in []graph.Term, emit func(...graph.Term)) {
		for _, s := range libraryResults()[words.Stem(in[0].Text)] {
			aspect := "changes"
			if s.Aspect == process.Moves {
				aspect = "moves"
			}
			emit(graph.Atom(aspect), graph.Atom(s.Thing), graph.Atom(strings.TrimPrefix(s.To, "the ")))
		}
	},
}
