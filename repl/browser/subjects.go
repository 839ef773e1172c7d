package browser

import (
	_ "embed"
	"slices"
	"strings"

	"procreason/graph"
	"procreason/query"
)

// subjectsFile has a paragraph for each subject: its name and help, examples after "?", and the predicates to start from.
//
//go:embed subjects.txt
var subjectsFile string

// subject is the predicates about one thing.
type subject struct {
	Name       string         `json:"name"`
	Help       string         `json:"help"`
	Examples   []string       `json:"examples,omitempty"`
	Predicates []predicateRow `json:"predicates"`
	names      []string
}

type predicateRow struct {
	term
	Help string `json:"help"`
}

func readSubjects() (subjects []subject) {
	for paragraph := range strings.SplitSeq(strings.TrimSpace(withPlainLineEnds(subjectsFile)), "\n\n") {
		lines := strings.Split(paragraph, "\n")
		s := subject{names: strings.Fields(lines[len(lines)-1])}
		s.Name, s.Help, _ = strings.Cut(lines[0], " | ")
		for _, example := range lines[1 : len(lines)-1] {
			s.Examples = append(s.Examples, strings.TrimPrefix(example, "? "))
		}
		subjects = append(subjects, s)
	}
	return subjects
}

// bySubject sorts predicates into subjects, the user's own first. The rest, which mostly serve other rules, are added only if all is set.
func bySubject(entries []query.Predicate, all bool) []subject {
	subjects := slices.Concat([]subject{{Name: "Yours", Help: "From your rules and your imported facts"}}, readSubjects(),
		[]subject{{Name: "All the others", Help: "Stored details, and what the built-in rules are made of"}})
	for _, entry := range entries {
		i := slices.IndexFunc(subjects, func(s subject) bool { return slices.Contains(s.names, entry.Name) })
		switch {
		case !entry.Builtin:
			i = 0
		case i < 0 && all:
			i = len(subjects) - 1
		case i < 0:
			continue
		}
		row := predicateRow{term{Text: entry.Signature()}, entry.Help}
		if entry.Facts > 0 {
			row.URL = queryLink(graph.Key{Name: entry.Name, Arity: len(entry.Args), Builtin: entry.Builtin})
		}
		subjects[i].Predicates = append(subjects[i].Predicates, row)
	}
	return slices.DeleteFunc(subjects, func(s subject) bool { return s.Predicates == nil })
}
