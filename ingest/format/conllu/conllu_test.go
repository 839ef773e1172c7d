package conllu

import (
	"reflect"
	"strings"
	"testing"
)

// file turns spaces into tabs, but in comments.
func file(lines ...string) string {
	for i, line := range lines {
		if !strings.HasPrefix(line, "#") {
			lines[i] = strings.ReplaceAll(line, " ", "\t")
		}
	}
	return strings.Join(lines, "\n")
}

var sample = file("# newpar", "# sent_id = a1",
	"1-2 Don't _ _ _ _ _ _ _ _",
	"1 Do do AUX VB _ 3 aux _ _",
	"2 n't not PART RB _ 3 advmod _ _",
	"3 stir stir VERB VB _ 0 root _ SpaceAfter=No",
	"3.1 it it PRON PRP _ _ _ _ _",
	"4 . . PUNCT . _ 3 punct _ _")

func TestReadThenWrite(t *testing.T) {
	sentences, err := Read("a.conllu", sample)
	if err != nil || len(sentences) != 1 {
		t.Fatal(sentences, err)
	}
	s := sentences[0]
	if s.Text != "Don't stir." || s.ID != "a1" || s.Line != 4 || !s.Parsed || !s.NewParagraph || s.Text[s.Tokens[1].Start:s.Tokens[1].End] != "n't" {
		t.Fatalf("%+v", s)
	}
	written := Format(&s, nil)
	if again, err := Read("b.conllu", written); err != nil || !reflect.DeepEqual(again, sentences) {
		t.Errorf("%v\n%s", err, written)
	}
}

func TestReadNamesTheFault(t *testing.T) {
	for text, want := range map[string]string{
		file("1 a a X X _ 0 root"):                            "a:1: a CoNLL-U line has 10 columns, not 8",
		file("1 a a X X _ 0 root _ _", "1 b b X X _ 0 x _ _"): `a:2: expected word 2, found "1"`,
		file("1 a a X X _ 0 root _ _", "2 b b X X _ 7 x _ _"): "a:2: the head is word 7, but the sentence has 2 words",
		file("1 a a X X _ 2 x _ _", "2 b b X X _ 1 x _ _"):    "a:1: the heads of word 1 lead back to it",
		file("1 a a X X _ -1 x _ _"):                          `a:1: the head "-1" is no word's number`,
		file("1-2 ab _ _ _ _ _ _ _ _", "1 a a X X _ 0 x _ _"): "a:2: the sentence ends before word 2",
	} {
		if _, err := Read("a", text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, text string) {
		sentences, _ := Read("a", text)
		for _, s := range sentences {
			for _, token := range s.Tokens {
				if token.Start >= token.End || token.End > len(s.Text) || token.Head >= len(s.Tokens) {
					t.Fatalf("%+v in %q", token, s.Text)
				}
			}
		}
	})
}
