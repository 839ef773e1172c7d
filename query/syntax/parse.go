package syntax

import (
	"iter"
	"strings"
	"sync"
)

type parser struct {
	scanner
	builder builder
	outline []int
	shape   []byte
}

// parsers keeps their scratch space, which costs more to make than a short goal does to read.
var parsers = sync.Pool{New: func() any { return new(parser) }}

// Clauses yields a program's clauses in order. It ends at the first error.
func Clauses(source *Source) iter.Seq2[Clause, error] {
	return func(yield func(Clause, error) bool) {
		p := &parser{scanner: scanner{Source: source}}
		line, counted := source.FirstLine, 0
		for {
			if err := p.nextClause(); err != nil {
				yield(Clause{}, err)
				return
			}
			if p.tokens[0].Start == len(source.Text) {
				return
			}
			clause, err := p.parseClause()
			if err == nil {
				line, counted = line+strings.Count(source.Text[counted:clause.Start], "\n"), clause.Start
				clause.Line = line
			}
			if !yield(clause, err) || err != nil {
				return
			}
		}
	}
}

// ParseTerm reads a text that holds one term or goal. A "?-" before it and a full stop after it are optional.
func ParseTerm(source *Source) (*Term, error) {
	p := parsers.Get().(*parser)
	defer parsers.Put(p)
	p.Source, p.at = source, 0
	if call, ok := p.plainCall(0, len(source.Text)); ok && call.End == len(source.Text) {
		return &call, nil
	}
	if err := p.nextClause(); err != nil {
		return nil, err
	}
	t, err := p.term()
	if err != nil {
		return nil, err
	}
	if err := p.nextClause(); err != nil {
		return nil, err
	}
	if extra := p.tokens[0]; extra.Start < len(source.Text) {
		return nil, p.Errorf(extra.Span, "the goal has already ended").WithHint("join goals with a comma, not a full stop")
	}
	if t.Is("?-", 1) {
		return &t.Args[0], nil
	}
	return &t, nil
}

// Complete reports whether more text could not mend the last clause: it has its full stop, or a fault before that.
func Complete(text string) bool {
	s := &scanner{Source: NewSource("", text)}
	for s.nextClause() == nil {
		if s.atEnd() {
			return len(s.tokens) == 1
		}
	}
	return !strings.HasPrefix(text[s.at:], "/*")
}

// term parses the current tokens, but for their full stop, as a term.
func (p *parser) term() (Term, error) {
	if err := p.checkNesting(); err != nil {
		return Term{}, err
	}
	return terms.parse(p, len(p.tokens)-1)
}

func (p *parser) parseClause() (Clause, error) {
	if err := p.checkNesting(); err != nil {
		return Clause{}, err
	}
	t, err := clauses.parse(p, len(p.tokens))
	if err != nil {
		// A term that is no clause, such as "p(a), q(b).", gets the checks below. They can say what is wrong with its head.
		t, err = p.term()
	}
	if err != nil {
		return Clause{}, err
	}
	if p.atEnd() {
		return Clause{}, p.missingStop(len(p.tokens) - 2)
	}
	c := Clause{Head: &t, Span: Span{p.tokens[0].Start, p.at}, CommentStart: p.tokens[0].Start}
	if p.commentTouches(c.Start) {
		c.Comment, c.CommentStart = commentText(p.Slice(p.comment)), p.comment.Start
	}
	switch {
	case t.Is(":-", 1):
		c.Head, c.Body = nil, &t.Args[0]
		return c, nil
	case t.Is("?-", 1):
		return c, p.Errorf(t.Span, "a rule file cannot hold a query").WithHint("give the goal to `reason query`")
	case t.Is(":-", 2):
		c.Head, c.Body = &t.Args[0], &t.Args[1]
	}
	if h := c.Head; !h.Callable() || p.isOperation(h) {
		return c, p.Errorf(h.Span, "a fact or a rule's head must be one predicate with its arguments").
			WithHint("start its name with a lower-case letter, as in parent(ann, bob), and end each fact with a full stop")
	}
	return c, nil
}

// isOperation reports whether a term is an operator with its operands.
func (p *parser) isOperation(t *Term) bool {
	return len(t.Args) > 0 && (t.Args[0].Start == t.Start || t.Name == `\+` || t.Name == "-" || t.Name == "," || t.Name == ";")
}

func commentText(lines string) string {
	text := make([]byte, 0, len(lines))
	for line := range strings.Lines(lines) {
		for word := range strings.FieldsSeq(strings.TrimLeft(line, "% \t")) {
			text = append(append(text, ' '), word...)
		}
	}
	return string(text[min(1, len(text)):])
}
