package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

var (
	killRounds = flag.Int("kill-rounds", 4, "the number of times to kill each of first start, ingest and forget")
	killSeed   = flag.Uint64("kill-seed", 1, "the seed of the moments to kill at")
)

// contents returns a store's sources and its edges, after a check of every block.
func contents(t *testing.T, store string) string {
	runReason(t, "check", store)
	return runReason(t, "sources", store) + runReason(t, "query", store, "--format=tsv", "edge(A, B)")
}

// killRepeatedly times a command on a store that prepare makes, and then kills it at random moments of that time.
// It calls verify after each run, and tells it whether the command had reported success.
func killRepeatedly(t *testing.T, prepare func(store string), args []string, verify func(store string, acknowledged bool)) {
	random, dir := rand.New(rand.NewPCG(*killSeed, 0)), filepath.Join(t.TempDir(), "store")
	store, killed := "--store="+dir, 0
	var whole time.Duration
	for round := range *killRounds + 1 {
		check(t, os.RemoveAll(dir))
		prepare(store)
		cmd, start := exec.Command("reason", append(args, store)...), time.Now()
		check(t, cmd.Start())
		if round > 0 {
			// The later moments, when the writing happens, get more of the kills.
			share := 1.1 * max(random.Float64(), random.Float64())
			time.AfterFunc(time.Duration(share*float64(whole)), func() { _ = cmd.Process.Kill() })
		}
		err := cmd.Wait()
		switch {
		case err == nil:
			whole = time.Since(start)
		case round == 0:
			t.Fatal(err)
		default:
			killed++
		}
		verify(store, err == nil)
	}
	t.Logf("%d of %d runs were killed before their end", killed, *killRounds)
}

// The graph package kills writers of small changes. These tests cover the commands, with their several steps.
func TestKilledIngestAndForget(t *testing.T) {
	t.Parallel()
	dir, base := t.TempDir(), emptyStore(t)
	for _, name := range []string{"edited", "gone"} {
		writeFile(t, dir, name+".nt", chain(name, 5000))
	}
	// So much is kept that forget erases from the segment, while ingest merges it.
	runReason(t, "ingest", base, dir, writeFile(t, t.TempDir(), "kept.nt", chain("kept", 40_000)))
	check(t, os.Remove(filepath.Join(dir, "gone.nt")))
	writeFile(t, dir, "edited.nt", chain("changed", 6000))
	writeFile(t, dir, "new.nt", chain("new", 7000))
	before := contents(t, base)

	for _, command := range []string{"ingest", "forget"} {
		t.Run(command, func(t *testing.T) {
			var after string
			prepare := func(store string) { check(t, os.CopyFS(folderOf(store), os.DirFS(folderOf(base)))) }
			killRepeatedly(t, prepare, []string{command, dir}, func(store string, acknowledged bool) {
				got := contents(t, store)
				if after == "" {
					after = got
				} else if got == before && !acknowledged {
					runReason(t, command, dir, store)
					got = contents(t, store)
				}
				if got != after || after == before {
					t.Fatalf("acknowledged: %v, but the store holds\n%.500s", acknowledged, got)
				}
			})
		})
	}
}

// The library only adds seconds of parsing before the same one commit, so these first starts leave it out.
func TestKilledFirstStart(t *testing.T) {
	t.Parallel()
	var want string
	start := []string{"init", "--builtin=lexicons"}
	killRepeatedly(t, func(string) {}, start, func(store string, acknowledged bool) {
		if !acknowledged {
			runReason(t, append(start, store)...)
		}
		runReason(t, "check", store)
		segments, err := filepath.Glob(filepath.Join(folderOf(store), "segment-*"))
		check(t, err)
		got := fmt.Sprintln(runReason(t, "sources", store), len(segments), "segments")
		if want == "" {
			want = got
		}
		if got != want || !strings.Contains(got, "builtin:wordnet") {
			t.Fatalf("got\n%swant\n%s", got, want)
		}
	})
}
