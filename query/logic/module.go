package logic

import (
	"iter"
	"sync"

	"procreason/graph"
	"procreason/query/syntax"
)

// module is a namespace: the user's program, or one file that is reached through use.
type module struct {
	program     *Program
	name        string
	builtin     bool
	uses        []*module
	definitions map[graph.Key]*definition
	order       []*definition
	// resolved holds what each name that has been called means here.
	resolved map[graph.Key]*Predicate
}

// definition is what one module says about a predicate.
type definition struct {
	key     graph.Key
	module  *module
	clauses []clause
	batches []*graph.Batch
	// first is the first fact or rule, which carries the predicate's help. A mere declaration has none.
	first     clause
	predicate *Predicate
	memoKey   Mask
	asWritten bool
}

type clause struct {
	*syntax.Clause
	source *syntax.Source
}

func (p *Program) newModule(name string, builtin bool) *module {
	return &module{program: p, name: name, builtin: builtin, definitions: map[graph.Key]*definition{}, resolved: map[graph.Key]*Predicate{}}
}

func (m *module) define(key graph.Key) *definition {
	d := m.definitions[key]
	if d == nil {
		d = &definition{key: key, module: m}
		m.definitions[key], m.order = d, append(m.order, d)
	}
	return d
}

func (d *definition) addFacts(batch *graph.Batch) {
	if n := len(d.batches); n == 0 || d.batches[n-1] != batch {
		d.batches = append(d.batches, batch)
	}
}

// read adds a source's clauses to the module.
func (m *module) read(source *syntax.Source) error {
	facts := graph.NewBatch(source.Name)
	clauses := syntax.Clauses
	if m.builtin {
		clauses = builtinClauses
	}
	for c, err := range clauses(source) {
		if err == nil && c.Head == nil {
			err = m.directive(source, c.Body)
		} else if err == nil {
			err = m.add(source, c, facts)
		}
		if err == nil && m.program.Stopped != nil {
			err = m.program.Stopped()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// parsed holds the clauses of built-in files by their text. A server compiles them anew beside each text in memory.
var parsed sync.Map

// builtinClauses is syntax.Clauses for a built-in file, which it parses only once.
func builtinClauses(source *syntax.Source) iter.Seq2[syntax.Clause, error] {
	return func(yield func(syntax.Clause, error) bool) {
		kept, known := parsed.Load(source.Text)
		clauses, _ := kept.([]syntax.Clause)
		if !known {
			for c, err := range syntax.Clauses(source) {
				if err != nil {
					yield(c, err)
					return
				}
				clauses = append(clauses, c)
			}
			parsed.Store(source.Text, clauses)
		}
		for _, c := range clauses {
			if !yield(c, nil) {
				return
			}
		}
	}
}

func (m *module) add(source *syntax.Source, c syntax.Clause, facts *graph.Batch) error {
	if err := CheckHead(source, c.Head); err != nil {
		return err
	}
	d := m.define(c.Head.Key())
	args, isFact := c.Fact()
	if !isFact || d.first.Clause == nil {
		kept := clause{new(c), source}
		if d.first.Clause == nil {
			d.first = kept
		}
		if !isFact {
			d.clauses = append(d.clauses, kept)
			return nil
		}
	}
	facts.At(c.Line)
	facts.AddFact(d.key, args...)
	d.addFacts(facts)
	return nil
}

// CheckHead refuses a fact or head that no goal could call.
func CheckHead(source *syntax.Source, head *syntax.Term) error {
	switch {
	case len(head.Args) > MaxArity:
		return source.Errorf(head.Args[MaxArity].Span, "a predicate can have at most %d arguments", MaxArity).WithHint("split it into several")
	case isControl(head) || isNegation(head):
		return source.Errorf(head.Span, "%s is part of the language", head.Key()).WithHint("choose another name")
	}
	return nil
}

func (m *module) directive(source *syntax.Source, body *syntax.Term) error {
	for _, d := range body.Operands(",") {
		var err error
		switch {
		case d.Kind == syntax.Compound && d.Name == "use":
			for i := 0; i < len(d.Args) && err == nil; i++ {
				err = m.use(source, &d.Args[i])
			}
		case d.Is("dynamic", 1) || d.Is("as_written", 1) || d.Is("table", 1) || d.Is("discontiguous", 1):
			err = m.declare(source, d.Name, &d.Args[0])
		case d.Is("memo", 2):
			err = m.memo(source, d)
		case d.Is("use_module", 1) && d.Args[0].Is("library", 1), d.Is("style_check", 1):
			// These only prepare SWI-Prolog to run the same file.
		default:
			err = source.Errorf(d.Span, "unknown directive %s", d.Key()).WithHint("the directives are use(name), memo, as_written, dynamic, table and discontiguous")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// declare reads a list of Name/Arity. dynamic makes a predicate known though it has no clauses, and as_written fixes
// the order of its calls. The other directives have no effect.
func (m *module) declare(source *syntax.Source, directive string, list *syntax.Term) error {
	items := list.Operands(",")
	if list.Kind == syntax.List {
		items = nil
		for i := range list.Args {
			items = append(items, &list.Args[i])
		}
	}
	for _, item := range items {
		if item.Is("as", 2) {
			item = &item.Args[0]
		}
		arity := int64(-1)
		if item.Is("/", 2) && item.Args[0].IsAtom() {
			value, _ := item.Args[1].Ground()
			if n, ok := value.Int(); ok {
				arity = n
			}
		}
		if arity < 0 && directive == "table" && item.Kind == syntax.Compound && item.Name != "/" {
			return source.Errorf(item.Span, "table cannot take modes").
				WithHint("derive every row with one predicate, and pick among them in another, as in best(X, min(D)) :- path(X, D).")
		}
		if arity < 0 || arity > MaxArity {
			return source.Errorf(item.Span, "%s needs a name and an arity", directive).WithHint("write :- %s path/2.", directive)
		}
		switch key := (graph.Key{Name: item.Args[0].Name, Arity: int(arity)}); directive {
		case "dynamic":
			m.define(key)
		case "as_written":
			m.define(key).asWritten = true
		}
	}
	return nil
}

// memo reads memo(Name/Arity, N).
func (m *module) memo(source *syntax.Source, d *syntax.Term) error {
	number := func(t *syntax.Term) int {
		value, _ := t.Ground()
		n, _ := value.Int()
		return int(min(n, MaxArity+1))
	}
	if name := &d.Args[0]; name.Is("/", 2) && name.Args[0].IsAtom() {
		if arity, leading := number(&name.Args[1]), number(&d.Args[1]); 1 <= leading && leading <= arity && arity <= MaxArity {
			m.define(graph.Key{Name: name.Args[0].Name, Arity: arity}).memoKey = All(leading)
			return nil
		}
	}
	return source.Errorf(d.Span, "memo needs a predicate, and how many of its first arguments a call gives").WithHint("write :- memo(path/2, 1).")
}

func (m *module) use(source *syntax.Source, name *syntax.Term) error {
	if name.Kind != syntax.Constant {
		return source.Errorf(name.Span, "use needs the name of a rule file").WithHint("write use(roles) for a built-in file, or use('other.dl') for one of yours")
	}
	used, err := m.program.load(name.Name, source, name.Span)
	m.uses = append(m.uses, used)
	return err
}

// resolved returns the predicate for a definition. In the user's own files, it includes imported facts of that name.
func (d *definition) resolved() *Predicate {
	if d.predicate != nil {
		return d.predicate
	}
	var parts []*Predicate
	if len(d.batches) > 0 {
		parts = append(parts, &Predicate{Key: d.key, Kind: Listed, Batches: d.batches})
	}
	if !d.module.builtin {
		parts = append(parts, d.module.program.stored(d.key)...)
	}
	if len(d.clauses) == 0 {
		d.predicate = union(d.key, parts)
	} else {
		d.predicate = bridged(d.key, parts)
		d.predicate.definition, d.predicate.MemoKey = d, d.memoKey
	}
	return d.predicate
}

func union(key graph.Key, parts []*Predicate) *Predicate {
	switch len(parts) {
	case 0:
		return &Predicate{Key: key, Kind: Listed}
	case 1:
		return parts[0]
	}
	return bridged(key, parts)
}

func bridged(key graph.Key, parts []*Predicate) *Predicate {
	p := &Predicate{Key: key}
	for _, part := range parts {
		p.Rules = append(p.Rules, Bridge(part))
	}
	return p
}

// translate turns a predicate's clauses into rules, the first time that something needs them.
func (p *Predicate) translate() error {
	d := p.definition
	if d == nil {
		return nil
	}
	all := p.Rules
	for _, c := range d.clauses {
		rules, err := d.module.translate(c.source, c.Clause)
		if err != nil {
			return err
		}
		for _, r := range rules {
			r.AsWritten = d.asWritten
		}
		all = append(all, rules...)
	}
	p.Rules, p.definition = all, nil
	return nil
}
