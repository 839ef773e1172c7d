package logic

import (
	"cmp"
	"fmt"
	"strings"

	"procreason/graph"
	"procreason/query/syntax"
)

// suggest says what an unknown predicate may have been meant to be.
func (m *module) suggest(key graph.Key) string {
	if hint := cmp.Or(controlHint(key.Name), libraryHint(key.Name)); hint != "" {
		return hint
	}
	nearest, least := Entry{}, 2*(1+len(key.Name)/4)+2
	entries, err := m.catalogue()
	if err != nil {
		return err.Error()
	}
	for _, e := range entries {
		distance := 2 * EditDistance(strings.ToLower(key.Name), strings.ToLower(e.Name))
		if local := e.Name[strings.LastIndexAny(e.Name, "/#:")+1:]; local == key.Name {
			distance = min(distance, 1) // the end of an IRI
		}
		if len(e.Args) != key.Arity {
			distance++
		}
		if distance < least && distance < 2*len(key.Name) {
			nearest, least = e, distance
		}
	}
	if nearest.Name == "" {
		return fmt.Sprintf("define it, ingest its facts, or declare it empty with :- dynamic %s/%d.", syntax.SpellCall(key.Name, nil), key.Arity)
	}
	return fmt.Sprintf("did you mean %s/%d?", syntax.SpellCall(nearest.Name, nil), len(nearest.Args))
}

// controlHint explains what to use in place of a part of Prolog that the language lacks.
func controlHint(name string) string {
	switch name {
	case "!", "->", "once":
		return `goals have no order here, so there is no cut or if-then-else: write (Test, Then ; \+ Test, Else)`
	case "findall", "bagof", "setof", "aggregate_all":
		return "put an aggregate in a rule's head, as in children(P, list(C)) :- parent(P, C)."
	case "|":
		return "write ; between alternatives"
	case "forall":
		return `write \+ (Condition, \+ Goal)`
	case "dif":
		return `write X \= Y, which waits for both values wherever it stands`
	case "succ", "plus":
		return "write Y is X + 1"
	case ":-":
		return "put rules in a file and give it with --rules"
	case "order_by", "limit":
		return "order_by(Keys, Goal) and limit(N, Goal) stand around a whole query; in a rule, use the aggregate top(K, Score, Item)"
	}
	return ""
}

// libraryHint is controlHint for names that a user's own predicate might also have.
func libraryHint(name string) string {
	switch name {
	case "var", "nonvar", "ground":
		return "every variable has a value by the time that it is tested, so leave this goal out"
	case "call":
		return "a goal must name its predicate"
	case "write", "writeln", "print", "format", "nl", "halt":
		return "rules only derive rows, which a query prints: leave this goal out"
	case "assert", "asserta", "assertz", "retract", "retractall":
		return "rules cannot change facts: derive the new ones with a rule, or ingest them"
	case "append", "sort", "msort", "reverse", "last", "sum_list", "max_list", "min_list", "maplist":
		return "lists are plain constants: reach their items with member/2 or nth1/3, and combine those with an aggregate"
	case "sub_atom", "sub_string", "atom_chars", "atom_codes", "split_string", "atomic_list_concat":
		return "the predicates on texts include contains/2, starts_with/2, substring/4, split/4 and atom_concat/3"
	}
	return ""
}

// EditDistance counts the insertions, deletions, changes and swaps between two names.
func EditDistance(a, b string) int {
	if len(a) > 2*len(b)+2 || len(b) > 2*len(a)+2 || len(a) > 500 {
		return len(a) + len(b)
	}
	earlier, previous, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		earlier, previous, row = previous, row, earlier
		row[0] = i + 1
		for j := range len(b) {
			row[j+1] = 1 + min(previous[j], previous[j+1], row[j])
			if a[i] == b[j] {
				row[j+1] = previous[j]
			} else if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], earlier[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
