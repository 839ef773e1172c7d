package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"procreason/query"
	"procreason/reason"
)

// requests is the number of different things that one measurement asks of a front end.
const requests = 100

// task is something that a person asks for again and again.
type task struct {
	name, store, needs string
	// texts returns what is asked; the REPL takes each after the prefix, and the Go API through call.
	texts  func() []string
	prefix string
	call   func(ctx context.Context, r *reason.Reasoner, texts []string) error
}

func (b *bench) interactiveFeatures(a *author) (features []feature) {
	goals := func() []string {
		return texts(func(i int) string {
			return fmt.Sprintf("inside(thing%d, X), title(X, Title).", i*b.quads/quadsPerThing/requests)
		})
	}
	questions := func() []string { return a.afresh().questions(requests) }
	sentences := func() []string {
		a.afresh()
		return texts(func(int) string { return a.sentence(pick(a.random, pick(a.random, a.topics))) })
	}
	for _, t := range []task{
		{"query among the quads", quadStore, ingestQuads, goals, "", askGoals},
		{"answer", plainStore, firstStart, questions, ":answer ", askQuestions},
		{"label", plainStore, firstStart, sentences, ":label ", labelTexts},
	} {
		features = append(features,
			feature{"repl/" + t.name, t.needs, requests, "requests", func(ctx context.Context) (usage, error) { return b.throughREPL(ctx, t) }},
			feature{"api/" + t.name, t.needs, requests, "requests", func(ctx context.Context) (usage, error) { return b.throughAPI(ctx, t) }})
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
