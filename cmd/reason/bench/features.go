package main

import (
	"fmt"
	"io"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// feature is one row of the table: what is asked, and how each interface that offers it is asked.
type feature struct {
	name, size string
	// needs names the earlier feature that fills the store.
	store, needs string
	// changes says that the work cannot be done twice, so the Go API gets a store of its own.
	changes  bool
	requests source
	// A request takes the place of {} in the command's arguments, the REPL's input and the page's address.
	// The Go API is reached through a job of the program in ./client.
	command, repl, api, page string
}

// source makes requests, and any files that they name, off the clock.
type source func() ([]string, error)

// Each store is named for what it holds beside the built-in knowledge.
const (
	plainStore = "plain"
	quadStore  = "quads"
	textStore  = "text"
	runStore   = "runs"
)

// The features that others need.
const (
	firstStart  = "first start"
	ingestQuads = "ingest quads"
	ingestText  = "ingest text"
	saveQuiz    = "answer and save a quiz"
	saveTenth   = "answer and save a tenth of it"
	saveLabels  = "label and save a text"
)

// The numbers of requests for a small job, and for one that reads much of a large store.
const many, few = 100, 10

func once(text string) source { return again(1, text) }

func again(count int, text string) source { return numbered(count, func(int) string { return text }) }

func numbered(count int, text func(i int) string) source {
	return func() ([]string, error) {
		texts := make([]string, count)
		for i := range texts {
			texts[i] = text(i)
		}
		return texts, nil
	}
}

// spread gives numbers from 1 up to a limit, evenly apart.
func spread(count, limit int, format string) source {
	return numbered(count, func(i int) string { return fmt.Sprintf(format, 1+i*limit/count) })
}

// file gives the path of a file, which it writes the first time.
func (b *bench) file(name string, write func(io.Writer)) source {
	return sync.OnceValues(func() ([]string, error) { return []string{b.path(name)}, writeFile(b.path(name), write) })
}

func sized(count int, unit string) string { return strconv.Itoa(count) + " " + unit }

// in gives features their store, and the feature that fills it if they name no later one.
func in(store, needs string, features ...feature) []feature {
	for i := range features {
		if features[i].store = store; features[i].needs == "" {
			features[i].needs = needs
		}
	}
	return features
}

func asking(name, size string, goals source) feature {
	return feature{name: name, size: size, requests: goals, command: "query {}", repl: "?- {}.", api: "query", page: "/query?goal={}"}
}

func answering(name string, a *author) feature {
	questions := func() (texts []string, _ error) {
		for _, q := range a.afresh().questions(many) {
			texts = append(texts, q.text)
		}
		return texts, nil
	}
	return asked(name, questions)
}

func asked(name string, questions source) feature {
	return feature{name: name, requests: questions, command: "answer --explain -q {}", repl: ":answer {}", api: "answer", page: "/question?q={}"}
}

func describing(name string, nodes source) feature {
	return feature{name: name, requests: nodes, repl: ":describe {}", page: "/node?name={}"}
}

func listingSources(name string) feature {
	return feature{name: name, requests: again(many, ""), command: "sources", api: "sources", page: "/"}
}

func changing(name, size, job string, file source) feature {
	return feature{name: name, size: size, changes: true, requests: file, command: job + " {}", api: job}
}

func (b *bench) features(a *author) []feature {
	return slices.Concat(b.plainFeatures(a), b.quadFeatures(), b.runFeatures(a), b.textFeatures(a), b.manualFeatures(a), b.documentFeatures(a), b.miningFeatures(a))
}

func (b *bench) passage(a *author) source {
	return b.file("passage.md", func(w io.Writer) { a.afresh().writeText(w, b.passageBytes) })
}

func (b *bench) plainFeatures(a *author) []feature {
	const oneFact = "hypernym('puddle.n.01', X)"
	questions, passage, passageSize := answering("answer a question", a), b.passage(a), sized(b.passageBytes/1000, "kB")
	sentences := func() ([]string, error) {
		a.afresh()
		return numbered(many, func(int) string { return a.sentence(pick(a.random, pick(a.random, a.topics))) })()
	}
	lesson := func() ([]string, error) { return []string{b.path("lesson")}, writeLesson(b.path("lesson"), b.examples) }
	return in(plainStore, firstStart,
		feature{name: firstStart, changes: true, requests: once(oneFact), command: "query {}", api: "query"},
		feature{name: "version", requests: again(many, ""), command: "--version"},
		asking("query one fact", "", again(many, oneFact)),
		feature{name: "prove a fact", requests: again(many, "word_is_a(puddle, entity)"), command: "query --why {}", repl: "why {}", api: "why", page: "/query?why=1&goal={}"},
		feature{name: "list the predicates", requests: again(many, ""), command: "predicates", repl: ":list", api: "predicates", page: "/query"},
		feature{name: "add a fact and ask", requests: spread(many, many, "%d"), repl: ":add seen({}).\nseen({}).", page: "/query?goal=seen({})&rules=seen({})."},
		questions,
		feature{name: "prove an answer", requests: questions.requests, command: "answer --why -q {}", api: "prove", page: "/question?proof=A&q={}"},
		feature{name: "parse a sentence", requests: sentences, command: "parse --text {}", api: "parse"},
		feature{name: "parse a text", size: passageSize, requests: passage, command: "parse {}", api: "parse-file"},
		feature{name: "label a sentence", requests: sentences, command: "label -", repl: ":label {}", api: "label", page: "/document?text={}"},
		feature{name: "label a text", size: passageSize, requests: passage, command: "label {}", repl: ":label {}", api: "label-file"},
		feature{name: "learn", size: sized(b.examples, "examples"), requests: lesson, command: "learn {}", api: "learn"},
	)
}

func (b *bench) quadFeatures() []feature {
	things, size := b.quads/quadsPerThing, sized(b.quads, "quads")
	quads := b.file("things.nq", func(w io.Writer) { writeQuads(w, b.quads) })
	return in(quadStore, ingestQuads,
		changing(ingestQuads, size, "ingest", quads),
		asking("query one fact among the quads", "", spread(many, things, "inside(thing%d, X), title(X, Title)")),
		asking("query a join of the quads", sized(things, "edges"), once("cites(X, Y), inside(Y, Z), weight(Z, W), W < 100")),
		asking("query many rows of the quads", sized(things, "rows"), once("cites(X, Y)")),
		describing("describe a node among the quads", spread(many, things, "thing%d")),
		feature{name: "search names among the quads", requests: spread(many, many, "thing%d"), page: "/search?q={}"},
		listingSources("list sources with the quads"),
		feature{name: "export with the quads", requests: once(""), command: "export", api: "export"},
		feature{name: "check with the quads", requests: once(""), command: "check", api: "check"},
		changing("ingest a little beside the quads", "100 quads", "ingest", b.file("note.nq", func(w io.Writer) { writeQuads(w, 100) })),
		changing("forget quads", size, "forget", quads),
	)
}

func (b *bench) quiz(a *author, name string, count int) source {
	return b.file(name, func(w io.Writer) { a.afresh().writeQuiz(w, count) })
}

func (b *bench) runFeatures(a *author) []feature {
	size, tenth := sized(b.questions, "questions"), b.questions/10
	quiz := b.quiz(a, "quiz.tsv", b.questions)
	script := func() ([]string, error) {
		var text strings.Builder
		for _, q := range a.afresh().questions(tenth) {
			fmt.Fprintln(&text, ":answer", q.text)
		}
		return []string{text.String()}, nil
	}
	return in(runStore, saveQuiz,
		feature{name: "answer a quiz", size: size, needs: firstStart, requests: quiz, command: "answer {}"},
		feature{name: saveQuiz, size: size, requests: quiz, command: "answer {} --save base"},
		feature{name: saveTenth, size: sized(tenth, "questions"), requests: b.quiz(a, "tenth.tsv", tenth), api: "quiz"},
		feature{name: "answer a tenth of it one by one", size: sized(tenth, "questions"), requests: script, repl: "{}"},
		feature{name: "open the run", size: size, requests: once("base"), command: "eval run {}", api: "run", page: "/run?name={}"},
		feature{name: "page through the run", requests: spread(many, tenth, "%d"), page: "/run?name=base&show=all&skip={}"},
		feature{name: "slice the run", requests: spread(few, few, "case_predicted(Case, _, P), P > 0.%d"), page: "/run?name=base&slice={}"},
		feature{name: "see a question of the run", requests: spread(many, b.questions, "%d"), page: "/question?run=base&case={}"},
		feature{name: "compare the run with its tenth", size: size, needs: saveTenth, requests: once("base tenth.tsv"),
			command: "eval compare base tenth.tsv", api: "compare", page: "/compare?before=base&after=tenth.tsv"},
		listingSources("list sources with the run"),
		feature{name: saveLabels, size: sized(b.passageBytes/1000, "kB"), needs: firstStart, requests: b.passage(a), command: "label {} --save links"},
		feature{name: "see a link of that text", needs: saveLabels, requests: spread(many, b.passageBytes/200, "%d"), page: "/document?run=links&case={}"},
	)
}

func (b *bench) textFeatures(a *author) []feature {
	fewQuestions := min(200, b.questions)
	size := sized(b.textBytes/1000, "kB")
	book := b.file("book.md", func(w io.Writer) { a.afresh().writeText(w, b.textBytes) })
	chapter := b.file("chapter.md", func(w io.Writer) { a.afresh().writeText(w, b.textBytes/10) })
	return in(textStore, ingestText,
		feature{name: ingestText, size: size, requests: book, command: "ingest {}"},
		feature{name: "ingest a tenth of the text", size: sized(b.textBytes/10_000, "kB"), needs: firstStart, changes: true, requests: chapter, api: "ingest"},
		asking("query one fact with the text", "", again(many, "alias(evaporation, Name)")),
		answering("answer a question with the text", a),
		asked("ask the text a plain question", func() ([]string, error) {
			a.afresh()
			return numbered(many, func(int) string {
				return "Why does " + pick(a.random, pick(a.random, a.topics)).Name + " happen in winter?"
			})()
		}),
		feature{name: "answer a quiz with the text", size: sized(fewQuestions, "questions"), requests: b.quiz(a, "few.tsv", fewQuestions), command: "answer {}"},
		describing("describe a process with the text", again(few, "evaporation")),
		describing("describe a hub with the text", again(few, "input")),
		feature{name: "page through the text", requests: spread(few, b.textBytes/200, "%d"), page: "/document?skip={}&file=" + url.QueryEscape(b.path("book.md"))},
		listingSources("list sources with the text"),
		feature{name: "forget text", size: size, requests: book, command: "forget {}"},
	)
}
