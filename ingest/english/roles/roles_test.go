package roles

import (
	"slices"
	"strings"
	"testing"

	"procreason/ingest/english/events"
	"procreason/ingest/english/parser"
	"procreason/ingest/process"
)

func labelled(text, names string) []string {
	s := parser.Tokenize(text)
	parser.Parse(&s)
	var all []string
	for _, f := range Label(&s, events.Of(&s), names) {
		all = append(all, f.Role+": "+s.Phrase(f.Span))
	}
	return all
}

func TestLabelSeesThroughTheWording(t *testing.T) {
	for _, text := range []string{
		"Curdling is the process by which milk turns into curds.",
		"Milk turns into curds.",
		"When milk turns into curds, it is called ____.",
		"Which process occurs when milk turns into curds?",
		"The process by which milk turns into curds is known as",
	} {
		want := []string{"input: milk", "trigger: turns", "result: curds"}
		if got := labelled(text, "curdling"); !slices.EqualFunc(got, want, func(a, b string) bool { return strings.HasPrefix(strings.ToLower(a), b) }) {
			t.Errorf("%s: got %q", text, got)
		}
	}
}

func TestLabelFindsDirectionAndCircumstance(t *testing.T) {
	for text, wanted := range map[string][]string{
		"Cheese is made from milk.":                  {"result: Cheese", "input: milk"},
		"A moth develops from a grub.":               {"result: A moth", "input: a grub"},
		"Heat changes the dough into bread.":         {"enabler: Heat", "input: the dough", "result: bread"},
		"A comet travels around a star.":             {"path: around a star"},
		"The hum travels through a steel rail.":      {"medium: through a steel rail"},
		"Which force causes a sled to slide faster?": {"input: a sled", "trigger: slide"},
	} {
		for _, want := range wanted {
			if got := labelled(text, ""); !slices.Contains(got, want) {
				t.Errorf("%s lacks %q: %q", text, want, got)
			}
		}
	}
}

func FuzzLabelAlwaysFindsATrigger(f *testing.F) {
	for _, seed := range []string{"?", "the", "This is an example of", "____", strings.Repeat("salt and ", 500)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got := labelled(text, text)
		if len(parser.Tokenize(text).Tokens) > 0 && !slices.ContainsFunc(got, func(f string) bool { return strings.HasPrefix(f, "trigger: ") }) {
			t.Errorf("%q: %q", text, got)
		}
	})
}

// tableOf makes a process of each row: its names, a sentence, and its input, trigger and result.
func tableOf(t *testing.T, rows ...[5]string) []Example {
	var processes []process.Process
	for _, row := range rows {
		p := process.Named(strings.Split(row[0], "|"))
		p.Frames = []process.Frame{{Text: row[1], Fillers: []process.Filler{{Role: "input", Text: row[2]}, {Role: "trigger", Text: row[3]}, {Role: "result", Text: row[4]}}}}
		processes = append(processes, p)
	}
	examples, err := Examples(t.Context(), processes, Table, nil)
	if err != nil {
		t.Fatal(err)
	}
	return examples
}

func TestHeldOutProcessesStayOutUnderEveryName(t *testing.T) {
	examples := tableOf(t,
		[5]string{"souring|curdling", "Milk sours into curds.", "milk", "sours", "curds"},
		[5]string{"curdle", "Cream curdles into lumps.", "cream", "curdles", "lumps"},
		[5]string{"spoiling", "Milk sours into curds.", "milk", "sours", "curds"},
		[5]string{"baking", "Dough bakes into bread.", "dough", "bakes", "bread"})
	for split, want := range map[Split][]string{ByProcess: {"baking"}, BySentence: {"curdle", "baking"}} {
		var got []string
		for _, e := range (Training{Examples: examples}).without(examples[:1], split) {
			got = append(got, e.Process)
		}
		if !slices.Equal(got, want) {
			t.Errorf("by %s: learns from %q, want %q", split, got, want)
		}
	}
}

func TestCompareCountsWords(t *testing.T) {
	examples := tableOf(t, [5]string{"baking", "Wet dough bakes into bread.", "wet dough", "baked", "cake"})
	guess := []Filler{{Role: "input"}, {Role: "result"}, {Role: "place"}}
	for i := range guess {
		guess[i].Span.From, guess[i].Span.To = i+1, i+2
	}
	got := Compare(examples, [][]Filler{guess}, Table.Roles()...)
	if want := (events.Overlap{Both: 1, Found: 2, Wanted: 3}); got != want || examples[0].Unplaced != 1 {
		t.Errorf("got %+v with %d unplaced, want %+v with 1", got, examples[0].Unplaced, want)
	}
}

func TestGatherLabelsOnlyWhatHangsFromATrigger(t *testing.T) {
	known := tableOf(t, [5]string{"souring", "Milk thickens into curds.", "milk", "thickens", "curds"})
	text := func(yield func(string, error) bool) {
		_ = yield("Cats sleep. Warm milk thickens into curds with vinegar. I sold the milk and discussed souring.", nil) &&
			yield("Warm milk thickens into curds with vinegar.", nil)
	}
	gathered, err := gather(t.Context(), text, seedsFor(known, known))
	if err != nil || len(gathered) != 1 {
		t.Fatalf("gathered %d sentences: %v", len(gathered), err)
	}
	if want := []class{input, input, trigger, outside, result, outside, enabler, outside}; !slices.Equal(gathered[0].classes, want) {
		t.Errorf("got %v, want %v", gathered[0].classes, want)
	}
}
