package syntax

// builder makes a Term from the grammar's tree. The tree gives only the shape, which many clauses share. The names and
// places come from the clause's own tokens, which the builder takes one by one as it walks the tree from left to right.
type builder struct {
	source *Source
	tokens []token
	err    error
}

func (b *builder) take() *token {
	t := &b.tokens[0]
	b.tokens = b.tokens[1:]
	return t
}

// prefix builds the operator that comes next, with its operand.
func prefix[N any](b *builder, operand *N, build func(*builder, *N, int) Term, depth int) Term {
	operator := b.take()
	arg := build(b, operand, depth+1)
	return Term{Kind: Compound, Name: operator.Name, Args: []Term{arg}, Span: Span{operator.Start, arg.End}}
}

// joined builds the operator that comes next, between a term and some operands: "a, b, c" is one term with three
// arguments. With no operand, there is no operator either, and the term is returned as it is.
func joined[N any](b *builder, left Term, build func(*builder, *N, int) Term, depth int, operands ...*N) Term {
	if len(operands) == 0 || operands[0] == nil {
		return left
	}
	t := Term{Kind: Compound, Args: append(make([]Term, 0, len(operands)+1), left)}
	for _, operand := range operands {
		t.Name = b.take().Name
		t.Args = append(t.Args, build(b, operand, depth+1))
	}
	t.Span = Span{left.Start, t.Args[len(operands)].End}
	return t
}

// leftward builds "a - b - c" as "(a - b) - c".
func leftward[N any](b *builder, operands []*N, build func(*builder, *N, int) Term, depth int) Term {
	t := build(b, operands[0], depth)
	for i, operand := range operands[1:] {
		t = joined(b, t, build, depth+i, operand)
	}
	return t
}

func (b *builder) clause(n *clause, depth int) Term {
	if n.Directive != nil {
		return b.directive(n.Directive, depth)
	}
	return joined(b, b.goal(n.Rule.Head, depth), (*builder).body, depth, n.Rule.Body)
}

func (b *builder) directive(n *directive, depth int) Term {
	if n.Term != nil {
		return prefix(b, n.Term, (*builder).term, depth)
	}
	return prefix(b, n.Declared, (*builder).declaration, depth)
}

func (b *builder) declaration(n *body, depth int) Term { return prefix(b, n, (*builder).body, depth) }

func (b *builder) term(n *term, depth int) Term {
	return joined(b, b.body(n.Left, depth), (*builder).body, depth, n.Right)
}

func (b *builder) body(n *body, depth int) Term {
	first := joined(b, b.branch(n.First, depth), (*builder).branch, depth, n.Bar)
	return joined(b, first, (*builder).branch, depth, n.Rest...)
}

func (b *builder) branch(n *branch, depth int) Term {
	row := b.row(n.Goals, depth)
	goals := row[0]
	if len(row) > 1 {
		goals = Term{Kind: Compound, Name: ",", Args: row, Span: Span{row[0].Start, row[len(row)-1].End}}
	}
	return joined(b, goals, (*builder).branch, depth, n.Then)
}

func (b *builder) goal(n *goal, depth int) Term {
	return joined(b, b.sum(n.Left, depth), (*builder).sum, depth, n.Right)
}

func (b *builder) sum(n *sum, depth int) Term {
	return leftward(b, n.Products, (*builder).product, depth)
}

func (b *builder) product(n *product, depth int) Term {
	return leftward(b, n.Factors, (*builder).factor, depth)
}

func (b *builder) factor(n *factor, depth int) Term {
	if depth > maxDepth && b.err == nil {
		b.err = b.source.tooDeep(b.tokens[0].Span)
	}
	switch {
	case n.Base != nil:
		return joined(b, b.operand(n.Base, depth), (*builder).factor, depth, n.Exponent)
	case n.Negated != nil:
		return prefix(b, n.Negated, (*builder).goal, depth)
	case n.Signed != nil:
		return prefix(b, n.Signed, (*builder).factor, depth)
	case n.Asked != nil:
		return prefix(b, n.Asked, (*builder).term, depth)
	}
	return b.directive(n.Directive, depth)
}

func (b *builder) operand(n *operand, depth int) (t Term) {
	first := b.take()
	switch {
	case n.Single:
		return first.Term
	case n.Call != nil:
		t = Term{Kind: Compound, Name: first.Name, Args: b.row(n.Call.Arguments, depth+1)}
	case n.Aggregate != nil:
		t = Term{Kind: Compound, Name: first.Name, Args: b.row(n.Aggregate.Arguments, depth+1), Aggregate: true}
	case n.List != nil:
		t = Term{Kind: List, Args: b.row(n.List.Items, depth+1)}
	default:
		t = b.term(n.Bracketed, depth+1)
	}
	t.Span = Span{first.Start, b.take().End}
	return t
}

// row builds the items between commas: those in the tree, and the simple ones that the outline left out.
func (b *builder) row(goals []*goal, depth int) []Term {
	items := make([]Term, 0, len(goals))
	for i, g := range goals {
		if i > 0 {
			b.take() // the comma
		}
		for items = append(items, b.goal(g, depth)); startsSimpleItem(b.tokens); b.tokens = b.tokens[2:] {
			items = append(items, b.tokens[1].Term)
		}
	}
	return items
}
