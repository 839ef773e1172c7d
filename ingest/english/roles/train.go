package roles

import (
	"context"
	"errors"
	"iter"
	"slices"

	"procreason/graph"
	"procreason/ingest/english/linear"
	"procreason/ingest/packed"
)

// Training says what a labeller learns from, and how.
type Training struct {
	Setup    Setup
	Examples []Example
	// Text yields blocks of unlabelled text for the Distant set-up, afresh each time that it is ranged over.
	Text iter.Seq2[string, error]
	Seed uint64
	// Progress may be nil.
	Progress graph.Progress
}

const (
	passes = 6
	// tableRepeats is how often a pass shows each sentence of a table, as the library has ten times as many.
	tableRepeats = 3
	// dropout is the share of the kinds of feature that are hidden each time an example is learned. asked is the share
	// of examples that are reworded as questions.
	dropout, asked       float32 = 0.35, 0.4
	anchorRate, wordRate float32 = 0.05, 0.015
	// The most features that each part of a model keeps, which sets its size.
	anchorFeatures, wordFeatures, jointFeatures = 25_000, 150_000, 2000
)

// Train returns the pack of a new model, which follows the library's style if it has seen that. It is repeatable.
func (t Training) Train(ctx context.Context) (string, error) {
	return t.train(ctx, t.Examples)
}

// train learns a model for the processes of some targets.
func (t Training) train(ctx context.Context, targets []Example) (string, error) {
	examples := t.Examples
	if len(examples) == 0 {
		return "", errors.New("there are no sentences with roles to learn from")
	}
	if t.Setup == Distant {
		gathered, err := gather(ctx, t.Text, seedsFor(targets, examples))
		if err != nil {
			return "", err
		}
		examples = slices.Concat(examples, gathered)
	}
	if t.Setup == PerProcess || t.Setup == Distant {
		examples = sharingProcess(examples, targets)
	}
	room := 1
	if t.Setup != Standard {
		room = 4 // for the weights of each process
	}
	var lessons []*lesson
	style := Table
	for i := range examples {
		e := &examples[i]
		l := e.lesson(t.Setup.domains(e.Style, e.Process))
		lessons, style = append(lessons, l), min(style, e.Style)
		if e.Style == Table && e.Frame != nil {
			lessons = append(lessons, slices.Repeat([]*lesson{l}, tableRepeats-1)...)
		}
	}
	s := newStudent(t.Seed)
	for done, i := range s.wordTrainer.Passes(passes, len(lessons)) {
		if err := ctx.Err(); err != nil {
			return "", err
		}
		s.learn(lessons[i])
		t.Progress.Report("training the role labeller", int64(done+1), int64(passes*len(lessons)))
	}
	var w packed.Writer
	w.Ints([]int{int(t.Setup), int(style)})
	w.Strings([]string{s.anchorTrainer.Pack(room * anchorFeatures), s.wordTrainer.Pack(room * wordFeatures), s.jointTrainer.Pack(room * jointFeatures)})
	return w.Pack(), nil
}

// sharingProcess returns the examples whose process is that of a target, as no others bear on a model for each process.
func sharingProcess(examples, targets []Example) []Example {
	wanted := map[string]bool{}
	for i := range targets {
		wanted[targets[i].keys()[0]] = true
	}
	return slices.DeleteFunc(slices.Clone(examples), func(e Example) bool { return !wanted[e.keys()[0]] })
}

// lesson is an example as the features see it.
type lesson struct {
	*reading
	style   Style
	truth   []class
	domains []feature
	// question, if there is one, is shown in the lesson's place now and then.
	question *lesson
}

func (e *Example) lesson(domains []feature) *lesson {
	l := &lesson{reading: read(&e.Sentence, e.Events, e.Process), style: e.Style, truth: e.classes, domains: domains}
	if e.question != nil {
		l.question = e.question.lesson(domains)
	}
	return l
}

// student is a decoder whose weights are being learned, by averaged stochastic gradient descent.
type student struct {
	decoder
	anchorTrainer, wordTrainer, jointTrainer *linear.Trainer
	hidden                                   [160]bool
}

func newStudent(seed uint64) *student {
	const classes = int(classCount)
	s := &student{anchorTrainer: linear.NewTrainer(1, seed), wordTrainer: linear.NewTrainer(classes, seed), jointTrainer: linear.NewTrainer(classes*classes, seed)}
	s.Model = &Model{anchors: s.anchorTrainer, words: s.wordTrainer, joints: s.jointTrainer}
	s.sharpness = 1
	s.hides = func(position int) bool { return s.hidden[position%len(s.hidden)] }
	return s
}

func (s *student) learn(l *lesson) {
	random := s.wordTrainer.Random()
	if l.question != nil && random.Float32() < asked {
		l = l.question
	}
	for i := range s.hidden {
		s.hidden[i] = random.Float32() < dropout
	}
	s.domains = l.domains
	s.learnWords(l.reading, s.learnAnchor(l.reading, l.truth), l.truth)
	s.anchorTrainer.Step()
	s.wordTrainer.Step()
	s.jointTrainer.Step()
}

// negligible is the error in a probability that is not worth an update.
const negligible = 0.02

// learnAnchor raises the probability that the anchor is a word of a true trigger, and returns the model's own choice.
func (s *student) learnAnchor(r *reading, truth []class) int {
	candidates := r.mayAnchor()
	chances := s.anchorOdds(r, candidates)
	var right float32
	for n, i := range candidates {
		if truth[i] == trigger {
			right += chances[n]
		}
	}
	for n, i := range candidates {
		miss := -chances[n]
		if truth[i] == trigger {
			miss += chances[n] / right
		}
		if right > 0 && max(miss, -miss) > negligible {
			s.anchorTrainer.Update(s.inDomains(r.describeAnchor(s.plain, i)), 0, anchorRate*miss)
		}
	}
	return candidates[linear.Best(chances)]
}

func (s *student) learnWords(r *reading, anchor int, truth []class) {
	var left trail
	previous := outside
	for i, l := range s.links(r, anchor) {
		if l[previous][truth[i]] < 1-negligible {
			l[previous][truth[i]]--
			steps := make([]float32, 0, classCount*classCount)
			for from := range l {
				for c := range l[from] {
					l[from][c] *= -wordRate
				}
				steps = append(steps, l[from][:]...)
			}
			own := l.odds()
			s.wordTrainer.Descend(s.inDomains(r.describeWord(s.plain, i, anchor, left)), own[:])
			s.jointTrainer.Descend(s.inDomains(r.describeJoint(s.plain, i)), steps)
		}
		left.add(r, i, anchor)
		previous = truth[i]
	}
}
