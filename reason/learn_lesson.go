package reason

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"procreason/graph"
	"procreason/ingest/format/aleph"
	"procreason/query"
	"procreason/query/diag"
	"procreason/query/syntax"
	"procreason/reason/learn"
	"procreason/reason/rules"
)

// lesson is a learning problem as it is gathered from files and from the graph.
type lesson struct {
	learn.Problem
	options  LearnOptions
	settings learn.Settings
	// declared is the content of STEM.b. It is nil if the user only named the target.
	declared *aleph.Background
	target   graph.Key
	// fromGraph is set if the positives are the target's own facts.
	fromGraph bool
	// files holds the absolute path, or the built-in name, of each file of the background.
	files []string
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

func (r *Reasoner) readLesson(options LearnOptions) (*lesson, error) {
	l := &lesson{options: options, settings: learn.Defaults()}
	l.Exclusive, l.Progress, l.Warn = options.Exclusive, r.progress, r.warn
	stem := options.Stem
	if extension := filepath.Ext(stem); slices.Contains([]string{".b", ".f", ".n", "."}, extension) && !exists(stem+".b") {
		stem = strings.TrimSuffix(stem, extension)
	}
	if inside := filepath.Join(stem, filepath.Base(stem)); !exists(stem+".b") && exists(inside+".b") {
		stem = inside
	}
	var named bool
	if l.target, named = parseKey(stem); exists(stem + ".b") {
		if err := l.readFiles(stem); err != nil {
			return nil, err
		}
	} else if l.fromGraph = options.Positive == ""; !named {
		return nil, diag.At(stem+".b", 0, "there is no such file").
			WithHint("give the stem of STEM.b, STEM.f and STEM.n, or a predicate of the graph with its arity, such as uncle/2")
	}
	sources, err := ReadRules(options.Rules...)
	if err != nil {
		return nil, err
	}
	if slices.Contains(options.Rules, "-") {
		return nil, errors.New("learned rules name their background by its path, so --rules cannot be standard input")
	}
	l.Background.Files, l.files = append(l.Background.Files, sources...), append(l.files, options.Rules...)
	for i, path := range l.files {
		if _, builtin := rules.Text(path); builtin {
			continue
		}
		if l.files[i], err = filepath.Abs(path); err != nil {
			return nil, err
		}
	}
	if options.Adjust != nil {
		options.Adjust(&l.settings)
	}
	return l, nil
}

// parseKey reads name/arity.
func parseKey(text string) (graph.Key, bool) {
	t, err := syntax.ParseTerm(syntax.NewSource("", text))
	if err != nil || !t.Is("/", 2) || !t.Args[0].IsAtom() {
		return graph.Key{}, false
	}
	arity, err := strconv.ParseUint(t.Args[1].Name, 10, 5)
	return graph.Key{Name: t.Args[0].Name, Arity: int(arity)}, err == nil && arity > 0
}

func (l *lesson) readFiles(stem string) (err error) {
	if l.declared, err = aleph.ReadBackground(stem + ".b"); err != nil {
		return err
	}
	for _, warning := range l.declared.Warnings {
		l.Warn(warning)
	}
	if err := l.settings.Apply(l.declared.Settings, l.Warn); err != nil {
		return err
	}
	l.Bias, l.Background = l.declared.Bias, query.Options{Files: l.declared.Rules, Facts: l.declared.Facts}
	if l.declared.HasClauses() || l.declared.Uses {
		l.files = []string{stem + ".b"}
	}
	if l.fromGraph = l.options.Positive == "" && !exists(stem+".f"); l.options.Positive == "" && !l.fromGraph {
		if l.Examples, err = aleph.ReadExamples(stem+".f", false); err != nil {
			return err
		}
		if len(l.Examples) == 0 {
			return diag.At(stem+".f", 0, "there are no positive examples").WithHint("write one fact on each line")
		}
	}
	if l.options.Negative == "" && exists(stem+".n") {
		negatives, err := aleph.ReadExamples(stem+".n", true)
		if err != nil {
			return err
		}
		l.Examples = append(l.Examples, negatives...)
	}
	head, err := l.Bias.HeadFor(l.Examples)
	l.target = head.Key()
	return err
}

// needsGraph reports whether the store has a part in a problem. To find out, it neither makes nor changes the store.
func (r *Reasoner) needsGraph(ctx context.Context, l *lesson) (bool, error) {
	if o := l.options; o.Graph || len(o.Rules) > 0 || o.Positive != "" || o.Negative != "" || l.fromGraph || l.declared.Uses {
		return true, nil
	}
	undefined := l.declared.Undefined()
	if len(undefined) == 0 {
		return false, nil
	}
	v, err := r.store.View(ctx)
	if err != nil {
		return false, err
	}
	defer v.Close()
	program, err := Compile(v, query.Options{})
	if err != nil {
		return false, err
	}
	known, err := program.Predicates()
	return slices.ContainsFunc(known, func(p query.Predicate) bool {
		return p.Kind != "primitive" && slices.Contains(undefined, p.Key())
	}), err
}

// complete adds the examples that goals give, and modes if the user gave none.
func (l *lesson) complete(ctx context.Context) (err error) {
	positive := l.options.Positive
	if l.fromGraph {
		variables := make([]string, l.target.Arity)
		for i := range variables {
			variables[i] = "X" + strconv.Itoa(i+1)
		}
		positive = syntax.SpellCall(l.target.Name, variables)
	}
	var answerKeys []graph.Key
	if positive != "" || l.options.Negative != "" {
		if answerKeys, err = l.askForExamples(ctx, positive, l.options.Negative); err != nil {
			return err
		}
	}
	var warnings []string
	l.Examples, warnings = aleph.Distinct(l.Examples)
	for _, warning := range warnings {
		l.Warn(warning)
	}
	if l.declared == nil {
		l.Bias, err = learn.InferBias(ctx, l.Background, l.target, l.Examples, answerKeys)
	}
	return err
}

// askForExamples adds the answers of each goal that is not empty. It returns the predicates that give those answers away.
func (l *lesson) askForExamples(ctx context.Context, positive, negative string) (answerKeys []graph.Key, err error) {
	program, err := query.Compile(l.Background)
	if err != nil {
		return nil, err
	}
	if l.fromGraph && !program.Defines(l.target.Name, l.target.Arity) {
		return nil, fmt.Errorf("there are no positive examples: no .f file, and no facts of %s in the graph\n"+
			"  write the file, ingest the facts, or give a goal with --positive", l.target)
	}
	run, err := program.Start(ctx)
	if err != nil {
		return nil, err
	}
	defer run.Close()
	for side, text := range []string{positive, negative} {
		if text == "" {
			continue
		}
		goal, err := program.Prepare(text)
		if err != nil {
			return nil, err
		}
		if len(goal.Columns) != l.target.Arity {
			return nil, fmt.Errorf("the goal %s has %d named variables, and %s needs one for each argument, in order\n"+
				"  start the names of the others with _", text, len(goal.Columns), l.target)
		}
		rows, err := run.Query(goal)
		if err != nil {
			return nil, err
		}
		if rows.Len() == 0 {
			return nil, fmt.Errorf("the goal %s has no answers, so it gives no examples", text)
		}
		for row := range rows.Len() {
			example := learn.Example{Name: l.target.Name, Negative: side == 1}
			for column := range goal.Columns {
				example.Args = append(example.Args, rows.Term(row, column))
			}
			l.Examples = append(l.Examples, example)
		}
		if term, err := syntax.ParseTerm(syntax.NewSource("", text)); err == nil {
			answerKeys = append(answerKeys, term.Key())
		}
	}
	return answerKeys, nil
}
