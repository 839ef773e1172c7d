package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
)

// feature is one thing to time.
type feature struct {
	name string
	// needs is the name of the earlier feature that makes this one's store.
	needs string
	// count and unit say how much work one measurement is. They may be left out.
	count   int
	unit    string
	measure func(context.Context) (usage, error)
}

// Each store is named for what it holds beside the built-in knowledge.
const (
	plainStore = "plain"
	quadStore  = "quads"
	textStore  = "text"
)

const (
	firstStart  = "command/first start"
	ingestQuads = "command/ingest quads"
	ingestText  = "command/ingest text"

	oneFact     = "hypernym('puddle.n.01', X)"
	oneQuestion = "A puddle dries in the sun. (A) melting (B) evaporation (C) condensation (D) freezing"
	oneStep     = "To drain the tank, open the valve. If the water is hot, wait until it cools."
)

func (b *bench) timeFeatures(ctx context.Context) error {
	author, err := newAuthor()
	if err != nil {
		return err
	}
	all := slices.Concat(b.storeFeatures(), b.englishFeatures(author), b.interactiveFeatures(author), []feature{
		{"command/forget quads", ingestQuads, b.quads, "quads", b.reason(quadStore, "forget", b.path("things.nq")).run},
		{"command/forget text", ingestText, b.textBytes / 1000, "kB", b.reason(textStore, "forget", b.path("book.md")).run},
	})
	wanted := map[string]bool{}
	for _, f := range slices.Backward(all) {
		if wanted[f.name] || b.only.MatchString("features/"+f.name) {
			wanted[f.name], wanted[f.needs] = true, true
		}
	}
	if len(wanted) > 0 {
		printHead("Features, on all cores", "Feature", "Size", "Wall", "CPU", "Peak memory", "Per second")
	}
	for _, f := range all {
		if !wanted[f.name] {
			continue
		}
		u, err := f.measure(ctx)
		if err != nil {
			return fmt.Errorf("%s: %w", f.name, err)
		}
		size, rate := "", ""
		if f.count > 0 {
			size, rate = fmt.Sprint(f.count, " ", f.unit), fmt.Sprintf("%.0f", float64(f.count)/u.wall.Seconds())
		}
		printRow(f.name, size, spellTime(u.wall), spellTime(u.cpu), spellBytes(u.peakBytes), rate)
	}
	return nil
}

// often measures a command that changes nothing.
func often(c command) func(context.Context) (usage, error) {
	return func(ctx context.Context) (usage, error) { return median(ctx, c.run) }
}

// after measures once its input has been made, off the clock.
func after(prepare func() error, measure func(context.Context) (usage, error)) func(context.Context) (usage, error) {
	return func(ctx context.Context) (usage, error) {
		if err := prepare(); err != nil {
			return usage{}, err
		}
		return measure(ctx)
	}
}

// input returns the function that writes a file, the first time that it is called.
func (b *bench) input(name string, write func(io.Writer)) func() error {
	return sync.OnceValue(func() error { return writeFile(b.path(name), write) })
}

// ingest measures the reading of a file into a copy of the plain store.
func (b *bench) ingest(store, file string, write func(io.Writer)) func(context.Context) (usage, error) {
	copyStore := func() error { return os.CopyFS(b.path(store), os.DirFS(b.path(plainStore))) }
	return after(copyStore, after(b.input(file, write), b.reason(store, "ingest", b.path(file)).run))
}

func (b *bench) storeFeatures() []feature {
	note := b.input("note.nq", func(w io.Writer) { writeQuads(w, 100) })
	return []feature{
		{name: "command/version", measure: often(b.reason(plainStore, "--version"))},
		{name: firstStart, measure: b.reason(plainStore, "query", oneFact).run},
		{name: "command/query one fact", needs: firstStart, measure: often(b.reason(plainStore, "query", oneFact))},
		{name: "command/query with a proof", needs: firstStart, measure: often(b.reason(plainStore, "query", "--why", "word_is_a(puddle, entity)"))},
		{ingestQuads, firstStart, b.quads, "quads", b.ingest(quadStore, "things.nq", func(w io.Writer) { writeQuads(w, b.quads) })},
		{name: "command/query one fact among the quads", needs: ingestQuads, measure: often(b.reason(quadStore, "query", "inside(thing999, X)"))},
		{"command/query a join of the quads", ingestQuads, b.quads / quadsPerThing, "edges", often(b.reason(quadStore, "query", "cites(X, Y), inside(Y, Z), weight(Z, W), W < 100"))},
		{name: "command/export with the quads", needs: ingestQuads, measure: b.reason(quadStore, "export").run},
		{name: "command/check with the quads", needs: ingestQuads, measure: b.reason(quadStore, "check").run},
		{"command/ingest a little beside the quads", ingestQuads, 100, "quads", after(note, b.reason(quadStore, "ingest", b.path("note.nq")).run)},
	}
}

func (b *bench) englishFeatures(a *author) []feature {
	quiz := func(name string, count int) func(context.Context) (usage, error) {
		write := func(w io.Writer) { fmt.Fprintf(w, "question\n%s\n", strings.Join(a.afresh().questions(count), "\n")) }
		return after(b.input(name+".tsv", write), b.reason(name, "answer", b.path(name+".tsv")).run)
	}
	passage := b.input("passage.md", func(w io.Writer) { a.afresh().writeText(w, b.passageBytes) })
	lesson := func() error { return writeLesson(b.path("lesson"), b.examples) }
	const fewQuestions = 200
	return []feature{
		{name: "command/answer one question", needs: firstStart, measure: often(b.reason(plainStore, "answer", "-q", oneQuestion))},
		{"command/answer a quiz", firstStart, b.questions, "questions", quiz(plainStore, b.questions)},
		{name: "command/parse two sentences", measure: often(b.reason(plainStore, "parse", "--text", oneStep))},
		{"command/parse a text", "", b.passageBytes / 1000, "kB", after(passage, b.reason(plainStore, "parse", b.path("passage.md")).run)},
		{"command/label a text", firstStart, b.passageBytes / 1000, "kB", after(passage, b.reason(plainStore, "label", b.path("passage.md")).run)},
		{"command/learn", "", b.examples, "examples", after(lesson, b.reason(plainStore, "learn", b.path("lesson")).run)},
		{ingestText, firstStart, b.textBytes / 1000, "kB", b.ingest(textStore, "book.md", func(w io.Writer) { a.afresh().writeText(w, b.textBytes) })},
		{name: "command/answer one question with the text", needs: ingestText, measure: often(b.reason(textStore, "answer", "-q", oneQuestion))},
		{"command/answer a quiz with the text", ingestText, fewQuestions, "questions", quiz(textStore, fewQuestions)},
	}
}
