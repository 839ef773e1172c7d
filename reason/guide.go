package reason

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/ingest/format/textfile"
	"procreason/query"
	"procreason/reason/discourse"
	"procreason/reason/lint"
	"procreason/reason/programs"
	"procreason/reason/steps"
	"procreason/reason/stored"
	"procreason/reason/tracking"
)

// Guide is a procedure with all that the built-in rules say of it: what steps, lint and track would print.
type Guide struct {
	*Procedure
	// Grounds says why a step, the first of the pair, needs an earlier one.
	Grounds  map[[2]*steps.Step]Ground
	Findings []lint.Finding
	// Unit is what the Line of a step counts: "line" or, in a file that has none, "page", "slide" or "paragraph".
	Unit string
	// Unchecked says that lint was not run. It asks what stands above what, and the store has only the pages of a PDF or of slides.
	Unchecked bool
	// Changes holds what the steps do to things, in the order of the steps.
	Changes []Change
}

// Ground holds the reasons of need/3, and the later step's words for the things that both steps work on.
type Ground struct{ Reasons, Things []string }

// Change is a row of thing_action/6.
type Change struct {
	Step                 *steps.Step
	Thing                string
	Action               tracking.Action
	Before, After, State string
}

var (
	builtinSteps = sync.OnceValues(func() (*query.Program, error) { return compileSteps(nil, nil) })
	// builtinStepFinder is builtinSteps without the rules for needs.
	builtinStepFinder = sync.OnceValues(func() (*query.Program, error) { return steps.Compile(programs.WithBuiltins(nil, query.Options{})) })
	builtinLabeller   = sync.OnceValues(func() (*discourse.Labeller, error) {
		file, _ := programs.LabelRules("default")
		return newLabeller(context.Background(), nil, file, nil)
	})
	builtinLinter = sync.OnceValues(func() (*lint.Linter, error) { return lint.New(programs.WithBuiltins(nil, query.Options{})) })
)

// GuideOfText reads a text in memory. The name's extension, if it has one, tells the format. It stores nothing.
func (r *Reasoner) GuideOfText(ctx context.Context, name, text string) (*Guide, error) {
	file, err := textfile.Decode(name, []byte(text))
	if err != nil {
		return nil, err
	}
	rules, err := builtinSteps()
	if err != nil {
		return nil, err
	}
	var stories [][]*tracking.Step
	procedures, err := r.readWith(ctx, []textfile.File{file}, annotator{rules: rules, tell: func(_ *graph.Batch, story []*tracking.Step) error {
		stories = append(stories, story)
		return nil
	}})
	if err != nil {
		return nil, err
	}
	g := &Guide{Procedure: procedures[0], Unit: "line"}
	return g, g.derive(ctx, func() error {
		changes, track := graph.NewBatch(name), storeChanges(ctx, &tracking.Recorder{Room: trackedSentences})
		for _, story := range stories {
			if err := track(changes, story); err != nil {
				return err
			}
		}
		g.readChanges(changes)
		return nil
	})
}

// StoredGuide gives the same for an ingested text, by the name of its source. It does not read the file.
func StoredGuide(ctx context.Context, v *graph.Snapshot, source string) (*Guide, error) {
	v = v.Only(func(name string) bool { return name == source })
	g := &Guide{Procedure: &Procedure{File: source, Facts: graph.NewBatch(source)}}
	if len(stored.Tuples(v, vocab.StepOrder, 1, graph.Int(1))) == 0 {
		return g, v.Err()
	}
	stored.Copy(v, g.Facts, vocab.Guide...)
	if err := v.Err(); err != nil {
		return nil, err
	}
	g.Found = steps.Load(g.Facts)
	g.Unit = cmp.Or(map[string]string{".pdf": "page", ".pptx": "slide", ".docx": "paragraph"}[strings.ToLower(filepath.Ext(source))], "line")
	g.Unchecked = g.Unit == "page" || g.Unit == "slide"
	g.readChanges(g.Facts)
	return g, g.derive(ctx)
}

// derive works out the needs and the findings side by side, with any more work.
func (g *Guide) derive(ctx context.Context, more ...func() error) error {
	if len(g.Steps) == 0 {
		return nil
	}
	work, ctx := errgroup.WithContext(ctx)
	for _, job := range more {
		work.Go(job)
	}
	work.Go(func() error { return g.findGrounds(ctx) })
	work.Go(func() error {
		linter, err := builtinLinter()
		if err == nil && !g.Unchecked {
			g.Findings, err = linter.Check(ctx, lint.Text{File: g.File, Origin: &textfile.Origin{Unit: g.Unit}, Found: &g.Found, Facts: g.Facts}, false)
		}
		return err
	})
	return work.Wait()
}

func (g *Guide) findGrounds(ctx context.Context) error {
	rules, err := builtinSteps()
	if err != nil {
		return err
	}
	g.Grounds = map[[2]*steps.Step]Ground{}
	byNode := g.stepsByNode()
	gather := func(run *query.Run, goal string, list func(*Ground) *[]string) error {
		return eachAnswer(rules, run, goal, func(row []graph.Term) {
			pair := [2]*steps.Step{byNode[row[0]], byNode[row[1]]}
			ground := g.Grounds[pair]
			*list(&ground) = append(*list(&ground), row[2].Text)
			g.Grounds[pair] = ground
		})
	}
	return g.findNeeds(ctx, rules, func(run *query.Run) error {
		if err := gather(run, "need(Step, Earlier, Reason)", func(g *Ground) *[]string { return &g.Reasons }); err != nil {
			return err
		}
		return gather(run, "needed_for(Step, Earlier, Phrase)", func(g *Ground) *[]string { return &g.Things })
	})
}

// stepsByNode maps each step's node, and those of its sentences, to the step.
func (g *Guide) stepsByNode() map[graph.Term]*steps.Step {
	byNode := map[graph.Term]*steps.Step{}
	for _, s := range g.Steps {
		byNode[s.Node] = s
		for _, sentence := range s.Sentences {
			byNode[sentence.Node] = s
		}
	}
	return byNode
}

func (g *Guide) readChanges(facts *graph.Batch) {
	byNode := g.stepsByNode()
	for fact := range facts.FactsOf(graph.KeyOf(vocab.ThingAction)) {
		if a := fact.Args; byNode[a[0]] != nil {
			g.Changes = append(g.Changes, Change{byNode[a[0]], a[1].Text, tracking.Action(a[2].Text), a[3].Text, a[4].Text, a[5].Text})
		}
	}
	slices.SortStableFunc(g.Changes, func(a, b Change) int { return a.Step.Order - b.Step.Order })
}
