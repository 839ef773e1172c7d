package browser

import (
	"slices"
	"strconv"
	"strings"

	"procreason/graph"
	"procreason/query/proof"
	"procreason/query/syntax"
)

// A page shows roughly so many steps of a proof, and so many parts of a sum below its top. Links lead to the rest.
const shownSteps, shownParts = 250, 5

// step is a step of a proof as a page shows it.
type step struct {
	Goal  string `json:"goal"`
	Holds bool   `json:"holds"`
	// Says is what the step means: the comment of its rule, or the help of its predicate.
	Says string `json:"says,omitempty"`
	// Predicate and Values are the goal of a step that holds, with sentences in place of their IDs.
	Predicate string `json:"-"`
	Values    []term `json:"values,omitempty"`
	// Reason is how the step stands, such as where its fact was read.
	Reason  string       `json:"reason,omitempty"`
	Rule    *proof.Rule  `json:"rule,omitempty"`
	Because []entailment `json:"because,omitempty"`
	Below   []*step      `json:"below,omitempty"`
	// Omitted counts the steps below this one that are not shown. More is the URL of those that are in the proof,
	// but did not fit on this page.
	Omitted int    `json:"omitted,omitempty"`
	Cut     bool   `json:"cut,omitempty"`
	More    string `json:"more,omitempty"`
	// Open is set on the steps that the page unfolds at first: the branch that did most for the result.
	Open bool `json:"-"`
}

// below returns the steps under a node. Each binding of an aggregate becomes a step, those that pull against the result last.
// A binding that rests on one step is that step.
func below(n *proof.Node) []*proof.Node {
	nodes, result := slices.Clip(n.Premises), numberOf(n.Args)
	var against []*proof.Node
	for _, c := range n.Contributions {
		values := make([]string, len(c.Values))
		for i, value := range c.Values {
			values[i] = syntax.Spell(value)
		}
		part := &proof.Node{Kind: proof.Answer, Goal: "a part that gives " + strings.Join(values, ", "), Premises: c.Premises}
		if len(c.Premises) == 1 {
			part = c.Premises[0]
		}
		if numberOf(c.Values[:1])*result < 0 {
			against = append(against, part)
		} else {
			nodes = append(nodes, part)
		}
	}
	return append(nodes, against...)
}

// numberOf returns the fraction that some values end in, as a score or a weight does, or else 0.
func numberOf(values []graph.Term) (x float64) {
	if len(values) > 0 && values[len(values)-1].Kind == graph.KindFloat {
		x, _ = values[len(values)-1].Float()
	}
	return x
}

// outline returns the part of a proof under the parameter step, a path such as 0.2.1.
func (r *proofReader) outline(node *proof.Node) (*step, error) {
	r.learnSentences(node)
	path := r.Get("step")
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
	root := r.stepOf(node)
	root.Open = true
	queue := []pending{{root, node, path}}
	for i := 0; i < len(queue); i++ { // level by level, but the open line to its end
		at, nodes := queue[i], below(queue[i].node)
		more := r.With("step", at.path) + "#proof"
		if len(nodes) > 0 && len(queue) > shownSteps && !at.step.Open {
			at.step.More = more
			continue
		}
		if i > 0 && len(at.node.Contributions) > shownParts {
			at.step.Omitted, at.step.More, nodes = at.step.Omitted+len(nodes)-shownParts, more, nodes[:shownParts]
		}
		deepest := weightiest(at.node, nodes)
		for j, n := range nodes {
			s := r.stepOf(n)
			s.Open = at.step.Open && j == deepest
			at.step.Below = append(at.step.Below, s)
			queue = append(queue, pending{s, n, strings.TrimPrefix(at.path+"."+strconv.Itoa(j), ".")})
		}
	}
	return root, nil
}

// weightiest picks the step to open: the one that fails, or the largest part of an aggregate, or the first that hands up a number,
// or else the last that has steps of its own. Where Go computed the number, the other steps are only its conditions.
func weightiest(above *proof.Node, nodes []*proof.Node) int {
	if i := slices.IndexFunc(nodes, func(n *proof.Node) bool { return !n.Holds() || n.Kind == proof.Answer }); i >= 0 || len(above.Contributions) > 0 {
		return max(i, 0)
	}
	opens := func(n *proof.Node) bool { return len(n.Premises)+len(n.Contributions) > 0 }
	if i := slices.IndexFunc(nodes, func(n *proof.Node) bool { return opens(n) && numberOf(n.Args) != 0 }); i >= 0 {
		return i
	}
	if slices.ContainsFunc(nodes, func(n *proof.Node) bool { return n.Kind == proof.Primitive && numberOf(n.Args) != 0 }) {
		return -1
	}
	for i, n := range slices.Backward(nodes) {
		if opens(n) {
			return i
		}
	}
	return -1
}
