package reason

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"procreason/graph"
	"procreason/ingest/document"
	"procreason/ingest/format/textfile"
	"procreason/query"
	"procreason/reason/programs"
	"procreason/reason/tracking"
)

// TrackOptions say what is followed through a text, and how.
type TrackOptions struct {
	// Things are the things to follow, each with its other names after semicolons. If there are none, those that the text changes are.
	Things []string
	// Rules add to the built-in rule file tracking.
	Rules []query.Source
	// Prove asks for a proof of each change.
	Prove bool
}

// Track says what each step of a plain text, Markdown or HTML file does to each thing; "-" is standard input. It stores nothing.
func (r *Reasoner) Track(ctx context.Context, path string, o TrackOptions) ([]tracking.Row, error) {
	file, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	return r.track(ctx, file, o)
}

// TrackText is Track for a text in memory. The name's extension, if it has one, tells the format.
func (r *Reasoner) TrackText(ctx context.Context, name, text string, o TrackOptions) ([]tracking.Row, error) {
	file, err := textfile.Decode(name, []byte(text))
	if err != nil {
		return nil, err
	}
	return r.track(ctx, file, o)
}

func (r *Reasoner) track(ctx context.Context, file textfile.File, o TrackOptions) ([]tracking.Row, error) {
	var given []tracking.Thing
	for _, thing := range o.Things {
		if strings.Trim(thing, "; \t") == "" {
			return nil, fmt.Errorf("the thing %q has no name", thing)
		}
		if !slices.Contains(given, tracking.Thing(thing)) {
			given = append(given, tracking.Thing(thing))
		}
	}
	tracker, err := trackerOf(o.Rules)
	if err != nil {
		return nil, err
	}
	stories, err := r.Stories(ctx, file)
	if err != nil {
		return nil, err
	}
	for _, thing := range tracking.Unnamed(stories[0], given) {
		r.warn(fmt.Sprintf("no step of %s names %q; give its other names after semicolons", file.Name, thing))
	}
	return tracker.Track(ctx, file.Name, stories[0], given, tracking.Options{Prove: o.Prove, Progress: r.progress})
}

func trackerOf(rules []query.Source) (*tracking.Tracker, error) {
	if len(rules) == 0 {
		return programs.Tracker()
	}
	return tracking.Compile(programs.WithBuiltins(nil, query.Options{Files: rules}))
}

// Stories reads texts as an ingest does, and returns the steps of each through which things are followed.
func (r *Reasoner) Stories(ctx context.Context, files ...textfile.File) ([][]*tracking.Step, error) {
	documents := make([]*document.Document, len(files))
	for i, file := range files {
		var err error
		if documents[i], err = document.FromText(file, file.Name); err != nil {
			return nil, err
		}
	}
	told := map[*graph.Batch][]*tracking.Step{}
	a := annotator{tell: func(b *graph.Batch, story []*tracking.Step) error {
		told[b] = append(told[b], story...)
		return nil
	}}
	batches, err := document.Ingest(ctx, documents, document.Options{
		NoProcesses: true, Progress: r.progress,
		Visit: func(b *graph.Batch, section []document.Block) error { return a.add(ctx, b, section) },
	})
	stories := make([][]*tracking.Step, len(batches))
	for i, b := range batches {
		stories[i] = told[b]
	}
	return stories, err
}

// storeChanges returns the function by which an ingest stores what each step does.
func storeChanges(ctx context.Context, recorder *tracking.Recorder) func(*graph.Batch, []*tracking.Step) error {
	return func(b *graph.Batch, story []*tracking.Step) error {
		tracker, err := programs.Tracker()
		if err != nil {
			return err
		}
		return recorder.Record(ctx, tracker, b, story)
	}
}
