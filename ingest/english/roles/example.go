package roles

import (
	"context"
	"slices"
	"strings"

	"procreason/graph"
	"procreason/ingest/english"
	"procreason/ingest/english/events"
	"procreason/ingest/english/parser"
	"procreason/ingest/parallel"
	"procreason/ingest/process"
)

// Example is a parsed sentence whose roles are known.
type Example struct {
	// Process holds the names of the process, with "|" between them.
	Process  string
	Style    Style
	Sentence english.Sentence
	Events   []events.Event
	// Frame is where the example came from; a gathered one has none.
	Frame *process.Frame
	// Unplaced counts the fillers that could not be found in the sentence.
	Unplaced int

	classes []class
	// question is a library sentence as an exam would put it, without the process's name.
	question *Example
}

// Examples parses the frames of some processes that have a sentence.
func Examples(ctx context.Context, processes []process.Process, style Style, progress graph.Progress) ([]Example, error) {
	var examples []Example
	for i := range processes {
		p := &processes[i]
		for j := range p.Frames {
			if s := parser.Tokenize(p.Frames[j].Text); len(s.Tokens) > 0 {
				examples = append(examples, Example{Process: strings.Join(p.Names(), "|"), Style: style, Sentence: s, Frame: &p.Frames[j]})
			}
		}
	}
	err := parallel.Each(ctx, len(examples), "parsing the "+style.String(), progress, func(i int) error {
		e := &examples[i]
		e.analyse()
		e.mark(e.Frame.Fillers)
		if style == Library {
			e.question = e.asQuestion(i)
		}
		return nil
	})
	return examples, err
}

func (e *Example) analyse() {
	parser.Parse(&e.Sentence)
	e.Events, e.classes = events.Of(&e.Sentence), make([]class, len(e.Sentence.Tokens))
}

// mark gives each filler's words their class. Longer fillers go first, as they are the surer to be placed right.
func (e *Example) mark(fillers []process.Filler) {
	fillers = slices.Clone(fillers)
	slices.SortStableFunc(fillers, func(a, b process.Filler) int { return len(b.Text) - len(a.Text) })
	for _, f := range fillers {
		c := classOf(f.Role)
		if c == outside {
			continue
		}
		span, ok := e.locate(f)
		if !ok {
			e.Unplaced++
		}
		for i := span.From; i < span.To; i++ {
			e.classes[i] = c
		}
	}
}

// locate finds a filler's words among those that have no class yet. A table gives no offsets of its own,
// so there the first occurrence counts, or else the first with other endings.
func (e *Example) locate(f process.Filler) (english.Span, bool) {
	tokens := e.Sentence.Tokens
	if e.Style == Library && f.Start >= 0 {
		from := slices.IndexFunc(tokens, func(t english.Token) bool { return t.End > f.Start })
		to := max(from, 0)
		for to < len(tokens) && tokens[to].Start < f.Start+len(f.Text) {
			to++
		}
		return english.Span{From: max(from, 0), To: to}, from >= 0
	}
	wanted := parser.Tokenize(f.Text).Tokens
	for _, same := range []func(a, b string) bool{strings.EqualFold, func(a, b string) bool { return sameStem(strings.ToLower(a), strings.ToLower(b)) }} {
		for from := 0; from+len(wanted) <= len(tokens); from++ {
			to := from + len(wanted)
			if slices.EqualFunc(tokens[from:to], wanted, func(a, b english.Token) bool { return same(a.Text, b.Text) }) && e.isFree(from, to) {
				return english.Span{From: from, To: to}, true
			}
		}
	}
	return english.Span{}, false
}

func (e *Example) isFree(from, to int) bool {
	return !slices.ContainsFunc(e.classes[from:to], func(c class) bool { return c != outside })
}

// keys returns the forms under which the names of the example's process match.
func (e *Example) keys() []string {
	keys := strings.Split(e.Process, "|")
	for i, name := range keys {
		keys[i] = process.Key(name)
	}
	return keys
}
