package browser

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"io/fs"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"procreason/reason"
)

const officeFiles = "../../ingest/format/rich/testdata/"

// quizRequest posts fields as names and values in turn. A name such as quiz_file:a.csv sends a file.
func quizRequest(t *testing.T, site string, fields ...string) *http.Request {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for pair := range slices.Chunk(fields, 2) {
		if name, file, isFile := strings.Cut(pair[0], ":"); isFile {
			part, err := form.CreateFormFile(name, file)
			must(t, err)
			_, _ = part.Write([]byte(pair[1]))
		} else {
			must(t, form.WriteField(name, pair[1]))
		}
	}
	must(t, form.Close())
	r, err := http.NewRequest(http.MethodPost, site+"/quiz?format=json", &body)
	must(t, err)
	r.Header.Set("Content-Type", form.FormDataContentType())
	return r
}

func post(t *testing.T, s *Server, fields ...string) (page *quizPage, fault string) {
	w, reply := httptest.NewRecorder(), struct {
		quizPage
		Error string
	}{}
	s.ServeHTTP(w, quizRequest(t, "http://localhost:8377", fields...))
	must(t, json.Unmarshal(w.Body.Bytes(), &reply))
	return &reply.quizPage, reply.Error
}

func read(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

func sayGroup(g quizGroup) string {
	text := g.Name
	for _, q := range g.Questions {
		text += " " + q.ID
	}
	return text
}

func filesUnder(t *testing.T, folders ...string) (files []string) {
	for _, folder := range folders {
		must(t, filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
			files = append(files, path)
			return err
		}))
	}
	return files
}

func TestAQuizIsCheckedAgainstALessonAndNothingIsStored(t *testing.T) {
	s, r := newServer(t, reason.BuiltinLexicons)
	stored := ingest(t, r, "water.md", sampleLesson)
	scratch := t.TempDir()
	t.Setenv("TMPDIR", scratch)
	before := filesUnder(t, scratch, r.Dir())
	const want = "contradicted 2 | unsupported 3 | agrees 1"

	pasted := dataOf[quizPage](t, s, "/quiz", "quiz", sampleQuiz, "lesson", sampleLesson)
	same(t, pasted.Groups, sayGroup, want)
	if row := pasted.Groups[0].Questions[0]; row.Reply.Text != "condensation" || row.Sentence.Place != "the lesson, line 3" || row.Sentence.URL+row.URL != "" {
		t.Errorf("the contradicted key has %+v and %+v", row.Reply, row.Sentence)
	}
	uploaded, _ := post(t, s, "quiz_file:quiz.txt", sampleQuiz, "lesson_file:lesson.md", sampleLesson, "quiz", "Is it?")
	same(t, uploaded.Groups, sayGroup, want)
	same(t, uploaded.Warnings, strings.TrimSpace, "the pasted quiz was not read, as the file quiz.txt was chosen")
	same(t, dataOf[quizPage](t, s, "/quiz", "quiz", sampleQuiz, "source", stored).Groups, sayGroup, want)
	why := dataOf[quizPage](t, s, "/quiz", "quiz", sampleQuiz, "source", stored).Groups[0].Questions[0].URL
	expect(t, s, why, 200, `The key says</span> <span class="letter">B</span>evaporation`)

	// Without a lesson, the keys are only compared with the answers.
	unchecked := dataOf[quizPage](t, s, "/quiz", "quiz", sampleQuiz)
	if same(t, unchecked.Groups, sayGroup, "differs 2 | unanswered 3 | agrees 1"); unchecked.Checked || unchecked.Groups[0].Questions[0].Reply.Reason == "" {
		t.Errorf("a disagreement comes as %+v", unchecked.Groups[0].Questions[0].Reply)
	}

	for _, files := range [][2]string{{officeFiles + "quiz.docx", "lesson.pdf"}, {officeFiles + "quiz.pdf", "lesson.docx"}, {"testdata/quiz.csv", "slides.pptx"}, {"../../testdata/questions.jsonl", "lesson.docx"}} {
		quiz, err := reason.ReadQuiz(t.Context(), nil, files[0])
		must(t, err)
		p, fault := post(t, s, "quiz_file:"+filepath.Base(files[0]), read(t, files[0]), "lesson_file:"+files[1], read(t, officeFiles+files[1]))
		listed := 0
		for _, g := range p.Groups {
			listed += len(g.Questions)
		}
		if fault != "" || listed != quiz.Count || !p.Checked {
			t.Errorf("%v: %d of %d questions are listed; %s", files, listed, quiz.Count, fault)
		}
	}
	if after := filesUnder(t, scratch, r.Dir()); !slices.Equal(before, after) {
		t.Errorf("the files were %q, and are %q", before, after)
	}
}

func TestAQuizPastALimitIsRefusedWithItsCause(t *testing.T) {
	s, _ := newServer(t, reason.BuiltinNone)
	for want, fields := range map[string][]string{
		"there is no quiz yet":                      {"lesson", sampleLesson},
		"big.csv is larger than the limit of 8 MB":  {"quiz_file:big.csv", strings.Repeat("x", maxUpload+1)},
		"has 501 questions, and this page takes 50": {"quiz", "question,A,B\n" + strings.Repeat("Is it hot?,yes,no\n", maxQuizQuestions+1)},
		"longer than the limit of 512 kB":           {"quiz", sampleQuiz, "lesson", strings.Repeat("Ice melts. ", 50_000)},
		"lesson.md: the file is empty":              {"quiz", sampleQuiz, "lesson_file:lesson.md", ""},
		"locked.pdf":                                {"quiz", sampleQuiz, "lesson_file:locked.pdf", read(t, officeFiles+"locked.pdf")},
		"the quiz:3":                                {"quiz", "\nquestion,A,B,answer\nIs it hot?,yes,no,Z\n"},
		"no source of yours":                        {"quiz", sampleQuiz, "source", "testdata"},
	} {
		if _, fault := post(t, s, fields...); !strings.Contains(fault, want) {
			t.Errorf("the fault is %q, want %q", fault, want)
		}
	}
	cut, short := httptest.NewRecorder(), quizRequest(t, "http://localhost:8377", "quiz", sampleQuiz)
	short.Body = io.NopCloser(io.LimitReader(short.Body, short.ContentLength-10))
	if s.ServeHTTP(cut, short); !strings.Contains(cut.Body.String(), "did not arrive whole") {
		t.Errorf("a form that was cut short gives %.200s", cut.Body)
	}
	w, foreign := httptest.NewRecorder(), quizRequest(t, "http://localhost:8377", "quiz", sampleQuiz)
	foreign.Header.Set("Origin", "http://site.test")
	if s.ServeHTTP(w, foreign); w.Code != http.StatusForbidden {
		t.Errorf("a form of another site gets status %d", w.Code)
	}
}

func TestAClosedRequestEndsItsQuiz(t *testing.T) {
	s, _ := newServer(t, reason.BuiltinNone)
	ended := make(chan string, 1)
	site := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		w := httptest.NewRecorder()
		s.ServeHTTP(w, r)
		ended <- w.Body.String()
	}))
	defer site.Close()
	ctx, leave := context.WithCancel(t.Context())
	go func() {
		for len(s.slots) == 0 && ctx.Err() == nil {
			time.Sleep(time.Millisecond)
		}
		leave()
	}()
	request := quizRequest(t, site.URL, "quiz", sampleQuiz, "lesson", strings.Repeat(sampleLesson+"\n\n", 2000))
	if response, err := site.Client().Do(request.WithContext(ctx)); err == nil {
		must(t, response.Body.Close())
	}
	if body := <-ended; !strings.Contains(body, context.Canceled.Error()) {
		t.Errorf("the work went on to give %.200s", body)
	}
}
