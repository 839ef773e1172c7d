package browser

import (
	"strconv"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/query"
	"procreason/query/proof"
	"procreason/query/syntax"
)

const answersPerPage = 200

type queryPage struct {
	Goal       string         `json:"goal"`
	Rules      string         `json:"rules,omitempty"`
	Columns    []string       `json:"columns"`
	Rows       [][]term       `json:"rows"`
	Pager      pager          `json:"pager"`
	Proofs     []*step        `json:"proofs,omitempty"`
	Unproved   int            `json:"unproved,omitempty"`
	Warnings   []string       `json:"warnings,omitempty"`
	Predicates []predicateRow `json:"predicates,omitempty"`
}

type predicateRow struct {
	term
	Help string `json:"help"`
}

// Examples are goals for an empty console.
func (*queryPage) Examples() []string {
	return []string{"role(evaporation, Role, Text)", "stage('water cycle', N, _S), stage_name(_S, Name)", "hypernym('dog.n.01', General)", "cause(Case, Why)"}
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

func showQuery(rq *request, p *queryPage) error {
	if p.Goal, p.Rules = typed(rq.Get("goal")), typed(rq.Get("rules")); p.Goal == "" {
		return p.listPredicates(rq)
	}
	return ask(rq, p.Rules, p.Goal, func(run *query.Run, goal *query.Goal) error {
		rows, err := run.Query(goal)
		if err != nil {
			return err
		}
		p.Columns, p.Pager = goal.Columns, pagerOf(rq.address, rows.Len(), answersPerPage)
		for i := p.Pager.From - 1; i < p.Pager.To; i++ {
			row := make([]term, len(p.Columns))
			for j := range row {
				row[j] = termOf(rows.Term(i, j))
			}
			p.Rows = append(p.Rows, row)
		}
		for _, warning := range run.Warnings() {
			p.Warnings = append(p.Warnings, warning.Error())
		}
		if !rq.Has("why") {
			return nil
		}
		explanation, err := run.Why(goal)
		if err != nil {
			return err
		}
		root, err := outline(rq, &proof.Node{Kind: proof.Answer, Premises: explanation.Proofs})
		if err != nil {
			return err
		}
		if p.Proofs, p.Unproved = root.Below, explanation.Omitted; rq.Get("step") != "" {
			p.Proofs = []*step{root}
		}
		return nil
	})
}

func (p *queryPage) listPredicates(rq *request) error {
	program, err := rq.store.Program(rq.ctx, p.Rules)
	if err != nil {
		return err
	}
	entries, err := program.Predicates()
	for _, entry := range entries {
		row := predicateRow{term{Text: entry.Signature()}, entry.Help}
		if entry.Facts > 0 {
			row.URL = queryLink(graph.Key{Name: entry.Name, Arity: len(entry.Args), Builtin: entry.Builtin})
		}
		p.Predicates = append(p.Predicates, row)
	}
	return err
}

// queryLink returns the URL of the facts of a stored predicate.
func queryLink(key graph.Key) string {
	args := make([]string, key.Arity)
	for i := range args {
		args[i] = "X" + strconv.Itoa(i+1)
	}
	for _, p := range vocab.All() {
		if graph.KeyOf(p) == key {
			args = p.Args
		}
	}
	return link("/query", "goal", syntax.SpellCall(key.Name, args))
}
