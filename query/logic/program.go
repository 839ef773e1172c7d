package logic

import (
	"slices"
	"strings"

	"procreason/graph"
	"procreason/graph/factstore"
	"procreason/graph/vocab"
	"procreason/query/diag"
	"procreason/query/syntax"
)

// Library holds the rule files that a program can build on.
type Library struct {
	// Text returns a built-in rule file by name.
	Text func(name string) (string, bool)
	// Names, if set, lists the built-in files for a message.
	Names func() []string
	// Prelude names those that every program sees.
	Prelude []string
	// Open, if set, reads the user's file that a path names in another file.
	Open func(path, from string) (*syntax.Source, error)
}

// Environment is all that a program's names can refer to, beside its own clauses.
type Environment struct {
	Store      factstore.Store
	Library    Library
	Primitives []Primitive
	// Inputs are the predicates for which a run may supply facts.
	Inputs []*vocab.Predicate
	// Facts are held in memory for every run.
	Facts []*graph.Batch
	// Stopped, if set, is asked after each clause that is read. An error ends the reading.
	Stopped func() error
}

// Program resolves names. It reads and translates rules only as goals need them, and is not safe for concurrent use.
type Program struct {
	Environment
	user      *module
	modules   map[string]*module
	builtins  map[graph.Key]*Predicate
	relations map[graph.Key][]*Predicate
	// incomplete takes an unknown predicate to be one whose facts are still to come.
	incomplete bool
}

// NewProgram reads the user's clauses: the stored rules, and these files. Only the files are checked at once,
// so that a stored rule whose facts were forgotten fails only the goals that need it.
// A file stands in for all that was ingested from it, which may be out of date.
func NewProgram(env Environment, files []*syntax.Source, use []string) (*Program, error) {
	// A program of built-in files alone does not see the user's stored rules and imported edges, so those cannot replace
	// its predicates.
	p := newProgram(env, len(files) == 0 && len(use) > 0)
	for _, batch := range env.Facts {
		for _, key := range batch.Keys() {
			if !key.Builtin {
				p.user.define(key).addFacts(batch)
			}
		}
	}
	for _, name := range use {
		used, err := p.load(name, syntax.NewSource("", name), syntax.Span{End: len(name)})
		if err != nil {
			return nil, err
		}
		p.user.uses = append(p.user.uses, used)
	}
	if p.user.builtin {
		return p, nil
	}
	var replaced []string
	for _, file := range files {
		replaced = append(replaced, storedNames(file.Name)...)
	}
	if store, ok := p.Store.(factstore.SourceFilter); ok {
		p.Store = store.Without(replaced)
	}
	_, err := p.readUser(files, replaced)
	return p, err
}

func newProgram(env Environment, sealed bool) *Program {
	p := &Program{Environment: env, modules: map[string]*module{}, builtins: map[graph.Key]*Predicate{}}
	p.user, p.relations = p.newModule("", sealed), map[graph.Key][]*Predicate{}
	return p
}

// readUser reads files and the stored rules that they do not replace. It checks and returns the files' predicates.
func (p *Program) readUser(files []*syntax.Source, replaced []string) (checked []*Predicate, err error) {
	stored, err := p.storedRules(replaced)
	if err != nil {
		return nil, err
	}
	given := map[*syntax.Source]bool{}
	for i, source := range slices.Concat(files, stored) {
		if err := p.user.read(source); err != nil {
			return nil, err
		}
		given[source] = i < len(files)
	}
	p.user.dropRepeats()
	for _, d := range p.user.order {
		if slices.ContainsFunc(d.clauses, func(c clause) bool { return given[c.source] }) {
			if err := check(d.resolved(), All(d.key.Arity)); err != nil {
				return nil, err
			}
			checked = append(checked, d.resolved())
		}
	}
	return checked, nil
}

func check(p *Predicate, given Mask) error {
	if err := link(p); err != nil {
		return err
	}
	if !p.Accepts(given) {
		return p.Unsafe(given)
	}
	return nil
}

// load returns the module for a name that stands at some place in a source.
func (p *Program) load(name string, from *syntax.Source, at syntax.Span) (*module, error) {
	if m := p.modules[name]; m != nil && m.builtin {
		return m, nil
	}
	source, builtin, err := p.find(name, from, at)
	if err != nil {
		return nil, err
	}
	key := name
	if !builtin {
		key = absolute(source.Name)
	}
	if p.modules[key] == nil {
		p.modules[key] = p.newModule(stem(name), builtin)
		if err := p.modules[key].read(source); err != nil {
			delete(p.modules, key)
			return nil, err
		}
		if !builtin {
			p.modules[key].dropRepeats()
		}
	}
	return p.modules[key], nil
}

func (p *Program) find(name string, from *syntax.Source, at syntax.Span) (source *syntax.Source, builtin bool, err error) {
	if text, ok := p.Library.text(name); ok {
		return syntax.NewSource("builtin:"+name, text), true, nil
	}
	if !strings.ContainsAny(name, `./\`) {
		hint := "name a file of yours by its path, as in '" + name + ".dl'"
		if p.Library.Names != nil {
			hint = "the built-in files are " + strings.Join(p.Library.Names(), ", ") + "; " + hint
		}
		return nil, false, from.Errorf(at, "no built-in rule file is named %s", name).WithHint("%s", hint)
	}
	if p.Library.Open == nil {
		return nil, false, from.Errorf(at, "these rules cannot use a file by its path").
			WithHint("stored rules all see each other: ingest both files, and drop this line")
	}
	if source, err = p.Library.Open(name, from.Name); err != nil {
		return nil, false, from.Errorf(at, "%v", err).WithHint("the path starts from the folder of this file")
	}
	return source, false, nil
}

func (l Library) text(name string) (string, bool) {
	if l.Text == nil {
		return "", false
	}
	return l.Text(name)
}

// Predicate returns a predicate as the user's program sees it, checked for calls with the given columns bound.
func (p *Program) Predicate(key graph.Key, given Mask) (*Predicate, error) {
	found, err := p.user.resolve(key)
	if err != nil {
		return nil, err
	}
	if found == nil {
		return nil, diag.At("", 0, "unknown predicate %s", key).WithHint("%s", p.user.suggest(key))
	}
	return found, check(found, given)
}

// Defines reports whether the user's program can call a predicate.
func (p *Program) Defines(key graph.Key) bool {
	found, err := p.user.resolve(key)
	return found != nil || err != nil
}

// Called returns the predicate of a goal that is one call, if it can be called with these columns bound.
// For any other goal it returns nil, and Goal says what is wrong.
func (p *Program) Called(goal *syntax.Term, given Mask) *Predicate {
	if !goal.Callable() || isGroup(goal) || isControl(goal) || isNegation(goal) || goal.Is(":", 2) {
		return nil
	}
	if found, _ := p.user.resolve(goal.Key()); found != nil && link(found) == nil && found.Accepts(given) {
		return found
	}
	return nil
}

// Goal returns a hidden predicate whose one rule has a goal as its body, and the goal's named variables as its head.
func (p *Program) Goal(source *syntax.Source, goal *syntax.Term) (*Predicate, error) {
	t := p.user.translator(source, &syntax.Clause{Body: goal, Span: goal.Span, Line: 1})
	affirmed := map[string]bool{}
	affirm(goal, affirmed)
	for v := range goal.Variables() {
		// In a goal that only denies, such as \+ p(X), X would be everything that is no p. It goes into the head, so
		// that the goal is refused as unsafe.
		if v.Name[0] != '_' && !t.outer[v.Name] && (affirmed[v.Name] || len(affirmed) == 0) {
			t.outer[v.Name], t.Head = true, append(t.Head, t.variable(v))
		}
	}
	if len(t.Head) > MaxArity {
		return nil, source.Errorf(goal.Span, "a goal can have at most %d named variables", MaxArity).WithHint("start the others with _")
	}
	if err := t.body(goal); err != nil {
		return nil, err
	}
	asked := &Predicate{Key: graph.Key{Name: "goal", Arity: len(t.Head)}, Hidden: true, Rules: []*Rule{t.Rule}}
	return asked, check(asked, 0)
}
