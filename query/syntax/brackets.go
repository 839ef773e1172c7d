package syntax

const (
	// maxDepth bounds the nesting of terms, so that no input can overflow the stack.
	maxDepth = 500
	// maxOperators bounds the operators that can wait for their right side at once, as each makes the grammar recurse.
	maxOperators = 20 * maxDepth
	// maxTokens bounds one clause, below the repetitions that participle allows.
	maxTokens = 1_000_000
)

// bracket is an opening bracket, with the number of operators that were waiting before it.
type bracket struct {
	*token
	waiting int
}

func (b bracket) closer() string {
	if b.literal() == "[" {
		return "]"
	}
	return ")"
}

// checkNesting refuses a clause that is too deep for the grammar to recurse into, or whose brackets do not match.
// The grammar would notice the second too, but could not point at the bracket that is left open.
func (p *parser) checkNesting() error {
	open, err := p.openBrackets(len(p.tokens))
	switch {
	case err != nil:
		return err
	case len(open) > 0:
		last := open[len(open)-1]
		return p.Errorf(Span{last.End - 1, last.End}, "this bracket is never closed").WithHint("add the missing %s", last.closer())
	case len(p.tokens) > maxTokens:
		return p.Errorf(p.tokens[0].Span, "this clause has more than %d parts", maxTokens).WithHint("split it into several")
	}
	return nil
}

// openBrackets returns the brackets that are open after the clause's first n tokens, the innermost last.
func (p *parser) openBrackets(n int) (open []bracket, err error) {
	waiting, arrows := 0, 0
	for i := range n {
		switch t := &p.tokens[i]; {
		case t.isFunctor() || t.rule == "Open":
			open = append(open, bracket{t, waiting})
		case t.rule == "Close" && len(open) == 0:
			return nil, p.Errorf(t.Span, "this %s closes nothing", t.Name).WithHint("remove it, or add the bracket that opens it")
		case t.rule == "Close":
			last := open[len(open)-1]
			if t.Name != last.closer() {
				return nil, p.Errorf(t.Span, "unexpected %s", t.Name).WithHint("the open bracket needs %s", last.closer())
			}
			open, waiting = open[:len(open)-1], last.waiting
		case t.rule == "Comma" && len(open) > 0:
			waiting = open[len(open)-1].waiting
		case t.rule == "Comma":
			waiting = 0
		case t.rule == "Operator" && (t.Name == "->" || t.Name == ":-" || t.Name == "?-"): // no comma ends their right side
			arrows++
		case t.rule == "Operator" && t.Name != ";":
			waiting++
		}
		if len(open) > maxDepth || waiting+arrows > maxOperators {
			return nil, p.tooDeep(p.tokens[i].Span)
		}
	}
	return open, nil
}
