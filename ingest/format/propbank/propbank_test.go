package propbank

import (
	"fmt"
	"strings"
	"testing"

	"procreason/ingest/format/textfile"
)

func TestRead(t *testing.T) {
	for line, want := range map[string]string{
		`{"words":["Ice","melts"],"preds":[{"id":2,"vn":["45.4"],"args":[["ARG1",1,1]]}]}`: "[{[Ice melts] [{2 [45.4] [{ARG1 {0 1}}]}] 2}] <nil>",
		`{"words":["Ice"],"preds":[{"id":2}]}`:                                             "a.jsonl:2: a predicate is word 2 of 1",
		`{"words":["Ice"],"preds":[{"id":1,"args":[["ARG1",1,2]]}]}`:                       "a.jsonl:2: ARG1 is words 1 to 2 of 1",
		`{}`:        `a.jsonl:2: the sentence has no "words"`,
		`{"words":`: "a.jsonl:2: not a PropBank sentence",
	} {
		if got := fmt.Sprintln(parse(textfile.File{Name: "a.jsonl", Text: "\n" + line + "\n"})); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`{"words":["Ice","melts"],"preds":[{"id":2,"vn":["45.4"],"args":[["ARG1",1,1]]}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		sentences, _ := parse(textfile.File{Text: text})
		for _, s := range sentences {
			for _, p := range s.Predicates {
				for _, a := range p.Arguments {
					if len(s.Words[a.Span.From:a.Span.To]) == 0 {
						t.Errorf("an empty argument in %+v", s)
					}
				}
			}
		}
	})
}
