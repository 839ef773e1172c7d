package process

import (
	"fmt"
	"hash/fnv"
	"path/filepath"
	"strconv"
	"strings"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/ingest/english/words"
)

// Namer makes the nodes for what stands in one file, such as 'soil.md:12~k3v9x2'.
// The tail stands for the whole path, and keeps files of the same name apart.
type Namer struct {
	base, tail string
	used       []uint32 // by line
}

// NewNamer returns the Namer for a file.
func NewNamer(file string) *Namer {
	hash := fnv.New32a()
	hash.Write([]byte(file))
	return &Namer{base: filepath.Base(file), tail: strconv.FormatUint(uint64(hash.Sum32()), 36)}
}

// Next returns a new node for something that starts on that line.
func (n *Namer) Next(line int) graph.Term {
	if line >= len(n.used) {
		n.used = append(n.used, make([]uint32, line+1-len(n.used))...)
	}
	n.used[line]++
	if nth := n.used[line]; nth > 1 {
		return graph.Atom(fmt.Sprintf("%s:%d.%d~%s", n.base, line, nth, n.tail))
	}
	return graph.Atom(fmt.Sprintf("%s:%d~%s", n.base, line, n.tail))
}

// NameFrames gives a Node to each frame of a file.
func NameFrames(file string, processes []Process) {
	namer := NewNamer(file)
	for _, p := range processes {
		for i := range p.Frames {
			p.Frames[i].Node = namer.Next(p.Frames[i].Line)
		}
	}
}

// Store adds processes that were read from a file. Their frames must have nodes.
func Store(b *graph.Batch, file string, processes []Process) {
	for i := range processes {
		p := &processes[i]
		node := graph.Atom(Plain(p.Name))
		b.At(p.Line)
		for _, name := range p.Names() {
			b.Add(vocab.Alias, node, graph.Atom(name))
			b.Add(vocab.AliasKey, node, graph.Atom(Key(name)))
		}
		for _, general := range p.KindOf {
			b.Add(vocab.KindOf, node, graph.Atom(Plain(general)))
		}
		for _, other := range p.Opposites {
			b.Add(vocab.Opposite, node, graph.Atom(Plain(other)))
			b.Add(vocab.Opposite, graph.Atom(Plain(other)), node)
		}
		storeStages(b, node, p)
		for _, s := range p.Statements {
			storeStatement(b, node, s)
		}
		for j := range p.Frames {
			storeFrame(b, file, node, &p.Frames[j])
		}
	}
}

// StageNode returns the node of a process's stage, such as 'mitosis/2 metaphase'.
func StageNode(process string, number int, name string) graph.Term {
	return graph.Atom(fmt.Sprintf("%s/%d %s", process, number, Plain(name)))
}

func storeStages(b *graph.Batch, process graph.Term, p *Process) {
	stages := make([]graph.Term, len(p.Stages))
	for i, names := range p.Stages {
		stages[i] = StageNode(process.Text, i+1, names[0])
		b.Add(vocab.Stage, process, graph.Int(int64(i+1)), stages[i])
		for _, name := range names {
			b.Add(vocab.StageName, stages[i], graph.Atom(Plain(name)))
		}
		if i > 0 {
			b.Add(vocab.Step, stages[i-1], stages[i])
		}
	}
	if p.Cycle && len(stages) > 1 {
		b.Add(vocab.Step, stages[len(stages)-1], stages[0])
	}
}

func storeFrame(b *graph.Batch, file string, process graph.Term, frame *Frame) {
	if frame.Node == (graph.Term{}) {
		panic("process: a frame has no node; call NameFrames first") // or all frames would merge into one
	}
	b.At(frame.Line)
	b.Add(vocab.Frame, process, frame.Node)
	switch frame.Kind {
	case Definition:
		b.Add(vocab.Definition, process, frame.Node)
	case Example:
		b.Add(vocab.Example, process, frame.Node)
	}
	b.Add(vocab.Text, frame.Node, graph.String(frame.wording()))
	b.Add(vocab.File, frame.Node, graph.String(file))
	b.Add(vocab.Line, frame.Node, graph.Int(int64(frame.Line)))
	for _, word := range words.Content(frame.wording()) {
		b.Add(vocab.Mentions, frame.Node, graph.Atom(word))
	}
	for _, filler := range frame.Fillers {
		b.Add(vocab.Filler, frame.Node, graph.Atom(filler.Role), graph.String(filler.Text))
	}
}

// wording returns the frame's sentence or, if it has none, its fillers.
func (f *Frame) wording() string {
	if f.Text != "" {
		return f.Text
	}
	texts := make([]string, len(f.Fillers))
	for i, filler := range f.Fillers {
		texts[i] = filler.Text
	}
	return strings.Join(texts, "; ")
}
