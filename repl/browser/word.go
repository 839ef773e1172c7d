package browser

import (
	"cmp"
	"slices"
	"strings"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/reason/stored"
)

// meaning is a WordNet synset of a word.
type meaning struct {
	term
	Part  string `json:"part_of_speech"`
	Words string `json:"words"`
	// KindOf holds the words of the next more general synset.
	KindOf string `json:"kind_of,omitempty"`
	rank   int64
}

func meaningsOf(rq *request, word graph.Term) (meanings []meaning) {
	for sense := range stored.Match(rq.store.Snapshot, vocab.Sense, 0, word) {
		rank, _ := sense[2].Int()
		meanings = append(meanings, meaning{termOf(sense[1]), rq.value(vocab.SynsetPOS, sense[1]).Text, rq.wordsOf(sense[1]), rq.wordsOf(rq.value(vocab.Hypernym, sense[1])), rank})
	}
	slices.SortFunc(meanings, func(a, b meaning) int { return cmp.Or(cmp.Compare(a.Part, b.Part), cmp.Compare(a.rank, b.rank)) })
	return meanings
}

// wordsOf lists the words of a synset.
func (rq *request) wordsOf(synset graph.Term) string {
	return strings.Join(rq.column(vocab.Sense, 1, synset, 0), ", ")
}

// verbClass is what VerbNet says of a class, by its first few frames.
type verbClass struct {
	term
	Frames []verbFrame `json:"frames"`
}

// verbFrame is a shape of sentence, and what it means.
type verbFrame struct {
	Syntax  string      `json:"syntax"`
	Meaning []statement `json:"meaning"`
}

// statement says what holds at the start of an event, during it, at its end or as its result.
type statement struct {
	Phase string `json:"phase"`
	Text  string `json:"text"`
}

// verbClassesOf returns the classes of a verb, or the node itself if it is a class.
func verbClassesOf(rq *request, node graph.Term) (classes []verbClass) {
	const framesShown = 2
	phases := []string{"start", "during", "end", "result"}
	for _, name := range append(rq.column(vocab.ClassMember, 1, node, 0), node.Text) {
		class, frames := verbClass{term: atomOf(name)}, rq.column(vocab.ClassFrame, 0, graph.Atom(name), 1)
		for _, name := range frames[:min(len(frames), framesShown)] {
			frame := verbFrame{Syntax: rq.value(vocab.FrameSyntax, graph.Atom(name)).Text}
			for _, said := range rq.column(vocab.FramePredicate, 0, graph.Atom(name), 1) {
				phase := rq.value(vocab.PredicatePhase, graph.Atom(said)).Text
				frame.Meaning = append(frame.Meaning, statement{phase, strings.TrimPrefix(said, phase+": ")})
			}
			slices.SortStableFunc(frame.Meaning, func(a, b statement) int { return slices.Index(phases, a.Phase) - slices.Index(phases, b.Phase) })
			class.Frames = append(class.Frames, frame)
		}
		if class.Frames != nil {
			classes = append(classes, class)
		}
	}
	return classes
}
