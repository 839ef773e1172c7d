package answer

import (
	"fmt"
	"slices"
	"strings"

	"procreason/graph"
	"procreason/query/proof"
)

// PathSeparator stands between the synsets of a WordNet path in the reason for a match.
const PathSeparator = " > "

// wordings says each way of word_entails/4 in plain words.
var wordings = map[string]string{
	"same": "both say %.0s%s", "derivation": "%s and %s share a root", "synonym": "%s can mean %s",
	"similar": "%s is close to %s", "hypernym": "%s is a kind of %s", "antonym": "%s is the opposite of %s",
}

// reasons says why the two sides of a match go together, from the first step of its proof that joins them.
func (a *Attempt) reasons(m *Match, evidence *proof.Node) ([]string, error) {
	joins := func(from, to graph.Term) bool { return covers(m.Said, from.Text) && covers(m.Known, to.Text) }
	found := gather(evidence, func(n *proof.Node) bool {
		return (is(n, "word_entails", 4) || is(n, "entails", 3)) && (joins(n.Args[0], n.Args[1]) || joins(n.Args[1], n.Args[0]))
	})
	if len(found) == 0 {
		return nil, nil
	}
	step := found[0]
	if step.Predicate == "entails" { // a brief proof shows only one word of it
		var err error
		if step, err = a.Prove(step.Predicate, step.Args...); err != nil {
			return nil, err
		}
	}
	var lines []string
	for _, match := range gather(step, func(n *proof.Node) bool { return is(n, "word_entails", 4) }) {
		if line := InWords(match); line != "" && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return lines, nil
}

// InWords puts a proof of word_entails/4 in a line, such as "puppy is a kind of dog (puppy.n.01 > dog.n.01)". For any other it gives "".
func InWords(match *proof.Node) string {
	if !is(match, "word_entails", 4) {
		return ""
	}
	wording, known := wordings[match.Args[2].Text]
	if !known {
		return ""
	}
	line := fmt.Sprintf(wording, match.Args[0].Text, match.Args[1].Text)
	if len(match.Contributions) == 0 {
		return line
	}
	var path []string
	for _, fact := range gather(&proof.Node{Premises: match.Contributions[0].Premises}, func(n *proof.Node) bool { return n.Kind == proof.Fact }) {
		if is(fact, "usual_sense", 3) || is(fact, "hypernym", 2) {
			path = append(path, fact.Args[1].Text)
		}
	}
	if len(path) > 0 {
		line += " (" + strings.Join(slices.Compact(path), PathSeparator) + ")"
	}
	return line
}

func is(n *proof.Node, predicate string, arity int) bool {
	return n.Predicate == predicate && len(n.Args) == arity
}

// gather returns the topmost steps of a proof that are wanted, in the order of the rules' bodies.
func gather(root *proof.Node, wanted func(*proof.Node) bool) (found []*proof.Node) {
	seen := map[*proof.Node]bool{}
	var visit func(nodes []*proof.Node)
	visit = func(nodes []*proof.Node) {
		for _, n := range nodes {
			if seen[n] {
				continue
			}
			if seen[n] = true; wanted(n) {
				found = append(found, n)
				continue
			}
			visit(n.Premises)
			for _, c := range n.Contributions {
				visit(c.Premises)
			}
		}
	}
	visit([]*proof.Node{root})
	return found
}
