package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"time"

	"procreason/query"
	"procreason/reason"
	"procreason/repl/browser"
)

// requests is the number of different things that one measurement asks of a front end.
const requests = 100

// task is something that a person asks for again and again.
type task struct {
	name, store, needs string
	// texts returns what is asked. The REPL takes each after the prefix, the browser after the page's address,
	// and the Go API through call, if it has one.
	texts        func() []string
	prefix, page string
	call         func(ctx context.Context, r *reason.Reasoner, texts []string) error
}

func (b *bench) interactiveFeatures(a *author) (features []feature) {
	thing := func(i int) string { return fmt.Sprint("thing", i*b.quads/quadsPerThing/requests) }
	things := func() []string { return texts(thing) }
	goals := func() []string {
		return texts(func(i int) string { return "inside(" + thing(i) + ", X), title(X, Title)." })
	}
	questions := func() []string { return a.afresh().questions(requests) }
	sentences := func() []string {
		a.afresh()
		return texts(func(int) string { return a.sentence(pick(a.random, pick(a.random, a.topics))) })
	}
	for _, t := range []task{
		{"query among the quads", quadStore, ingestQuads, goals, "?- ", "/query?goal=", askGoals},
		{"describe a node among the quads", quadStore, ingestQuads, things, ":describe ", "/node?name=", nil},
		{"answer", plainStore, firstStart, questions, ":answer ", "/question?q=", askQuestions},
		{"label", plainStore, firstStart, sentences, ":label ", "/document?text=", labelTexts},
	} {
		add := func(front string, through func(context.Context, task) (usage, error)) {
			measure := func(ctx context.Context) (usage, error) { return through(ctx, t) }
			features = append(features, feature{front + "/" + t.name, t.needs, requests, "requests", measure})
		}
		add("repl", b.throughREPL)
		add("browser", b.throughBrowser)
		if t.call != nil {
			add("api", b.throughAPI)
		}
	}
	return features
}

func texts(text func(i int) string) []string {
	all := make([]string, requests)
	for i := range all {
		all[i] = text(i)
	}
	return all
}

func (b *bench) throughREPL(ctx context.Context, t task) (usage, error) {
	return b.reason(t.store, "repl").reading(t.prefix + strings.Join(t.texts(), "\n"+t.prefix) + "\n").run(ctx)
}

// throughAPI works in this process, so it cannot tell the peak memory.
func (b *bench) throughAPI(ctx context.Context, t task) (usage, error) {
	texts := t.texts()
	start, cpu := time.Now(), ownCPU()
	r, err := reason.Open(reason.Options{Store: b.path(t.store)})
	if err == nil {
		err = t.call(ctx, r, texts)
	}
	return usage{wall: time.Since(start), cpu: ownCPU() - cpu}, err
}

// throughBrowser serves the pages from this process, and fetches them as HTML.
func (b *bench) throughBrowser(ctx context.Context, t task) (usage, error) {
	t.call = func(ctx context.Context, r *reason.Reasoner, texts []string) error {
		pages := browser.New(r)
		defer pages.Close()
		server := httptest.NewServer(pages)
		defer server.Close()
		for _, text := range texts {
			if err := cmp.Or(ctx.Err(), fetch(server, t.page+url.QueryEscape(text))); err != nil {
				return err
			}
		}
		return nil
	}
	return b.throughAPI(ctx, t)
}

func fetch(server *httptest.Server, page string) error {
	response, err := server.Client().Get(server.URL + page)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %s", page, response.Status)
	}
	_, err = io.Copy(io.Discard, response.Body)
	return err
}

func askGoals(ctx context.Context, r *reason.Reasoner, goals []string) error {
	for _, text := range goals {
		err := r.Query(ctx, reason.Query{Goal: text}, func(run *query.Run, goal *query.Goal) error {
			_, err := run.Query(goal)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func askQuestions(ctx context.Context, r *reason.Reasoner, questions []string) error {
	answerer, err := r.Answerer(ctx, reason.AnswerOptions{})
	if err != nil {
		return err
	}
	defer answerer.Close()
	for _, text := range questions {
		question, err := reason.ParseQuestion(text)
		if err != nil {
			return err
		}
		if _, err := answerer.Answer(ctx, question); err != nil {
			return err
		}
	}
	return nil
}

func labelTexts(ctx context.Context, r *reason.Reasoner, texts []string) error {
	for _, text := range texts {
		if _, err := r.LabelText(ctx, "pasted", text, reason.LabelOptions{}); err != nil {
			return err
		}
	}
	return nil
}
