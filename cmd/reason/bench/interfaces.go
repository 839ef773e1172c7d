package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

// way is an interface to the product. Its measure gives the cost of one request, or nothing if it lacks the feature.
type way struct {
	name    string
	measure func(ctx context.Context, f feature, requests []string) (usage, error)
}

func (b *bench) ways() []way {
	ways := []way{{"Command", b.throughCommand}, {"REPL", b.throughREPL}, {"Go API", b.throughAPI}, {"Browser", b.throughBrowser}}
	if b.beside != "" {
		ways = slices.Insert(ways, 0, way{filepath.Base(b.beside), b.throughOther})
	}
	return ways
}

// timeFeatures prints a row for each chosen feature. A failure spoils only its cell, since a large run is long.
func (b *bench) timeFeatures(ctx context.Context) (failures error) {
	features, err := b.chosenFeatures()
	if err != nil || len(features) == 0 {
		return err
	}
	columns := []string{"Feature", "Size"}
	for _, w := range b.ways() {
		columns = append(columns, w.name)
	}
	printHead("Features, on all cores: wall time (CPU time, peak memory, size of the store after an ingest) of one request", columns...)
	for _, f := range features {
		requests, err := f.requests()
		if err != nil {
			return err
		}
		requests = requests[:min(len(requests), b.requests)]
		cells := []string{f.name, f.size}
		for _, w := range b.ways() {
			u, err := w.measure(ctx, f, requests)
			switch {
			case ctx.Err() != nil:
				return ctx.Err()
			case err != nil:
				log.Printf("%s, %s: %v", f.name, w.name, err)
				cells, failures = append(cells, "failed"), errors.New("some features failed")
			default:
				cells = append(cells, spellUsage(u))
			}
		}
		printRow(cells...)
	}
	return failures
}

// chosenFeatures returns the features that were asked for, and those that they need.
func (b *bench) chosenFeatures() ([]feature, error) {
	author, err := newAuthor()
	if err != nil {
		return nil, err
	}
	all, wanted := b.features(author), map[string]bool{}
	for _, f := range slices.Backward(all) {
		if wanted[f.name] || b.only.MatchString("features/"+f.name) {
			wanted[f.name], wanted[f.needs], wanted[firstStart] = true, true, true
		}
	}
	return slices.DeleteFunc(all, func(f feature) bool { return !wanted[f.name] }), nil
}

// fill puts a request in its place in a command, an input or an address.
func fill(pattern, request string) string { return strings.ReplaceAll(pattern, "{}", request) }

// prepareStore starts a new store as a copy of the plain one.
func (b *bench) prepareStore(f feature, store string) error {
	if _, err := os.Stat(b.store(store)); err == nil || f.name == firstStart {
		return nil
	}
	return os.CopyFS(b.store(store), os.DirFS(b.store(plainStore)))
}

// throughCommand starts a process for each of the first few requests, which it also gives as standard input.
func (b *bench) throughCommand(ctx context.Context, f feature, requests []string) (usage, error) {
	if f.command == "" {
		return usage{}, nil
	}
	if err := b.prepareStore(f, f.store); err != nil {
		return usage{}, err
	}
	done := 0
	next := func(ctx context.Context) (usage, error) {
		request, args := requests[done%len(requests)], strings.Fields(f.command)
		for i := range args {
			args[i] = fill(args[i], request)
		}
		done++
		return b.reason(f.store, args...).reading(request).run(ctx)
	}
	if len(requests) > 1 {
		return median(ctx, next)
	}
	u, err := next(ctx)
	if err == nil && strings.HasPrefix(f.command, "ingest") {
		u.diskBytes, err = folderSize(b.store(f.store))
	}
	return u, err
}

func folderSize(dir string) (size int64, err error) {
	err = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			size += info.Size()
		}
		return err
	})
	return size, err
}

// throughOther times the command in the other program, which keeps its stores in a folder of its own.
// A command that fails there is taken to be one that it lacks.
func (b *bench) throughOther(ctx context.Context, f feature, requests []string) (usage, error) {
	other := *b
	other.program, other.stores = b.beside, b.path("beside")
	u, err := other.throughCommand(ctx, f, requests)
	if err != nil {
		log.Printf("%s, %s: %v", f.name, b.beside, err)
	}
	return u, nil
}

func (b *bench) throughREPL(ctx context.Context, f feature, requests []string) (usage, error) {
	if f.repl == "" {
		return usage{}, nil
	}
	var script strings.Builder
	for _, request := range requests {
		fmt.Fprintln(&script, fill(f.repl, request))
	}
	u, err := b.reason(f.store, "repl").reading(script.String()).run(ctx)
	return u.each(len(requests)), err
}

func (b *bench) throughAPI(ctx context.Context, f feature, requests []string) (usage, error) {
	if f.api == "" {
		return usage{}, nil
	}
	store := f.store
	if f.changes {
		store += "-api"
	}
	if err := b.prepareStore(f, store); err != nil {
		return usage{}, err
	}
	u, err := b.command([]string{b.path("client"), b.store(store), f.api}).reading(strings.Join(requests, "\n") + "\n").run(ctx)
	return u.each(len(requests)), err
}

// throughBrowser starts a server, fetches the pages as HTML, and stops it. The wall time ends with the last page.
func (b *bench) throughBrowser(ctx context.Context, f feature, requests []string) (usage, error) {
	if f.page == "" || runtime.GOOS == "windows" { // there one process cannot interrupt another
		return usage{}, nil
	}
	var wall time.Duration
	start := time.Now()
	u, err := b.reason(f.store, "browse", "--port", "0").serve(ctx, func(printed io.Reader) error {
		site, err := bufio.NewReader(printed).ReadString('\n')
		for _, request := range requests {
			if err == nil {
				err = fetch(ctx, strings.TrimSpace(site)+fill(f.page[1:], url.QueryEscape(request)))
			}
		}
		wall = time.Since(start)
		return err
	})
	u.wall = wall
	return u.each(len(requests)), err
}

func fetch(ctx context.Context, page string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, page, nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	_, err = io.Copy(io.Discard, response.Body)
	if response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s: %s", page, response.Status)
	}
	return cmp.Or(err, response.Body.Close())
}
