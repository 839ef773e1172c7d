package browser

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"procreason/reason"
)

// writersSite serves the guides and processes, and a graph in which each node has five children, three levels deep.
func writersSite(t *testing.T) string {
	s, r := newServer(t, reason.BuiltinNone)
	fill(t, r)
	fillForWriters(t, r)
	var tree strings.Builder
	for i := 1; i < 156; i++ {
		fmt.Fprintf(&tree, "child(n%d, n%d).\n", (i-1)/5, i)
	}
	ingest(t, r, "tree.dl", tree.String()+"child(above, n0). child(far, above). child(n0, n999).")
	ingest(t, r, "long.md", longGuide(60))
	return serve(t, s)
}

// visitor is what a test needs of any browser.
type visitor interface {
	open(url string)
	click(selector string)
	press(keys string)
	until(condition string)
}

// mark keeps the place of an element in the page's own memory, which loading a page would wipe.
func mark(selector string) string {
	return "window.marked = $(`" + selector + "`).getBoundingClientRect()"
}

// stayed is true if the element with the focus is one that is where mark saw it, in height.
func stayed(selector string) string {
	return "document.activeElement == $(`" + selector + "`) && Math.abs(document.activeElement.getBoundingClientRect().top - marked.top) < 2"
}

func toggleOf(name string) string { return `.toggle[aria-label$=" ` + name + `"]` }
func boxOf(name string) string    { return `.box a[href="/node?name=` + name + `"]` }

// expandNeighbours opens nodes by mouse and by keyboard, and closes one.
func expandNeighbours(b visitor, home string) {
	reach := func(name string) {
		b.until("(r => ($('#canvas').scrollBy(r.x - innerWidth / 2, 0), scrollBy(0, r.y - innerHeight / 2), " + mark(toggleOf(name)) + "))($(`" + toggleOf(name) + "`).getBoundingClientRect())")
	}
	b.open(home + "/node?name=n0")
	b.until(inView(".centre"))
	reach("n2")
	b.click(toggleOf("n2"))
	b.until(inView(boxOf("n11")) + " && " + inView(boxOf("n15")) + " && " + inView(toggleOf("n2")) + " && " + stayed(toggleOf("n2")))

	// The new nodes come next in the order of the Tab key.
	b.press(kb.Tab + kb.Tab)
	b.until("document.activeElement == $(`" + toggleOf("n11") + "`) && (" + mark(toggleOf("n11")) + ")")
	b.press(kb.Enter)
	b.until(inView(boxOf("n56")) + " && " + inView(boxOf("n60")) + " && " + inView(toggleOf("n11")) + " && " + stayed(toggleOf("n11")))
	b.until("new URLSearchParams(location.search).getAll('open').length == 2 && $('#json').search.split('open=').length == 3 && (" + mark(toggleOf("n11")) + ")")
	b.press(kb.Enter)
	b.until("!$(`" + boxOf("n56") + "`) && " + stayed(toggleOf("n11")) + " && Math.abs(document.activeElement.getBoundingClientRect().left - marked.left) < 2")

	reach("above")
	b.click(toggleOf("above"))
	b.until(inView(boxOf("far")) + " && " + inView(toggleOf("above")) + " && " + stayed(toggleOf("above")) + " && $(`" + boxOf("n11") + "`)")
	reach("n999")
	b.click(toggleOf("n999"))
	b.until(inView(".box.note") + " && $('.box.note text').textContent == 'no other link' && " + stayed(toggleOf("n999")))
}

// paste puts a text where the focus is, which is far quicker than typing it.
func (b tab) paste(text string) {
	b.Helper()
	_, err := chromedp.Call(b.ctx, input.InsertText, input.InsertTextParams{Text: text})
	must(b, err)
}

// stroke presses a key as a keyboard does. KeyEvent would type its text even after the page has used up the key.
func stroke(key, text string) chromedp.Action[chromedp.Void] {
	return chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyDown, Key: key, Text: text})
		return err
	})
}

func (b tab) search(text string) {
	b.Helper()
	b.do(stroke("/", "/"))
	b.paste(text)
}

func TestAWriterAndATeacherFindTheirWay(t *testing.T) {
	home := writersSite(t)
	for name, test := range map[string]func(b tab){
		"graph": func(b tab) {
			expandNeighbours(b, home)
			b.fits()
			b.do(chromedp.Evaluate[chromedp.Void]("history.back()"))
			b.until("!window.marked && !$('.box.note') && " + inView(toggleOf("above")))
			b.open(home + link("/node", "name", "http://example.org/people/of/the/firm/ann"))
			b.until("(texts => new Set(texts.map(t => t.textContent)).size == 5 && texts.every(t => t.getBBox().width < 186))([...document.querySelectorAll('.box text')])")
		},
		"procedure by mouse": func(b tab) {
			b.open(home)
			b.fits()
			b.until(inView(`#guides a[href$="pie.md"]`))
			b.sees(`#guides a[href$="pie.md"]`, "Preheat the oven")
			b.follow(`#guides a[href$="pie.md"]`)
			b.sees(".supplies .finding", "no step uses it")
			b.until("($('#step-4').scrollIntoView({block: 'center'}), " + mark("#step-4") + ")")
			b.click("#step-4")
			b.until("location.search.endsWith('step=4') && " + stayed("#step-4") + " && document.querySelectorAll('.tracks g.fails').length == 3")
			b.sees(".ties .breaks", "Bake in the preheated oven")
			b.click("#flow-6")
			b.until("$('.step.chosen #step-6') && document.activeElement.id == 'flow-6' && " + inView("#flow-6"))
			b.click("#things button[value=dough]")
			b.until("$('.trail')")
			b.sees(".trail", "pie dish")
			b.fits()
		},
		"procedure by keyboard": func(b tab) {
			b.open(home + "/procedure")
			b.tabTo("#text", 12)
			b.paste("1. Discard the filter.\n2. If it is dirty, rinse the filter.")
			b.load(chromedp.KeyEvent(kb.Enter, chromedp.KeyModifiers(chromedp.ModifierCtrl)))
			b.sees(".step:nth-child(2) .finding", "has discarded it")
			b.sees(".step:nth-child(2) [data-kind=condition]", "If it is dirty")
			b.tabTo("#step-1", 20)
			b.press(kb.Enter)
			b.until("$('.ties') && document.activeElement.id == 'step-1'")
			b.press(kb.Tab + kb.Enter)
			b.until("$('.step.chosen #step-2') == document.activeElement")
			b.load(chromedp.Reload())
			b.sees(".ties .needs", "Both work on “the filter”")
			b.click(".revise summary")
			b.do(chromedp.SetValue(chromedp.CSS("#text"), "1. Go home."))
			b.follow(".revise button")
			b.sees(".step", "Go home")
			b.do(chromedp.Evaluate[chromedp.Void]("history.back()"))
			b.until("$('.ties') && $('#text').value.startsWith('1. Discard')")
			b.open(home + "/procedure?file=long.md&step=50#chosen")
			b.until(inView("#step-50") + " && $('#tracks').scrollTop > 1000")
			b.fits()
		},
		"search and process": func(b tab) {
			b.open(home + "/search?q=old")
			b.search("lithic")
			b.until("$('#search').value == 'lithic' && $('#suggestions a').textContent.startsWith('stone cycle') && " + inView("#suggestions a"))
			b.load(chromedp.KeyEvent(kb.ArrowDown), stroke("Enter", "\r"))
			b.sees("#aspects", "sand from hills to the sea")
			b.until("(s => s[0].y < s[1].y && s[1].y < s[2].y && s[3].y < s[2].y && s[3].x < s[0].x && s[0].x < s[1].x && s[2].y < $('#roles').getBoundingClientRect().y)" +
				"([...document.querySelectorAll('.cycle .stage')].map(e => e.getBoundingClientRect()))")
			b.fits()
			b.follow(`.cycle a[href$="respiration"]`)
			b.sees(".sequence", "splitting")
			b.search("evaporatoin")
			b.until("$('#suggestions a').textContent.startsWith('evaporation')")
			b.follow("#suggestions a")
			b.sees("h1", "evaporation")
		},
		"document": func(b tab) {
			b.open(home + "/document?file=filter.md")
			b.until("[...document.querySelectorAll('.units summary')].every(e => e.clientWidth > 270 && e.scrollHeight <= e.clientHeight)")
			b.fits()
			b.tabTo(".units summary", 13)
			b.press(kb.Enter)
			b.sees(".units details[open] .popup", "carries the point")
			b.press(kb.Escape)
			b.until("!$('.units details[open]')")
			for _, number := range []string{"1", "2", "3"} {
				b.open(home + "/document?run=links&case=" + number + "#link-" + number)
				b.until(inView(".marked .words") + " && " + inView(".marked ~ .marked .words") + " && $('.marked details[open]')")
			}
		},
		"narrow errors and tables": func(b tab) {
			b.open(home + link("/procedure", "file", strings.Repeat("no_such_file", 20)))
			b.until("$('.error').scrollWidth <= $('.error').clientWidth")
			b.fits()
			b.open(home + "/node?name=evaporation&view=table")
			b.until("[...document.querySelectorAll('.facts td:nth-child(2)')].every(e => e.clientWidth > 200)")
			b.fits()
		},
	} {
		t.Run(name, func(t *testing.T) { atEachWidth(t, test) })
	}
}

func TestEveryKindOfPageFitsTheNarrowestPhone(t *testing.T) {
	b, home := newTab(t), writersSite(t)
	b.resize(320)
	long := strings.Repeat("unbroken_", 20)
	for _, page := range []string{
		"/", "/search?q=stone", "/node?name=baking", "/procedure?file=certificate.md&step=5", "/document?run=links&case=1", "/question?run=roles&case=1", "/quiz",
		"/run?name=roles", "/compare?before=roles&after=bow", "/query?goal=role(P,R,T,F,L)", "/query?goal=" + long + "(X", "/run?name=" + long, "/node?name=" + long,
	} {
		b.open(home + page)
		b.until("'" + page + "' && document.documentElement.scrollWidth <= innerWidth && [...document.querySelectorAll('.error')].every(e => e.scrollWidth <= e.clientWidth)")
		// No cell is so narrow that a few words take a line each.
		b.until("'" + page + "' && [...document.querySelectorAll('.scroll td')].every(e => e.innerText.length < 25 || e.clientWidth > 130)")
	}
}
