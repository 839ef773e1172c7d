package browser

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"procreason/reason"
)

// enter presses Enter where the focus is, and waits for the page that this opens.
func (b tab) enter() { b.Helper(); b.load(chromedp.KeyEvent(kb.Enter)) }

// rewrite replaces the text of a box, as typing does.
func (b tab) rewrite(selector, text string) {
	b.Helper()
	b.until("($(`" + selector + "`).focus(), $(`" + selector + "`).select(), true)")
	b.paste(text)
}

func TestATeacherAsksChecksAndStudies(t *testing.T) {
	s, r := newServer(t, reason.BuiltinNone)
	fill(t, r)
	fillWithTasks(t, r)
	home := serve(t, s)
	quiz := filepath.Join(t.TempDir(), "water.txt")
	must(t, os.WriteFile(quiz, []byte(sampleQuiz), 0o600))
	atEachWidth(t, func(b tab) {
		askByKeyboard(b, home)
		editByMouse(b, home)
		checkAQuiz(b, home, quiz, s)
		studyARun(b, home)
		mendAQuery(b, home)
	})
}

func askByKeyboard(b tab, home string) {
	b.open(home + "/question")
	b.until("document.activeElement.id == 'q'")
	b.paste(floodQuestion)
	b.tabTo("#passage-box summary", 1)
	b.press(kb.Enter)
	b.tabTo("#passage", 1)
	b.paste(floodPassage)
	b.tabTo("#answer-it", 2)
	b.enter()
	b.sees("#answer h2", "less")
	b.sees(".swings li:nth-child(3)", "more grass")
	b.sees(".excerpt mark", "More rain causes more mud.")
	b.until(inView(".reason") + " && !$('#proof')")
	b.fits()
	b.tabTo("#to-working", 14)
	b.enter()
	b.until(inView("#working h2") + " && $('#proof .says')")
	b.fits()
}

func editByMouse(b tab, home string) {
	b.open(home + "/question?run=roles&case=2")
	b.sees(".keyed", "melting")
	b.rewrite("#q", "Ice becomes a liquid. (A) melting (B) freezing")
	b.rewrite("#program", "\n"+strings.Repeat("% A comment.\n", 57)+"score(Q, L, 1) :- optoin(Q, L, _).")
	b.follow(`button[value=bow]`)
	b.sees("#answer", "by the rules bow")
	b.until("$('h1').innerText == 'Ice becomes a liquid.' && !$('.keyed') && $('#program').value.includes('optoin')")
	b.follow(`button[name=with][value=""]`)
	b.sees(".error", "roles:59:")
	b.until(inView(".numbered") + " && (e => e.value.slice(e.selectionStart).startsWith('score(') && e.scrollTop > 800)($('#program'))")
	b.until("(r => r.top > 0 && r.bottom < innerHeight)($('.numbered b').getBoundingClientRect()) && " + inView(".error"))
	b.fits()
	b.until("(history.go(-2), true)")
	b.until("$('h1').innerText == 'Milk becomes ice.' && $('#q').value.startsWith('Milk becomes ice.') && $('.keyed') && !$('#program').value.includes('optoin')")
}

func checkAQuiz(b tab, home, file string, s *Server) {
	b.open(home + "/quiz")
	b.tabTo("#quiz", 12)
	b.paste(sampleQuiz)
	b.tabTo("#lesson", 2)
	b.paste(sampleLesson)
	b.tabTo("#check", 3)
	b.enter()
	b.until(inView(".outcomes a") + " && location.search.includes('lesson=') && $('.outcome').id == 'contradicted'")
	b.sees("#contradicted", "cools and becomes droplets")
	b.fits()

	b.do(chromedp.SetUploadFiles(chromedp.CSS("[name=quiz_file]"), []string{file}))
	for range maxAtOnce { // the server is busy, so the check waits until it is stopped
		s.slots <- struct{}{}
	}
	b.click("#check")
	b.click("#stop")
	b.sees("#status", "Stopped.")
	for range maxAtOnce {
		<-s.slots
	}
	b.click("#check")
	b.until("$('#result').innerText.includes('the file water.txt was chosen') && $('#contradicted') && document.activeElement.id == 'result' && $('[name=quiz_file]').files.length == 1 && $('#stop').hidden")
	b.click(`.outcomes a[href="#agrees"]`)
	b.until(inView("#agrees h3"))
}

func studyARun(b tab, home string) {
	b.open(home + "/run?name=lines")
	b.follow(`#causes a[href*="step_or_warning"]`)
	b.follow(`#cases .chips a[href*="show=wrong"]`)
	b.until(inView("#cases h2") + " && $('#cases h2').innerText.includes('step or warning 10')")
	b.fits()
	b.follow("#case-10 a")
	b.load(chromedp.KeyEvent("n"))
	b.sees("h1", "Turn <zorb> 20.")
	b.fits()
	b.tabTo("#to-list", 12)
	b.enter()
	b.until(inView("#case-20 a") + " && $('#cases h2').innerText.includes('step or warning')")
	b.follow("#unchoose")
	b.load(chromedp.KeyEvent("n"))
	b.until(inView("#cases h2") + " && $('#case-100')")
}

func mendAQuery(b tab, home string) {
	b.open(home + "/query")
	b.until("document.activeElement.id == 'goal'")
	b.paste("role(P, input, ice)")
	b.tabTo(".actions button", 2)
	b.enter()
	b.follow("#respelled")
	b.sees("#answers", "melting")
	b.sees("#help", "Processes")
	b.fits()
}
