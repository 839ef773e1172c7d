package process

import (
	"procreason/graph"
	"procreason/graph/vocab"
)

// Aspect is the kind of thing that a Statement says about a process.
type Aspect uint8

// The aspects of a process.
const (
	Needs Aspect = iota
	Makes
	Changes
	Moves
	Rate
	Causes
	Law
)

// Statement is one thing that an entry says outright, such as "moves: water from the soil to the roots".
type Statement struct {
	Aspect Aspect
	// Thing is what is needed, made, changed, moved or caused; what speeds or slows the process; or a law's cause.
	Thing string
	// From and To are the ends of a change or a move, and empty where they are not given. To is also a law's effect.
	From, To string
	// Sign is -1 for what slows, is prevented or gives less, and else 1.
	Sign int
	Line int
}

func storeStatement(b *graph.Batch, process graph.Term, s Statement) {
	b.At(s.Line)
	thing, from, to, sign := graph.String(s.Thing), graph.String(s.From), graph.String(s.To), graph.Int(int64(s.Sign))
	switch s.Aspect {
	case Needs:
		b.Add(vocab.ProcessNeeds, process, thing)
	case Makes:
		b.Add(vocab.ProcessMakes, process, thing)
	case Changes:
		b.Add(vocab.ProcessChanges, process, thing, from, to)
	case Moves:
		b.Add(vocab.ProcessMoves, process, thing, from, to)
	case Rate:
		b.Add(vocab.ProcessRate, process, thing, sign)
	case Causes:
		b.Add(vocab.ProcessCauses, process, thing, sign)
	case Law:
		b.Add(vocab.Law, thing, to, sign)
	}
}
