// Command client is a program that uses the Go API, for the benchmark to time. It does one kind of job for each line
// of standard input.
//
//	client STORE JOB
package main

import (
	"bufio"
	"context"
	"errors"
	"io"
	"log"
	"os"
	"path/filepath"
	"strings"

	"procreason/query"
	"procreason/reason"
	"procreason/reason/runs"
)

type client struct {
	*reason.Reasoner
	ctx context.Context
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: client STORE JOB")
	}
	r, err := reason.Open(reason.Options{Store: os.Args[1]})
	if err != nil {
		log.Fatal(err)
	}
	job, known := client{r, context.Background()}.jobs()[os.Args[2]]
	if !known {
		log.Fatal("no such job: ", os.Args[2])
	}
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		if err := job(lines.Text()); err != nil {
			log.Fatal(err)
		}
	}
}

func (c client) jobs() map[string]func(text string) error {
	return map[string]func(string) error{
		"query":      func(goal string) error { return c.Query(c.ctx, reason.Query{Goal: goal}, readRows) },
		"why":        func(goal string) error { return c.Query(c.ctx, reason.Query{Goal: goal}, prove) },
		"predicates": func(string) error { return failure(c.Predicates(c.ctx)) },
		"ingest":     func(path string) error { return failure(c.Ingest(c.ctx, path)) },
		"forget":     func(path string) error { return failure(c.Forget(c.ctx, path)) },
		"sources":    func(string) error { return failure(c.Sources(c.ctx)) },
		"export":     func(string) error { return c.Export(c.ctx, io.Discard) },
		"check":      func(string) error { return failure(c.Check(c.ctx)) },
		"answer":     func(text string) error { return c.answer(text, reason.AnswerOptions{Explain: true}) },
		"prove":      func(text string) error { return c.answer(text, reason.AnswerOptions{Prove: true}) },
		"quiz":       c.quiz,
		"run":        func(name string) error { return failure(c.Run(c.ctx, name, reason.DefaultCauses)) },
		"compare":    c.compare,
		"parse":      func(text string) error { return c.analyse(reason.NewPassage(text), nil) },
		"parse-file": func(path string) error { return c.analyse(reason.ReadPassage(path)) },
		"label":      func(text string) error { return failure(c.LabelText(c.ctx, "text", text, reason.LabelOptions{})) },
		"label-file": func(path string) error { return failure(c.LabelFile(c.ctx, path, reason.LabelOptions{})) },
		"steps":      func(text string) error { return failure(c.StepsOfText(c.ctx, "text", text, reason.StepsOptions{})) },
		"steps-file": func(path string) error { return failure(c.Steps(c.ctx, []string{path}, reason.StepsOptions{})) },
		"lint":       func(text string) error { return failure(c.LintText(c.ctx, "text", text, reason.LintOptions{})) },
		"lint-file":  func(path string) error { return failure(c.Lint(c.ctx, []string{path}, reason.LintOptions{})) },
		"track":      func(text string) error { return failure(c.TrackText(c.ctx, "text", text, reason.TrackOptions{})) },
		"track-file": func(path string) error { return failure(c.Track(c.ctx, path, reason.TrackOptions{})) },
		"mine":       func(path string) error { return failure(c.Mine(c.ctx, reason.MineOptions{}, path)) },
		"merge":      func(path string) error { return failure(c.MergeMined(c.ctx, 0, path)) },
		"learn":      func(stem string) error { return failure(c.Learn(c.ctx, reason.LearnOptions{Stem: stem})) },
	}
}

func failure[T any](_ T, err error) error { return err }

func readRows(run *query.Run, goal *query.Goal) error {
	rows, err := run.Query(goal)
	for i := 0; err == nil && i < rows.Len(); i++ {
		for column := range goal.Columns {
			rows.Term(i, column)
		}
	}
	return err
}

func prove(run *query.Run, goal *query.Goal) error { return failure(run.Why(goal)) }

func (c client) answer(text string, options reason.AnswerOptions) error {
	question, err := reason.ParseQuestion(text)
	if err != nil {
		return err
	}
	return failure(c.Answer(c.ctx, question, options))
}

// quiz answers a file, and saves the answers under its name.
func (c client) quiz(path string) error {
	quiz, err := reason.ReadQuiz(c.ctx, nil, path)
	if err != nil {
		return err
	}
	return failure(c.SaveQuiz(c.ctx, filepath.Base(path), quiz, reason.AnswerOptions{}, func(*reason.Answer) error { return nil }))
}

func (c client) compare(names string) error {
	first, second, _ := strings.Cut(names, " ")
	before, err1 := c.Run(c.ctx, first, reason.DefaultCauses)
	after, err2 := c.Run(c.ctx, second, reason.DefaultCauses)
	if err := errors.Join(err1, err2); err != nil {
		return err
	}
	return failure(runs.Compare(before, after))
}

func (c client) analyse(passage reason.Passage, err error) error {
	if err != nil {
		return err
	}
	for _, err := range passage.Analyse(c.ctx, "", nil) {
		if err != nil {
			return err
		}
	}
	return nil
}
