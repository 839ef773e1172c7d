package aleph

import (
	"slices"

	"procreason/query/syntax"
)

// signs maps Prolog's comparisons to those that a rule is printed with.
var signs = map[string]string{
	">=": ">=", "=<": "=<", ">": ">", "<": "<", "=": "=", "==": "=", `\=`: `\=`, `\==`: `\=`,
}

// UsualSign returns the comparison that a mode stands for by custom, if the background does not define it, or "".
func (m Mode) UsualSign() string {
	if len(m.Args) != 2 {
		return ""
	}
	return map[string]string{"gteq": ">=", "lteq": "=<"}[m.Name]
}

// comparisonSign returns the sign of a predicate that is defined as Aleph's users define a threshold, or "":
//
//	gteq(X, Y) :- not(var(X)), not(var(Y)), float(X), float(Y), X >= Y, !.
//	gteq(X, X) :- not(var(X)), float(X).
//
// The second clause only serves to put a constant into the bottom clause.
func comparisonSign(clauses []syntax.Clause) string {
	sign, reflexive := "", false
	for _, c := range clauses {
		x, y := &c.Head.Args[0], &c.Head.Args[1]
		if x.Kind != syntax.Variable || y.Kind != syntax.Variable || x.Name == "_" {
			return ""
		}
		var goals []*syntax.Term
		if c.Body != nil {
			goals = slices.DeleteFunc(c.Body.Operands(","), isTypeCheck)
		}
		switch {
		case len(goals) == 0 && x.Name == y.Name:
			reflexive = true
		case len(goals) != 1 || !compares(goals[0], x, y):
			return ""
		case signs[goals[0].Name] == "=":
			reflexive = true
		case sign != "" && sign != signs[goals[0].Name]:
			return ""
		default:
			sign = signs[goals[0].Name]
		}
	}
	if !reflexive {
		return sign
	}
	return map[string]string{"": "=", ">=": ">=", "=<": "=<", ">": ">=", "<": "=<"}[sign]
}

func compares(goal, x, y *syntax.Term) bool {
	return signs[goal.Name] != "" && goal.Is(goal.Name, 2) && goal.Args[0].Kind == syntax.Variable && goal.Args[1].Kind == syntax.Variable &&
		goal.Args[0].Name == x.Name && goal.Args[1].Name == y.Name
}

// isTypeCheck reports whether a goal is a cut, or only asks whether a variable is bound to a number.
func isTypeCheck(goal *syntax.Term) bool {
	if goal.Is("not", 1) || goal.Is(`\+`, 1) {
		return goal.Args[0].Is("var", 1)
	}
	return goal.IsAtom() && goal.Name == "!" ||
		goal.Is(goal.Name, 1) && slices.Contains([]string{"var", "nonvar", "ground", "number", "float", "integer"}, goal.Name)
}
