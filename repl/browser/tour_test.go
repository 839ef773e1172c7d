package browser

import (
	"testing"

	"github.com/chromedp/chromedp"

	"procreason/reason"
)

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
	b.sees(".keyed", "melting")
	b.follow("#to-working")
	b.sees("mark[data-role=input]", "Milk")
	b.sees(".chosen .match[data-role=input] + .because", "milk is a kind of liquid")
	b.follow(".chosen a.prove")
	b.sees("#proof", "score(the question, (B) freezing")
	b.follow(`.chosen .because a[href*="liquid.n."]`)
	b.sees(".kicker", "WordNet synset")

	b.load(chromedp.Navigate(home + "/question?run=roles&case=2"))
	b.load(chromedp.KeyEvent("n"))
	b.follow("#to-working")
	b.sees(".chosen blockquote", "<script>alert(1)</script>")
	b.follow("#to-edit")
	b.load(chromedp.SetValue(chromedp.CSS("#q"), "Ice becomes a liquid. (A) freezing (B) melting"), chromedp.Click(chromedp.CSS("#answer-it")))
	b.sees("#answer h2", "melting")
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
