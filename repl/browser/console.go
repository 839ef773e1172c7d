package browser

import (
	"cmp"

	"procreason/graph"
	"procreason/query"
	"procreason/query/proof"
	"procreason/query/syntax"
)

const answersPerPage = 200

type queryPage struct {
	Goal     string   `json:"goal"`
	Rules    string   `json:"rules,omitempty"`
	Columns  []string `json:"columns"`
	Rows     [][]term `json:"rows"`
	Pager    pager    `json:"pager"`
	Proofs   []*step  `json:"proofs,omitempty"`
	Unproved int      `json:"unproved,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
	// Respelled is the goal with other quotes, if only that has an answer.
	Respelled string    `json:"respelled,omitempty"`
	Subjects  []subject `json:"subjects,omitempty"`
	// FaultLine is the line of the rules that an error names. WantsRules is set if the goal was a rule.
	FaultLine  int  `json:"-"`
	WantsRules bool `json:"-"`
}

// ask prepares a goal over the store and some rules, and hands it to use.
func ask(rq *request, rules, text string, use func(*query.Run, *query.Goal) error) error {
	program, err := rq.store.Program(rq.ctx, rules)
	if err != nil {
		return err
	}
	goal, err := program.Prepare(text)
	if err != nil {
		return err
	}
	run, err := program.Start(rq.ctx) // not closed, as in Reasoner.Query
	if err != nil {
		return err
	}
	return use(run, goal)
}

func warningsOf(run *query.Run) (warnings []string) {
	for _, warning := range run.Warnings() {
		warnings = append(warnings, warning.Error())
	}
	return warnings
}

func showQuery(rq *request, p *queryPage) (err error) {
	p.Goal, p.Rules = typed(rq.Get("goal")), typedRules(rq.Get("rules"))
	if p.Goal == "" || rq.Get("format") != "json" { // a program that asks a goal wants only its rows
		err = p.listPredicates(rq)
	}
	if p.Goal != "" && err == nil {
		err = p.run(rq)
	}
	p.FaultLine, p.WantsRules = lineOfFault(err, "rules"), isRuleAsGoal(err)
	return err
}

// listPredicates gives the built-in predicates even if the rules have a fault, as that is when help is wanted.
func (p *queryPage) listPredicates(rq *request) error {
	program, fault := rq.store.Program(rq.ctx, p.Rules)
	if fault != nil {
		if program, _ = rq.store.Program(rq.ctx, ""); program == nil {
			return fault
		}
	}
	entries, err := program.Predicates()
	p.Subjects = bySubject(entries, rq.Has("all"))
	return cmp.Or(fault, err)
}

func (p *queryPage) run(rq *request) error {
	return ask(rq, p.Rules, p.Goal, func(run *query.Run, goal *query.Goal) error {
		rows, err := run.Query(goal)
		if err != nil {
			return err
		}
		p.Columns, p.Pager = goal.Columns, pagerOf(rq.address, rows.Len(), answersPerPage)
		for i := p.Pager.From - 1; i < p.Pager.To; i++ {
			row := make([]term, len(p.Columns))
			for j := range row {
				row[j] = rq.storedTerm(rows.Term(i, j))
			}
			p.Rows = append(p.Rows, row)
		}
		p.Pager.at("answers")
		if p.Warnings = warningsOf(run); rows.Len() == 0 && p.Warnings != nil {
			p.Respelled = run.Respelled(goal)
		}
		if !rq.Has("why") {
			return nil
		}
		explanation, err := run.Why(goal)
		if err != nil {
			return err
		}
		root, err := newProofReader(rq).outline(&proof.Node{Kind: proof.Answer, Premises: explanation.Proofs})
		if err != nil {
			return err
		}
		if p.Proofs, p.Unproved = root.Below, explanation.Omitted; rq.Get("step") != "" {
			p.Proofs = []*step{root}
		}
		return nil
	})
}

// queryLink returns the URL of the facts of a stored predicate.
func queryLink(key graph.Key) string {
	return link("/query", "goal", syntax.SpellCall(key.Name, argumentNames(key)))
}
