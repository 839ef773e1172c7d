package browser

import (
	"context"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"procreason/reason"
)

// patience is how long a test waits before it takes the browser or the server to hang.
const patience = 5 * time.Minute

// tab is a page of a real browser.
type tab struct {
	*testing.T
	ctx context.Context
}

func newTab(t *testing.T) tab {
	var path string
	for _, name := range []string{"google-chrome", "chromium-browser", "chromium"} {
		if found, err := exec.LookPath(name); err == nil {
			path = found
		}
	}
	if path == "" {
		t.Skip("no Chromium on PATH: install it to test the pages in a browser")
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(path), chromedp.WSURLReadTimeout(patience),
		chromedp.WindowSize(1280, 900), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-gpu", true), chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
	})...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	return tab{t, ctx}
}

// load takes steps that end on a new page.
func (b tab) load(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	_, err := chromedp.RunResponse(b.ctx, steps...)
	must(b, err)
}

func (b tab) follow(selector string) {
	b.Helper()
	b.load(chromedp.Click(chromedp.CSS(selector)))
}

func (b tab) sees(selector, want string) {
	b.Helper()
	text, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("(e => e.innerText ?? e.textContent)(document.querySelector(`"+selector+"`))"))
	if err != nil || !strings.Contains(text, want) {
		b.Fatalf("%s shows %q (%v), want %q", selector, text, err, want)
	}
}

// serve runs a server until the test ends, and returns its address.
func serve(t *testing.T, s *Server) string {
	listener, err := Listen(0)
	must(t, err)
	served := make(chan error)
	go func() { served <- s.Serve(t.Context(), listener) }()
	t.Cleanup(func() { must(t, <-served) })
	return "http://" + listener.Addr().String()
}

func TestFromARunToWordNetAndThroughADocument(t *testing.T) {
	b := newTab(t)
	s, r := newServer(t, reason.BuiltinLexicons)
	fill(t, r)
	home := serve(t, s)

	b.load(chromedp.Navigate(home))
	b.follow(`#runs a[href$="=roles"]`)
	b.sees(".figures", "1 of 3 right")
	b.follow(`#causes a[href*="cause=not_entailed"], #causes a[href*="cause=outscored"]`)
	b.follow("#cases tbody a")
	b.sees(".note", "the key is melting")
	b.sees("mark[data-role=input]", "Milk")
	b.sees(".chosen .match[data-role=input] + .because", "milk is a kind of liquid")
	b.follow(".chosen a.prove")
	b.sees("#proof", "score('the question', 'B'")
	b.follow(`.chosen .because a[href*="liquid.n."]`)
	b.sees(".kicker", "WordNet synset")
	b.follow(".graph .toggle")
	b.sees(".graph .toggle.open", "−")

	must(t, chromedp.Do(b.ctx, chromedp.SendKeys(chromedp.CSS("#search"), "freezi"), chromedp.WaitReady(chromedp.CSS("#suggestions option[value=freezing]"))))

	b.load(chromedp.Navigate(home + "/question?run=roles&case=2"))
	b.load(chromedp.KeyEvent("n"))
	b.sees(".chosen blockquote", "<script>alert(1)</script>")
	b.load(chromedp.Click(chromedp.CSS(".edit > summary")),
		chromedp.SetValue(chromedp.CSS("#q"), "Ice becomes a liquid. (A) freezing (B) melting"), chromedp.Click(chromedp.CSS(".edit button")))
	b.sees(".chosen h2", "melting")
	b.sees(".kicker", "edited")

	b.load(chromedp.Navigate(home))
	b.follow(`#runs a[href$="=links"]`)
	b.follow("#cases tbody a")
	b.sees(".arc.wrong", "criterion:act")
	b.sees(".units details[open]", "gold goal:act")
	b.sees(".units details[open] .popup", "run")
	b.follow(".units details[open] a.to-rule")
	b.sees("#cases", "✗ wrong")
	b.sees("#cases", "✓ right")
}
