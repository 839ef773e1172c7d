package things

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"procreason/ingest/english/events"
	"procreason/ingest/english/parser"
)

func readText(text string) Reading {
	s := parser.Tokenize(text)
	parser.Parse(&s)
	return Of(&s, events.Of(&s))
}

// outline spells a reading as each verb with its mood, followed by its mentions with their roles.
func outline(r Reading) string {
	var parts []string
	for i, a := range r.Actions {
		parts = append(parts, a.Verb+"/"+string(a.Mood))
		for _, m := range r.Mentions {
			if m.Action == i {
				parts = append(parts, m.Role+"="+m.Word)
			}
		}
	}
	return strings.Join(parts, " ")
}

func TestActionsAndTheirThings(t *testing.T) {
	for text, want := range map[string]string{
		"Season with salt and pepper to taste.":           "season/command with=salt with=pepper taste/purpose",
		"In a jug, combine oil, vinegar and mustard.":     "combine/command in=jug object=oil object=vinegar object=mustard",
		"Slice the loaf and top with cheese.":             "slice/command object=loaf top/command with=cheese",
		"Turn the heater off before you open the panel.":  "turn off/command object=heater open/later object=panel",
		"Do not touch the lens.":                          "touch/denied object=lens",
		"Reattach the hose.":                              "reattach/command object=hose",
		"Dispose of the gloves.":                          "dispose/command of=glove",
		"Water evaporates from the ocean.":                "evaporate/statement subject=water from=ocean",
		"The cells are washed with buffer.":               "wash/statement object=cell with=buffer",
		"Wipe the bottom of the pan until it looks clean": "wipe/command object=bottom object=pan look/condition subject=it",
	} {
		if got := outline(readText(text)); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestWhatAPhraseSays(t *testing.T) {
	mentions := readText("Pour 2 cups of melted butter into a clean glass bowl.").Mentions
	if len(mentions) != 2 {
		t.Fatalf("got %+v", mentions)
	}
	if m := mentions[0]; m.Word != "butter" || m.Amount != "2" || m.Unit != "cup" || m.Kind != Food || !slices.Equal(m.States, []string{"melt"}) {
		t.Errorf("the butter is %+v", m)
	}
	if m := mentions[1]; m.Word != "bowl" || m.Form != Fresh || m.Kind != Container || !slices.Equal(m.Modifiers, []string{"glass"}) {
		t.Errorf("the bowl is %+v", m)
	}
}

func TestReferences(t *testing.T) {
	for text, want := range map[string][]Reference{
		"Repeat steps 2-4 and 7.":             {{"2", true}, {"4", true}, {"7", true}},
		"Repeat step 2, 3 times.":             {{"2", true}},
		"If it fails, go to step 3.1.":        {{"3.1", false}},
		"Step 3: Mix the paint.":              nil,
		"See step 12 of the setup guide.":     nil,
		"Use the key from step 4 in the lock": {{"4", true}},
	} {
		if got := readText(text).References; !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
}

func TestCommands(t *testing.T) {
	_, r := OfCommands([]string{"sudo systemctl stop nginx && cd build", "curl -o keys/site.pem $HOST # fetch"})
	want := "stop/command using=systemctl object=nginx cd/command using=cd object=build curl/command using=curl into=site.pem object=host"
	if got := outline(r); got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

func TestAnyWordsGiveMentionsInOrderAndInRange(t *testing.T) {
	pool := strings.Fields(`the a of to and , . ( ) ; : - / step steps 2 1/2 cups mix it until melted flour on off not is 's " % ° | > $x é`)
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		words := make([]string, 1+random.IntN(10))
		for i := range words {
			words[i] = pool[random.IntN(len(pool))]
		}
		text := strings.Join(words, " ")
		_, commands := OfCommands([]string{text})
		for _, r := range []Reading{readText(text), commands} {
			end := 0
			for _, m := range r.Mentions {
				if m.Span.From < end || m.Span.To <= m.Span.From || m.Word == "" || m.Action >= len(r.Actions) || m.Whole >= len(r.Mentions) {
					t.Fatalf("%q gives %+v", text, r)
				}
				end = m.Span.To
			}
		}
	}
}
