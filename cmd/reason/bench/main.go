// Command bench times reason against its peers, and times each of its features. It builds the program,
// makes its own inputs from fixed seeds, and prints Markdown tables.
//
//	go run ./cmd/reason/bench [-only PATTERN] [-scale small|medium|large] [-threads N] [-beside PROGRAM]
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"time"
)

// scale gives the size of each input.
type scale struct{ wordNets, quads, textBytes, passageBytes, questions, examples, steps int }

var scales = map[string]scale{
	"small":  {wordNets: 1, quads: 100_000, textBytes: 1e6, passageBytes: 300_000, questions: 1000, examples: 300, steps: 500},
	"medium": {wordNets: 3, quads: 1_000_000, textBytes: 10e6, passageBytes: 1e6, questions: 10_000, examples: 3000, steps: 2000},
	"large":  {wordNets: 10, quads: 10_000_000, textBytes: 100e6, passageBytes: 3e6, questions: 100_000, examples: 30_000, steps: 10_000},
}

// bench holds what all measurements share.
type bench struct {
	scale
	only *regexp.Regexp
	// dir holds the programs, inputs and stores.
	dir string
	// beside is the path of another version of the program, whose commands are timed too.
	beside string
	// program and stores, if set, take the place of the program that was built and of the folder of its stores.
	program, stores string
	// threads and limit apply to each query in the comparison with peers.
	threads int
	limit   time.Duration
	// requests is the most that one feature is asked.
	requests int
}

func main() {
	log.SetFlags(0)
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() (err error) {
	b := bench{requests: many}
	only := flag.String("only", "", "measure only what matches this `pattern`, such as peers, peers/cold, features/ingest or closure")
	size := flag.String("scale", "small", "the `size` of the inputs: small, medium or large")
	flag.IntVar(&b.threads, "threads", 1, "the threads of reason and DuckDB among the peers; the others have one")
	flag.DurationVar(&b.limit, "limit", 30*time.Second, "the `time` after which a peer's query is given up")
	flag.StringVar(&b.dir, "keep", "", "leave the inputs and stores in this new `folder`")
	flag.StringVar(&b.beside, "beside", "", "also time each command in this other `program`, such as an earlier version")
	flag.Parse()
	var known bool
	if b.scale, known = scales[*size]; !known || b.threads < 1 || flag.NArg() > 0 {
		return fmt.Errorf("the scale is small, medium or large, threads are at least one, and there are no arguments")
	}
	if b.only, err = regexp.Compile(*only); err != nil {
		return err
	}
	if b.dir == "" {
		b.dir, err = os.MkdirTemp("", "reason-bench")
		defer os.RemoveAll(b.dir)
	} else if b.dir, err = filepath.Abs(b.dir); err == nil {
		err = os.Mkdir(b.dir, 0o755)
	}
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if err := b.build(ctx); err != nil {
		return err
	}
	fmt.Printf("Scale %s, on %s/%s with %d cores.\n", *size, runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	if err := b.comparePeers(ctx); err != nil {
		return err
	}
	return b.timeFeatures(ctx)
}

func (b *bench) build(ctx context.Context) error {
	const program = "procreason/cmd/reason"
	out, err := exec.CommandContext(ctx, "go", "build", "-trimpath", "-o", b.dir, program, program+"/bench/stopwatch", program+"/bench/client").CombinedOutput()
	if err != nil {
		return fmt.Errorf("building reason: %w\n%s", err, out)
	}
	return nil
}

func (b *bench) path(name string) string { return filepath.Join(b.dir, name) }

func (b *bench) command(program []string, args ...string) command {
	return command{stopwatch: b.path("stopwatch"), args: slices.Concat(program, args)}
}

func (b *bench) store(name string) string { return filepath.Join(cmp.Or(b.stores, b.dir), name) }

// reason returns a command of the program, on the store with this name.
func (b *bench) reason(store string, args ...string) command {
	return b.command([]string{cmp.Or(b.program, b.path("reason")), "--store", b.store(store)}, args...)
}
