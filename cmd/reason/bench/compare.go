package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"log"
	"math"
	"runtime"
	"slices"
	"time"

	"procreason/ingest/knowledge/wordnet"
)

// engine is reason or a peer, with a network stored.
type engine interface {
	name() string
	// cold returns a whole command that prints a shape's rows from the stored network, with nodes by name.
	cold(shape) command
	// repeat reads and evaluates a query so many times, on data that is in memory and indexed. It returns
	// the time by the engine's own clock, and the number of rows. No result is kept from one time to the next.
	repeat(ctx context.Context, s shape, times int) (elapsed time.Duration, rows int, err error)
	close()
}

// result stands for a query's rows, whatever their order. The sum is zero if the rows were only counted.
type result struct {
	rows int
	sum  uint64
}

// trial is one way to time a shape.
type trial struct {
	name, title string
	measure     func(context.Context, engine, shape) (usage, result, error)
}

func trials() []trial {
	return []trial{
		{"warm", "In process: from the text of a query to the number of its rows", measureWarm},
		{"cold", "Whole commands that print all rows: wall time (CPU time, peak memory)", measureCold},
	}
}

func (b *bench) comparePeers(ctx context.Context) error {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(b.threads))
	var engines []engine
	defer func() { closeAll(engines) }()
	for _, t := range trials() {
		chosen := slices.DeleteFunc(shapes(), func(s shape) bool { return !b.only.MatchString("peers/" + t.name + "/" + s.name) })
		if len(chosen) == 0 {
			continue
		}
		if engines == nil {
			data := wordNetwork(b.wordNets, func(wordnet.Synset) bool { return true })
			fmt.Printf("\nPeers, on %d hypernyms and %d links, with %d thread(s).\n", len(data.relations[0].pairs), len(data.relations[1].pairs), b.threads)
			var err error
			if engines, err = b.loadEngines(ctx, data); err != nil {
				return err
			}
		}
		if err := b.printComparison(ctx, t, engines, chosen); err != nil {
			return err
		}
	}
	return nil
}

// loadEngines stores the network in reason, which comes first, and in each peer that is installed.
func (b *bench) loadEngines(ctx context.Context, data network) ([]engine, error) {
	if err := errors.Join(b.writeFacts(data), b.writeTables(data)); err != nil {
		return nil, err
	}
	own, err := b.loadReason(ctx)
	if err != nil {
		return nil, err
	}
	engines := []engine{own}
	for _, p := range b.peers(data) {
		if !p.installed() {
			log.Printf("%s is left out: %s is not on the PATH", p.title, p.load.args[0])
			continue
		}
		if _, err := p.load.run(ctx); err != nil {
			return engines, err
		}
		engines = append(engines, p)
	}
	return engines, nil
}

func closeAll(engines []engine) {
	for _, e := range engines {
		e.close()
	}
}

func (b *bench) printComparison(ctx context.Context, t trial, engines []engine, chosen []shape) error {
	columns := []string{"Query", "Rows"}
	for _, e := range engines {
		columns = append(columns, e.name())
	}
	printHead(t.title, append(columns, "Speed against the fastest peer")...)
	// Below this time a command is mostly its start.
	const brief = 10 * time.Millisecond
	var speeds, longer []float64
	for _, s := range chosen {
		costs, rows, err := b.race(ctx, t, engines, s)
		if err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
		cells, fastest := []string{s.name, fmt.Sprint(rows)}, b.limit
		for i, u := range costs {
			cells = append(cells, b.spellCost(u))
			if i > 0 && u.wall > 0 {
				fastest = min(fastest, u.wall)
			}
		}
		verdict := notMeasured
		if len(engines) > 1 {
			speeds = append(speeds, fastest.Seconds()/costs[0].wall.Seconds())
			verdict = fmt.Sprintf("%.2f×", speeds[len(speeds)-1])
			if fastest > brief {
				longer = append(longer, speeds[len(speeds)-1])
			}
		}
		printRow(append(cells, verdict)...)
	}
	if len(speeds) > 0 {
		fmt.Printf("\nGeometric mean %.2f×, worst %.2f×.\n", geometricMean(speeds), slices.Min(speeds))
	}
	if len(longer) > 0 {
		fmt.Printf("Over the %d queries for which the fastest peer needs more than %s: %.2f×.\n", len(longer), spellTime(brief), geometricMean(longer))
	}
	return nil
}

func (b *bench) spellCost(u usage) string {
	if u.wall == 0 {
		return "over " + spellTime(b.limit)
	}
	return spellUsage(u)
}

// race times one shape in every engine, and fails if their rows differ. A peer that ran out of time has no usage.
func (b *bench) race(ctx context.Context, t trial, engines []engine, s shape) (costs []usage, rows int, err error) {
	var own result
	for i, e := range engines {
		limited, cancel := context.WithTimeout(ctx, b.limit)
		u, found, err := t.measure(limited, e, s)
		cancel()
		switch {
		case i > 0 && errors.Is(err, context.DeadlineExceeded):
			u = usage{}
		case err != nil:
			return nil, 0, fmt.Errorf("%s: %w", e.name(), err)
		case i == 0:
			own = found
		case found != own:
			return nil, 0, fmt.Errorf("the %d rows of %s differ from the %d of reason", found.rows, e.name(), own.rows)
		}
		costs = append(costs, u)
	}
	return costs, own.rows, nil
}

// long is the time beyond which a query is run only once.
const long = 2 * time.Second

// measureWarm repeats a quick query until a clock that counts milliseconds can time it.
// The first run may build indexes, so it counts only if it is long.
func measureWarm(ctx context.Context, e engine, s shape) (usage, result, error) {
	const enough, mostTimes = 50 * time.Millisecond, 4096
	elapsed, rows, err := e.repeat(ctx, s, 1)
	if err != nil || elapsed > long {
		return usage{wall: elapsed}, result{rows: rows}, err
	}
	times := 1
	u, err := median(ctx, func(ctx context.Context) (usage, error) {
		for ; ; times *= 4 {
			if elapsed, rows, err = e.repeat(ctx, s, times); err != nil || elapsed >= enough || times >= mostTimes {
				return usage{wall: elapsed}.each(times), err
			}
		}
	})
	return u, result{rows: rows}, err
}

// measureCold takes the rows from a first run, which also brings the files into the system's cache.
// Later runs print to nowhere, so that no reader competes for a core.
func measureCold(ctx context.Context, e engine, s shape) (usage, result, error) {
	u, rows, err := printedRows(ctx, e, s)
	if err == nil && u.wall < long {
		u, err = median(ctx, e.cold(s).run)
	}
	return u, rows, err
}

func printedRows(ctx context.Context, e engine, s shape) (usage, result, error) {
	var printed bytes.Buffer
	c := e.cold(s)
	c.output = &printed
	u, err := c.run(ctx)
	return u, summarise(printed.Bytes()), err
}

// summarise reads a table with a line of column names.
func summarise(table []byte) (r result) {
	_, rows, _ := bytes.Cut(table, []byte("\n"))
	for line := range bytes.Lines(rows) {
		hash := fnv.New64()
		hash.Write(bytes.TrimSpace(line))
		r.rows++
		r.sum += hash.Sum64() * hash.Sum64() // squared, so that changes to two rows do not cancel
	}
	return r
}

func geometricMean(values []float64) float64 {
	sum := 0.0
	for _, v := range values {
		sum += math.Log(v)
	}
	return math.Exp(sum / float64(len(values)))
}
