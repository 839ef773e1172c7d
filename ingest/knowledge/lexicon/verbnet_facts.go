package lexicon

import (
	"strconv"
	"strings"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/ingest/knowledge/verbnet"
)

// verbNetWriter adds a VerbNet's facts to a batch.
type verbNetWriter struct {
	batch *graph.Batch
	// frameSuffix ends the name of each VerbNet frame. It keeps two versions apart, since each numbers them in its own
	// way.
	frameSuffix string
	described   map[graph.Term]bool
}

func verbNetFacts(source string, net *verbnet.Net, frameSuffix string) *graph.Batch {
	w := verbNetWriter{graph.NewBatch(source), frameSuffix, map[graph.Term]bool{}}
	for c := range net.Classes() {
		w.addClass(c)
	}
	return w.batch
}

func (w *verbNetWriter) addClass(c *verbnet.Class) {
	class, words := graph.Atom(c.ID), WordNet()
	if c.Parent != nil {
		w.batch.Add(vocab.Subclass, class, graph.Atom(c.Parent.ID))
	}
	for _, m := range c.Members {
		w.batch.Add(vocab.ClassMember, class, graph.Atom(m.Verb))
		for _, key := range m.Senses {
			if s, ok := words.ByKey(key); ok {
				w.batch.Add(vocab.ClassSense, class, graph.Atom(words.Name(s)))
			}
		}
	}
	for _, role := range c.Roles {
		w.batch.Add(vocab.ClassRole, class, graph.Atom(role.Name))
		if !role.Restriction.IsZero() {
			w.batch.Add(vocab.Restriction, class, graph.Atom(role.Name), graph.Atom(role.Restriction.String()))
		}
	}
	for _, f := range c.AllFrames() {
		w.batch.Add(vocab.ClassFrame, class, graph.Atom(f.ID+w.frameSuffix))
	}
	for _, f := range c.Frames {
		w.addFrame(f)
	}
}

func (w *verbNetWriter) addFrame(f *verbnet.Frame) {
	frame, syntax := graph.Atom(f.ID+w.frameSuffix), make([]string, len(f.Syntax))
	for i, element := range f.Syntax {
		syntax[i] = element.String()
	}
	w.batch.Add(vocab.FramePattern, frame, graph.Atom(f.Pattern))
	w.batch.Add(vocab.FrameSyntax, frame, graph.Atom(strings.Join(syntax, " ")))
	for _, p := range f.Predicates {
		// A predicate is named by what it says, so VerbNet frames share it and a query prints it readably.
		predicate := graph.Atom(p.String())
		w.batch.Add(vocab.FramePredicate, frame, predicate)
		if w.described[predicate] {
			continue
		}
		w.described[predicate] = true
		w.batch.Add(vocab.PredicateName, predicate, graph.Atom(p.Name))
		w.batch.Add(vocab.PredicatePhase, predicate, graph.Atom(string(p.Phase)))
		w.batch.Add(vocab.PredicateTruth, predicate, graph.Atom(strconv.FormatBool(!p.Negated)))
		for i, arg := range p.Args {
			w.batch.Add(vocab.PredicateArgument, predicate, graph.Int(int64(i+1)), graph.Atom(arg))
		}
	}
}

// VerbNetFacts returns what the built-in VerbNet says.
func VerbNetFacts(source string) *graph.Batch { return verbNetFacts(source, VerbNet(), "") }
