package repl

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"procreason/graph"
	"procreason/reason"
	"procreason/repl/output"
)

// conversation is a session at a terminal, with results and messages in one place.
type conversation struct {
	*testing.T
	*Session
	printed strings.Builder
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func converse(t *testing.T) *conversation {
	r, err := reason.Open(reason.Options{Store: t.TempDir()})
	check(t, err)
	check(t, r.Init(t.Context(), reason.BuiltinNone))
	c := &conversation{T: t}
	c.Session = New(r, Options{Out: &c.printed, Messages: output.NewMeter(&c.printed), Format: output.Table})
	c.interactive = true
	c.store("likes", "ann", "water cycle", "ann", "waterfall", "bob", "dog.n.01", "bob", "wat\x1b[2J")
	return c
}

// store replaces a predicate's stored pairs, as another process would.
func (c *conversation) store(predicate string, atoms ...string) {
	b := graph.NewBatch(predicate)
	for pair := range slices.Chunk(atoms, 2) {
		b.AddFact(graph.Key{Name: predicate, Arity: 2}, graph.Atom(pair[0]), graph.Atom(pair[1]))
	}
	s, err := graph.Open(c.reasoner.Dir())
	check(c.T, err)
	_, err = s.Commit(c.Context(), graph.Change{Put: []*graph.Batch{b}})
	check(c.T, err)
}

// expect runs an input, and looks for each text in what it printed or its error; one that starts with ! must be absent.
func (c *conversation) expect(input string, texts ...string) {
	c.Helper()
	c.printed.Reset()
	if err := c.Session.Run(c.Context(), input); err != nil {
		c.printed.WriteString("error: " + err.Error())
	}
	for _, text := range texts {
		if unwanted, absent := strings.CutPrefix(text, "!"); strings.Contains(c.printed.String(), unwanted) == absent {
			c.Errorf("%s\nwant %q in:\n%s", input, text, &c.printed)
		}
	}
}

func TestDefineShowAndDrop(t *testing.T) {
	c := converse(t)
	c.expect("fan(X) :-\n  likes(X, _).", "fan/1 has 1 clause")
	c.expect(":add fan(cy). fan(di)", "fan/1 has 3 clauses")
	c.expect("fan(X) :- like(X, _).", "error", "did you mean likes/2")
	c.expect("fan(X)", "ann", "di", "4 rows")
	c.expect(":rules", "   1 fan(X) :-\n       likes(X, _).\n   3 fan(cy).\n   4 fan(di).")
	c.expect(":drop 3", "dropped 1 clause")
	c.expect("fan(cy).", "false")
	c.expect("star(X) :- fan(X).", "!error")
	c.expect(":drop fan/1", "dropped 2 clauses", "warning", "unknown predicate fan/1")
	c.expect(":drop all", "!warning")
	c.expect(":drop fan", "error")
	c.expect("fan(cy).", "error", ":add fan(cy).")
	c.expect(":add hypernym(a, b).", "hides the built-in one")
}

func TestLoadAndReload(t *testing.T) {
	c, path := converse(t), filepath.Join(t.TempDir(), "my rules.dl")
	save := func(text string) { check(t, os.WriteFile(path, []byte(text), 0o600)) }
	save("% Someone's favourite.\nbest(first).")
	c.expect(":load '"+path+"'", "loaded")
	c.expect(":describe best", "Someone's favourite.", "my rules.dl:2")
	save("best(second).\nbest(")
	c.expect(":reload", "error", "my rules.dl:2")
	c.expect("best(X)", "first", "!second")
	save("best(second).")
	c.expect(":reload\nbest(X)", "second", "!first")
	c.expect(":load "+path+"\n:drop "+path+"\nbest(X)", "dropped 1 file", "unknown predicate")
}

func TestEachInputSeesTheStoreAsItIsNow(t *testing.T) {
	c := converse(t)
	c.expect("likes(bob, X)", "dog.n.01", "!\x1b")
	c.store("likes", "bob", "tea")
	c.expect("likes(bob, X)", "tea", "!dog")
}

func TestCommands(t *testing.T) {
	c := converse(t)
	c.expect(":list like", "likes(", "!is_a")
	c.expect(":describe likes/2", "4 stored facts", "likes(ann, waterfall)", "!\x1b")
	c.expect(":describe dog.n.01", "likes(bob, 'dog.n.01')")
	c.expect(":describe water cycle", "likes(ann, 'water cycle')")
	c.expect(":describe nobody", "error")
	c.store("knows", "cy", "cy", "di", "cy")
	c.expect(":describe cy", "facts\n    knows(cy, cy)\n    knows(di, cy)\n")
	c.expect(":plan likes(ann, X)", "likes", "!waterfall")
	c.expect("why", "usage: :why")
	c.expect("why not likes(ann, waterfall)", "does hold")
	c.expect(":time on\nlikes(ann, X)", "time: ")
	c.expect(":memory 1\nn(Y) :- n(X), Y is X + 1.\n:add n(0).\nn(X)", "error", "1 MB")
	for _, bad := range []string{":limit -1", ":limit x", ":format xml", ":timeout soon", ":time maybe", ":memory 0", ":load", ":load -", ":add", ":reload now", ":"} {
		c.expect(bad, "error")
	}
	for _, command := range commands() {
		c.expect("help", command.usage())
		c.expect(":help "+command.name, command.example)
	}
}

func TestAnswersWithTheSessionsRules(t *testing.T) {
	c := converse(t)
	const question = ":answer Which one? (A) short (B) the longer one"
	c.expect(":format csv\n"+question, "id,answer", "!,B,", "!error")
	c.expect("score(Q, L, N) :- option(Q, L, T), string_length(T, N).\n"+question, ",B,the longer one,")
}

func TestLabelsATextOrAFile(t *testing.T) {
	c, path := converse(t), filepath.Join(t.TempDir(), "manual.txt")
	const text = "To drain the tank, open the valve."
	check(t, os.WriteFile(path, []byte(text), 0o600))
	c.expect(":label "+text, "goal:act", "open the valve")
	c.expect(":label "+path, "goal:act", "open the valve")
	c.expect(":limit 1\n:label "+text+" If it is hot, wait.\n:limit off", "the first 1 of 3 rows")
	c.expect(":label missing.txt", "neither a file")
	c.expect(":label "+text, "why_to_act")
	c.expect(":load discourse-semantic\n:label "+text, "open the valve", "!why_to_act", "!error")
	c.expect(":drop all\n:add offers(mine).\nlabel(A, B, mine, both, first, 1.0, own) :- pair(A, B).\n:label "+text, "mine", "!error")
}

func TestCompletion(t *testing.T) {
	c := converse(t)
	for input, want := range map[string][]string{
		":re":                    {":reload"},
		":format j":              {"json", "jsonl"},
		"lik":                    {"likes("},
		`why not a(X), \+ (like`: {"likes("},
		":describe lik":          {"likes"},
		"likes(ann, wat":         {"waterfall"},
		"likes(ann, 'wat":        {"'wat\\u001B[2J'", "'water cycle'", "'waterfall'"},
		"likes(ann, 'water c":    {"'water cycle'"},
		"likes(bob, dog.n":       {"'dog.n.01'"},
		"likes(Wat":              nil,
		":load session_":         {"session_test.go"},
	} {
		var got []string
		_, candidates := c.Complete(t.Context(), input)
		for _, candidate := range candidates {
			got = append(got, candidate.Text)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", input, got, want)
		}
	}
}

func TestEnterRunsOnlyAFinishedInput(t *testing.T) {
	for input, want := range map[string]bool{
		"": true, "% a note": true, "a(X)": true, "a(X).": true, ":load a(": true, "why a(b)": true, "a(X,\n": true,
		"a(X),": false, "a(X) :- b(X)": false, "a :- b. c :-": false, "why not a(": false, ":add a(1,": false, "/* a. b": false,
	} {
		if got := readyToRun(input); got != want {
			t.Errorf("%q: got %v", input, got)
		}
	}
}
