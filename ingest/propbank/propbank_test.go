package propbank

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestRead(t *testing.T) {
	for line, want := range map[string]string{
		`{"words":["Ice","melts"],"preds":[{"id":2,"vn":["45.4"],"args":[["ARG1",1,1]]}]}`: "[{[Ice melts] [{2 [45.4] [{ARG1 {0 1}}]}] 2}] <nil>",
		`{"words":["Ice"],"preds":[{"id":2}]}`:                                             "a.jsonl:2: a predicate is word 2 of 1",
		`{}`:                                                                               `a.jsonl:2: the sentence has no "words"`,
		`{"words":`:                                                                        "a.jsonl:2: not a PropBank sentence",
	} {
		path := filepath.Join(t.TempDir(), "a.jsonl")
		if err := os.WriteFile(path, []byte("\n"+line+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprintln(Read(path)); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
