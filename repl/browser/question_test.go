package browser

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"procreason/reason"
)

func TestTypedOptionsAreTheOnlyOnesOffered(t *testing.T) {
	s, r := newServer(t, reason.BuiltinLexicons)
	fill(t, r)
	const stem = "Ice becomes a liquid. What is this?"
	const ranked = `"label":"melting"` // without options, every process competes under its own name
	for _, options := range []string{
		" A - freezing B - melting", " A.freezing B.melting", " (A) freezing (b) melting", " i) freezing ii) melting", " freezing or melting?",
		"\r\nfreezing\r\nmelting", "\r\n- freezing\r\n- melting", "\r\n| A | freezing |\r\n| B | melting |",
	} {
		status, body := get(s, link("/question", "q", stem+options, "format", "json"))
		if status != 200 || !strings.Contains(body, `"text":"freezing"`) || !strings.Contains(body, `"text":"melting"`) || strings.Contains(body, ranked) {
			t.Errorf("%q: status %d\n%s", options, status, body)
		}
	}
	expect(t, s, link("/question", "q", stem, "format", "json"), 200, ranked)

	// A box of one line would join the options that are typed below a question.
	b := newTab(t)
	b.load(chromedp.Navigate(serve(t, s)))
	b.load(chromedp.SendKeys(chromedp.CSS("[name=q]:not(#search)"), stem+"\nfreezing\nmelting"), chromedp.Click(chromedp.CSS(`form[action="/question"] button`)))
	b.sees("#answer h2", "B")
	b.sees("#answer h2", "melting")
}
