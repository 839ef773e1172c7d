package main

import (
	"cmp"
	"regexp"
	"strings"
	"testing"
	"time"

	"procreason/ingest/knowledge/lexicon"
	"procreason/ingest/knowledge/wordnet"
)

func TestPeersAgree(t *testing.T) {
	b := &bench{dir: t.TempDir(), threads: 1, limit: time.Minute}
	if err := b.build(t.Context()); err != nil {
		t.Fatal(err)
	}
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

// The features are asked in strings, which no compiler checks.
func TestEveryFeatureRuns(t *testing.T) {
	tiny := scale{quads: 1000, textBytes: 20_000, passageBytes: 2000, questions: 20, examples: 100}
	b := &bench{scale: tiny, dir: t.TempDir(), only: regexp.MustCompile(""), requests: 1}
	if err := cmp.Or(b.build(t.Context()), b.timeFeatures(t.Context())); err != nil {
		t.Fatal(err)
	}
}
