// Package browser serves the web pages of `reason browse`.
//
// Every page is a function from a URL to one value, which is sent as JSON or rendered by the template of the page's name.
// Pages reach the store through a desk alone, so none can read a file or write.
package browser

import (
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"html/template"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"time"

	"procreason/graph"
	"procreason/reason"
	"procreason/reason/programs"
	"procreason/reason/recent"
	"procreason/repl/output"
)

// The limits on one request.
const (
	maxTime    = 10 * time.Second
	maxMemory  = 256 << 20
	maxAddress = 256 << 10
	// maxAtOnce requests are worked on together, which bounds the memory of all.
	maxAtOnce = 4
)

var (
	//go:embed pages/*.html
	pageFiles embed.FS
	//go:embed static
	staticFiles embed.FS
)

// Server is the handler of all pages.
type Server struct {
	reasoner *reason.Reasoner
	// quiet labels pasted texts. It gives no warnings, as the terminal is not where they were typed.
	quiet     func() (*reason.Reasoner, error)
	programs  programs.Cache
	runs      recent.PerState[keptRuns]
	texts     recent.PerState[keptTexts]
	templates *template.Template
	mux       *http.ServeMux
	slots     chan struct{}
	timeout   time.Duration
	memory    int
	// key, if set, is what a browser must show: see Address.
	key *http.Cookie
}

// New returns the pages for a store.
func New(r *reason.Reasoner) *Server {
	s := &Server{
		reasoner:  r,
		quiet:     sync.OnceValues(func() (*reason.Reasoner, error) { return reason.Open(reason.Options{Store: r.Dir()}) }),
		templates: template.Must(template.New("").Funcs(templateFuncs()).ParseFS(pageFiles, "pages/*.html")),
		mux:       http.NewServeMux(),
		slots:     make(chan struct{}, maxAtOnce),
		timeout:   maxTime,
		memory:    maxMemory,
	}
	s.mux.Handle("GET /static/{file}", http.FileServerFS(staticFiles))
	route(s, "/{$}", "home", showHome)
	route(s, "/search", "search", showSearch)
	route(s, "/node", "node", showNode)
	route(s, "/question", "question", showQuestion)
	route(s, "/quiz", "quiz", showQuiz)
	s.mux.HandleFunc("POST /quiz", s.postQuiz)
	route(s, "/case", "case", showCase)
	route(s, "/run", "run", showRun)
	route(s, "/compare", "compare", showComparison)
	route(s, "/procedure", "procedure", showProcedure)
	route(s, "/document", "document", showDocument)
	route(s, "/rule", "rule", showRule)
	route(s, "/query", "query", showQuery)
	route(s, "/", "missing", func(*request, *struct{}) error { return missingError("there is no page at this address") })
	return s
}

// Listen opens a port on this machine only. Port 0 is any free one.
func Listen(port int) (net.Listener, error) {
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	if err != nil {
		return nil, fmt.Errorf("cannot serve on port %d: %w\n  choose another with --port, or let --port 0 find a free one", port, err)
	}
	return listener, nil
}

// Serve answers requests until the context ends.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler: s, ReadHeaderTimeout: maxTime,
		MaxHeaderBytes: 16 * maxAddress, // more than browsers send, so that a page can name the limit
		BaseContext:    func(net.Listener) context.Context { return ctx },
		ConnContext:    markOtherUsers,
	}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	go s.warmUp(ctx)
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// warmUp loads the models and compiles the rules while the user is still opening the first page.
func (s *Server) warmUp(ctx context.Context) {
	_ = s.atDesk(ctx, func(at *desk) error { // a fault will show on the page that meets it
		rq := newRequest(ctx, at, address{"/question", url.Values{"q": {sampleQuestion}}})
		_, err := at.PastedGuide(ctx, sampleGuide)
		return errors.Join(err, showHome(rq, new(homePage)), showQuestion(rq, new(questionPage)))
	})
}

// request is what a page is made from.
type request struct {
	ctx   context.Context
	store *desk
	address
	quads *graph.QuadStore
	// walkErr is the first error of a walk over the quads. The page is then that error.
	walkErr error
}

func newRequest(ctx context.Context, at *desk, here address) *request {
	return &request{ctx: ctx, store: at, address: here, quads: at.QuadStore()}
}

// missingError is the error for an address that names nothing.
type missingError string

func (e missingError) Error() string { return string(e) }

// view is what a template is given. After an error, Page holds what was filled in before it, such as a form's fields.
type view[P any] struct {
	Name  string
	Here  address
	Page  *P
	Error string
}

func route[P any](s *Server, pattern, name string, show func(*request, *P) error) {
	s.mux.HandleFunc("GET "+pattern, func(w http.ResponseWriter, r *http.Request) {
		here, err := addressOf(r.URL)
		respond(s, w, r, view[P]{Name: name, Here: here, Page: new(P)}, func(rq *request, p *P) error {
			if err != nil {
				return err
			}
			return show(rq, p)
		})
	})
}

// respond fills a view's page, and sends it.
func respond[P any](s *Server, w http.ResponseWriter, r *http.Request, v view[P], show func(*request, *P) error) {
	err := s.work(r.Context(), v.Here, func(rq *request) error { return show(rq, v.Page) })
	status := http.StatusOK
	if err != nil {
		status, v.Error = http.StatusBadRequest, forPage(err)
	}
	if errors.As(err, new(missingError)) {
		status = http.StatusNotFound
	}
	if errors.As(err, new(missingRun)) {
		v.Name = "no-run"
	}
	kind, body, err := v.render(s.templates)
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", kind)
	w.WriteHeader(status)
	_, _ = io.WriteString(w, body) // the reader has left
}

func (v view[P]) render(templates *template.Template) (kind, body string, err error) {
	var text strings.Builder
	switch {
	case v.Here.Get("format") != "json":
		err = templates.ExecuteTemplate(&text, v.Name+".html", v)
		// A control character is spelled out, as in a terminal: a page would hide it, or let it reverse the text around it.
		return "text/html; charset=utf-8", output.Safe(withPlainLineEnds(text.String())), err
	case v.Error != "":
		err = json.NewEncoder(&text).Encode(map[string]string{"error": v.Error})
	default:
		err = json.NewEncoder(&text).Encode(v.Page)
	}
	return "application/json", text.String(), err
}

// work runs a page's job within the limits.
func (s *Server) work(ctx context.Context, here address, job func(*request) error) error {
	select {
	case s.slots <- struct{}{}:
		defer func() { <-s.slots }()
	case <-ctx.Done():
		return ctx.Err()
	}
	return s.atDesk(ctx, func(at *desk) error {
		timeout := s.timeout
		if here.Path == "/quiz" {
			timeout *= quizPatience
		}
		ctx, cancel := context.WithTimeout(ctx, timeout)
		defer cancel()
		rq := newRequest(ctx, at, here)
		err := job(rq)
		err = cmp.Or(rq.walkErr, err)
		if errors.Is(err, context.DeadlineExceeded) {
			return fmt.Errorf("%w\na page may take %s; the command line has no such limit", err, timeout)
		}
		return err
	})
}
