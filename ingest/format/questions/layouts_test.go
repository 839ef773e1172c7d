package questions_test

import (
	"testing"

	"procreason/ingest/format/questions"
)

const (
	asPassage  = `read as the next question's passage; if it explains the answer above, start it with "Explanation:"`
	asFeedback = `not read, as it seems to explain the answer above; if it belongs to the next question, start it with "Context:"`
)

func TestRarerTypedOptions(t *testing.T) {
	const stem = "What thaws ice?"
	for want, all := range map[string][]string{
		" [{1 frost} {2 heat}] ": {
			" i) frost ii) heat", " (i) frost, (ii) heat", " I. frost II. heat", "\nI. frost\nII. heat", "\n(I) frost\n\n(II) heat", " 1 - frost 2 - heat", " ① frost ② heat",
		},
		" [{A frost} {B heat}] ": {
			" a.) frost b.) heat", "\na.) frost\nb.) heat", " ( a ) frost ( b ) heat", " A ) frost B ) heat", " A frost B heat", " A=frost B=heat", " [ ] frost [ ] heat",
			" Option A: frost Option B: heat", " | A | frost | B | heat |", "\n| A | frost |\n| B | heat |",
			" frost / heat", " frost or heat?", " (frost, heat)", " Options: frost; heat.", " Is it frost, or heat?",
		},
	} {
		for _, options := range all {
			if q, err := questions.Inline(stem + options); err != nil || show(q) != stem+want {
				t.Errorf("%q: %s, %v", options, show(q), err)
			}
		}
	}
	for _, text := range []string{
		"What is it? A puddle in tray B dries.", "What is it? Explain, briefly", "What is it? Why, and how?", "It dries. I. e. it goes. Why?",
		"It (i) warms and (ii) drips. Why?", "Look: (i) it warms (ii) it drips. Why?", "Why (see plan A.) is it wet (see plan B.) now?", "What is it? It is hot, and it drips.",
	} {
		if q, err := questions.Inline(text); err != nil || q.Options != nil || q.Stem != text {
			t.Errorf("%q: %s, %v", text, show(q), err)
		}
	}
}

func TestOptionsInTablesAndNumerals(t *testing.T) {
	const xy = "Why? [{A x} {B y}] B"
	for text, want := range map[string]string{
		"1. Why?\n\n| Option | Text |\n|---|---|\n| A | x |\n| B | y |\n\nAnswer: B":                   xy,
		"Why?\n\n| | |\n|:-:|---|\n| **a)** | x |\n| **b)** | y |\n\nAnswer: B":                        xy,
		"1. Why?\n   | A | x |\n   |---|---|\n   | B | **y** |":                                        xy,
		"1. Why?\n\n| A | B |\n|---|---|\n| x | y |\n\nAnswer: B":                                      xy,
		"1. Why?\n\n| A | x |\n| B | y |\n\n## Answers\n\n| Question | Answer |\n|---|---|\n| 1 | B |": xy,
		"1. Why?\n\n| A. x | C. z |\n|---|---|\n| B. y | |\n\nAnswer: B":                               "Why? [{A x} {B y} {C z}] B",
		"1. Why?\n\n| | ice | wax |\n|---|---|---|\n| A | x | y |\n| B | y | x |":                      "Why? [{A ice: x; wax: y} {B ice: y; wax: x}]",
		"Look.\n| Cup | Heat |\n|---|---|\n| A | 5 |\n| B | 9 |\nWhy?\nA. x\nB. y\nAnswer: B":          "Look. (A) 5 (B) 9 " + xy,
		"1. Why?\n\n| Cup | Heat |\n|---|---|\n| tin | 5 |\n\nA. x\nB. y":                              "Why? | Cup | Heat | | tin | 5 | [{A x} {B y}]",
		"1. Why? i) x ii) y\nAnswer: ii\n2. How?\n(I) x\n(II) y\nAnswer: I":                            "Why? [{1 x} {2 y}] 2\nHow? [{1 x} {2 y}] 1",
		"question,options,answer\nWhy?,i) x ii) y,ii\n":                                                "Why? [{1 x} {2 y}] 2",
		"Look: (i) it warms (ii) it drips\nWhy?\nA. x\nB. y\nAnswer: B":                                "Look: (i) it warms (ii) it drips " + xy,
		"1. Look.\nI. It warms.\nII. It drips.\nWhy?\nA. x\nB. y\nAnswer: B":                           "Look. I. It warms. II. It drips. " + xy,
		"I. Water\n1. Why?\na.) x\nb.) y\nAnswer: b.)\n\nII. Air\n2. Why?\na.) x\nb.) y\nAnswer: b":    xy + "\n" + xy,
	} {
		if got := account("f", text); got != want {
			t.Errorf("%q:\n%s", text, got)
		}
	}
}

func TestTextBetweenAKeyAndTheNextQuestion(t *testing.T) {
	const first, second = "1. Why?\nA. frost\nB. heat\nAnswer: B\n\n", "2. How?\nA. x\nB. y\nAnswer: A\n"
	const why, how = "Why? [{A frost} {B heat}] B\n", "How? [{A x} {B y}] A"
	for text, want := range map[string]string{
		first + "Heat thaws it.\n\n" + second:                           why + how + "\n! f:6: " + asFeedback,
		first + "It is warm.\n\nIt thaws.\n\n" + second + "\nSo it is.": why + how + "\n! f:6: " + asFeedback + "\n! f:15: not read, as it is no part of a question",
		first + "It is warm.\n\nContext: It drips.\n\n" + second:        why + "<It drips.> " + how + "\n! f:6: " + asFeedback,
		first + "Wheat dries.\n\n" + second:                             why + "<Wheat dries.> " + how + "\n! f:6: " + asPassage,
		first + "Context: Heat dries it.\n\n" + second:                  why + "<Heat dries it.> " + how,
		"Ice drips.\n\n" + first + "Heat dries it.\n\n" + second:        "<Ice drips.> " + why + "<Heat dries it.> " + how,
	} {
		if got := account("f", text); got != want {
			t.Errorf("%q:\n%s", text, got)
		}
	}
}
