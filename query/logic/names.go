package logic

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"procreason/graph"
	"procreason/graph/realpath"
	"procreason/graph/vocab"
	"procreason/query/syntax"
)

func absolute(path string) string {
	if full, err := filepath.Abs(path); err == nil {
		return full
	}
	return path
}

// storedNames returns the names under which a file may have been ingested: a link in a folder keeps its place there.
func storedNames(path string) []string {
	return []string{absolute(path), realpath.Of(path), filepath.Join(realpath.Of(filepath.Dir(path)), filepath.Base(path))}
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

// callee returns the predicate that a goal calls, and the goal without its "file:" prefix.
func (m *module) callee(source *syntax.Source, goal *syntax.Term) (*Predicate, *syntax.Term, error) {
	scope := m
	if goal.Is(":", 2) && goal.Args[0].IsAtom() {
		var err error
		if scope, err = m.named(source, &goal.Args[0]); err != nil {
			return nil, nil, err
		}
		goal = &goal.Args[1]
	}
	if !goal.Callable() {
		return nil, nil, source.Errorf(goal.Span, "%s is not a goal", goal).WithHint("a goal names a predicate in lower case, as in parent(ann, X)")
	}
	if err := CheckHead(source, goal); err != nil {
		return nil, nil, err
	}
	name := goal.Span
	if strings.HasPrefix(source.Slice(name), goal.Name) {
		name.End = name.Start + len(goal.Name)
	}
	found, err := scope.resolve(goal.Key())
	if clash, ok := err.(ambiguity); ok { //nolint:errorlint // never wrapped
		return nil, nil, source.Errorf(name, "%v", clash).WithHint("say which you mean, as in %s:%s", clash[0].module.name, goal)
	}
	switch {
	case found != nil || err != nil:
		return found, goal, err
	case m.program.incomplete && controlHint(goal.Name) == "":
		return union(goal.Key(), nil), goal, nil
	}
	return nil, nil, source.Errorf(name, "unknown predicate %s", goal.Key()).WithHint("%s", scope.suggest(goal.Key()))
}

// named returns the module that a "file:" prefix names. "builtin:" reaches what the user's program has shadowed.
func (m *module) named(source *syntax.Source, name *syntax.Term) (*module, error) {
	if name.Name == "builtin" {
		return m.program.newModule(name.Name, true), nil
	}
	for _, used := range m.uses {
		if used.name == name.Name {
			return used, nil
		}
	}
	return m.program.load(name.Name, source, name.Span)
}

// ambiguity holds definitions of one predicate that are equally near.
type ambiguity []*definition

func (a ambiguity) Error() string {
	return fmt.Sprintf("both %s and %s define %s", a[0].module.name, a[1].module.name, a[0].key)
}

// layers returns the module, then those that it uses, then those that they use, and so on.
func (m *module) layers() [][]*module {
	var layers [][]*module
	seen := map[*module]bool{m: true}
	for layer := []*module{m}; len(layer) > 0; {
		layers, layer = append(layers, layer), nil
		for _, user := range layers[len(layers)-1] {
			for _, used := range user.uses {
				if !seen[used] {
					seen[used], layer = true, append(layer, used)
				}
			}
		}
	}
	return layers
}

// resolve returns the nearest predicate with a key, or nil. Built-in files never see the user's definitions or edges.
func (m *module) resolve(key graph.Key) (found *Predicate, err error) {
	if found = m.resolved[key]; found == nil {
		if found, err = m.search(key); found != nil {
			m.resolved[key] = found
		}
	}
	return found, err
}

func (m *module) search(key graph.Key) (*Predicate, error) {
	if m == m.program.user && !m.builtin && m.program.stored(key) != nil {
		m.define(key)
	}
	for _, layer := range m.layers() {
		var found ambiguity
		for _, near := range layer {
			if d := near.definitions[key]; d != nil {
				found = append(found, d)
			}
		}
		if len(found) > 1 {
			return nil, found
		} else if len(found) == 1 {
			return found[0].resolved(), nil
		}
	}
	if !m.builtin && m != m.program.user {
		return m.program.user.resolve(key)
	}
	return m.program.builtin(key)
}

func hasKey(name string, args []string, key graph.Key) bool {
	return name == key.Name && len(args) == key.Arity
}

// builtin looks among primitives, inputs and the vocabulary before the prelude, which it would have to parse.
func (p *Program) builtin(key graph.Key) (*Predicate, error) {
	if found := p.builtins[key]; found != nil {
		return found, nil
	}
	found := p.base(key)
	for _, name := range p.Library.Prelude {
		if found != nil {
			break
		}
		if text, _ := p.Library.text(name); !strings.Contains(text, key.Name) {
			continue
		}
		m, err := p.load(name, syntax.NewSource("", ""), syntax.Span{})
		if err != nil {
			return nil, err
		}
		if d := m.definitions[key]; d != nil {
			found = d.resolved()
		}
	}
	p.builtins[key] = found
	return found, nil
}

func (p *Program) base(key graph.Key) *Predicate {
	for i, primitive := range p.Primitives {
		if hasKey(primitive.Name, primitive.Args, key) {
			return &Predicate{Key: key, Kind: Computed, Primitive: &p.Primitives[i]}
		}
	}
	matches := func(v *vocab.Predicate) bool { return hasKey(v.Name, v.Args, key) }
	key.Builtin = true
	parts := p.stored(key)
	listed := slices.DeleteFunc(slices.Clone(p.Facts), func(b *graph.Batch) bool { return !slices.Contains(b.Keys(), key) })
	if len(listed) > 0 {
		parts = append(parts, &Predicate{Key: key, Kind: Listed, Batches: listed})
	}
	if slices.ContainsFunc(p.Inputs, matches) {
		parts = append(parts, &Predicate{Key: key, Kind: Input})
	}
	if len(parts) == 0 && !slices.ContainsFunc(vocab.All(), matches) {
		return nil
	}
	return union(key, parts)
}
