package repl

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"procreason/graph"
	"procreason/query"
	"procreason/query/syntax"
	"procreason/reason/rules"
	"procreason/repl/output"
)

const maxNodeCandidates = 60

// Candidate is a way to finish a word.
type Candidate struct{ Text, Help string }

// Complete returns the last word of an unfinished input, and what could take its place: a command, a file, a
// predicate where a goal starts, or a node within a goal's brackets. Either all candidates start with the word, or
// all with a quote and then the word.
func (s *Session) Complete(ctx context.Context, input string) (word string, candidates []Candidate) {
	name, argument, isCommand := statement{text: input}.command()
	switch {
	case isCommand && strings.HasPrefix(input, ":") && !strings.ContainsFunc(input, unicode.IsSpace):
		word, candidates = input, commandCandidates(":")
	case name == "load" || name == "label" || name == "steps":
		word, candidates = argument, fileCandidates(argument)
	case name == "answer":
	case name == "help":
		word, candidates = argument, commandCandidates("")
	case name == "format":
		word = argument
		for _, format := range output.Formats {
			candidates = append(candidates, Candidate{Text: string(format)})
		}
	default:
		var inArguments bool
		word, inArguments = lastWord(input)
		candidates = s.nameCandidates(ctx, word, name, inArguments)
	}
	candidates = slices.DeleteFunc(candidates, func(c Candidate) bool { return output.Line(c.Text) != c.Text })
	if matching := startingWith(word, candidates); len(matching) > 0 {
		return word, matching
	}
	return word, startingWith("'"+word, candidates)
}

func startingWith(prefix string, candidates []Candidate) []Candidate {
	return slices.DeleteFunc(slices.Clone(candidates), func(c Candidate) bool { return !strings.HasPrefix(c.Text, prefix) })
}

// lastWord returns the name at the end of a text, with its opening quote if it has one, and whether it stands in the
// brackets of a call.
func lastWord(text string) (word string, inArguments bool) {
	var calls []bool // for each open bracket, whether it holds arguments
	start, quote, escaped := 0, rune(0), false
	for i, r := range text {
		switch {
		case quote != 0:
			if r == quote && !escaped {
				quote = 0
			}
			escaped = r == '\\' && !escaped
		case r == '\'' || r == '"':
			start, quote = i, r
		case unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' || r == '.' && i > start:
		default:
			if r == '(' || r == '[' {
				calls = append(calls, i > start || r == '[')
			} else if (r == ')' || r == ']') && len(calls) > 0 {
				calls = calls[:len(calls)-1]
			}
			start = i + utf8.RuneLen(r)
		}
	}
	return text[start:], slices.Contains(calls, true)
}

func commandCandidates(mark string) (candidates []Candidate) {
	for _, c := range commands() {
		candidates = append(candidates, Candidate{mark + c.name, c.help})
	}
	return candidates
}

func fileCandidates(typed string) (candidates []Candidate) {
	folder, _ := filepath.Split(typed)
	entries, _ := os.ReadDir(filePath(folder + ".")) // a folder that cannot be read has no candidates
	for _, entry := range entries {
		if entry.IsDir() {
			candidates = append(candidates, Candidate{Text: folder + entry.Name() + "/"})
		} else {
			candidates = append(candidates, Candidate{Text: folder + entry.Name()})
		}
	}
	for _, file := range rules.List() {
		candidates = append(candidates, Candidate{file.Name, file.Summary})
	}
	return candidates
}

func (s *Session) nameCandidates(ctx context.Context, word, command string, inArguments bool) (candidates []Candidate) {
	first, _ := utf8.DecodeRuneInString(word)
	if unicode.IsUpper(first) || first == '_' || first == '"' {
		return nil
	}
	opening := "("
	if c := findCommand(command); c != nil && !c.takesProgram {
		opening = ""
	}
	// A fault in the rules or the store leaves no candidates; the next goal reports it.
	_ = s.reasoner.WithRules(ctx, s.rules.sources(), func(v *graph.Snapshot, p *query.Program) error {
		if !inArguments {
			predicates, _ := p.Predicates()
			for _, predicate := range predicates {
				text := syntax.SpellCall(predicate.Name, nil) + opening[:min(len(opening), len(predicate.Args))]
				candidates = append(candidates, Candidate{text, strings.Join(predicate.Args, ", ")})
			}
		}
		if word != "" && (inArguments || command == "describe") {
			for _, atom := range v.AtomsWithPrefix(strings.TrimPrefix(word, "'"), maxNodeCandidates) {
				spelled := syntax.Spell(graph.Atom(atom))
				if first == '\'' && spelled == atom {
					spelled = "'" + atom + "'"
				}
				candidates = append(candidates, Candidate{Text: spelled})
			}
		}
		return nil
	})
	return candidates
}
