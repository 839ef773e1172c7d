package syntax

import "strings"

func (p *parser) tooDeep(at *token) error {
	return p.Errorf(at.Span, "terms are nested more than %d deep", maxDepth).WithHint("split the clause into simpler ones")
}

func (p *parser) missingStop(after int) error {
	end := p.tokens[after].End
	return p.Errorf(Span{end, end}, "a full stop is missing").WithHint("end each fact and rule with a full stop, and put commas between goals")
}

// unexpected explains why the grammar stopped at a token.
func (p *parser) unexpected(n int) error {
	t := p.tokens[n]
	if n == 0 {
		return p.Errorf(t.Span, "a fact, rule or goal is missing").WithHint("write one such as parent(ann, X)")
	}
	previous, text := p.tokens[n-1], p.Slice(t.Span)
	if !previous.endsOperand() {
		return p.Errorf(previous.Span, "a goal or a value is missing after %s", p.Slice(previous.Span)).WithHint("add it, or remove the %s", previous.text)
	}
	err := p.Errorf(t.Span, "unexpected %s", strings.TrimSuffix(text, "("))
	if t.kind == bracketToken {
		err.Message = "unexpected " + text
	}
	switch {
	case previous.is(constantToken, "not") || previous.is(constantToken, "!"):
		return err.WithHint(`write \+ for negation`)
	case text == "(" && previous.kind == variableToken:
		return err.WithHint("%s is a variable: start a predicate's name with a lower-case letter, or quote it", previous.text)
	case text == "(":
		return err.WithHint("put no space between a name and its bracket")
	case text == "!":
		return err.WithHint(`write \= for "differs from"`)
	case strings.Contains(p.Text[previous.End:t.Start], "\n"):
		return p.missingStop(n - 1)
	}
	return err.WithHint("put a comma before it, or single quotes around a name of several words")
}
