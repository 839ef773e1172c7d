package graph

import (
	"bufio"
	"context"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"time"
)

var crashRounds = flag.Int("crash-rounds", 8, "the number of times to kill a writer")

// TestMain lets the test binary play a second process.
func TestMain(m *testing.M) {
	role, dir, _ := strings.Cut(os.Getenv("GRAPH_TEST_CHILD"), " ")
	switch ctx := context.Background(); role {
	case "write":
		for s := must(Open(dir)); ; {
			var done uint64
			must(s.Update(ctx, func(v *Snapshot) (Change, error) {
				done = v.generation.head.Generation + 1
				return numberedChange(done), nil
			}))
			fmt.Println(done)
		}
	case "initialise":
		must(must(Open(dir)).Update(ctx, func(v *Snapshot) (change Change, _ error) {
			if v.generation.head.Generation == 0 {
				fmt.Print("filled")
				change.Put = []*Batch{chain("built in", 20000)}
			}
			return change, nil
		}))
	default:
		flag.Parse()
		skipped := skippedCayleyCase
		if more := flag.Lookup("test.skip").Value.String(); more != "" {
			skipped += "|" + more
		}
		_ = flag.Set("test.skip", skipped)
		m.Run()
	}
}

func child(t *testing.T, role, dir string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), must(os.Executable()))
	cmd.Env, cmd.Stderr = append(os.Environ(), "GRAPH_TEST_CHILD="+role+" "+dir), os.Stderr
	return cmd
}

// numberedSources says how many edges each source has after the nth change.
func numberedSources(n uint64) map[string]int {
	sizes := map[string]int{}
	if n > 0 {
		sizes["base"] = 20000 + int(n/4)
		sizes[fmt.Sprint("file", n)], sizes[fmt.Sprint("file", n+1)] = 100, 100
	}
	return sizes
}

func numberedChange(n uint64) Change {
	change := Change{Settings: map[string]string{"change": fmt.Sprint(n)}}
	before, after := numberedSources(n-1), numberedSources(n)
	for name, size := range after {
		if before[name] != size {
			change.Put = append(change.Put, chain(name, size))
		}
	}
	for name := range before {
		if after[name] == 0 {
			change.Forget = append(change.Forget, name)
		}
	}
	return change
}

// checkNumbered verifies that the store is exactly what some numbered change left, and returns that number.
func checkNumbered(t *testing.T, s *Store) uint64 {
	v := must(s.View(t.Context()))
	defer v.Close()
	n := v.generation.head.Generation
	if n == 0 {
		return 0
	}
	equal(t, "setting", v.Setting("change"), fmt.Sprint(n))
	got := map[string]int{}
	for i, id := range v.Relation(edge).All() {
		if source, _, _ := strings.Cut(v.Term(id).Text, "/"); i%2 == 0 {
			got[source]++
		}
	}
	if want := numberedSources(n); !reflect.DeepEqual(got, want) || len(v.Sources()) != len(want) || v.Err() != nil {
		t.Fatalf("after change %d: got %v, want %v; error %v", n, got, want, v.Err())
	}
	return n
}

func TestKilledWritersLoseNothing(t *testing.T) {
	rng, dir := rand.New(rand.NewPCG(5, 6)), ""
	var acknowledged uint64
	for round := range *crashRounds {
		if round%4 == 0 {
			dir, acknowledged = filepath.Join(t.TempDir(), "new"), 0
		}
		cmd := child(t, "write", dir)
		out := bufio.NewReader(must(cmd.StdoutPipe()))
		equal(t, "start", cmd.Start(), nil)
		// Waiting for a first commit keeps the later kills among the writes, however slow the machine.
		var printed string
		if round%4 > 1 {
			printed = must(out.ReadString('\n'))
		}
		time.Sleep(time.Duration(rng.IntN(80_000)) * time.Microsecond)
		equal(t, "kill", cmd.Process.Kill(), nil)
		for _, line := range strings.Fields(printed + string(must(io.ReadAll(out)))) {
			acknowledged = must(strconv.ParseUint(line, 10, 64))
		}
		if _ = cmd.Wait(); cmd.ProcessState.ExitCode() > 1 {
			t.Fatalf("round %d: the writer failed by itself", round)
		}
		s := must(Open(dir))
		n := checkNumbered(t, s)
		if n != acknowledged && n != acknowledged+1 {
			t.Fatalf("round %d: change %d was acknowledged, but the store is at %d", round, acknowledged, n)
		}
		must(s.Check(t.Context(), nil))
		acknowledged = n
		if round%4 == 3 { // the last round in this folder
			checkSwept(t, s)
		}
	}
}

// checkSwept verifies that the next change removes all that killed writers have left, on the disk and in memory.
func checkSwept(t *testing.T, s *Store) {
	leftovers := must(filepath.Glob(filepath.Join(s.dir, scratchPrefix+"*")))
	must(s.Commit(t.Context(), Change{}))
	equal(t, "segments after a sweep", len(must(filepath.Glob(filepath.Join(s.dir, segmentPrefix+"*")))), len(view(t, s).generation.segments))
	for _, leftover := range leftovers {
		for _, path := range []string{leftover, filepath.Join(memoryFolder, filepath.Base(leftover))} {
			if _, err := os.Stat(path); err == nil {
				t.Errorf("%s is left", path)
			}
		}
	}
}

func TestReadersBesideTwoWriters(t *testing.T) {
	s := newStore(t)
	for range 2 {
		cmd := child(t, "write", s.Dir())
		equal(t, "start", cmd.Start(), nil)
		defer func() {
			equal(t, "kill", cmd.Process.Kill(), nil)
			_ = cmd.Wait()
		}()
	}
	for deadline := time.Now().Add(time.Minute); checkNumbered(t, s) < uint64(2**crashRounds); {
		if time.Now().After(deadline) {
			t.Fatal("the writers have stopped")
		}
	}
}

func TestSeveralFirstStartsFillTheStoreOnce(t *testing.T) {
	dir, printed := filepath.Join(t.TempDir(), "a", "b"), make(chan string)
	for range 5 {
		go func() {
			out, err := child(t, "initialise", dir).Output()
			if err != nil {
				t.Error(err)
			}
			printed <- string(out)
		}()
	}
	equal(t, "output", <-printed+<-printed+<-printed+<-printed+<-printed, "filled")
	equal(t, "sources", view(t, must(Open(dir))).Sources(), []Source{{Name: "built in", Facts: 20000}})
}
