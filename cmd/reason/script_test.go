package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// suite gives all the tests one folder, for what is too slow to make twice.
type suite struct{ *testing.M }

var sharedDir string

func (s suite) Run() int {
	var err error
	if sharedDir, err = os.MkdirTemp("", "reason-test"); err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	defer os.RemoveAll(sharedDir)
	// No test may reach the user's own store.
	os.Setenv("REASON_STORE", filepath.Join(sharedDir, "stray"))
	return s.M.Run()
}

func TestMain(m *testing.M) {
	testscript.Main(suite{m}, map[string]func(){"reason": main})
}

var defaultStore = sync.OnceValues(func() (string, error) {
	dir := filepath.Join(sharedDir, "default")
	if out, err := exec.Command("reason", "init", "--store", dir).CombinedOutput(); err != nil {
		return "", fmt.Errorf("making the default store: %w: %s", err, out)
	}
	return dir, nil
})

// copyDefaultStore fills a folder with a store that holds all built-in knowledge.
func copyDefaultStore(to string) error {
	from, err := defaultStore()
	if err != nil {
		return err
	}
	return os.CopyFS(to, os.DirFS(from))
}

// progressLine matches what a command prints now and then when it is slow.
var progressLine = regexp.MustCompile(`(?m)^[a-z][^:\n]*(: \d+%|[a-z]\.\.\.)\n`)

// runReason runs the command, which must succeed, and returns its standard output.
func runReason(t *testing.T, args ...string) string {
	t.Helper()
	var messages bytes.Buffer
	cmd := exec.CommandContext(t.Context(), "reason", args...)
	cmd.Stderr = &messages
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("reason %q: %v: %s", args, err, &messages)
	}
	return string(out)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// writeFile writes a file in a folder, and returns its path.
func writeFile(t *testing.T, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	check(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// TestScripts runs the real command. Each script has its own $REASON_STORE, not yet made, and finds the samples in $TESTDATA.
// A script that needs the process library starts with default-store.
func TestScripts(t *testing.T) {
	samples, err := filepath.Abs("../../testdata")
	check(t, err)
	buildCache, _ := exec.Command("go", "env", "GOCACHE").Output() // without Go, the script that needs it is skipped
	cache := t.TempDir()                                           // the scripts share the compiled reader of PDFs
	testscript.Run(t, testscript.Params{
		Dir:           "testdata/script",
		UpdateScripts: os.Getenv("UPDATE_SCRIPTS") != "",
		Setup: func(env *testscript.Env) error {
			env.Setenv("REASON_STORE", filepath.Join(env.WorkDir, ".store"))
			env.Setenv("TESTDATA", samples)
			env.Setenv("XDG_CACHE_HOME", cache)
			env.Setenv("GOCACHE", strings.TrimSpace(string(buildCache)))
			env.Setenv("GOFLAGS", os.Getenv("GOFLAGS"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"workbook": writeWorkbook,
			"default-store": func(ts *testscript.TestScript, _ bool, _ []string) {
				ts.Check(copyDefaultStore(ts.Getenv("REASON_STORE")))
			},
		},
	})
}
