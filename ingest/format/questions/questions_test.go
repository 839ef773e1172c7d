package questions_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"procreason/graph/property"
	"procreason/ingest/format/questions"
)

func show(q questions.Question) string { return fmt.Sprintf("%s %v %s", q.Stem, q.Options, q.Key) }

func read(name, text string) string {
	var shown []string
	for q, err := range questions.Parse(name, []byte(text), nil) {
		if err != nil {
			return err.Error()
		}
		shown = append(shown, show(q))
	}
	return strings.Join(shown, "\n")
}

const (
	arc1 = `{"id":"x","question":{"stem":"What thaws ice?","choices":[{"text":"frost","label":"A"},{"text":"heat","label":"B"}]},"answerKey":"B"}`
	arc2 = `{"question":"Fog is ____.","choices":{"text":["cloud","smoke"],"label":["A","B"]},"answerKey":"A"}`
)

var formats = map[string]string{
	"arc.jsonl":    arc1 + "\n\n" + arc2,
	"list.json":    "[\n" + arc1 + ",\n" + arc2 + "\n]",
	"wrapped.json": `{"title":"Quiz","questions":[` + arc1 + "," + arc2 + "]}",
	"fenced":       "```json\n[" + arc1 + ",\n" + arc2 + "]\n```\n",
	"plain.json":   `[{"Question":"What thaws ice?","options":["frost","heat"],"answer":2},{"stem":"Fog is ____.","options":{"a":"cloud","b":"smoke"},"key":"Cloud"}]`,
	"sciq.json":    `[{"question":"What thaws ice?","distractor1":"frost","correct_answer":"heat"},{"question":"Fog is ____.","distractor1":"smoke","correct_answer":"cloud"}]`,
	"paper.tsv": "QUESTION\tOPTIONS\tOPTION_A\tOPTION_B\tOPTION_C\tANSWER\nWhat thaws ice? \t(A) x (B) frost (C) heat\tfrost\theat\t\tOPTION_B\n" +
		"Fog is <span class=\"blank\"> </span>.\t(A) cloud (B) smoke\tcloud\tsmoke\t\tOPTION_A",
	"sheet.csv":    "Weather quiz\nCorrect answer;B;A;Question\nheat;heat;frost;What thaws ice?\na) cloud;smoke;cloud;Fog is ____.\n",
	"list.csv":     "question,options,key\nWhat thaws ice?,frost|heat,2\nFog is ____.,A. cloud B. smoke,(a)\n",
	"inline.tsv":   "What thaws ice? (A) frost(B) heat\tB\nFog is ____. (A) cloud (B) smoke\tA\n",
	"inline":       "What thaws ice? (A) frost(B) heat\tB\nFog is ____. (A) cloud (B) smoke\tA\n",
	"keyfirst.tsv": "B\t\x1b[32mWhat thaws ice?\x1b[0m (A) frost (B) heat\nA\tFog is ____. (A) cloud (B) smoke\n",
	"aiken.txt":    "What thaws ice?\nA. frost\nB. heat\nANSWER: B\nFog is ____.\nA) cloud\nB) smoke\nANSWER: A\n",
	"quiz.txt":     "Weather quiz\nName:\n\n1.\tWhat thaws\n   ice?\n\n   a) frost\n   *b) heat\n\nPart two\n\n2) Fog is ____.\n(a) cloud   (b) smoke\nAnswer: cloud\n",
	"extra.tsv":    "Weather quiz\tTerm 2\nq1\tWater\tWhat thaws ice? (A) frost (B) heat\t1\tB\teasy\nq2\tAir\tFog is ____. (A) cloud (B) smoke\t2\tA\t\n",
	"extra.csv":    "What thaws ice?,A. frost B. heat,2,Water\nFog is ____.,A. cloud B. smoke,1,Air\n",
	"numbered.csv": "sep=;\nQuestion #;Question;Option 1 text;Option 2 text;Wrong feedback;Correct answer(s)\n1;What thaws ice?;frost;heat;No;2\n2;Fog is ____.;cloud;smoke;No;1\n",
	"counted.csv":  "Question,Question text,Answers\n1,What thaws ice? a) frost b) heat,b\n2,Fog is ____. a) cloud b) smoke,a\n",
	"repeated.csv": "question,A,B,answer\nWhat thaws ice?,A. frost,B. heat,B. heat\nFog is ____.,(a) cloud,(b) smoke,A (cloud)\n",
	"starred.csv":  "question,A,B\nWhat thaws ice?,frost,*heat\nFog is ____.,cloud (correct),smoke\n",
	"python.csv":   "question,choices,answer\nWhat thaws ice?,\"['frost', 'heat']\",B\nFog is ____.,\"cloud\nsmoke\",cloud\n",
	"wrong.csv":    "question,right answer,wrong answers\nWhat thaws ice?,heat,frost\nFog is ____.,cloud,smoke\n",
	"objects.json": `[{"question":"What thaws ice?","data":[1],"options":[{"id":"a","value":"frost"},{"id":"b","value":"heat"}],"answer":{"label":"b"}},` +
		`{"question":{"stem":"Fog is ____.","choices":["A. cloud","B. smoke"],"answer":"A"}}]`,
	"oneline.txt":  "1. What thaws ice? (A) frost *(B) heat\n2. Fog is ____. A. cloud B. smoke Answer: A\n",
	"wrapped.txt":  "1. What thaws ice? (A) frost\n(B) heat\nAnswer: B\n\n2. Fog is ____. (A) cloud (B)\nsmoke\nThe answer is A.\n",
	"markdown.md":  "# Quiz\n\n**1. What thaws ice?**\n\n* A. frost\n* B. heat\n\n**Answer:** B\n\n---\n### Question 2\nFog is ____.\n- a) cloud ✓\n- b) smoke\n",
	"cramped.txt":  "1.What thaws ice?\nPoints: 2\nA.frost\n* B. heat\nAnswer: ____\n2.Fog is ____.\nA.cloud *\nB.smoke\n",
	"parts.txt":    "Part 1\n\n1. What thaws ice?\na. frost\nb. heat\n\nPart 2\n\n1. Fog is ____.\na. cloud\nb. smoke\n\nAnswers\nPart 1\n1. B\nPart 2\n1. A\n",
	"keyline.txt":  "What thaws ice?\na. frost\nb. heat\n\nFog is ____.\na. cloud\nb. smoke\nAnswer key: 1B, 2A\n",
	"keytitle.txt": "01. What thaws ice?\ta. frost\tb. heat\n02. Fog is ____.\n\ta. cloud\tb. smoke\nAnswer key for quiz 3\nQ1: heat\nQ2 - a\n",
	"bank.txt":     "___ 1. What thaws ice?\n a. frost\nFeedback: no\n b. heat\n\nANS: B PTS: 1\nQ: Fog is ____.\nA: cloud\nB: smoke\nAnswer:\nA\n",
	"reasons.txt":  "1. What thaws ice?\nA. frost\nB. heat\nAnswer: B. Because it is warm.\n2. Fog is ____.\nA. cloud *\nB. smoke\nGood luck!\n",
	"ranged.csv":   "Q,Option A,Option B,Correct answer (A-D)\nWhat thaws ice?,frost,heat,B\nFog is ____.,cloud,smoke,A\n",
	"keyed.txt":    "Q1. What thaws ice? A. frost B. heat\nQ2. Fog is ____.\nA. cloud\nB. smoke\n\nAnswer key\n1. B, 2. A\n",
}

func TestEveryFormatGivesTheSameQuestions(t *testing.T) {
	const want = "What thaws ice? [{A frost} {B heat}] B\nFog is ____. [{A cloud} {B smoke}] A"
	for name, text := range formats {
		if got := read(name, text); got != want {
			t.Errorf("%s:\n%s", name, got)
		}
	}
}

func TestLayoutsAndKeys(t *testing.T) {
	for text, want := range map[string]string{
		"1. One?\n1. a\n2. b\n2. Two?\n1. c\n2. d\n3. Three\n1. e\n2. f\nAnswer: B":                                "One? [{1 a} {2 b}] \nTwo? [{1 c} {2 d}] \nThree [{1 e} {2 f}] 2",
		"1. Which?\n(1) a (3) c\n(2) b (4) d\n2. And?\n(1) e (2) f\n(3) g (4) h":                                   "Which? [{1 a} {2 b} {3 c} {4 d}] \nAnd? [{1 e} {2 f} {3 g} {4 h}] ",
		"1. Which? (1) a (2) b\n(3) c (4) d\nand e":                                                                "Which? [{1 a} {2 b} {3 c} {4 d and e}] ",
		"2. One?\n1. a\n2. b\n3. A long\nstem\n1. c\n2. d":                                                         "One? [{1 a} {2 b}] \nA long stem [{1 c} {2 d}] ",
		"Which?\nA. green plant B. small animal\nC. red cell D. rock":                                              "Which? [{A green plant} {B small animal} {C red cell} {D rock}] ",
		"Which?\nA. vitamin B. only\nB. a germ like E. coli":                                                       "Which? [{A vitamin B. only} {B a germ like E. coli}] ",
		"Who?\nA. w\nB. x\nC. y\nD. Robert E. Lee":                                                                 "Who? [{A w} {B x} {C y} {D Robert E. Lee}] ",
		"1. It rolls to point\nB. Why?\nA. tilt\nB. wind":                                                          "It rolls to point B. Why? [{A tilt} {B wind}] ",
		"1. Which hold?\nI. rain\nII. snow\nA. I only\nB. both":                                                    "Which hold? I. rain II. snow [{A I only} {B both}] ",
		"question,A,B,key\nHow many?,2,4,2\nAnd now?,3,9,9\n":                                                      "How many? [{A 2} {B 4}] A\nAnd now? [{A 3} {B 9}] B",
		"question,A,B,key\nHow many?,2,4,2\nAnd now?,3,9,1\n":                                                      "How many? [{A 2} {B 4}] B\nAnd now? [{A 3} {B 9}] A",
		"question,A,B,key\nBlood type?,B,A,A\nWhy?,heat,cold,cold\n":                                               "Blood type? [{A B} {B A}] B\nWhy? [{A heat} {B cold}] B",
		"question,A,B,key\nBlood type?,B,A,A\nWhy?,heat,cold,B\n":                                                  "Blood type? [{A B} {B A}] A\nWhy? [{A heat} {B cold}] B",
		"question,option_0,option_1,option_2,key\nWhy?,x,y,z,1\n":                                                  "Why? [{0 x} {1 y} {2 z}] 1",
		"question,options\nHow far?,\"1,000 m, 2,000 m\"\n":                                                        "How far? [{A 1,000 m} {B 2,000 m}] ",
		"1. Compare (a) ice and (b) fog.\nWhich is wet?\nA. x\nB. y":                                               "Compare (a) ice and (b) fog. Which is wet? [{A x} {B y}] ",
		"1. How?\nA. x\nB. is it so\nor not?\nC. z":                                                                "How? [{A x} {B is it so or not?} {C z}] ",
		"question\nWhy, then? (A) x, y (B) z\n":                                                                    "Why, then? [{A x, y} {B z}] ",
		"7. Some plants are given a dose of Fertilizer\n2. Why?\nA. to see if they grow to a height of\n20.\nB. y": "Some plants are given a dose of Fertilizer 2. Why? [{A to see if they grow to a height of 20.} {B y}] ",
		"1. What would you ask? (A) Why is it wet? (B)\nHow is it made?":                                           "What would you ask? [{A Why is it wet?} {B How is it made?}] ",
		"1. Why?\nA. it is wet,\nand cold;\nB. y":                                                                  "Why? [{A it is wet, and cold} {B y}] ",
		"1. Put in order:\n1. rain\n2. cloud\nA. 1, 2\nB. 2, 1\n":                                                  "Put in order: (1) rain (2) cloud [{A 1, 2} {B 2, 1}] ",
	} {
		if got := read("f", text); got != want {
			t.Errorf("%q:\n%s", text, got)
		}
	}
}

// listed writes a question with three unlabelled options for each key.
func listed(keys ...string) string {
	var text strings.Builder
	for _, key := range keys {
		fmt.Fprintf(&text, `{"question":"Why?","choices":["x","y","z"],"answer":%s}`+"\n", key)
	}
	return text.String()
}

func TestNumbersAsKeys(t *testing.T) {
	for text, want := range map[string]string{
		listed("1", "0", "2"):   "BAC",
		listed("1", "3", "2"):   "ACB",
		listed("1", `"B"`, "3"): "ABC",
		listed(`"1"`, `"2"`):    "AB",
		listed("1", "2"):        `f:1: the key "1" may be option A counted from 1 or option B counted from 0`,
		listed("0", "3"):        "f:1: the key 0 counts from 0, but other keys of the file do not",
		`{"question":"Why?","choices":{"text":["x","y"],"label":["A","B"]},"answer":1}`:       "A",
		`{"question":"Why?","choices":[{"id":"a","text":"x"},{"id":"b","text":"y"}],"key":1}`: "A",
		`{"question":"Why?","choices":["x","y"],"correctIndex":0}`:                            "A",
		"question,choices,answer\nWhy?,['x' 'y'],1\nHow?,['x' 'y'],0\n":                       "BA",
		"question,A,B,answer\nWhy?,x,y,0\n":                                                   `f:2: the key "0" names no option`,
		"question,A,B,C,D,Correct ans\nWhy?,w,,y,z,3\nHow?,w,,y,z,4\n":                        "CD",
		"question,A,B,C,answer\nWhy?,x,,z,2\n":                                                `f:2: the key "2" names no option`,
		"question,F,G,answer\nWhy?,x,y,2\n":                                                   "G",
	} {
		var got string
		for q, err := range questions.Parse("f", []byte(text), nil) {
			if got += q.Key; err != nil {
				got = err.Error()
			}
		}
		if got != want && (!strings.HasPrefix(want, "f:") || !strings.HasPrefix(got, want)) {
			t.Errorf("%q: got %s", text, got)
		}
	}
}

func TestOneColumnWithCommas(t *testing.T) {
	if got := read("f.tsv", "Why, then? (A) ice, snow (B) fog\n"); got != "Why, then? [{A ice, snow} {B fog}] " {
		t.Error(got)
	}
}

func TestInline(t *testing.T) {
	for text, want := range map[string]string{
		"What is rich in vitamin (A)? (A) carrots (B) salt":       "What is rich in vitamin (A)? [{A carrots} {B salt}] ",
		"It rolls from point A. to point B. Why? A. tilt B. wind": "It rolls from point A. to point B. Why? [{A tilt} {B wind}] ",
		"It rolls from point A. to point B. Why?":                 "It rolls from point A. to point B. Why? [] ",
		"Where? A. point A. B. point B. C. point C.":              "Where? [{A point A.} {B point B.} {C point C.}] ",
		"Which? (A) vitamin (B) (B) iron":                         "Which? [{A vitamin (B)} {B iron}] ",
		"(1) Boil (2) cool (3) dry. Why? a) salt b) sand":         "(1) Boil (2) cool (3) dry. Why? [{A salt} {B sand}] ",
		"Which? (A) x (B) y (C) both (A) and (B) hold":            "Which? [{A x} {B y} {C both (A) and (B) hold}] ",
		"Which? (A) x (B) y (D) z":                                "Which? [{A x} {B y} {D z}] ",
		"How warm? A. 10 C. B. 20 C. C. 30 C.":                    "How warm? [{A 10 C.} {B 20 C.} {C 30 C.}] ",
		"Which way? A. from point B. up B. down":                  "Which way? [{A from point B. up} {B down}] ",
		"It is a kind of cell (A) plant (B) animal":               "It is a kind of cell [{A plant} {B animal}] ",
		"Compare tube (A) and tube (B). Why?":                     "Compare tube (A) and tube (B). Why? [] ",
		"Is 1 < 2 and 3 > 2? 1. yes 2. “no”":                      `Is 1 < 2 and 3 > 2? [{1 yes} {2 "no"}] `,
	} {
		if q, err := questions.Inline(text); err != nil || show(q) != want {
			t.Errorf("%q: %s, %v", text, show(q), err)
		}
	}
}

func TestFaultsNameLineAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"question,A,B,key\nWhy?,x,y,A\nHow?,x,y,E\n":     `f:3: the key "E" names no option`,
		"question,A,B,key\nHow many?,2,4,2\n":            "f:2: the key \"2\" may be",
		"question,A,B,C,D,key\nWhy?,x,y,,z,C\n":          `f:2: the key "C" names no option`,
		"1. Why?\nA. x\nB. y\n\nPage 2\n\nC. z\n":        "f:7: this option stands apart",
		"Why?\nA. x\nB. y\nAnswer: A. y":                 `f:1: the key "A. y" names no option`,
		"Name the gas.\tB\nWhy? (A) x (B) y\tA\n":        "f:1: the table has no header",
		"Why? (A) x (B) (C) z":                           "f:1: option B has no text",
		"1. Why?\nA. x\nB. y\nAnswers\n1. A\n1. B":       "f:6: question 1 already has an answer",
		"Why? (A) x (B) y\tA\tB\n":                       "f:1: the table has no header, and the key may be in column 2 or 3",
		"Why? (A) x (B) y\tWater\t2\n":                   "f:1: the table has no header, and no column",
		"question,A,B\nWhy?,x,\n":                        "f:2: a question takes 2 to 10",
		"question,A,B\n,x,y\n":                           "f:2: the question has no text",
		arc1 + "\n{\"question\": }\n":                    "f:2: invalid JSON",
		"[" + arc1 + ",\n" + arc2:                        "f:2: invalid JSON",
		"Why?\nA. x\nB. y\nA. z\n":                       "f:1: two options are labelled A",
		"Why? " + strings.Repeat("a ", 40000) + "\nA. x": "f:1: the question is longer",
		"\n":                               "f: the file holds no questions",
		"%PDF-1.4\n":                       "f: this is a PDF",
		"<?xml version=\"1.0\"?>\n<quiz/>": "f: questions cannot be read from XML",
		"::1:: Why? {=x ~y}":               "f: questions cannot be read from Moodle's GIFT",
	} {
		if got := read("f", text); !strings.HasPrefix(got, want) {
			t.Errorf("%.50q: got %.100s", text, got)
		}
	}
}

func TestAnyMarkingReadsBack(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		texts := rapid.SliceOfN(rapid.StringMatching(`[m-z]{5}( [m-z]{5})?`), 2, 8).Draw(t, "options")
		style := rapid.SampledFrom([]string{"(%c)", "%c.", "%c)"}).Draw(t, "style")
		first := rapid.SampledFrom([]rune("Aa1")).Draw(t, "first")
		space := rapid.SampledFrom([]string{" ", "\n", "\n\n  "}).Draw(t, "space")
		text := "7. Why is it so?"
		for i, option := range texts {
			text += space + fmt.Sprintf(style, first+rune(i)) + " " + option
		}
		for q, err := range questions.Parse("f", []byte(text), nil) {
			if err != nil || q.ID != "7" || !slices.EqualFunc(q.Options, texts, func(o questions.Option, text string) bool { return o.Text == text }) {
				t.Fatalf("%q: %s, %v", text, show(q), err)
			}
		}
	})
}

func TestRolesFindTheirQuestions(t *testing.T) {
	path := filepath.Join(t.TempDir(), "roles.tsv")
	text := "QUESTION\tUNDERGOER\tRESULT\tCOMMENTS\nIce warms.\tIce\t\tno role\nIt turns to <b>water</b> by\t\twater | slush\t\nSnow falls.\tSnow\t\t\n"
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	roles, err := questions.ReadRoles(path)
	if err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprint(roles.Of(questions.Question{Stem: "Ice warms. It turns to water by ____."}))
	if want := "[{input Ice 0} {result water 23} {result slush -1}]"; got != want {
		t.Errorf("got %s", got)
	}
	if !strings.HasSuffix(roles.Warning(), "roles.tsv:4: the row belongs to no question") {
		t.Errorf("warning: %q", roles.Warning())
	}
}

func FuzzParse(f *testing.F) {
	for _, samples := range []map[string]string{formats, exports} {
		for name, text := range samples {
			f.Add(name, text)
		}
	}
	f.Fuzz(func(t *testing.T, name, text string) {
		for q, err := range questions.Parse(name, []byte(text), nil) {
			keyed := q.Key == "" || slices.ContainsFunc(q.Options, func(o questions.Option) bool { return o.Label == q.Key })
			if err == nil && (!keyed || q.Stem == "" || len(q.Options) == 1 || q.Line < 1) {
				t.Errorf("accepted %+v", q)
			}
		}
	})
}
