package graph

import (
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/cayleygraph/quad"
)

// defaultSource holds the quads that are written through Cayley with no label.
const defaultSource = "reason:default"

// nodeRef and quadRef are Cayley's references. They hold values, not IDs, so that they outlive a commit.
type (
	nodeRef struct{ Term }
	quadRef Quad // with no line
)

func (r nodeRef) Key() any { return r }
func (r quadRef) Key() any { return r }

// Cayley allows any value as a predicate or label, where the store has a name. Other kinds than atoms get a mark.
const valueMark = "\x00"

func nameOf(t Term) string {
	if t.Kind == KindAtom {
		return t.Text
	}
	return valueMark + string('0'+rune(t.Kind)) + t.Text
}

func termNamed(name string) Term {
	if len(name) > 1 && strings.HasPrefix(name, valueMark) {
		return Term{Kind(name[1] - '0'), name[2:]}
	}
	return Atom(name)
}

func refOf(q quad.Quad) quadRef {
	r := quadRef{Subject: TermOf(q.Subject), Predicate: nameOf(TermOf(q.Predicate)), Object: TermOf(q.Object), Label: defaultSource}
	if q.Label != nil {
		r.Label = nameOf(TermOf(q.Label))
	}
	return r
}

// get returns the term in a direction. Only the label may be absent.
func (r quadRef) get(d quad.Direction) (Term, bool) {
	switch d {
	case quad.Subject:
		return r.Subject, true
	case quad.Predicate:
		return termNamed(r.Predicate), true
	case quad.Object:
		return r.Object, true
	}
	return termNamed(r.Label), r.Label != defaultSource
}

// pattern fixes the terms in some directions of a quad.
type pattern map[quad.Direction]Term

func (p pattern) matches(r quadRef) bool {
	for d, want := range p {
		if got, ok := r.get(d); !ok || got != want {
			return false
		}
	}
	return true
}

// quadView is a snapshot read as quads.
type quadView struct {
	*Snapshot
	// factNodes finds a fact by its node, which is a hash. Filling it reads every fact that has a node, so met first
	// serves the nodes that a path has just reached.
	factNodes func() map[Term]factTuple
	met       sync.Map // Term to factTuple
	hubs      sync.Map // hub to hubSample
}

type factTuple struct {
	relation *Relation
	tuple    []ID
}

func newQuadView(v *Snapshot) *quadView {
	return &quadView{Snapshot: v, factNodes: sync.OnceValue(func() map[Term]factTuple {
		nodes := map[Term]factTuple{}
		for _, p := range v.Predicates() {
			if p.Key.Arity == 2 {
				continue
			}
			r, args := v.Relation(p.Key), make([]Term, p.Key.Arity)
			for tuple := range r.scan() {
				nodes[factNode(p.Key.iri(), v.terms(args, tuple))] = factTuple{r, slices.Clone(tuple)}
			}
		}
		return nodes
	})}
}

// quads yields the quads that match a pattern.
func (v *quadView) quads(p pattern) iter.Seq[Quad] {
	return func(yield func(Quad) bool) {
		for r, tuples := range v.candidates(p) {
			for q := range v.quadsOf(r.key, r.withOrigins(tuples)) {
				if p.matches(quadRef(q)) && !yield(q) {
					return
				}
			}
		}
	}
}

// candidates yields the tuples whose quads may match a pattern, using the index that fits it.
func (v *quadView) candidates(p pattern) iter.Seq2[*Relation, []ID] {
	return func(yield func(*Relation, []ID) bool) {
		subject, hasSubject := p[quad.Subject]
		object, hasObject := p[quad.Object]
		if fact, ok := v.factOf(subject); ok && !yield(fact.relation, fact.tuple) {
			return
		}
		var subjectID, objectID ID
		if hasSubject {
			subjectID, _ = v.Lookup(subject)
		}
		if hasObject {
			objectID, _ = v.Lookup(object)
		}
		if hasSubject && subjectID == 0 {
			return
		}
		for _, r := range v.relationsFor(p) {
			var tuples []ID
			switch arity := r.key.Arity; {
			case hasSubject && arity != 2:
				continue
			case hasSubject && hasObject:
				tuples = []ID{subjectID, objectID} // one that is not there has no label, and so no quad
			case hasSubject:
				tuples = r.Match(0, subjectID)
			case hasObject && arity == 2:
				tuples = r.Match(1, objectID)
			case hasObject:
				for column := range arity {
					tuples = union(tuples, r.Match(column, objectID), arity)
				}
			default:
				tuples = r.All()
			}
			if !yield(r, tuples) {
				return
			}
		}
	}
}

func (v *quadView) relationsFor(p pattern) []*Relation {
	chosen := v.Snapshot
	if label, ok := p[quad.Label]; ok && len(p) == 1 {
		chosen = v.where(func(s Source) bool { return s.Name == nameOf(label) })
	}
	var relations []*Relation
	if predicate, ok := p[quad.Predicate]; ok {
		key, _ := parsePredicate(nameOf(predicate))
		relations = append(relations, chosen.Relation(key))
	} else {
		for _, info := range v.generation.Predicates {
			relations = append(relations, chosen.Relation(info.Key))
		}
	}
	return slices.DeleteFunc(relations, func(r *Relation) bool { return r == nil })
}

// estimate guesses the number of quads that match a pattern, without reading them.
func (v *quadView) estimate(p pattern) (size int64) {
	for _, r := range v.relationsFor(p) {
		n := r.Len()
		for column, d := range []quad.Direction{quad.Subject, quad.Object} {
			if t, ok := p[d]; ok && r.key.Arity == 2 {
				id, _ := v.Lookup(t)
				_, count := v.sample(r, column, id, 0)
				n = min(n, count)
			} else if ok {
				n = min(n, 1)
			}
		}
		size += int64(n)
	}
	return size
}

// hasNode reports whether a term is in any direction of any quad.
func (v *quadView) hasNode(t Term) bool {
	if r, _ := v.edge(t); r != nil {
		return true
	}
	if id, ok := v.Lookup(t); ok && v.mentions(id) {
		return true
	}
	if _, ok := v.factOf(t); ok {
		return true
	}
	return len(v.edgesAt(t, quad.Object)) > 0 || nameOf(t) != defaultSource && len(v.relationsFor(pattern{quad.Label: t})) > 0
}

// nodes yields each term that is in any direction of any quad.
func (v *quadView) nodes(yield func(Term) bool) {
	seen := map[Term]bool{}
	for q := range v.quads(nil) {
		for _, d := range quad.Directions {
			if t, ok := quadRef(q).get(d); ok && !seen[t] {
				if seen[t] = true; !yield(t) {
					return
				}
			}
		}
	}
}

func (q Quad) ref() quadRef {
	q.Line = 0
	return quadRef(q)
}
