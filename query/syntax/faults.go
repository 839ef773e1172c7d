package syntax

import "strings"

// maxTokens bounds one clause, well below the repetitions that participle allows.
const maxTokens = 200_000

// checkBrackets finds unmatched and too deeply nested brackets before the grammar recurses into them.
func (p *parser) checkBrackets() error {
	if len(p.tokens) > maxTokens {
		return p.Errorf(p.tokens[0].Span, "this clause has more than %d parts", maxTokens).WithHint("split it into several")
	}
	var open []token
	for _, t := range p.tokens {
		switch t.symbol() {
		case functorSymbol, openSymbol, openListSymbol:
			if open = append(open, t); len(open) > MaxDepth {
				return p.tooDeep(t)
			}
		case closeSymbol:
			if len(open) == 0 {
				return p.Errorf(t.Span, "this %s closes nothing", t.text).WithHint("remove it, or add the bracket that opens it")
			}
			if want := closer(open[len(open)-1]); t.text != want {
				return p.Errorf(t.Span, "unexpected %s", t.text).WithHint("the open bracket needs %s", want)
			}
			open = open[:len(open)-1]
		}
	}
	if len(open) > 0 {
		last := open[len(open)-1]
		return p.Errorf(Span{last.End - 1, last.End}, "this bracket is never closed").WithHint("add the missing %s", closer(last))
	}
	return nil
}

func closer(opener token) string {
	if opener.symbol() == openListSymbol {
		return "]"
	}
	return ")"
}

func (p *parser) tooDeep(at token) error {
	return p.Errorf(at.Span, "terms are nested more than %d deep", MaxDepth).WithHint("split the clause into simpler ones")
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
