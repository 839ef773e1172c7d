package query

import (
	"sync"

	"procreason/graph"
	"procreason/query/logic"
	"procreason/query/plan"
	"procreason/query/proof"
	"procreason/query/tuple"
)

// How many of the rows behind an aggregate a proof explains: more where code walks the proof (Prove) than where a
// person reads it (Why).
const (
	walkedContributions  = 100
	printedContributions = 20
)

// maxProofs is the number of a goal's answers that Why proves, unless the goal has a limit of its own.
const maxProofs = 10

// Explanation says why a goal holds or fails.
type Explanation struct {
	Holds bool `json:"holds"`
	// Proofs holds a proof for each of the first answers, or else one account of the failure.
	Proofs []*proof.Node `json:"proofs"`
	// Omitted counts the answers that have no proof here.
	Omitted int `json:"omitted,omitempty"`
}

// Why proves a goal's answers. If it has none, it shows how far each rule got: that is "why not".
func (r *Run) Why(g *Goal) (e Explanation, err error) {
	asked := g.asRule()
	prover := func() *proof.Prover { return r.prover(asked.planner, printedContributions) }
	err = r.guard(func() {
		cells := g.answers(r.machine)
		if e.Holds = len(cells) > 0; !e.Holds {
			e.Proofs = append(e.Proofs, prover().NoAnswer(asked.predicate).Tree())
			return
		}
		rows := sortRows(r.machine, g, cells)
		if g.limit < 0 {
			e.Omitted = max(0, rows.Len()-maxProofs)
		}
		for i := range rows.Len() - e.Omitted {
			row := make([]tuple.Value, rows.width)
			for c := range row {
				row[c] = rows.values[rows.Code(i, c)]
			}
			e.Proofs = append(e.Proofs, prover().Answer(asked.predicate, row).Tree())
		}
	})
	return e, err
}

// Prove returns the proof of one fact, or why it does not hold. A step that is used several times is one shared node;
// its Tree method makes a copy for printing.
func (r *Run) Prove(name string, args ...graph.Term) (*proof.Node, error) {
	return r.prove(walkedContributions, name, args)
}

// ProveBriefly is Prove with only the weightiest contribution to each aggregate, which is much quicker.
func (r *Run) ProveBriefly(name string, args ...graph.Term) (*proof.Node, error) {
	return r.prove(1, name, args)
}

func (r *Run) prove(contributions int, name string, args []graph.Term) (node *proof.Node, err error) {
	predicate, _, err := r.program.procedure(name, len(args), logic.All(len(args)))
	if err != nil {
		return nil, err
	}
	err = r.guard(func() {
		row := make([]tuple.Value, len(args))
		for i, arg := range args {
			row[i] = r.machine.Value(arg)
		}
		node = r.prover(r.program.planner, contributions).Explain(predicate, row)
	})
	return node, err
}

func (r *Run) prover(planner *plan.Planner, contributions int) *proof.Prover {
	return proof.NewProver(r.machine, sharedPlanner{&r.program.mu, planner}, contributions)
}

// sharedPlanner locks the planner for each call, because a proof plans new procedures while other runs use the same
// program.
type sharedPlanner struct {
	mu      *sync.Mutex
	planner *plan.Planner
}

func (s sharedPlanner) Procedure(p *logic.Predicate, given logic.Mask) *plan.Procedure {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.planner.Procedure(p, given)
}

func (s sharedPlanner) Witness(r *logic.Rule, given logic.Mask) *plan.Rule {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.planner.Witness(r, given)
}

func (s sharedPlanner) Assuming(p *logic.Predicate, r *logic.Rule) *plan.Rule {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.planner.Assuming(p, r)
}
