package browser

import (
	"slices"
	"strconv"
	"strings"

	"procreason/graph"
	"procreason/query/proof"
	"procreason/query/syntax"
	"procreason/reason/answer"
)

// shownSteps is roughly how many steps of a proof one page shows. Links lead to the rest.
const shownSteps = 250

// step is a step of a proof as a page shows it.
type step struct {
	Goal    string       `json:"goal"`
	Holds   bool         `json:"holds"`
	Reason  string       `json:"reason,omitempty"`
	Rule    *proof.Rule  `json:"rule,omitempty"`
	Because []entailment `json:"because,omitempty"`
	// Nodes are the arguments of a stored fact.
	Nodes []term  `json:"nodes,omitempty"`
	Below []*step `json:"below,omitempty"`
	// Omitted counts the steps below this one that the prover left out. More is the URL of those that are in the proof,
	// but did not fit on this page.
	Omitted int    `json:"omitted,omitempty"`
	Cut     bool   `json:"cut,omitempty"`
	More    string `json:"more,omitempty"`
	// Open is set on the steps that the page unfolds at first: the chain that did most for the result.
	Open bool `json:"-"`
}

// below returns the steps under a node. Each binding of an aggregate becomes a step.
func below(n *proof.Node) []*proof.Node {
	nodes := slices.Clip(n.Premises)
	for _, c := range n.Contributions {
		values := make([]string, len(c.Values))
		for i, value := range c.Values {
			values[i] = syntax.Spell(value)
		}
		nodes = append(nodes, &proof.Node{Kind: proof.Answer, Goal: "with " + strings.Join(values, ", "), Premises: c.Premises})
	}
	return nodes
}

// outline returns the part of a proof under the parameter step, a path such as 0.2.1.
func outline(rq *request, node *proof.Node) (*step, error) {
	path := rq.Get("step")
	for digits := range strings.FieldsFuncSeq(path, func(r rune) bool { return r == '.' }) {
		i, err := strconv.Atoi(digits)
		nodes := below(node)
		if err != nil || i < 0 || i >= len(nodes) {
			return nil, missingError("the proof has no step " + path)
		}
		node = nodes[i]
	}
	type pending struct {
		step *step
		node *proof.Node
		path string
	}
	root := stepOf(node)
	root.Open = true
	queue := []pending{{root, node, path}}
	for i := 0; i < len(queue); i++ { // level by level, but the open line to its end
		at, nodes := queue[i], below(queue[i].node)
		if len(nodes) > 0 && len(queue) > shownSteps && !at.step.Open {
			at.step.More = rq.With("step", at.path) + "#proof"
			continue
		}
		deepest := weightiest(nodes)
		for j, n := range nodes {
			s := stepOf(n)
			s.Open = at.step.Open && j == deepest
			at.step.Below = append(at.step.Below, s)
			queue = append(queue, pending{s, n, strings.TrimPrefix(at.path+"."+strconv.Itoa(j), ".")})
		}
	}
	return root, nil
}

// weightiest picks the step to open: the one that fails, or the first binding of an aggregate, or else the last that has steps of its own.
func weightiest(nodes []*proof.Node) int {
	if i := slices.IndexFunc(nodes, func(n *proof.Node) bool { return !n.Holds() || n.Kind == proof.Answer }); i >= 0 {
		return i
	}
	for i, n := range slices.Backward(nodes) {
		if len(n.Premises)+len(n.Contributions) > 0 {
			return i
		}
	}
	return -1
}

func stepOf(n *proof.Node) *step {
	s := &step{Goal: n.Goal, Holds: n.Holds(), Reason: n.Reason(), Rule: n.Rule, Omitted: n.Omitted, Cut: n.Cut}
	for _, line := range n.Explanation {
		s.Because = append(s.Because, entailment{Text: line})
	}
	if n.Kind == proof.Attempt {
		s.Goal = "tried"
	}
	for _, arg := range n.Args {
		if n.Kind == proof.Fact && arg.Kind == graph.KindAtom && !slices.ContainsFunc(n.Origins, isQuestion) {
			s.Nodes = append(s.Nodes, termOf(arg))
		}
	}
	return s
}

// isQuestion reports whether a fact is part of the question, and so has no page in the store.
func isQuestion(o proof.Origin) bool { return o.Source == answer.Node.Text }
