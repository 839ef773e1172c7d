package aleph

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"procreason/graph"
	"procreason/ingest/format/textfile"
	"procreason/query"
	"procreason/query/logic"
	"procreason/query/syntax"
)

// Setting is a set(Name, Value) directive.
type Setting struct {
	Name  string
	Value graph.Term
	// Source and Span say where it stands.
	Source *syntax.Source
	syntax.Span
}

// Background is the content of a .b file, and of the files that it consults.
type Background struct {
	Bias     Bias
	Settings []Setting
	// Facts hold the ground facts, and Rules the rest of the clauses in the language, each on the line where it was.
	Facts    []*graph.Batch
	Rules    []query.Source
	Warnings []string
	// Uses is set if a file has a use directive.
	Uses bool

	files []*file
	// defined and called hold the predicates of all heads, and of all goals.
	defined, called map[graph.Key]bool
	// binary holds the clauses of each predicate of two arguments, as it may define a comparison. One that has a plain
	// fact cannot, and holds nil.
	binary map[string][]placed
}

// file is one file, with the edits that turn it into the language.
type file struct {
	*syntax.Source
	absolute string
	edits    []edit
	// facts holds an edit that removes each ground fact.
	facts []edit
}

// placed is a clause of one of the files.
type placed struct {
	syntax.Clause
	file *file
}

// edit replaces a span of a file, and keeps its line breaks.
type edit struct {
	syntax.Span
	text string
	// uncalled marks the definition of a threshold that no rule calls.
	uncalled bool
}

// ReadBackground reads a .b file.
func ReadBackground(path string) (*Background, error) {
	file, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	return ParseBackground(file.Name, file.Text)
}

// ReadBias returns the declarations in a text.
func ReadBias(name, text string) (Bias, error) {
	b, err := ParseBackground(name, text)
	if err != nil {
		return Bias{}, err
	}
	return b.Bias, nil
}

// ParseBackground reads the text of a .b file.
func ParseBackground(name, text string) (*Background, error) {
	b := &Background{Bias: Bias{File: name, Determinations: map[graph.Key][]graph.Key{}}, binary: map[string][]placed{}}
	b.defined, b.called = map[graph.Key]bool{}, map[graph.Key]bool{}
	if err := b.parse(name, text); err != nil {
		return nil, err
	}
	b.replaceComparisons()
	for _, f := range b.files {
		b.Rules = append(b.Rules, query.Source{Name: f.Name, Text: applyEdits(f.Text, slices.Concat(f.edits, f.facts))})
	}
	return b, nil
}

// Text returns all the facts and rules as one rule file. The lines of the .b file itself keep their numbers.
func (b *Background) Text() string { return b.joined(false) }

// StoredText is Text without the thresholds that only modes name, which a store would refuse as unsafe rules.
func (b *Background) StoredText() string { return b.joined(true) }

func (b *Background) joined(dropUncalled bool) string {
	texts := make([]string, len(b.files))
	for i, f := range b.files {
		edits := slices.Clone(f.edits)
		for j := range edits {
			if dropUncalled && edits[j].uncalled {
				edits[j].text = ""
			}
		}
		texts[i] = applyEdits(f.Text, edits)
	}
	return strings.Join(texts, "\n")
}

// searchHooks are the predicates by which Aleph's users program its search.
var searchHooks = []graph.Key{{Name: "false"}, {Name: "prune", Arity: 1}, {Name: "refine", Arity: 2}, {Name: "cost", Arity: 3}}

func (b *Background) parse(name, text string) error {
	source, facts := syntax.NewSource(name, text), graph.NewBatch(name)
	f := &file{Source: source}
	f.absolute, _ = filepath.Abs(name)
	b.files, b.Facts = append(b.files, f), append(b.Facts, facts)
	for c, err := range syntax.Clauses(source) {
		switch {
		case err != nil:
			return err
		case c.Head == nil:
			if err := b.directives(f, c); err != nil {
				return err
			}
			continue
		case c.Head.Is("modeh", 2) || c.Head.Is("modeb", 2) || c.Head.Is("determination", 2) && c.Head.Args[0].Is("/", 2):
			return source.Errorf(c.Head.Span, "%s is a directive", c.Head.Name).WithHint("put :- in front of it")
		case c.Body != nil && slices.Contains(searchHooks, c.Head.Key()) && (len(c.Head.Args) == 0 || c.Head.Args[0].Is(":-", 2)):
			return source.Errorf(c.Head.Span, "%s steers Aleph's own search, which this learner cannot follow", c.Head.Key()).
				WithHint("remove it; modes and settings limit the search here")
		case len(c.Head.Args) == 2:
			b.noteBinary(placed{c, f})
		}
		if err := logic.CheckHead(source, c.Head); err != nil {
			return err
		}
		b.defined[c.Head.Key()] = true
		b.noteCalls(c.Body)
		if args, isFact := c.Fact(); isFact {
			facts.At(c.Line)
			facts.AddFact(c.Head.Key(), args...)
			f.facts = append(f.facts, edit{Span: c.Span})
		}
	}
	return nil
}

func (b *Background) noteCalls(goal *syntax.Term) {
	switch {
	case goal == nil || !goal.Callable():
	case slices.Contains([]string{",", ";", ":", `\+`, "not"}, goal.Name):
		for i := range goal.Args {
			b.noteCalls(&goal.Args[i])
		}
	default:
		b.called[goal.Key()] = true
	}
}

// HasClauses reports whether there is any fact or rule.
func (b *Background) HasClauses() bool { return len(b.defined) > 0 }

// Undefined returns the predicates that the body modes or the rules name, and that the files do not define.
func (b *Background) Undefined() []graph.Key {
	keys := slices.Collect(maps.Keys(b.called))
	for _, m := range b.Bias.Body {
		if m.Sign == "" && !slices.ContainsFunc(b.Bias.Heads, func(head Mode) bool { return head.Key() == m.Key() }) {
			keys = append(keys, m.Key())
		}
	}
	return slices.DeleteFunc(keys, func(key graph.Key) bool { return b.defined[key] })
}

func (b *Background) noteBinary(c placed) {
	if clauses, met := b.binary[c.Head.Name]; c.Head.Args[0].Kind != syntax.Variable {
		b.binary[c.Head.Name] = nil
	} else if !met || clauses != nil {
		b.binary[c.Head.Name] = append(clauses, c)
	}
}

// replaceComparisons rewrites each predicate that defines a threshold, such as gteq, as one plain rule, and sets the
// Sign of its modes.
func (b *Background) replaceComparisons() {
	for name, definition := range b.binary {
		var clauses []syntax.Clause
		for _, c := range definition {
			clauses = append(clauses, c.Clause)
		}
		sign := comparisonSign(clauses)
		if sign == "" {
			continue
		}
		key := graph.Key{Name: name, Arity: 2}
		text := syntax.SpellCall(name, []string{"X", "Y"}) + " :- X " + sign + " Y."
		for _, c := range definition {
			c.file.edits, text = append(c.file.edits, edit{Span: c.Span, text: text, uncalled: !b.called[key]}), ""
		}
		for i, m := range b.Bias.Body {
			if m.Key() == key {
				b.Bias.Body[i].Sign = sign
			}
		}
	}
}

func applyEdits(text string, edits []edit) string {
	slices.SortFunc(edits, func(a, b edit) int { return a.Start - b.Start })
	var out strings.Builder
	from := 0
	for _, e := range edits {
		out.WriteString(text[from:e.Start])
		out.WriteString(e.text + strings.Repeat("\n", strings.Count(text[e.Start:e.End], "\n")))
		from = e.End
	}
	out.WriteString(text[from:])
	return out.String()
}
