package browser

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// patience is how long a test waits for one step before it takes the browser or the server to hang.
const patience = 30 * time.Second

// The widths of a phone, a tablet and a laptop, in pixels.
const phone, tablet, laptop = 390, 768, 1280

var stopChromium = func() {}

// chromium starts the one browser that all tests share. It gives nil if none is installed.
var chromium = sync.OnceValues(func() (context.Context, error) {
	var path string
	for _, name := range []string{"google-chrome", "chromium-browser", "chromium"} {
		if found, err := exec.LookPath(name); err == nil {
			path = found
		}
	}
	if path == "" {
		return nil, nil
	}
	ctx, stop := chromedp.NewExecAllocator(context.Background(), slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(path), chromedp.WSURLReadTimeout(4 * patience), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-gpu", true), chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-smooth-scrolling", true), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
	})...)
	ctx, _ = chromedp.NewContext(ctx)
	stopChromium = stop
	return ctx, chromedp.Do(ctx)
})

func TestMain(m *testing.M) {
	defer func() { stopChromium() }()
	m.Run()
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

// tab is a page of a real browser.
type tab struct {
	*testing.T
	ctx context.Context
}

// newTab opens a tab as wide as a laptop.
func newTab(t *testing.T) tab {
	browser, err := chromium()
	must(t, err)
	if browser == nil {
		t.Skip("no Chromium on PATH: install it to test the pages in a browser")
	}
	ctx, cancel := chromedp.NewContext(browser)
	t.Cleanup(cancel)
	must(t, chromedp.Do(ctx)) // the tab lives as long as the context of its first action
	// Only the tab in front would have the focus.
	_, err = chromedp.Call(ctx, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	must(t, err)
	b := tab{t, ctx}
	b.resize(laptop)
	return b
}

// atEachWidth runs a test on a phone and on a laptop.
func atEachWidth(t *testing.T, test func(b tab)) {
	ctx := newTab(t).ctx
	for _, width := range []int64{phone, laptop} {
		t.Run(fmt.Sprint(width, "px"), func(t *testing.T) {
			b := tab{t, ctx}
			b.resize(width)
			test(b)
		})
	}
}

// result runs an action that gives a value.
func result[T any](b tab, action chromedp.Action[T]) T {
	b.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	value, err := chromedp.Run(ctx, action)
	must(b, err)
	return value
}

// do takes steps that stay on the page.
func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	result(b, chromedp.Steps(steps...))
}

// load takes steps that end on a new page.
func (b tab) load(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	_, err := chromedp.RunResponse(ctx, steps...)
	must(b, err)
}

func (b tab) open(url string)        { b.Helper(); b.load(chromedp.Navigate(url)) }
func (b tab) resize(width int64)     { b.Helper(); b.do(chromedp.EmulateViewport(width, 800)) }
func (b tab) click(selector string)  { b.Helper(); b.do(chromedp.Click(chromedp.CSS(selector))) }
func (b tab) follow(selector string) { b.Helper(); b.load(chromedp.Click(chromedp.CSS(selector))) }

// press types keys, such as kb.Enter, wherever the focus is. For a key that opens a page, give load a KeyEvent.
func (b tab) press(keys string) { b.Helper(); b.do(chromedp.KeyEvent(keys)) }

// tabTo presses Tab until an element has the focus, and fails if that takes more than so many presses.
func (b tab) tabTo(selector string, most int) {
	b.Helper()
	for presses := 0; !result(b, chromedp.Evaluate[bool]("document.activeElement.matches(`"+selector+"`)")); presses++ {
		if presses == most {
			b.Fatalf("%d presses of Tab do not reach %s", most, selector)
		}
		b.press(kb.Tab)
	}
}

// until waits for a JavaScript expression to be true. In it, $ finds an element.
func (b tab) until(condition string) {
	b.Helper()
	waitFor(b.T, condition, func(script string) bool {
		ctx, cancel := context.WithTimeout(b.ctx, patience)
		defer cancel()
		holds, _ := chromedp.Run(ctx, chromedp.Evaluate[bool](script)) // it fails while a page is being left
		return holds
	})
}

func waitFor(t *testing.T, condition string, holds func(script string) bool) {
	t.Helper()
	script := "($ => { try { return !!(" + condition + ") } catch { return false } })(s => document.querySelector(s))"
	for start := time.Now(); !holds(script); time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > patience/3 {
			t.Fatalf("this is not true: %s", condition)
		}
	}
}

func (b tab) sees(selector, want string) {
	b.Helper()
	text := result(b, chromedp.Evaluate[string]("(e => e ? e.innerText ?? e.textContent : '(no such element)')(document.querySelector(`"+selector+"`))"))
	if !strings.Contains(text, want) {
		b.Fatalf("%s shows %q, want %q", selector, text, want)
	}
}

// inView is a condition for until: the middle of an element is on the screen, and nothing covers it.
func inView(selector string) string {
	return "(e => (r => e.contains(document.elementFromPoint(r.x + r.width / 2, r.y + r.height / 2)))(e.getClientRects()[0]))($(`" + selector + "`))"
}

// fits fails if the page is wider than the window.
func (b tab) fits() {
	b.Helper()
	b.until("document.documentElement.scrollWidth <= document.documentElement.clientWidth")
}

// shoot saves pictures of the page at each width, light and dark, if REASON_SHOTS names a folder for them.
func (b tab) shoot(name string) {
	b.Helper()
	folder := os.Getenv("REASON_SHOTS")
	if folder == "" {
		return
	}
	defer b.resize(result(b, chromedp.Evaluate[int64]("innerWidth")))
	for _, width := range []int64{phone, tablet, laptop} {
		b.resize(width)
		for _, scheme := range []string{"dark", "light"} {
			result(b, chromedp.Evaluate[string]("document.documentElement.style.colorScheme = '"+scheme+"'"))
			must(b, os.WriteFile(filepath.Join(folder, fmt.Sprintf("%s-%d-%s.png", name, width, scheme)), result(b, chromedp.FullScreenshot(100)), 0o600))
		}
	}
}
