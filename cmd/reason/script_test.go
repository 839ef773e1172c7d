package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"reason": main})
}

// TestScripts runs the real command. Each script has its own $REASON_STORE, not yet made, and finds the samples in $TESTDATA.
func TestScripts(t *testing.T) {
	samples, err := filepath.Abs("../../testdata")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:           "testdata/script",
		UpdateScripts: os.Getenv("UPDATE_SCRIPTS") != "",
		Setup: func(env *testscript.Env) error {
			env.Setenv("REASON_STORE", filepath.Join(env.WorkDir, ".store"))
			env.Setenv("TESTDATA", samples)
			return nil
		},
	})
}
