package ranker

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"procreason/ingest/process"
	"procreason/reason/answer"
)

// Case is a training question with its key.
type Case struct {
	answer.Question
	Key string
	// Set names the file that the question came from.
	Set string
	// Weight is how much the question counts.
	Weight float64
}

// practiceWeight is low because practice questions are many, and less like an exam's than an exam's are.
const practiceWeight = 0.08

// namingsPerProcess is how many of a process's examples become questions. More would only take longer.
const namingsPerProcess = 3

// Practise makes questions from a topic of the library: name the process, pick its instance, and say what it needs or makes.
// Each leaves out the frames that it was made from, so they must have their nodes.
// A frame's fillers serve as the question's roles, so they should be automatic ones.
func Practise(topic []process.Process, random *rand.Rand) []Case {
	var cases []Case
	for i := range topic {
		p := &topic[i]
		drill := drill{process: p, rivals: rivalsOf(p, topic), random: random}
		if len(drill.rivals) < 3 || len(examplesOf(p)) == 0 {
			continue
		}
		examples := shuffled(examplesOf(p), random)
		for _, example := range examples[:min(len(examples), namingsPerProcess)] {
			cases = append(cases, drill.naming(example))
		}
		cases = append(cases, drill.instance())
		// A question leaves out the sentence that it was made from, so another must say the same. Only the most taught
		// processes have one.
		if len(p.Frames) >= 20 {
			cases = append(cases, drill.end("What does %s need?", "input", "result")...)
			cases = append(cases, drill.end("What does %s produce?", "result", "input")...)
		}
	}
	return cases
}

// drill makes the questions about one process. The right option is always the first, as the rules never see the order.
type drill struct {
	process *process.Process
	rivals  []*process.Process
	random  *rand.Rand
}

func newCase(stem string) Case {
	return Case{Question: answer.Question{Stem: stem}, Key: "A", Set: "practice", Weight: practiceWeight}
}

func (c *Case) offer(text string) {
	c.Options = append(c.Options, answer.Option{Label: string(rune('A' + len(c.Options))), Text: text})
}

// offered returns the process and three rivals.
func (d drill) offered() []*process.Process {
	return append([]*process.Process{d.process}, shuffled(d.rivals, d.random)[:3]...)
}

func (d drill) naming(example process.Frame) Case {
	c := newCase(example.Text)
	c.Roles, c.LeftOut = example.Fillers, append(c.LeftOut, example.Node)
	for _, p := range d.offered() {
		c.offer(p.Names()[0])
	}
	return c
}

func (d drill) instance() Case {
	c := newCase(fmt.Sprintf("Which is an example of %s?", d.process.Names()[0]))
	for _, p := range d.offered() {
		example := shuffled(examplesOf(p), d.random)[0]
		c.offer(example.Text)
		c.LeftOut = append(c.LeftOut, example.Node)
	}
	return c
}

// end asks what the process needs, or what it makes. One wrong option is the other of those two.
func (d drill) end(stem, wanted, opposite string) []Case {
	c := newCase(fmt.Sprintf(stem, d.process.Names()[0]))
	offered := d.offered()
	offered[1] = d.process
	for i, p := range offered {
		role := wanted
		if i == 1 {
			role = opposite
		}
		for _, frame := range shuffled(p.Frames, d.random) {
			if at := slices.IndexFunc(frame.Fillers, func(f process.Filler) bool { return f.Role == role }); at >= 0 && frame.Kind == process.Definition {
				c.offer(frame.Fillers[at].Text)
				c.LeftOut = append(c.LeftOut, frame.Node)
				break
			}
		}
	}
	if len(c.Options) < len(offered) {
		return nil
	}
	return []Case{c}
}

func shuffled[T any](items []T, random *rand.Rand) []T {
	items = slices.Clone(items)
	random.Shuffle(len(items), func(a, b int) { items[a], items[b] = items[b], items[a] })
	return items
}

func examplesOf(p *process.Process) []process.Frame {
	return slices.DeleteFunc(slices.Clone(p.Frames), func(f process.Frame) bool { return f.Kind != process.Example })
}

// rivalsOf returns the processes of a topic that would be wrong answers for an instance of p.
func rivalsOf(p *process.Process, topic []process.Process) []*process.Process {
	var rivals []*process.Process
	for i := range topic {
		other := &topic[i]
		shareName := slices.ContainsFunc(other.Names(), func(name string) bool { return slices.Contains(p.Names(), name) })
		if !shareName && !slices.Contains(p.KindOf, other.Name) && !slices.Contains(other.KindOf, p.Name) && len(examplesOf(other)) > 0 {
			rivals = append(rivals, other)
		}
	}
	return rivals
}
