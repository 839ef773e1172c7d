package reason

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"procreason/graph/property"
)

// A wording has a form for more and one for less.
type wording struct{ more, less string }

func (w wording) of(sign int) string { return map[int]string{1: w.more, -1: w.less}[sign] }

var (
	linkWordings = []wording{
		{"The more %s there is, the more %s there is.", "The more %s there is, the less %s there is."},
		{"The less %s there is, the less %s there is.", "The less %s there is, the more %s there is."},
		{"Extra %s causes %s.", "Extra %s prevents %s."},
		{"As the %s increases, the %s increases.", "As the %s increases, the %s decreases."},
		{"A lack of %s leads to less %s.", "A lack of %s leads to more %s."},
	}
	changeWordings = []wording{
		{"there is more %s", "there is less %s"},
		{"the %s increases", "the %s decreases"},
		{"there is more %s", "there is no %s"},
		{"there is enough %s", "there is not enough %s"},
		{"the %s goes from low to high", "the %s goes from high to low"},
		{"the %s changes from 10 grams to 20 grams", "the %s changes from 20 grams to 10 grams"},
	}
	askingWordings = []wording{{"the %s will", "the %s will not"}, {"what happens to the %s?", ""}, {"the %s will ____.", "the %s will not ____."}}
	optionWordings = []wording{{"increase", "decrease"}, {"rise", "fall"}, {"go up", "go down"}}
)

// The answer must be the product of all the signs, so turning any one of them round turns it.
func TestTurningAQuestionRoundTurnsTheAnswer(t *testing.T) {
	store, err := Open(Options{Store: t.TempDir()})
	if err == nil {
		err = store.Init(t.Context(), BuiltinNone)
	}
	if err != nil {
		t.Fatal(err)
	}
	defer store.Close()
	answerer, err := store.Answerer(t.Context(), AnswerOptions{})
	if err != nil {
		t.Fatal(err)
	}
	defer answerer.Close()
	asked, answered := 0, 0
	property.Check(t, func(rt *rapid.T) {
		sign := rapid.SampledFrom([]int{1, -1})
		things := rapid.Permutation([]string{"salt", "moss", "rust", "smoke", "algae", "silt"}).Draw(rt, "things")[:rapid.IntRange(2, 4).Draw(rt, "length")]
		var passage []string
		product := 1
		for i := 1; i < len(things); i++ {
			link := sign.Draw(rt, "link")
			passage = append(passage, fmt.Sprintf(rapid.SampledFrom(linkWordings).Draw(rt, "wording").of(link), things[i-1], things[i]))
			product *= link
		}
		change, asking := rapid.SampledFrom(changeWordings).Draw(rt, "change"), rapid.SampledFrom(askingWordings).Draw(rt, "asking")
		options := rapid.SampledFrom(optionWordings).Draw(rt, "options")
		for _, turn := range [][2]int{{1, 1}, {-1, 1}, {1, -1}, {-1, -1}} {
			if asking.of(turn[1]) == "" {
				continue
			}
			q, err := ParseQuestion(fmt.Sprintf("If "+change.of(turn[0])+", "+asking.of(turn[1])+" (A) %s (B) %s", things[0], things[len(things)-1], options.more, options.less))
			if err != nil {
				rt.Fatal(err)
			}
			q.Passage = strings.Join(passage, " ")
			a, err := answerer.Answer(t.Context(), q)
			if err != nil {
				rt.Fatal(err)
			}
			asked++
			if choice, ok := a.Choice(); ok {
				answered++
				if want := options.of(product * turn[0] * turn[1]); choice.Text != want {
					rt.Fatalf("%s %s: got %q, want %q", q.Passage, q.Stem, choice.Text, want)
				}
			}
		}
	})
	if answered*10 < asked*9 {
		t.Errorf("only %d of %d questions got an answer", answered, asked)
	}
}
