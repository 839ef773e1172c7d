package parser

import (
	"strings"
	"testing"

	"procreason/ingest/english"
)

func spelled(sentences []english.Sentence) string {
	var all []string
	for _, s := range sentences {
		var words []string
		for _, t := range s.Tokens {
			words = append(words, t.Text)
		}
		all = append(all, strings.Join(words, " "))
	}
	return strings.Join(all, " ‖ ")
}

func TestSplit(t *testing.T) {
	for text, want := range map[string]string{
		"":                                     "",
		"Ice melts. Does it? Yes!":             "Ice melts . ‖ Does it ? ‖ Yes !",
		"It doesn't; Earth’s crust cannot.":    "It does n't ; Earth ’s crust can not .",
		"She said “stop.” Then we left.":       "She said “ stop . ” ‖ Then we left .",
		"Dr. Lee saw E. coli, e.g. in Fig. 2.": "Dr. Lee saw E. coli , e.g. in Fig. 2 .",
		"Limes hold vitamin C. Sailors ate them. So did J. Cook.": "Limes hold vitamin C . ‖ Sailors ate them . ‖ So did J. Cook .",
		"Heat it to 37.5 °C. Add 5ml.":                            "Heat it to 37.5 ° C . ‖ Add 5 ml .",
		"Use salt, sand, etc. The rest waits.":                    "Use salt , sand , etc . ‖ The rest waits .",
		"1. Open the non-stick, two-part lid.":                    "1 . Open the non-stick , two - part lid .",
		"This is called____. Why?":                                "This is called ____ . ‖ Why ?",
		"A heading\n\nA line that\nwraps":                         "A heading ‖ A line that wraps",
		"See https://example.org/a?b=1, part No. 7.":              "See https://example.org/a?b=1 , part No . 7 .",
		"Boil it 5 min. or so. Rest it 2 hrs. Eat it.":            "Boil it 5 min. or so . ‖ Rest it 2 hrs . ‖ Eat it .",
		"Add 1 Tbsp. Dijon mustard, or 2 tsp. Stir well.":         "Add 1 Tbsp. Dijon mustard , or 2 tsp . ‖ Stir well .",
		"Weigh 8 oz. Season with salt.":                           "Weigh 8 oz . ‖ Season with salt .",
		"⚠️ It is hot! 👩‍🍳👍🏽 Press ⚙ Setup. 好。再见。":                "⚠️ It is hot ! 👩‍🍳👍🏽 ‖ Press ⚙ Setup . ‖ 好 。 ‖ 再见 。",
		"Rain falls.Rivers\u00a0rise":                             "Rain falls . ‖ Rivers rise",
	} {
		if got := spelled(Split(text)); got != want {
			t.Errorf("%q\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestSplitCutsAnEndlessSentenceAfterPunctuation(t *testing.T) {
	sentences := Split(strings.Repeat("sand and gravel, ", 1000))
	if len(sentences) < 4000/MaxTokens {
		t.Fatalf("got %d sentences", len(sentences))
	}
	for _, s := range sentences {
		if len(s.Tokens) > MaxTokens || !strings.HasSuffix(s.Text, ",") {
			t.Fatalf("%d tokens: %s", len(s.Tokens), s.Text)
		}
	}
}

// FuzzAnalyse checks that tokens cover all of any text but its gaps, and that each sentence is one tree.
func FuzzAnalyse(f *testing.F) {
	for _, seed := range []string{"Ice melts.", "''s n't . . . (U.S.) ____", "a\xff\xfe b\x00c", "İK's 5K .5 w/", ". ) \" x", "✅ GO ON! 🎉 5 in. long。"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		end := 0
		for _, s := range Analyse(text) {
			roots := 0
			for i, token := range s.Tokens {
				from, to := s.Start+token.Start, s.Start+token.End
				if token.Text == "" || text[from:to] != token.Text || strings.TrimFunc(text[end:from], isGap) != "" {
					t.Fatalf("token %+v of %q is out of place", token, s.Text)
				}
				steps := 0
				for range s.Upwards(i) {
					if steps++; steps > len(s.Tokens) {
						t.Fatalf("a cycle in %q", s.Text)
					}
				}
				if end = to; token.Head == english.Root {
					roots++
				}
			}
			if roots != 1 || len(s.Tokens) > MaxTokens {
				t.Fatalf("%q has %d roots and %d tokens", s.Text, roots, len(s.Tokens))
			}
		}
		if strings.TrimFunc(text[end:], isGap) != "" {
			t.Fatalf("%q was dropped", text[end:])
		}
	})
}
