package browser

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
)

// The limits on a quiz. It may take so many times as long as another page.
const (
	maxUpload        = 8 << 20
	maxLessonText    = 512 << 10
	maxQuizQuestions = 500
	quizPatience     = 6
)

// upload is a quiz or a lesson, pasted or from a file. It lives only as long as its request.
type upload struct{ name, data string }

// quizForm is what the boxes of the quiz page hold.
type quizForm struct {
	Quiz    string         `json:"-"`
	Lesson  string         `json:"-"`
	Source  string         `json:"source,omitempty"`
	Sources []sourceChoice `json:"-"`
	// Posted says that the address does not hold the quiz.
	Posted bool `json:"-"`
	// files holds the chosen files by the names of their fields.
	files map[string]upload
}

// MaxUpload is the limit on a file, in bytes.
func (*quizForm) MaxUpload() int { return maxUpload }

// Limits states the limits.
func (*quizForm) Limits() string {
	return fmt.Sprintf("Up to %d questions, %d MB for each file, and %d kB of text in the lesson.", maxQuizQuestions, maxUpload>>20, maxLessonText>>10)
}

func (f *quizForm) fill(values url.Values) {
	// Nothing is trimmed, so that the lines which a message cites are those of the box.
	f.Quiz, f.Lesson, f.Source = withPlainLineEnds(values.Get("quiz")), withPlainLineEnds(values.Get("lesson")), values.Get("source")
}

// given returns the quiz or the lesson. A chosen file goes before a pasted text, with a warning.
func (p *quizPage) given(field, pasted string) upload {
	file, chosen := p.files[field+"_file"]
	switch {
	case chosen && typed(pasted) != "":
		p.warn(fmt.Sprintf("the pasted %s was not read, as the file %s was chosen", field, file.name))
	case !chosen && typed(pasted) != "":
		return upload{"the " + field, pasted}
	}
	return file
}

// postQuiz answers a form whose files or texts do not fit in an address.
func (s *Server) postQuiz(w http.ResponseWriter, r *http.Request) {
	values, files, err := readUploads(w, r)
	here := address{"/quiz", url.Values{}}
	if format := cmp.Or(values.Get("format"), r.URL.Query().Get("format")); format != "" {
		here.Set("format", format)
	}
	page := &quizPage{quizForm: quizForm{Posted: true, files: files}}
	page.fill(values)
	respond(s, w, r, view[quizPage]{Name: "quiz", Here: here, Page: page}, func(rq *request, p *quizPage) error {
		if err != nil {
			p.Sources, _ = rq.store.Texts("")
			return err
		}
		return p.check(rq)
	})
}

// readUploads reads a form into memory. ParseMultipartForm is not used, as it may put files on the disk.
func readUploads(w http.ResponseWriter, r *http.Request) (values url.Values, files map[string]upload, err error) {
	const fields = 4
	values, files = url.Values{}, map[string]upload{}
	r.Body = http.MaxBytesReader(w, r.Body, fields*maxUpload)
	// Only once the body has been read does the server notice that the reader has left, and end the request's context.
	defer func() { _, _ = io.Copy(io.Discard, r.Body) }()
	parts, err := r.MultipartReader()
	if err != nil {
		return values, files, errors.New("send the quiz as multipart/form-data, in the field quiz or quiz_file")
	}
	for {
		part, err := parts.NextPart()
		if err == io.EOF { //nolint:errorlint // a form that was cut short gives a wrapped EOF
			return values, files, nil
		} else if err != nil {
			return values, files, fmt.Errorf("the form did not arrive whole: %w", err)
		}
		data, err := io.ReadAll(io.LimitReader(part, maxUpload+1))
		switch {
		case err != nil:
			return values, files, fmt.Errorf("the form did not arrive whole: %w", err)
		case len(data) > maxUpload:
			return values, files, fmt.Errorf("%s is larger than the limit of %d MB: give it to the command line", cmp.Or(part.FileName(), "the pasted text"), maxUpload>>20)
		case part.FileName() != "" && len(data) == 0:
			return values, files, fmt.Errorf("%s: the file is empty", part.FileName())
		case part.FileName() != "":
			files[part.FormName()] = upload{part.FileName(), string(data)}
		default:
			values.Set(part.FormName(), string(data))
		}
	}
}
