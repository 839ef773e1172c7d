// Package reason is the Go API of the process reasoner. The command, the REPL and the browser all call it.
//
// [Open] returns the [Reasoner] for a store. [Reasoner.Ingest] adds files to it. [Reasoner.Answer], [Reasoner.Steps],
// [Reasoner.LabelText], [Reasoner.Query] and [Reasoner.Learn] do what the commands of those names do.
package reason

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"procreason/graph"
	"procreason/reason/discourse"
	"procreason/reason/programs"
	"procreason/reason/recent"
)

// Version is the version of the product.
const Version = "0.1.0-dev"

// Options say where a Reasoner keeps its store and how it reports.
type Options struct {
	// Store is the store's folder. If it is empty, $REASON_STORE is used, or else a folder in the user's data folder.
	Store string
	// Progress, if set, is told about long work.
	Progress graph.Progress
	// Warn, if set, is told about input that was read but looks wrong.
	Warn func(message string)
}

// Reasoner works on one store. It is safe for concurrent use, and holds no lock between calls.
type Reasoner struct {
	store     *graph.Store
	progress  graph.Progress
	warn      func(message string)
	labellers recent.Values[string, *discourse.Labeller]
	programs  programs.Cache
}

// Open returns the Reasoner for a store. A store that does not exist is made on first use, with all built-in knowledge.
func Open(options Options) (*Reasoner, error) {
	dir, err := storeDir(options.Store)
	if err != nil {
		return nil, err
	}
	store, err := graph.Open(dir)
	if err != nil {
		return nil, err
	}
	r := &Reasoner{store: store, progress: options.Progress, warn: options.Warn}
	if r.warn == nil {
		r.warn = func(string) {}
	}
	store.Warn = r.warn
	return r, nil
}

// Close closes the store's files at once. Without it, they are closed a moment after the last call. The Reasoner can
// still be used afterwards.
func (r *Reasoner) Close() { r.store.Close() }

// Dir returns the store's folder.
func (r *Reasoner) Dir() string { return r.store.Dir() }

func (r *Reasoner) warnSkipped(parts []string) {
	for _, part := range parts {
		r.warn("skipped " + part)
	}
}

func storeDir(chosen string) (string, error) {
	if chosen == "" {
		chosen = os.Getenv("REASON_STORE")
	}
	// A shell leaves the ~ of --store=~/kb alone, and nobody wants a folder of that name.
	if rest, found := strings.CutPrefix(filepath.ToSlash(chosen)+"/", "~/"); found {
		home, err := os.UserHomeDir()
		return filepath.Join(home, rest), err
	}
	if chosen != "" {
		return chosen, nil
	}
	data, err := dataDir()
	if err != nil {
		return "", fmt.Errorf("no folder for the store (%w): pass --store or set REASON_STORE", err)
	}
	return filepath.Join(data, "reason", "store"), nil
}

// dataDir returns the user's data folder, which the standard library does not name.
func dataDir() (string, error) {
	switch runtime.GOOS {
	case "windows":
		return os.UserCacheDir() // %LocalAppData%, which does not roam
	case "darwin":
		return os.UserConfigDir() // Application Support
	}
	if dir := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(dir) {
		return dir, nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share"), err
}
