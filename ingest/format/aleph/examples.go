package aleph

import (
	"procreason/graph"
	"procreason/ingest/format/textfile"
	"procreason/query/diag"
	"procreason/query/syntax"
)

// Example is a fact that the rules should derive or, if it is negative, should not.
type Example struct {
	// Name is the predicate's name. It may be empty where there is only one head mode.
	Name     string
	Args     []graph.Term
	Negative bool
	diag.Position
}

func (e Example) String() string { return syntax.SpellFact(e.Name, e.Args) }

func (e Example) fits(m Mode) bool {
	if e.Name != "" && e.Name != m.Name || len(e.Args) != len(m.Args) {
		return false
	}
	for i, arg := range m.Args {
		if arg.Role == Fixed && arg.Value != e.Args[i] {
			return false
		}
	}
	return true
}

// ReadExamples reads a .f or .n file.
func ReadExamples(path string, negative bool) ([]Example, error) {
	file, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	return ParseExamples(file.Name, file.Text, negative)
}

// ParseExamples reads ground facts. A negative may also be written as Progol does, with :- in front.
func ParseExamples(name, text string, negative bool) ([]Example, error) {
	source := syntax.NewSource(name, text)
	var examples []Example
	for c, err := range syntax.Clauses(source) {
		if err != nil {
			return nil, err
		}
		if negative && c.Head == nil {
			c.Head, c.Body = c.Body, nil
		}
		args, ok := c.Fact()
		if !ok || !c.Head.Callable() {
			return nil, source.Errorf(c.Span, "an example must be a fact without variables").
				WithHint("put rules and directives in the .b file, and quote a name that starts with a capital")
		}
		examples = append(examples, Example{c.Head.Name, args, negative, diag.Position{File: name, Line: c.Line}})
	}
	return examples, nil
}

// Distinct drops repeated examples. It returns a warning for the first repeat, and for the first fact that is on both sides.
func Distinct(examples []Example) (distinct []Example, warnings []string) {
	type side struct {
		fact     string
		negative bool
	}
	seen := map[side]bool{}
	var repeats, clashes []Example
	for _, e := range examples {
		fact := e.String()
		if seen[side{fact, e.Negative}] {
			repeats = append(repeats, e)
			continue
		}
		if seen[side{fact, !e.Negative}] {
			clashes = append(clashes, e)
		}
		seen[side{fact, e.Negative}], distinct = true, append(distinct, e)
	}
	warn := func(found []Example, what string) {
		if len(found) > 0 {
			warnings = append(warnings, diag.At(found[0].File, found[0].Line, "%s %s (%d in all)", found[0], what, len(found)).Error())
		}
	}
	warn(repeats, "is repeated, and counts once")
	warn(clashes, "is both a positive and a negative example")
	return distinct, warnings
}
