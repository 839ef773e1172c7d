package browser

import (
	"encoding/json"
	"fmt"
	"html"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"procreason/reason"
	"procreason/reason/answer"
	"procreason/reason/discourse"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newServer(t testing.TB, builtin reason.Builtin) (*Server, *reason.Reasoner) {
	r, err := reason.Open(reason.Options{Store: t.TempDir()})
	must(t, err)
	must(t, r.Init(t.Context(), builtin))
	t.Cleanup(r.Close)
	s := New(r)
	s.timeout = patience
	return s, r
}

// fill stores a few frames and a manual, and saves the runs roles, bow and links.
func fill(t testing.TB, r *reason.Reasoner) {
	_, err := r.Ingest(t.Context(), "testdata/frames.tsv", "../../testdata/manuals/tap.md")
	must(t, err)
	quiz, err := reason.ReadQuiz(t.Context(), nil, "testdata/quiz.csv")
	must(t, err)
	for _, rules := range []string{"roles", "bow"} {
		_, err = r.SaveQuiz(t.Context(), rules, quiz, reason.AnswerOptions{Rules: rules}, func(*reason.Answer) error { return nil })
		must(t, err)
	}
	document, err := r.LabelFile(t.Context(), "testdata/pairs.tsv", reason.LabelOptions{})
	must(t, err)
	must(t, r.SaveLabels(t.Context(), "links", reason.LabelOptions{}, []*discourse.Document{document}))
}

// get asks the handler itself, with headers as names and values in turn.
func get(s *Server, url string, headers ...string) (status int, body string) {
	r, w := httptest.NewRequest(http.MethodGet, "http://localhost:8377"+url, nil), httptest.NewRecorder()
	for i := 0; i < len(headers); i += 2 {
		if r.Header.Set(headers[i], headers[i+1]); headers[i] == "Host" {
			r.Host = headers[i+1]
		}
	}
	s.ServeHTTP(w, r)
	return w.Code, w.Body.String()
}

func expect(t *testing.T, s *Server, url string, status int, text string) {
	t.Helper()
	if got, body := get(s, url); got != status || !strings.Contains(html.UnescapeString(body), text) {
		t.Errorf("%s: status %d, want %d and %q in\n%s", url, got, status, text, body)
	}
}

func TestPagesShowWhatWasAsked(t *testing.T) {
	s, r := newServer(t, reason.BuiltinNone)
	expect(t, s, "/", 200, "No run is saved yet")
	fill(t, r) // while the server is open
	for url, text := range map[string]string{
		"/?format=json": `"name":"roles","task":"answer","rules":"roles","cases":3,"accuracy":{"right":1,"total":3`,
		"/run?name=roles&cause=no_knowledge&format=json":        `"total":1}}`,
		"/run?name=roles&gold=melting&given=freezing":           "Milk becomes ice.",
		"/run?name=roles&slice=case_gold(Case,'A')&format=json": `"size":2,"accuracy":{"right":1,`,
		"/question?run=roles&case=2":                            `The key says</span> <span class="letter">A</span>melting`,
		"/question?run=roles&case=2&format=json":                `"answer":"B"`,
		"/node?name=baking":                                     "<script>alert(1)</script> bread",
		"/node?name=melting":                                    "Ice turns into a liquid.",
		"/query?goal=role(melting,input,water)&why=yes":         "✗ fails",
		link("/question", "run", "roles", "case", "2", "rules", "roles", "program", "score(Q, 'A', 1) :- option(Q, 'A', _)."): "the answer differs",
		link("/document", "text", "If the nut is stuck, oil it."):                                                             "criterion:act",
	} {
		expect(t, s, url, 200, text)
	}
	for _, url := range []string{"/nowhere", "/run?name=x", "/node?name=zorb", "/question?run=roles&case=9", "/question?run=links&case=1",
		"/question?run=roles&case=1&proof=A&step=99", "/document?file=x", "/rule?run=links&name=x", "/compare?before=roles"} {
		expect(t, s, url, 404, `class="error"`)
	}
	expect(t, s, "/run?name=roles&slice=case_wrong(C)", 400, "needs the variable Case")
	expect(t, s, "/query?goal=rol(A,B,C)", 400, "did you mean role/3")
}

// ingest stores a text as a file of this name, and returns its path.
func ingest(t *testing.T, r *reason.Reasoner, name, text string) string {
	path := filepath.Join(t.TempDir(), name)
	must(t, os.WriteFile(path, []byte(text), 0o600))
	_, err := r.Ingest(t.Context(), path)
	must(t, err)
	return path
}

func TestOddAndHugeValuesStayLegible(t *testing.T) {
	s, r := newServer(t, reason.BuiltinNone)
	ingest(t, r, "odd.dl", `says(ann, 'a\u202Eb\u001Bc'). says(ann, ann). says(ann, "`+strings.Repeat("long ", 100_000)+`").`)
	for _, url := range []string{"/query?goal=says(A,B)", "/node?name=ann", "/node?name=ann&view=table"} {
		expect(t, s, url, 200, `a\u202eb\x1bc`)
		if _, body := get(s, url); len(body) > 20_000 {
			t.Errorf("%s has %d bytes", url, len(body))
		}
	}
	expect(t, s, "/node?name=ann", 200, "says <small>3</small>")
	expect(t, s, link("/document", "text", strings.Repeat("Stir. ", 50_000)), 400, "more than the 256 kB")
}

func TestAnIngestedDocumentIsPagedAsItsSavedRunIs(t *testing.T) {
	s, r := newServer(t, reason.BuiltinNone)
	ingest(t, r, "other.md", "If it rains, wait.")
	var text strings.Builder
	for i := range 40 {
		fmt.Fprintf(&text, "To mend pipe %d, close the valve. Wait.\n\n", i)
	}
	path := ingest(t, r, "pipes.md", text.String())
	document, err := r.LabelFile(t.Context(), path, reason.LabelOptions{})
	must(t, err)
	must(t, r.SaveLabels(t.Context(), "pipes", reason.LabelOptions{}, []*discourse.Document{document}))
	rows := func(run, skip string) (lines []string) {
		var page documentPage
		_, body := get(s, link("/document", "file", path, "run", run, "skip", skip, "format", "json"))
		must(t, json.Unmarshal([]byte(body), &page))
		for _, u := range page.Units {
			line := fmt.Sprint(u.Number, "/", page.Pager.Total, u.Text)
			for _, l := range u.Links {
				line += fmt.Sprint(l.To, l.Predicted, l.Link.Nucleus, l.Text)
			}
			lines = append(lines, line)
		}
		return lines
	}
	for skip, count := range map[string]int{"0": 100, "100": 20, "500": 20} {
		if got, want := rows("", skip), rows("pipes", skip); len(got) != count || !slices.Equal(got, want) {
			t.Errorf("after %s units: got %d\n%q\nwant %d\n%q", skip, len(got), got, count, want)
		}
	}
}

func TestBarsAddUpToTheScore(t *testing.T) {
	var shares []answer.Share
	for i := range 10 {
		shares = append(shares, answer.Share{Score: float64(10 - i)})
	}
	for _, score := range []float64{55, -55} {
		for _, all := range []bool{false, true} {
			sum := 0.0
			for _, bar := range shareBars(shares, score, all) {
				sum += bar.Score
			}
			if sum != score {
				t.Errorf("the bars of %v add up to %v", score, sum)
			}
		}
	}
}

func TestOnlyTheUsersOwnRequestsAreServed(t *testing.T) {
	s, _ := newServer(t, reason.BuiltinNone)
	for _, c := range []struct {
		header, value string
		status        int
	}{
		{"Host", "127.0.0.1:9", 200}, {"Host", "[::1]:9", 200}, {"Host", "site.test:8377", 403}, {"Host", "localhost.site.test", 403},
		{"Sec-Fetch-Site", "none", 200}, {"Sec-Fetch-Site", "same-origin", 200}, {"Sec-Fetch-Site", "same-site", 403}, {"Sec-Fetch-Site", "cross-site", 403},
		{"Origin", "http://localhost:8377", 200}, {"Origin", "http://localhost:1", 403}, {"Origin", "null", 403},
	} {
		if status, _ := get(s, "/query?goal=true", c.header, c.value); status != c.status {
			t.Errorf("%s: %s gave status %d, want %d", c.header, c.value, status, c.status)
		}
	}
}

func TestPagesCannotReadAFile(t *testing.T) {
	s, _ := newServer(t, reason.BuiltinNone)
	path := filepath.ToSlash(filepath.Join(t.TempDir(), "mine.dl"))
	must(t, os.WriteFile(path, []byte("score(Q, L, 1) :- option(Q, L, _).\nkept(private)."), 0o600))
	use := fmt.Sprintf(":- use('%s').", path)
	expect(t, s, link("/query", "goal", "kept(X)", "rules", use), 400, "cannot read a file")
	expect(t, s, link("/question", "q", sampleQuestion, "program", use), 400, "cannot read a file")
	expect(t, s, link("/question", "q", sampleQuestion, "rules", path), 400, "no built-in rule file")
	expect(t, s, link("/document", "text", sampleInstructions, "rules", path), 400, "no built-in rules")
	expect(t, s, link("/document", "file", path), 404, "there is no text called")
	expect(t, s, link("/procedure", "file", path), 404, "there is no text called")
}

func TestQueriesAreBounded(t *testing.T) {
	s, _ := newServer(t, reason.BuiltinNone)
	expect(t, s, link("/query", "goal", "n(X)", "rules", "n(0). n(Y) :- n(X), X < 999, Y is X + 1."), 200, "1 to 200 of 1,000")
	endless := link("/query", "goal", "n(X)", "rules", "n(0). n(Y) :- n(X), Y is X + 1.")
	s.timeout = time.Millisecond
	expect(t, s, endless, 400, "a page may take 1ms")
	s.timeout, s.memory = patience, 1<<20
	expect(t, s, endless, 400, "memory budget of 1 MB")
}

func TestListenIsLocalAndNamesABusyPort(t *testing.T) {
	first, err := Listen(0)
	must(t, err)
	defer first.Close()
	at := first.Addr().(*net.TCPAddr)
	if _, err := Listen(at.Port); !at.IP.IsLoopback() || err == nil || !strings.Contains(err.Error(), "--port") {
		t.Errorf("listening twice on %s gave %v", at, err)
	}
}
