package events

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"procreason/graph"
	"procreason/graph/property"
	"procreason/ingest/english"
	"procreason/ingest/format/propbank"
	"procreason/ingest/knowledge/lexicon"
	"procreason/ingest/knowledge/wordnet"
)

// parsed builds a sentence from tokens written word/tag/head/relation, with heads numbered from 1.
func parsed(notation string) *english.Sentence {
	s := &english.Sentence{}
	for field := range strings.FieldsSeq(notation) {
		parts := strings.Split(field, "/")
		head, _ := strconv.Atoi(parts[2])
		t := english.Token{Text: parts[0], Lemma: parts[0], XPOS: parts[1], UPOS: "X", Head: head - 1, Dep: parts[3]}
		switch {
		case t.Dep == "cop" || strings.HasPrefix(t.Dep, "aux"):
			t.UPOS = "AUX"
		case t.XPOS == "PRP":
			t.UPOS = "PRON"
		case t.XPOS[0] == 'V':
			t.UPOS = "VERB"
		case t.XPOS[0] == 'N':
			lemmas := append([]string{t.Text}, lexicon.WordNet().Lemmas(t.Text, wordnet.Noun)...)
			t.UPOS, t.Lemma = "NOUN", lemmas[len(lemmas)-1]
		}
		t.Start, s.Text = len(s.Text), s.Text+t.Text+" "
		t.End = len(s.Text) - 1
		s.Tokens = append(s.Tokens, t)
	}
	return s
}

func summary(s *english.Sentence) string {
	var lines []string
	for _, e := range Of(s) {
		line := e.Lemma
		if e.Negated {
			line = "not " + line
		}
		for _, a := range e.Arguments {
			line += " " + a.Role + "=" + s.Phrase(a.Span)
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "; ")
}

const addLiquid = "add/VB/0/root a/DT/3/det liquid/NN/1/obj to/IN/6/case the/DT/6/det water/NN/1/obl"

func TestAddingPutsThingsTogether(t *testing.T) {
	e := Of(parsed(addLiquid))[0]
	water, _ := e.Argument("co_patient")
	got := fmt.Sprintln(e.TopClass, e.Lender != "", water.Preposition, water.Types, e.Predicates)
	if want := "mix-22.1 false to chm nat [{cause during false [{agent []}]} {together end false [{patient [liquid]} {co_patient [water]}]}]\n"; got != want {
		t.Errorf("got  %swant %s", got, want)
	}
}

func TestConstructions(t *testing.T) {
	for _, c := range []struct{ name, sentence, want string }{
		{"intransitive", "ice/NN/2/nsubj melts/VBZ/0/root", "melt patient=ice"},
		{"passive", "ice/NN/3/nsubj:pass is/VBZ/3/aux:pass melted/VBN/0/root by/IN/5/case cooks/NNS/3/obl:agent", "melt patient=ice agent=cooks"},
		{"particle", "turn/VB/0/root the/DT/3/det lamp/NN/1/obj off/RP/1/compound:prt", "turn off patient=the lamp"},
		{"shared subject", "water/NN/2/nsubj cools/VBZ/0/root and/CC/4/cc freezes/VBZ/2/conj", "cool patient=water; freeze patient=water"},
		{"shared object", "heat/VB/0/root and/CC/3/cc melt/VB/1/conj butter/NN/1/obj", "heat patient=butter; melt patient=butter"},
		{"subject control", "cooks/NNS/2/nsubj begin/VBP/0/root to/TO/4/mark melt/VB/2/xcomp it/PRP/4/obj", "begin agent=cooks theme=to melt it; melt agent=cooks patient=it"},
		{"object control", "let/VB/0/root it/PRP/1/obj cool/VB/1/xcomp", "let beneficiary=it theme=cool; cool patient=it"},
		{"relative clause", "the/DT/2/det wax/NN/0/root that/WDT/4/nsubj melts/VBZ/2/acl:relcl", "melt patient=the wax"},
		{"relative gap", "wax/NN/0/root we/PRP/3/nsubj thawed/VBD/1/acl:relcl", "thaw patient=wax agent=we"},
		{"participle", "melted/VBN/2/amod wax/NN/0/root", "melt patient=wax"},
		{"nominal", "evaporation/NN/0/root of/IN/3/case water/NN/1/nmod", "evaporate patient=water"},
		{"copula", "it/PRP/5/nsubj be/VBZ/5/cop not/RB/5/advmod very/RB/5/advmod hot/JJ/0/root", "not be theme=it attribute=very hot"},
		{"negation over or", "do/VB/3/aux not/RB/3/advmod melt/VB/0/root or/CC/5/cc break/VB/3/conj wires/NNS/3/obj", "not melt patient=wires; not break patient=wires"},
		{"causative", "rivers/NNS/2/nsubj erode/VBP/0/root rock/NN/2/obj", "erode agent=rivers patient=rock"},
		{"passive of a making verb", "sugar/NN/3/nsubj:pass is/VBZ/3/aux:pass produced/VBN/0/root", "produce result=sugar"},
		{"particle parsed as a preposition", "fires/NNS/2/nsubj give/VBP/0/root off/IN/4/case smoke/NN/2/obl", "give off source=fires theme=smoke"},
		{"idiom", "it/PRP/2/nsubj takes/VBZ/0/root place/NN/2/obj", "take place theme=it"},
		{"no idiom", "they/PRP/2/nsubj make/VBP/0/root water/NN/2/obj", "make agent=they product=water"},
		{"not only", "it/PRP/4/nsubj not/RB/4/advmod only/RB/4/advmod evaporates/VBZ/0/root", "evaporate patient=it"},
		{"no role for a time", "put/VB/0/root it/PRP/1/obj in/IN/4/case morning/NN/1/obl in/IN/6/case jars/NNS/1/obl", "put theme=it destination=jars"},
	} {
		if got := summary(parsed(c.sentence)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestUnlistedVerbsBorrow(t *testing.T) {
	for _, verb := range []string{"sublimate", "pollinate", "recycle", "preboil"} {
		events := Of(parsed(verb + "/VB/0/root it/PRP/1/obj"))
		if len(events) != 1 || !lexicon.VerbNet().Has(events[0].Lender) || len(events[0].Predicates) == 0 {
			t.Errorf("%s: %+v", verb, events)
		}
	}
}

func TestConjunctsAreStoredAsParts(t *testing.T) {
	s, b := parsed("add/VB/0/root salt/NN/1/obj and/CC/4/cc sugar/NN/2/conj together/RB/1/advmod"), graph.NewBatch("")
	Store(b, graph.Atom("s"), Of(s))
	var facts []string
	for f := range b.Facts() {
		if f.Key.Arity == 3 {
			facts = append(facts, f.Args[0].Text+" "+f.Args[1].Text+" "+f.Args[2].Text)
		}
	}
	if want := []string{"s/add@1 patient salt", "s/add@1 patient sugar", "s/add@1 patient_i salt", "s/add@1 patient_j sugar"}; !slices.Equal(facts, want) {
		t.Errorf("got %q", facts)
	}
}

func TestAnyHeadsGiveSoundEvents(t *testing.T) {
	words := rapid.SampledFrom(strings.Fields("melt/VB put/VBN give/VBG be/VBZ water/NN erosion/NN that/WDT to/IN of/IN by/IN not/RB or/CC off/RP"))
	relations := rapid.SampledFrom(strings.Fields("nsubj obj obl case mark conj cop xcomp ccomp advcl acl:relcl amod nmod aux:pass compound:prt fixed"))
	property.Check(t, func(t *rapid.T) {
		fields := make([]string, rapid.IntRange(0, 10).Draw(t, "length"))
		for i := range fields {
			fields[i] = fmt.Sprintf("%s/%d/%s", words.Draw(t, "word"), rapid.IntRange(0, len(fields)+1).Draw(t, "head"), relations.Draw(t, "relation"))
		}
		for _, e := range Of(parsed(strings.Join(fields, " "))) {
			for _, a := range e.Arguments {
				if first, _ := e.Argument(a.Role); first.Head != a.Head || a.Head < a.Span.From || a.Head >= a.Span.To {
					t.Fatalf("%+v", e)
				}
			}
		}
	})
}

func TestTrainingLearnsAndRepeats(t *testing.T) {
	example := func(object, class string) Example {
		return Example{parsed("run/VB/0/root " + object + "/NN/1/obj"), []propbank.Predicate{{
			Word: 1, Classes: []string{class}, Arguments: []propbank.Argument{{Label: "ARG1", Span: english.Span{From: 1, To: 2}}},
		}}}
	}
	examples := slices.Repeat([]Example{example("mile", "51.3.2"), example("bath", "26.3")}, 20)
	pack, err := Train(t.Context(), examples)
	again, _ := Train(t.Context(), examples)
	if err != nil || pack != again {
		t.Fatalf("training is not repeatable: %v", err)
	}
	scorer := NewScorer(Open(pack), examples)
	for _, x := range examples[:2] {
		scorer.Add(x, x.Sentence)
	}
	scorer.Add(examples[0], parsed("run/JJ/2/amod mile/NN/0/root"))
	if scorer.Class != (Share{2, 3}) || scorer.Labelled != (Overlap{2, 2, 3}) {
		t.Errorf("got %+v", scorer.Scores)
	}
}

func BenchmarkOf(b *testing.B) {
	s := parsed(addLiquid)
	for b.Loop() {
		Of(s)
	}
	b.ReportMetric(float64(b.N*len(s.Tokens))/b.Elapsed().Seconds(), "words/s")
}
