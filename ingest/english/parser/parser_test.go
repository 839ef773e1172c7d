package parser

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"procreason/ingest/english"
)

// arcs spells each word as lemma/UPOS/relation>head.
func arcs(s *english.Sentence) []string {
	var all []string
	for _, t := range s.Tokens {
		arc := t.Lemma + "/" + t.UPOS + "/" + t.Dep
		if t.Head != english.Root {
			arc += ">" + s.Tokens[t.Head].Lemma
		}
		all = append(all, arc)
	}
	return all
}

var samples = map[string][]string{
	"The geese were chased by two foxes.":  {"goose/NOUN/nsubj:pass>chase", "chase/VERB/root", "fox/NOUN/obl:agent>chase"},
	"Pour the oil into a pan.":             {"pour/VERB/root", "oil/NOUN/obj>pour", "into/ADP/case>pan"},
	"Which gas do the leaves release?":     {"release/VERB/root", "leaf/NOUN/nsubj>release"},
	"Bees carry ____ between flowers.":     {"____/NOUN/obj>carry"},
	"the slow cooling of lava":             {"cooling/NOUN/root", "lava/NOUN/nmod>cooling"},
	"The moon’s pull doesn’t stop.":        {"'s/PART/case>moon", "not/PART/advmod>stop"},
	"A thin crust forms on the hot syrup.": {"form/VERB/root", "crust/NOUN/nsubj>form"},
	"It phosphorylates the sugar.":         {"phosphorylate/VERB/root"},
}

func TestParse(t *testing.T) {
	for text, wanted := range samples {
		s := Analyse(text)[0]
		for _, want := range wanted {
			if !slices.Contains(arcs(&s), want) {
				t.Errorf("%s lacks %s: %v", text, want, arcs(&s))
			}
		}
	}
}

func TestCapitalsAndEmojiLeaveTheTreeAsItIs(t *testing.T) {
	want := arcs(&Analyse("Fill the kettle with water.")[0])
	for _, text := range []string{"FILL THE KETTLE WITH WATER.", "✅ Fill the kettle with water. 🎉"} {
		got := slices.DeleteFunc(arcs(&Analyse(text)[0]), func(arc string) bool { return strings.HasSuffix(arc, "/SYM/discourse>fill") })
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
}

func sampleTreebank() []english.Sentence {
	var treebank []english.Sentence
	for text := range samples {
		treebank = append(treebank, Analyse(text)...)
	}
	slices.SortFunc(treebank, func(a, b english.Sentence) int { return strings.Compare(a.Text, b.Text) })
	return slices.Repeat(treebank, 30)
}

func TestTrainingIsRepeatableAndFitsItsTreebank(t *testing.T) {
	treebank := sampleTreebank()
	pack, err := Train(t.Context(), treebank, nil, 1, nil)
	if again, _ := Train(t.Context(), treebank, nil, 1, nil); err != nil || again != pack {
		t.Fatalf("error %v, or two runs differ", err)
	}
	for _, want := range treebank[:len(samples)] {
		got := Tokenize(want.Text)
		if Open(pack).Parse(&got); !reflect.DeepEqual(got, want) {
			t.Errorf("got %v, want %v", arcs(&got), arcs(&want))
		}
	}
}

func TestTrainingStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	reports := 0
	_, err := Train(ctx, sampleTreebank(), nil, 1, func(string, int64, int64) { reports++; cancel() })
	if !errors.Is(err, context.Canceled) || reports != 1 {
		t.Errorf("error %v after %d reports", err, reports)
	}
}

func TestAgreementAlignsWordsByTheirCharacters(t *testing.T) {
	sentence := func(text string, tokens ...english.Token) []english.Sentence {
		at := 0
		for i := range tokens {
			tokens[i].Start = at + strings.Index(text[at:], tokens[i].Text)
			at = tokens[i].Start + len(tokens[i].Text)
			tokens[i].End = at
		}
		return []english.Sentence{{Text: text, Tokens: tokens}}
	}
	gold := sentence("x-ray was bent", english.Token{Text: "x-ray", Head: 2, Dep: "nsubj"},
		english.Token{Text: "was", Head: 2, Dep: "aux:pass", UPOS: "AUX"}, english.Token{Text: "bent", Head: english.Root, Dep: "root"})
	system := sentence("x-ray  was bent", english.Token{Text: "x-", Head: 1}, english.Token{Text: "ray", Head: 3, Dep: "nsubj"},
		english.Token{Text: "was", Head: 3, Dep: "aux", UPOS: "VERB"}, english.Token{Text: "bent", Head: english.Root, Dep: "dep"})
	var got Agreement
	got.Add(gold, system)
	want := Agreement{GoldSentences: 1, SystemSentences: 1, Sentences: 1, GoldWords: 3, SystemWords: 4, Words: 2, UPOS: 1, XPOS: 2, Lemmas: 2, Heads: 2, Relations: 1}
	if got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func BenchmarkAnalyse(b *testing.B) {
	const text = "When warm, damp air rises over the hills, it cools, and the vapor that it carries condenses into tiny drops."
	for b.Loop() {
		Analyse(text)
	}
	b.ReportMetric(float64(b.N*len(Tokenize(text).Tokens))/b.Elapsed().Seconds(), "words/s")
}
