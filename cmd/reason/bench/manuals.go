package main

import (
	"fmt"
	"io"
	"net/url"
	"strings"
)

const manualStore, ingestManual = "manual", "ingest a manual"

// stepsPerTask is the length of each list in a generated manual.
const stepsPerTask = 10

var (
	kinds      = strings.Fields("front rear left right upper lower inner outer main spare red blue black steel brass")
	parts      = strings.Fields("bracket panel valve filter hose lever spring cover motor belt pulley sensor nozzle gasket tray clamp wheel shaft")
	stepShapes = []string{
		"Remove the %s from the %s.", "Rinse the %s and place it on the %s.", "Attach the %s to the %s with two screws.",
		"If the %s is loose, tighten the %s.", "Turn the %s to release the %s.", "Wait 5 minutes, because the %s warms the %s.",
	}
	questionShapes = []string{"I've removed the %s, what now?", "Where does the %s go?", "What do I do if the %s is loose?", "How do I release the %s?"}
)

func (a *author) part() string { return pick(a.random, kinds) + " " + pick(a.random, parts) }

func (a *author) step() string { return fmt.Sprintf(pick(a.random, stepShapes), a.part(), a.part()) }

// writeManual writes Markdown with a heading for each task, and numbered steps below it.
func (a *author) writeManual(w io.Writer, steps int) {
	for n := range steps {
		if n%stepsPerTask == 0 {
			fmt.Fprintf(w, "\n## Service the %s\n\n", a.part())
		}
		fmt.Fprintf(w, "%d. %s\n", 1+n%stepsPerTask, a.step())
	}
}

func (b *bench) manualFeatures(a *author) []feature {
	size := sized(b.steps, "steps")
	manual := b.file("manual.md", func(w io.Writer) { a.afresh().writeManual(w, b.steps) })
	short := func() ([]string, error) {
		a.afresh()
		return numbered(many, func(int) string { return a.step() + " " + a.step() + " " + a.step() })()
	}
	questions := func() ([]string, error) {
		a.afresh()
		return numbered(many, func(int) string { return fmt.Sprintf(pick(a.random, questionShapes), a.part()) })()
	}
	var features []feature
	for _, job := range []string{"steps", "lint", "track"} {
		features = append(features,
			feature{name: job + " on three sentences", needs: firstStart, requests: short, command: job + " -", repl: ":" + job + " {}", api: job},
			feature{name: job + " on a manual", size: size, needs: firstStart, requests: manual, command: job + " {}", repl: ":" + job + " {}", api: job + "-file"})
	}
	return in(manualStore, ingestManual, append(features,
		feature{name: ingestManual, size: size, needs: firstStart, requests: manual, command: "ingest {}"},
		asked("ask the manual a plain question", questions),
		feature{name: "page through the manual", requests: again(few, "0"), page: "/document?skip={}&file=" + url.QueryEscape(b.path("manual.md"))},
	)...)
}
