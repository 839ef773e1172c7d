package discourse

import (
	"strings"

	"procreason/graph/vocab"
	"procreason/query"
	"procreason/query/diag"
	"procreason/query/syntax"
	"procreason/reason/rules"
)

// readText reads what the compiled program does not tell: how its votes are written and, if it is built in, which words it knows.
// The built-in rules ask only about words that they spell out, so most facts about other words can be left out.
func (l *Labeller) readText(file query.Source, builtin bool) {
	used := []string{"layout"}
	if builtin {
		l.atoms, used = map[string]bool{}, append(used, "cues", "direction", "things")
	}
	for _, name := range used {
		text, _ := rules.Text(Prefix + name)
		l.readRules(query.Source{Name: Prefix + name + ".dl", Text: text})
	}
	l.readRules(file)
}

// readRules notes the clauses that name themselves in the last of five arguments, as votes do, and the atoms of all clauses.
func (l *Labeller) readRules(file query.Source) {
	source := syntax.NewSource(file.Name, file.Text)
	for clause, err := range syntax.Clauses(source) {
		if err != nil {
			continue
		}
		l.noteAtoms(clause.Head)
		l.noteAtoms(clause.Body)
		if clause.Head == nil || clause.Body == nil || len(clause.Head.Args) != 5 || !clause.Head.Args[4].IsAtom() {
			continue
		}
		var goals []string
		for _, goal := range clause.Body.Operands(",") {
			if !goal.Is(vocab.Pair.Name, 2) {
				goals = append(goals, goal.Format(func(v *syntax.Term) string { return v.Name }))
			}
		}
		name := clause.Head.Args[4].Name
		l.rules[name] = Rule{name, source.Slice(clause.Span), strings.Join(goals, ", "), diag.Position{File: file.Name, Line: clause.Line}}
	}
}

func (l *Labeller) noteAtoms(t *syntax.Term) {
	if t == nil || l.atoms == nil {
		return
	}
	if t.IsAtom() {
		l.atoms[t.Name] = true
	}
	for i := range t.Args {
		l.noteAtoms(&t.Args[i])
	}
}
