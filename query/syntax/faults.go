package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// foreignOperators says what to do about the operators of other languages, and those of Prolog that this one lacks.
var foreignOperators = map[string]string{
	"<=": "write =<", "=>": "write >=", "<>": `write \=`, "/=": `write \=`, "=@=": "write ==", "~": `write \+`,
	"&&": "write a comma", "&": "write a comma", ":=": "write :- for a rule, or is for arithmetic", "#=": "write is, or =:=",
	"<<": noBits, ">>": noBits, `/\`: noBits, `\/`: noBits,
	"=..": "terms are plain constants, which cannot be taken apart", "-->": "there are no grammar rules; write :- for a rule",
}

const noBits = "there are no operations on bits; use *, // and mod"

// lexicalFault explains a character that starts no token, or an operator that is the start of a foreign one, as < is of <=.
func (s *scanner) lexicalFault(t *token) error {
	if t.rule == "Comment" {
		return s.Errorf(t.Span, "this comment never ends").WithHint("close it with */")
	}
	run := s.Text[t.Start:min(t.Start+4, len(s.Text))] // a foreign operator has at most three signs
	run = run[:len(run)-len(strings.TrimLeft(run, signs))]
	if hint, ok := foreignOperators[run]; ok {
		return s.Errorf(Span{t.Start, t.Start + len(run)}, "unknown operator %s", run).WithHint("%s", hint)
	}
	r, _ := utf8.DecodeRuneInString(t.Name)
	switch {
	case t.rule != "Stray" && t.rule != "Sign":
		return nil
	case r == '\'' || r == '"':
		line := s.runAt(t.Start, func(r rune) bool { return r != '\n' })
		return s.Errorf(Span{t.Start, t.Start + len(line)}, "this quote is not closed on its line").
			WithHint(`close it with %c; inside it, write \%c for a quote and \n for a line break`, r, r)
	case run == ".":
		return s.Errorf(t.Span, "unexpected .").WithHint("quote a name that holds a point, as in 'dog.n.01'; put a space after a clause's full stop")
	case run != "":
		run = s.runAt(t.Start, isSymbol)
		return s.Errorf(Span{t.Start, t.Start + len(run)}, "unexpected %s", run).WithHint("put a name that holds such signs in single quotes")
	case unicode.In(r, unicode.Pi, unicode.Pf) || r == '`':
		return s.Errorf(t.Span, "unexpected character %q", r).WithHint(`use straight quotes: 'an atom' or "a string"`)
	}
	return s.Errorf(t.Span, "unexpected character %q", r).WithHint("put a name that holds it in single quotes")
}

func (s *Source) tooDeep(at Span) error {
	return s.Errorf(at, "terms are nested more than %d deep", maxDepth).WithHint("split the clause into simpler ones")
}

func (p *parser) missingStop(after int) error {
	end := p.tokens[after].End
	return p.Errorf(Span{end, end}, "a full stop is missing").WithHint("end each fact and rule with a full stop, and put commas between goals")
}

func (t *token) isOperator() bool {
	return t.rule == "Operator" || t.rule == "Comparator" || t.rule == "Comma" || t.rule == "Word" && infixOperators[t.Name].priority > 0
}

// unexpected explains why the grammar stopped at the clause's token number n.
func (p *parser) unexpected(n int) error {
	t := &p.tokens[n]
	switch afterValue := n > 0 && p.tokens[n-1].endsValue(); {
	case afterValue && t.isOperator():
		return p.misplacedOperator(n)
	case afterValue:
		return p.missingOperator(n)
	case t.isOperator():
		return p.Errorf(t.Span, "unexpected %s", t.Name).WithHint("a goal or a value is missing before it")
	case n == 0:
		return p.Errorf(t.Span, "a fact, rule or goal is missing").WithHint("write one such as parent(ann, X)")
	}
	previous := &p.tokens[n-1]
	if previous.isFunctor() || previous.rule == "Open" {
		return p.Errorf(Span{previous.Start, t.End}, "nothing stands between these brackets").WithHint("leave them out, or write _ for any value, as in count(_)")
	}
	return p.Errorf(previous.Span, "a goal or a value is missing after %s", previous.Name).WithHint("add it, or remove the %s", previous.Name)
}

// misplacedOperator explains an operator that follows a value, and still cannot stand there.
func (p *parser) misplacedOperator(n int) error {
	t := &p.tokens[n]
	open, _ := p.openBrackets(n) // they have been checked
	amongArguments := len(open) > 0 && open[len(open)-1].literal() != "("
	switch priority := infixOperators[t.Name].priority; {
	case priority == 0:
		return p.Errorf(t.Span, "unexpected %s", t.Name).WithHint("put a comma between two goals")
	case amongArguments && t.Name == "|":
		return p.Errorf(t.Span, "a list is a plain constant and cannot be split with |").WithHint("use member(Item, List) to reach its items")
	case amongArguments && priority > argumentPriority:
		return p.Errorf(t.Span, "unexpected %s among arguments", t.Name).WithHint("close the bracket before it, or put a comma between arguments")
	}
	return p.Errorf(t.Span, "%s cannot be chained", t.Name).
		WithHint("write two goals with a comma between, or end the clause before it with a full stop")
}

// missingOperator explains a value that follows another with nothing between them.
func (p *parser) missingOperator(n int) error {
	t, previous := p.tokens[n], &p.tokens[n-1]
	if t.Kind == Compound {
		t.End = t.Start + len(t.Name)
	} else if t.isFunctor() {
		t.End--
	}
	text := p.Slice(t.Span)
	err := p.Errorf(t.Span, "unexpected %s", text)
	switch {
	case previous.rule == "Atom" && previous.IsAtom() && (previous.Name == "not" || previous.Name == "!"):
		return err.WithHint(`write \+ for negation`)
	case text == "(" && previous.rule == "Variable":
		return err.WithHint("%s is a variable: start a predicate's name with a lower-case letter, or quote it", previous.Name)
	case text == "(":
		return err.WithHint("put no space between a name and its bracket")
	case text == "!":
		return err.WithHint(`write \= for "differs from"`)
	case strings.Contains(p.Text[previous.End:t.Start], "\n"):
		return p.missingStop(n - 1)
	}
	return err.WithHint("put a comma before it, or single quotes around a name of several words")
}
