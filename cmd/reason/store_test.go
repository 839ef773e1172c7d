package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"procreason/graph"
)

// chain returns the N-Triples of a path with this many edges.
func chain(name string, edges int) string {
	var text strings.Builder
	for i := range edges {
		fmt.Fprintf(&text, "<%s%d> <edge> <%[1]s%[3]d> .\n", name, i, i+1)
	}
	return text.String()
}

// emptyStore returns the flag that picks a new store without built-in knowledge.
func emptyStore(t *testing.T) string {
	store := "--store=" + t.TempDir()
	runReason(t, "init", "--builtin", "none", store)
	return store
}

func folderOf(storeFlag string) string { return strings.TrimPrefix(storeFlag, "--store=") }

func filesIn(t *testing.T, dir string) map[string][]byte {
	files := map[string][]byte{}
	check(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[path], err = os.ReadFile(path)
		}
		return err
	}))
	return files
}

func TestADamagedStoreGivesAnErrorOrTheRightResult(t *testing.T) {
	t.Parallel()
	store := emptyStore(t)
	runReason(t, "ingest", store, writeFile(t, t.TempDir(), "chain.nt", chain("n", 5000)))
	commands, results := [][]string{{"check"}, {"export"}, {"query", "edge(A, B)"}}, map[string]string{}
	for _, args := range commands[1:] {
		results[args[0]] = runReason(t, append(args, store)...)
	}
	for path, whole := range filesIn(t, folderOf(store)) {
		if len(whole) == 0 || filepath.Ext(path) == ".reserve" { // neither the lock nor the reserve holds data
			continue
		}
		flipped := bytes.Clone(whole)
		flipped[len(whole)/2] ^= 0x10
		for damage, data := range map[string][]byte{"flipped": flipped, "cut short": whole[:len(whole)/2], "removed": nil} {
			if check(t, os.Remove(path)); data != nil {
				check(t, os.WriteFile(path, data, 0o600))
			}
			for _, args := range commands {
				out, err := exec.Command("reason", append(args, store)...).CombinedOutput()
				right := args[0] != "check" && progressLine.ReplaceAllString(string(out), "") == results[args[0]]
				if err == nil && !right || err != nil && !bytes.Contains(out, []byte("damaged")) {
					t.Errorf("%s with %s %s: %v: %.300s", args[0], path, damage, err, out)
				}
			}
			check(t, os.WriteFile(path, whole, 0o600))
		}
	}
}

func TestANewerProgramRefreshesOnlyTheBuiltInSources(t *testing.T) {
	t.Parallel()
	store := emptyStore(t)
	runReason(t, "ingest", store, writeFile(t, t.TempDir(), "mine.dl", "origin(mine)."))

	// An older program had other facts for WordNet and two more sources, and its user forgot VerbNet.
	older := graph.Change{Settings: map[string]string{
		"builtin": "lexicons", "builtin-stamp": "older", "builtin-sources": "builtin:wordnet builtin:verbnet builtin:retired",
	}}
	for _, source := range []string{"builtin:wordnet", "builtin:retired", "builtin:unwanted"} {
		batch := graph.NewBatch(source)
		batch.AddFact(graph.Key{Name: "origin", Arity: 1}, graph.Atom(source))
		older.Put = append(older.Put, batch)
	}
	s, err := graph.Open(folderOf(store))
	check(t, err)
	_, err = s.Commit(t.Context(), older)
	check(t, err)

	// While no large file can be written, the refresh fails, but the user can still make room.
	if runtime.GOOS != "windows" {
		out, err := exec.Command("sh", "-c", `ulimit -f 1000; reason forget "$0" builtin:unwanted`, store).CombinedOutput()
		if err != nil || !bytes.Contains(out, []byte("another version")) {
			t.Errorf("forget gave %v: %s", err, out)
		}
	}
	if got := runReason(t, "query", store, "--format=csv", "origin(X), sense(puddle, 'puddle.n.01')"); got != "X\nmine\n" {
		t.Errorf("after the refresh, the query gives %q", got)
	}
	if sources := runReason(t, "sources", store); strings.Contains(sources, "verbnet") || strings.Contains(sources, "library") {
		t.Errorf("the refresh added sources that the user did not want:\n%s", sources)
	}
}

func TestSpaceIsGivenBack(t *testing.T) {
	t.Parallel()
	store, dir := emptyStore(t), t.TempDir()
	size := func() (bytes int) {
		for _, data := range filesIn(t, folderOf(store)) {
			bytes += len(data)
		}
		return bytes
	}
	var first int
	for round := range 6 {
		runReason(t, "ingest", store, writeFile(t, dir, "chain.nt", chain(fmt.Sprint("round", round), 20_000)))
		if round == 0 {
			first = size()
		}
	}
	if size() > 2*first {
		t.Errorf("replacing a source took the store from %d to %d bytes", first, size())
	}
	if runReason(t, "forget", store, dir); size() > first/5 {
		t.Errorf("forgetting the only source left %d of %d bytes", size(), first)
	}
}

func TestSeveralFirstStartsAtOnce(t *testing.T) {
	t.Parallel()
	store, dir := "--store="+filepath.Join(t.TempDir(), "new"), t.TempDir()
	commands := [][]string{{"query", "sense(puddle, S)"}, {"check"}, {"init"},
		{"ingest", writeFile(t, dir, "a.nt", chain("a", 10))}, {"ingest", writeFile(t, dir, "b.nt", chain("b", 20))}}
	failures := make(chan error)
	for _, args := range commands {
		go func() {
			out, err := exec.Command("reason", append(args, store)...).CombinedOutput()
			if err != nil {
				err = fmt.Errorf("%s: %w: %s", args[0], err, out)
			}
			failures <- err
		}()
	}
	for range commands {
		if err := <-failures; err != nil {
			t.Error(err)
		}
	}
	alone, err := defaultStore()
	check(t, err)
	want := fmt.Sprintf("source\tfacts\n%s\t10\n%s\t20\n", commands[3][1], commands[4][1]) + runReason(t, "sources", "--format=tsv", "--store", alone)
	got := runReason(t, "sources", "--format=tsv", store)
	if missing, extra := linesNotIn(want, got), linesNotIn(got, want); missing != "" || extra != "" {
		t.Errorf("the store lacks\n%sand has besides\n%s", missing, extra)
	}
}

func linesNotIn(text, other string) (lines string) {
	for line := range strings.Lines(text) {
		if !strings.Contains("\n"+other, "\n"+line) {
			lines += line
		}
	}
	return lines
}
