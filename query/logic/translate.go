package logic

import (
	"maps"
	"slices"
	"strconv"

	"procreason/graph"
	"procreason/query/arith"
	"procreason/query/syntax"
)

// MaxGoals bounds a body, since ordering it takes more than linear time.
const MaxGoals = 200

// translator builds one rule.
type translator struct {
	*Rule
	scope *module
	slots map[string]int
	// outer holds the head's variables.
	outer map[string]bool
	// counted is set if the head has an aggregate. That counts the bindings of every variable, also of those used only
	// inside a disjunction.
	counted bool
}

func columnName(i int) string { return "Arg" + strconv.Itoa(i+1) }

// variableName tells each _ apart from the others.
func variableName(v *syntax.Term) string {
	if v.Name == "_" {
		return "_@" + strconv.Itoa(v.Start)
	}
	return v.Name
}

// SlotOf returns the slot of a variable as written, or NoSlot.
func (r *Rule) SlotOf(v *syntax.Term) int {
	return slices.IndexFunc(r.Slots, func(s Slot) bool { return s.First != nil && variableName(s.First) == variableName(v) })
}

func (m *module) translator(source *syntax.Source, clause *syntax.Clause) *translator {
	rule := &Rule{Source: source, Clause: clause, Builtin: m.builtin}
	return &translator{Rule: rule, scope: m, slots: map[string]int{}, outer: map[string]bool{}}
}

// translate returns the rules for a clause: one for each alternative of its body.
func (m *module) translate(source *syntax.Source, clause *syntax.Clause) ([]*Rule, error) {
	if clause.Body == nil {
		for v := range clause.Head.Variables() {
			hint := "add a body that binds it, as in same(X, Y) :- X = Y."
			if v.Name != "_" {
				hint = "write '" + v.Name + "' in quotes if it is a name, or " + hint
			}
			return nil, source.Errorf(v.Span, "unsafe fact: %s is a variable", v.Name).WithHint("%s", hint)
		}
	}
	alternatives := clause.Body.Operands(";")
	if slices.ContainsFunc(clause.Head.Args, func(arg syntax.Term) bool { return isAggregate(&arg) }) {
		alternatives = []*syntax.Term{clause.Body}
	}
	var rules []*Rule
	for _, body := range alternatives {
		t := m.translator(source, clause)
		if err := t.head(clause.Head); err != nil {
			return nil, err
		}
		if err := t.body(body); err != nil {
			return nil, err
		}
		if err := t.checkHead(clause.Head, body); err != nil {
			return nil, err
		}
		rules = append(rules, t.Rule)
	}
	return rules, nil
}

func (t *translator) head(head *syntax.Term) (err error) {
	for v := range head.Variables() {
		t.outer[variableName(v)] = true
	}
	for column := range head.Args {
		slot := NoSlot
		if arg := &head.Args[column]; isAggregate(arg) {
			err = t.aggregate(column, arg)
		} else {
			slot, err = t.argument(arg)
		}
		if err != nil {
			return err
		}
		t.Head = append(t.Head, slot)
	}
	return nil
}

// checkHead refuses a head variable that the body never uses, or only denies.
func (t *translator) checkHead(head, body *syntax.Term) error {
	affirmed := map[string]bool{}
	affirm(body, affirmed)
	for v := range head.Variables() {
		if slot, used := t.slots[variableName(v)]; used && !affirmed[variableName(v)] {
			return t.unbound(slot, nil)
		}
	}
	return nil
}

func (t *translator) variable(v *syntax.Term) int {
	slot, ok := t.slots[variableName(v)]
	if !ok {
		slot = len(t.Slots)
		t.slots[variableName(v)], t.Slots = slot, append(t.Slots, Slot{Name: v.Name, First: v})
	}
	return slot
}

func (t *translator) constant(value graph.Term) int {
	t.Slots = append(t.Slots, Slot{Value: value})
	return len(t.Slots) - 1
}

func (t *translator) argument(arg *syntax.Term) (int, error) {
	if arg.Kind == syntax.Variable {
		return t.variable(arg), nil
	}
	if value, ok := arg.Ground(); ok {
		return t.constant(value), nil
	}
	err := t.Source.Errorf(arg.Span, "a term or list cannot hold a variable")
	switch {
	case isAggregate(arg):
		return 0, err.WithHint("an aggregate stands in a rule's head, as in total(%s) :- ...", arg)
	case arith.Lookup(arg.Name, len(arg.Args)) != nil:
		return 0, err.WithHint("to compute it, add the goal Result is %s", t.Source.Slice(arg.Span))
	}
	return 0, err.WithHint("terms and lists are plain constants; the aggregates are %s", aggregateNames)
}

func (t *translator) arguments(args []syntax.Term) ([]int, error) {
	slots := make([]int, len(args))
	for i := range args {
		var err error
		if slots[i], err = t.argument(&args[i]); err != nil {
			return nil, err
		}
	}
	return slots, nil
}

func isNegation(goal *syntax.Term) bool { return goal.Is(`\+`, 1) || goal.Is("not", 1) }

func isGroup(goal *syntax.Term) bool {
	return goal.Kind == syntax.Compound && (goal.Name == "," || goal.Name == ";") && len(goal.Args) > 1
}

// affirm adds the variables that occur outside every negation.
func affirm(goal *syntax.Term, names map[string]bool) {
	switch {
	case isGroup(goal):
		for i := range goal.Args {
			affirm(&goal.Args[i], names)
		}
	case !isNegation(goal):
		for v := range goal.Variables() {
			names[variableName(v)] = true
		}
	}
}

func (t *translator) body(body *syntax.Term) error {
	goals := body.Operands(",")
	if len(goals) > MaxGoals {
		return t.Source.Errorf(goals[MaxGoals].Span, "this body has more than %d goals", MaxGoals).WithHint("split it into several rules")
	}
	for i, goal := range goals {
		var err error
		switch {
		case isNegation(goal):
			err = t.negation(goal, t.shared(goals, i))
		case isGroup(goal):
			err = t.group(Call, goal, goal, t.shared(goals, i))
		default:
			err = t.goal(goal)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// shared returns the variables that tie one goal to the rest of its rule.
func (t *translator) shared(goals []*syntax.Term, at int) map[string]bool {
	names, own := maps.Clone(t.outer), map[string]bool{}
	affirm(goals[at], own)
	for i, other := range goals {
		if i == at {
			continue
		}
		affirm(other, names)
		for v := range other.Variables() {
			if own[variableName(v)] {
				names[variableName(v)] = true
			}
		}
	}
	return names
}

func (t *translator) negation(goal *syntax.Term, shared map[string]bool) error {
	denied := &goal.Args[0]
	if isGroup(denied) || isNegation(denied) || isControl(denied) {
		return t.group(Negate, goal, denied, shared)
	}
	if err := t.goal(denied); err != nil {
		return err
	}
	l := &t.Body[len(t.Body)-1]
	l.Kind, l.Term = Negate, goal
	for v := range denied.Variables() {
		t.Slots[t.variable(v)].Local = !shared[variableName(v)]
	}
	return nil
}

// group gives a bracketed body a hidden predicate of its own, whose arguments are the variables that it shares.
func (t *translator) group(kind LiteralKind, goal, body *syntax.Term, shared map[string]bool) error {
	counted := map[string]bool{}
	if t.counted && kind == Call {
		affirm(body, counted)
	}
	var variables []*syntax.Term
	l := Literal{Kind: kind, Term: goal}
	for v := range body.Variables() {
		if name := variableName(v); (shared[name] || counted[name]) && !slices.Contains(l.Args, t.variable(v)) {
			variables, l.Args = append(variables, v), append(l.Args, t.variable(v))
		}
	}
	if len(variables) > MaxArity {
		return t.Source.Errorf(goal.Span, "this group shares more than %d variables", MaxArity).WithHint("split the rule")
	}
	l.Predicate = &Predicate{Key: graph.Key{Name: "(" + t.Source.Slice(body.Span) + ")", Arity: len(variables)}, Hidden: true}
	for _, alternative := range body.Operands(";") {
		inner := t.scope.translator(t.Source, t.Clause)
		inner.counted = len(counted) > 0
		affirmed := map[string]bool{}
		affirm(alternative, affirmed)
		for _, v := range variables {
			if name := variableName(v); shared[name] || affirmed[name] {
				inner.outer[name] = true
				inner.Head = append(inner.Head, inner.variable(v))
			} else {
				inner.Head = append(inner.Head, inner.constant(graph.Blank("unbound")))
			}
		}
		if err := inner.body(alternative); err != nil {
			return err
		}
		l.Predicate.Rules = append(l.Predicate.Rules, inner.Rule)
	}
	t.Body = append(t.Body, l)
	return nil
}
