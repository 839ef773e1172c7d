package syntax

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"procreason/graph"
)

// Spell writes a value as a program would, with quotes where it needs them.
func Spell(value graph.Term) string {
	switch value.Kind {
	case graph.KindAtom:
		return spellName(value.Text)
	case graph.KindString:
		return quote(value.Text, '"')
	case graph.KindBlank:
		return "_:" + value.Text
	case graph.KindLiteral:
		text, tag := TextAndTag(value)
		return quote(text, '"') + tag
	}
	return value.Text
}

// SpellFact writes a predicate with its arguments, without a full stop.
func SpellFact(name string, args []graph.Term) string {
	spelled := make([]string, len(args))
	for i, arg := range args {
		spelled[i] = Spell(arg)
	}
	return SpellCall(name, spelled)
}

// SpellCall writes a predicate with arguments that are already spelled.
func SpellCall(name string, args []string) string {
	if len(args) == 0 {
		return spellName(name)
	}
	return spellName(name) + "(" + strings.Join(args, ", ") + ")"
}

// ListOf returns the list constant with these items.
func ListOf(items []graph.Term) graph.Term {
	spelled := make([]string, len(items))
	for i, item := range items {
		spelled[i] = Spell(item)
	}
	return graph.Compound("[" + strings.Join(spelled, ",") + "]")
}

func spellName(name string) string {
	first, _ := utf8.DecodeRuneInString(name)
	if unicode.IsLetter(first) && !startsVariable(first) && !strings.ContainsFunc(name, func(r rune) bool { return !continuesName(r) }) {
		return name
	}
	return quote(name, '\'')
}

func quote(text string, mark rune) string {
	var b strings.Builder
	b.WriteRune(mark)
	for _, r := range text {
		switch {
		case r == mark || r == '\\':
			b.WriteString(`\` + string(r))
		case r == '\n':
			b.WriteString(`\n`)
		case r == '\t':
			b.WriteString(`\t`)
		case graph.IsControl(r):
			fmt.Fprintf(&b, `\u%04X`, r)
		default:
			b.WriteRune(r)
		}
	}
	b.WriteRune(mark)
	return b.String()
}

// String returns the term's canonical spelling, which has no spaces between arguments and reads back as the same term.
func (t *Term) String() string {
	p := printer{comma: ","}
	p.term(t, clausePriority)
	return p.String()
}

// Format writes the term for a reader. Each variable is replaced by what spell returns for it.
func (t *Term) Format(spell func(variable *Term) string) string {
	p := printer{comma: ", ", spaced: true, variable: spell}
	p.term(t, argumentPriority)
	return p.String()
}

type printer struct {
	strings.Builder
	comma    string
	spaced   bool
	variable func(*Term) string
}

func (p *printer) term(t *Term, limit int) {
	op := infixOperators[t.Name]
	switch {
	case t.Kind == Constant:
		p.WriteString(Spell(graph.Term{Kind: t.ValueKind, Text: t.Name}))
	case t.Kind == Variable && p.variable != nil:
		p.WriteString(p.variable(t))
	case t.Kind == Variable:
		p.WriteString(t.Name)
	case t.Kind == List:
		p.arguments("[", t.Args, "]")
	case op.priority > 0 && (len(t.Args) == 2 || len(t.Args) > 2 && op.grouping == flat):
		p.bracketed(op.priority > limit, func() { p.infix(t, op) })
	case len(t.Args) == 1 && prefixOperators[t.Name] > 0 && isSymbol(rune(t.Name[0])):
		priority := prefixOperators[t.Name]
		p.bracketed(priority > limit, func() { p.prefix(t, priority) })
	default:
		p.arguments(spellName(t.Name)+"(", t.Args, ")")
	}
}

func (p *printer) bracketed(needed bool, write func()) {
	if needed {
		p.WriteByte('(')
		defer p.WriteByte(')')
	}
	write()
}

func (p *printer) arguments(open string, args []Term, end string) {
	p.WriteString(open)
	for i := range args {
		if i > 0 {
			p.WriteString(p.comma)
		}
		p.term(&args[i], argumentPriority)
	}
	p.WriteString(end)
}

func (p *printer) prefix(t *Term, priority int) {
	p.WriteString(t.Name)
	arg := &t.Args[0]
	if t.Name == `\+` || arg.Kind == Compound || arg.Kind == Constant && !arg.IsAtom() {
		p.WriteByte(' ') // -1 is a number, and - 1 is not
	}
	p.term(arg, priority)
}

func (p *printer) infix(t *Term, op infix) {
	sign := t.Name
	switch {
	case sign == ",":
		sign = p.comma
	case sign == ":" && p.spaced:
	case p.spaced || op.priority >= comparePriority || !isSymbol(rune(sign[0])) || !plainOperand(&t.Args[1]) || t.Args[0].ValueKind == graph.KindLiteral:
		sign = " " + sign + " "
	}
	for i := range t.Args {
		limit := op.priority - 1
		if i == 0 && op.grouping == toLeft || i > 0 && op.grouping == toRight {
			limit++
		}
		if i > 0 {
			p.WriteString(sign)
		}
		p.term(&t.Args[i], limit)
	}
}

// plainOperand reports whether a term's first character cannot run into a sign before it.
func plainOperand(t *Term) bool { return t.Kind != Compound && !strings.HasPrefix(t.Name, "-") }
