package proof

import (
	"encoding/binary"
	"slices"
	"strings"

	"procreason/query/diag"
	"procreason/query/eval"
	"procreason/query/logic"
	"procreason/query/plan"
	"procreason/query/syntax"
	"procreason/query/tuple"
)

// Planner plans what a proof asks. It must keep its plans, since machines keep state for each.
type Planner interface {
	Procedure(p *logic.Predicate, given logic.Mask) *plan.Procedure
	Witness(r *logic.Rule, given logic.Mask) *plan.Rule
	Assuming(p *logic.Predicate, r *logic.Rule) *plan.Rule
}

// The bounds on one explanation.
const (
	maxDepth = 200
	maxSteps = 20_000
)

// Prover builds one explanation on a machine, within its Guard.
type Prover struct {
	m       *eval.Machine
	planner Planner
	// contributions is the number of an aggregate's bindings to explain.
	contributions int

	facts   map[factKey]*fact
	origins map[*logic.Predicate]map[factKey][]Origin
	// unexplored holds the facts whose derivations are still to be looked for, and unexplained those whose nodes
	// are still to be filled in. The latter go breadth first, so that a cut falls on the details.
	unexplored, unexplained []*fact
	// urgent is a stack of the unexplored facts that go before the others.
	urgent []*fact
	steps  int
	asked  map[string]bool
}

// NewProver returns a prover that explains up to so many contributions to each aggregate.
func NewProver(m *eval.Machine, planner Planner, contributions int) *Prover {
	return &Prover{
		m: m, planner: planner, contributions: contributions,
		facts: map[factKey]*fact{}, origins: map[*logic.Predicate]map[factKey][]Origin{}, asked: map[string]bool{},
	}
}

type factKey struct {
	predicate *logic.Predicate
	row       string
}

// fact is a row that a proof may need. It is known to hold once it has a derivation or a node.
type fact struct {
	predicate *logic.Predicate
	row       []tuple.Value
	// because is the chosen derivation, and waiting holds the derivations of other facts that need this one.
	because *instance
	waiting []*instance
	// queued is set once the fact is among the unexplored, and explored once its derivations have been looked at.
	queued, explored bool
	node             *Node
	depth            int
}

// instance is a rule with a value in every slot.
type instance struct {
	*logic.Rule
	slots   []tuple.Value
	head    *fact
	pending int
}

func keyOf(p *logic.Predicate, row []tuple.Value) factKey {
	var packed []byte
	for _, v := range row[:p.Arity] {
		packed = binary.LittleEndian.AppendUint64(packed, uint64(v))
	}
	return factKey{p, string(packed)}
}

// factSize is roughly the memory that a fact or an instance takes.
const factSize = 256

func (pr *Prover) fact(p *logic.Predicate, row []tuple.Value) *fact {
	key := keyOf(p, row)
	if pr.facts[key] == nil {
		pr.m.Borrow(factSize)
		pr.facts[key] = &fact{predicate: p, row: slices.Clone(row[:p.Arity])}
	}
	return pr.facts[key]
}

func values(slots []tuple.Value, args []int) []tuple.Value {
	return tuple.Project(make([]tuple.Value, len(args)), slots, args)
}

// matching returns the rows of a predicate that agree with a row in the given columns, flat.
func (pr *Prover) matching(p *logic.Predicate, given logic.Mask, row []tuple.Value) []tuple.Value {
	return pr.m.Matching(pr.planner.Procedure(p, given), logic.Pick(given, row))
}

// Explain returns the proof of a row, or else why it does not hold.
func (pr *Prover) Explain(p *logic.Predicate, row []tuple.Value) *Node {
	all := logic.All(p.Arity)
	if len(pr.matching(p, all, row)) == 0 {
		return pr.finish(pr.missing(p, all, row, syntax.SpellFact(p.Name, pr.m.Terms(row)), 0))
	}
	return pr.finish(pr.node(pr.fact(p, row), 0))
}

// Answer returns the proof of one answer to a goal.
func (pr *Prover) Answer(goal *logic.Predicate, row []tuple.Value) *Node {
	because := pr.derive(pr.fact(goal, row))
	premises := pr.premises(because, 0)
	if len(premises) == 1 {
		return pr.finish(premises[0])
	}
	goals := make([]string, len(premises))
	for i, premise := range premises {
		goals[i] = premise.Goal
	}
	return pr.finish(&Node{Kind: Answer, Goal: strings.Join(goals, ", "), Premises: premises})
}

func (pr *Prover) finish(root *Node) *Node {
	for ; len(pr.unexplained) > 0; pr.unexplained = pr.unexplained[1:] {
		pr.fill(pr.unexplained[0])
	}
	return root
}

// node returns a fact's node, which is filled in later.
func (pr *Prover) node(f *fact, depth int) *Node {
	if f.node == nil {
		f.node, f.depth = pr.leaf(f.predicate, f.row), depth
		pr.unexplained = append(pr.unexplained, f)
		pr.steps++
	}
	return f.node
}

func (pr *Prover) leaf(p *logic.Predicate, row []tuple.Value) *Node {
	args := pr.m.Terms(row)
	return &Node{Kind: Derived, Goal: syntax.SpellFact(p.Name, args), Predicate: p.Name, Args: args}
}

func (pr *Prover) fill(f *fact) {
	n, p := f.node, f.predicate
	if p.Kind == logic.Derived {
		if n.Cut = f.depth >= maxDepth || pr.steps >= maxSteps; n.Cut {
			return
		}
		switch because := pr.derive(f); {
		case because == nil:
			pr.aggregate(f)
			return
		case because.Source != nil:
			n.Rule, n.Premises = describe(because.Rule), pr.premises(because, f.depth+1)
			return
		default:
			if p = because.Body[0].Predicate; p.Kind == logic.Derived {
				pr.aggregate(&fact{predicate: p, row: f.row, node: n, depth: f.depth})
				return
			}
		}
	}
	if n.Kind = Primitive; p.Kind != logic.Computed {
		n.Kind, n.Origins = Fact, pr.locate(p, f.row)
	}
}

func describe(r *logic.Rule) *Rule {
	return &Rule{
		Position: diag.Position{File: r.Source.Name, Line: r.Clause.Line},
		Text:     r.Source.Slice(r.Clause.Span), Comment: r.Clause.Comment,
	}
}

func (pr *Prover) premises(in *instance, depth int) []*Node {
	var nodes []*Node
	for i := range in.Body {
		nodes = append(nodes, pr.held(in, &in.Body[i], depth)...)
	}
	return nodes
}

// held explains a literal that holds. A group in brackets is explained by the goals within it.
func (pr *Prover) held(in *instance, l *logic.Literal, depth int) []*Node {
	if l.Kind != logic.Call {
		kind := Test
		if l.Kind == logic.Negate {
			kind = Absent
		}
		return []*Node{{Kind: kind, Goal: l.Term.Format(pr.m.Speller(in.Rule, in.slots, nil))}}
	}
	return pr.row(l.Predicate, values(in.slots, l.Args), depth)
}

func (pr *Prover) row(p *logic.Predicate, row []tuple.Value, depth int) []*Node {
	if p.Hidden {
		return pr.premises(pr.derive(pr.fact(p, row)), depth)
	}
	return []*Node{pr.node(pr.fact(p, row), depth)}
}

func (pr *Prover) locate(p *logic.Predicate, row []tuple.Value) (origins []Origin) {
	if p.Kind == logic.Stored {
		for _, o := range pr.m.Origins(p, row) {
			origins = append(origins, Origin{o.Source, o.Line})
		}
		return origins
	}
	if pr.origins[p] == nil {
		pr.origins[p] = pr.locateAll(p)
	}
	return pr.origins[p][keyOf(p, row)]
}

// locateAll finds where each batch first states each of a predicate's facts.
func (pr *Prover) locateAll(p *logic.Predicate) map[factKey][]Origin {
	origins, row := map[factKey][]Origin{}, make([]tuple.Value, p.Arity)
	for _, batch := range pr.m.Facts(p) {
		for stated := range batch.FactsOf(p.Key) {
			for i, arg := range stated.Args {
				row[i] = pr.m.Value(arg)
			}
			key := keyOf(p, row)
			if known := origins[key]; len(known) == 0 || known[len(known)-1].Source != batch.Source() {
				origins[key] = append(known, Origin{batch.Source(), stated.Line})
			}
		}
	}
	return origins
}
