package plan

import (
	"fmt"
	"strconv"
	"strings"

	"procreason/query/logic"
	"procreason/query/syntax"
)

// String describes a procedure and those that it calls, each with its steps in order and their estimated rows.
func (p *Procedure) String() string {
	d := &description{seen: map[*Procedure]bool{}}
	for d.visit(p); len(d.pending) > 0; d.pending = d.pending[1:] {
		d.procedure(d.pending[0])
	}
	if d.Len() == 0 {
		return p.signature() + ": " + p.access() + "\n"
	}
	return d.String()
}

type description struct {
	strings.Builder
	seen    map[*Procedure]bool
	pending []*Procedure
}

func (d *description) visit(p *Procedure) {
	if p == nil {
		return
	}
	if p = p.evaluation(); len(p.Tables) > 0 && !d.seen[p] {
		d.seen[p], d.pending = true, append(d.pending, p)
	}
}

// signature marks each argument + if a call supplies it, and - if it returns it.
func (p *Procedure) signature() string {
	modes := make([]string, p.Predicate.Arity)
	for c := range modes {
		if modes[c] = "-"; p.Key.Has(c) {
			modes[c] = "+"
		}
	}
	return p.Predicate.Name + "(" + strings.Join(modes, ", ") + ")"
}

func (p *Procedure) access() string {
	switch p.Method {
	case Read:
		return "scan"
	case Seek:
		return "look up in the store"
	case Index:
		return p.Whole.access() + ", indexed"
	case Invoke:
		return "call a primitive"
	}
	return "call " + p.signature()
}

func (d *description) procedure(p *Procedure) {
	d.WriteString(p.signature())
	if p.Technique != "" {
		d.WriteString(": recursive, " + p.Technique)
	}
	d.WriteString("\n")
	for _, r := range p.Seeds {
		d.rule(p, r, "")
	}
	for _, pool := range p.Pools {
		for _, r := range pool {
			d.rule(p, r, ", aggregated")
		}
	}
	for _, r := range p.Loops {
		d.rule(p, r, ", for each new row of "+p.Tables[r.Delta].Name)
	}
}

func (d *description) rule(p *Procedure, r *Rule, when string) {
	if len(r.Steps) == 0 && when == "" {
		return
	}
	where := "facts"
	if r.Source != nil {
		where = fmt.Sprintf("%s:%d", r.Source.Name, r.Clause.Line)
	}
	fmt.Fprintf(d, "  %s adds to %s%s\n", where, p.Tables[r.Target].Name, when)
	for i, s := range r.Steps {
		how := "test"
		switch {
		case s.Procedure != nil:
			how = s.Procedure.access()
		case s.Predicate != nil:
			how = "look up in the rows so far"
		case s.Given != logic.All(len(s.Args)):
			how = "compute"
		}
		fmt.Fprintf(d, "    %d. %-40s %s; rows: about %s\n", i+1, r.spell(s.Literal), how, roughly(s.Rows))
		d.visit(s.Procedure)
	}
}

func (r *Rule) spell(l *logic.Literal) string {
	if l.Term != nil {
		return l.Term.Format(func(v *syntax.Term) string { return v.Name })
	}
	args := make([]string, len(l.Args))
	for i, slot := range l.Args {
		if args[i] = r.Slots[slot].Name; args[i] == "" {
			args[i] = syntax.Spell(r.Slots[slot].Value)
		}
	}
	return syntax.SpellCall(l.Predicate.Name, args)
}

func roughly(rows float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(rows, 'g', 2, 64), 64)
	return strconv.FormatFloat(max(rounded, 0.1), 'f', -1, 64)
}
