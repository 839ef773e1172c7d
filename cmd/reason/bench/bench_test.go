package main

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"procreason/ingest/knowledge/lexicon"
	"procreason/ingest/knowledge/wordnet"
)

// The parts share one build, which takes longer than most of what they run.
func TestBenchmarkOnTinyInputs(t *testing.T) {
	tiny := scale{quads: 100, textBytes: 4000, passageBytes: 1000, questions: 10, examples: 40, steps: 10}
	b := &bench{scale: tiny, dir: t.TempDir(), only: regexp.MustCompile(""), requests: 1, threads: 1, limit: time.Minute}
	if err := b.build(t.Context()); err != nil {
		t.Fatal(err)
	}
	t.Run("peers agree", func(t *testing.T) { peersAgree(t, b) })
	// The features are asked in strings, which no compiler checks.
	t.Run("every feature runs", func(t *testing.T) {
		if err := b.timeFeatures(t.Context()); err != nil {
			t.Fatal(err)
		}
	})
}

func peersAgree(t *testing.T, b *bench) {
	const animals = 5 // a lexicographer file
	engines, err := b.loadEngines(t.Context(), wordNetwork(1, func(s wordnet.Synset) bool { return lexicon.WordNet().File(s) == animals }))
	defer closeAll(engines)
	if err != nil {
		t.Fatal(err)
	}
	if len(engines) == 1 {
		t.Skip("none of duckdb, sqlite3 and swipl is installed")
	}
	once := trial{measure: printedRows}
	for _, s := range shapes() {
		_, rows, err := b.race(t.Context(), once, engines, s)
		if err != nil || rows == 0 {
			t.Fatalf("%s: %d rows: %v", s.name, rows, err)
		}
		for _, e := range engines {
			if _, counted, err := e.repeat(t.Context(), s, 2); err != nil || counted != rows {
				t.Errorf("%s: %s counts %d of the %d rows: %v", s.name, e.name(), counted, rows, err)
			}
		}
	}

	wrong := shapes()[0]
	wrong.prolog, wrong.sql = "parent('"+origin+"', _), X = other", "SELECT a AS X FROM parent WHERE a = $origin"
	if _, _, err := b.race(t.Context(), once, engines, wrong); err == nil || !strings.Contains(err.Error(), "differ") {
		t.Errorf("as many rows with other values give: %v", err)
	}
}
