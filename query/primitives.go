package query

import (
	"slices"
	"strings"
	"unicode/utf8"

	"procreason/graph"
	"procreason/query/logic"
	"procreason/query/syntax"
)

type emitter = func(out ...graph.Term)

// standardPrimitives returns the predicates on texts, numbers and lists that every program has.
// Where SWI-Prolog has the same predicate, it has the same name. Any constant serves as a text.
func standardPrimitives() []Primitive {
	return slices.Concat(typeTests(), textPrimitives(), []Primitive{
		{Name: "between", Args: []string{"+Low", "+High", "N"}, Help: "each whole number from Low to High", Call: between, Whole: logic.All(2)},
		{Name: "member", Args: []string{"Item", "+List"}, Help: "each item of a list", Call: func(in []graph.Term, emit emitter) {
			items, _ := listItems(in[0])
			for _, item := range items {
				emit(item)
			}
		}},
		{Name: "nth1", Args: []string{"N", "+List", "Item"}, Help: "each item of a list, numbered from 1", Call: func(in []graph.Term, emit emitter) {
			items, _ := listItems(in[0])
			for i, item := range items {
				emit(graph.Int(int64(i+1)), item)
			}
		}},
		{Name: "length", Args: []string{"+List", "Length"}, Help: "the number of items in a list", Call: func(in []graph.Term, emit emitter) {
			if items, ok := listItems(in[0]); ok {
				emit(graph.Int(int64(len(items))))
			}
		}},
	})
}

func typeTests() []Primitive {
	test := func(name, help string, kinds ...graph.Kind) Primitive {
		return Primitive{Name: name, Args: []string{"+Value"}, Help: help, Call: func(in []graph.Term, emit emitter) {
			if slices.Contains(kinds, in[0].Kind) {
				emit()
			}
		}}
	}
	return []Primitive{
		test("atom", "the value is an atom", graph.KindAtom),
		{Name: "string", Args: []string{"+Value"}, Help: "the value is a string, with or without a language", Call: func(in []graph.Term, emit emitter) {
			if _, tag := syntax.TextAndTag(in[0]); in[0].Kind == graph.KindString || strings.HasPrefix(tag, "@") {
				emit()
			}
		}},
		{Name: "number", Args: []string{"+Value"}, Help: "the value is a number", Call: func(in []graph.Term, emit emitter) {
			if _, long := in[0].LongNumber(); long || in[0].Kind == graph.KindInt || in[0].Kind == graph.KindFloat {
				emit()
			}
		}},
		test("integer", "the value is a whole number", graph.KindInt),
		test("float", "the value is a floating-point number", graph.KindFloat),
	}
}

// textOf returns a term's text, without the language or type of an RDF literal.
func textOf(t graph.Term) string {
	text, _ := syntax.TextAndTag(t)
	return text
}

func textPrimitives() []Primitive {
	test := func(name, help string, holds func(text, part string) bool) Primitive {
		return Primitive{Name: name, Args: []string{"+Text", "+Part"}, Help: help, Call: func(in []graph.Term, emit emitter) {
			if holds(textOf(in[0]), textOf(in[1])) {
				emit()
			}
		}}
	}
	convert := func(name, help string, result func(text string) graph.Term) Primitive {
		return Primitive{Name: name, Args: []string{"+Text", "Result"}, Help: help, Single: true, Call: func(in []graph.Term, emit emitter) { emit(result(textOf(in[0]))) }}
	}
	concat := func(name, help string, result func(text string) graph.Term) Primitive {
		return Primitive{Name: name, Args: []string{"+First", "+Second", "Joined"}, Help: help, Single: true, Call: func(in []graph.Term, emit emitter) {
			emit(result(textOf(in[0]) + textOf(in[1])))
		}}
	}
	length := func(text string) graph.Term { return graph.Int(int64(utf8.RuneCountInString(text))) }
	return []Primitive{
		test("contains", "the text holds the part", strings.Contains),
		test("starts_with", "the text starts with the part", strings.HasPrefix),
		test("ends_with", "the text ends with the part", strings.HasSuffix),
		convert("atom_length", "the number of characters in a text", length),
		convert("string_length", "the number of characters in a text", length),
		convert("atom_string", "a text as a string", graph.String),
		convert("string_to_atom", "a text as an atom", graph.Atom),
		convert("downcase_atom", "a text in lower case, as an atom", func(text string) graph.Term { return graph.Atom(strings.ToLower(text)) }),
		convert("upcase_atom", "a text in upper case, as an atom", func(text string) graph.Term { return graph.Atom(strings.ToUpper(text)) }),
		convert("string_lower", "a text in lower case, as a string", func(text string) graph.Term { return graph.String(strings.ToLower(text)) }),
		convert("string_upper", "a text in upper case, as a string", func(text string) graph.Term { return graph.String(strings.ToUpper(text)) }),
		concat("atom_concat", "two texts joined, as an atom", graph.Atom),
		concat("string_concat", "two texts joined, as a string", graph.String),
		{Name: "atom_number", Args: []string{"+Text", "Number"}, Help: "the number that a text spells", Call: parseNumber},
		{Name: "split", Args: []string{"+Text", "+Separator", "N", "Part"}, Help: "each part of a text between separators, as an atom, numbered from 1", Call: split},
		{Name: "substring", Args: []string{"+Text", "+Skip", "+Length", "Part"}, Help: "up to Length characters of a text after the first Skip, as a string", Call: substring, Whole: 1<<1 | 1<<2},
	}
}

func between(in []graph.Term, emit emitter) {
	low, _ := in[0].Int()
	high, _ := in[1].Int()
	for n := low; low <= n && n <= high; n++ {
		emit(graph.Int(n))
	}
}

func parseNumber(in []graph.Term, emit emitter) {
	text := strings.TrimSpace(textOf(in[0]))
	if !strings.HasPrefix(text, "+-") {
		text = strings.TrimPrefix(text, "+")
	}
	if t, err := syntax.ParseTerm(syntax.NewSource("", text)); err == nil && t.End-t.Start == len(text) {
		if n, _ := t.Ground(); n.Kind == graph.KindInt || n.Kind == graph.KindFloat {
			emit(n)
		}
	}
}

func split(in []graph.Term, emit emitter) {
	n := int64(0)
	for part := range strings.SplitSeq(textOf(in[0]), textOf(in[1])) {
		n++
		emit(graph.Int(n), graph.Atom(part))
	}
}

func substring(in []graph.Term, emit emitter) {
	text := []rune(textOf(in[0]))
	skip, _ := in[1].Int()
	length, _ := in[2].Int()
	if skip >= 0 && length >= 0 && skip <= int64(len(text)) {
		text = text[skip:]
		emit(graph.String(string(text[:min(length, int64(len(text)))])))
	}
}

func listItems(list graph.Term) ([]graph.Term, bool) {
	if list.Kind != graph.KindCompound {
		return nil, false
	}
	t, err := syntax.ParseTerm(syntax.NewSource("", list.Text))
	if err != nil || t.Kind != syntax.List {
		return nil, false
	}
	items := make([]graph.Term, len(t.Args))
	for i := range items {
		items[i], _ = t.Args[i].Ground()
	}
	return items, true
}
