package questions_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"procreason/graph/property"
	"procreason/ingest/format/questions"
)

// account shows each question with its passage, and then the warnings.
func account(name, text string) string {
	var shown []string
	for q, err := range questions.Parse(name, []byte(text), func(message string) { shown = append(shown, "! "+message) }) {
		if err != nil {
			return err.Error()
		}
		line := strings.TrimSpace(show(q) + q.Solution)
		if q.Passage != "" {
			line = "<" + q.Passage + "> " + line
		}
		shown = append(shown, line)
	}
	return strings.Join(shown, "\n")
}

// exports holds the same two questions as quiz tools, data sets and word processors lay them out.
var exports = map[string]string{
	"trivia.json": `{"response_code":0,"results":[{"type":"multiple","difficulty":"easy","category":"Science &amp; Nature","question":"What thaws ice?","correct_answer":"heat","incorrect_answers":["frost"]},
		{"question":{"text":"What is fog?"},"correctAnswer":"cloud","incorrectAnswers":["smoke"],"isNiche":false}]}`,
	"padded.json": `[{"question":"What thaws ice?","correct_answer":" heat ","incorrect_answers":["frost"]},{"question":"What is fog?","correct_answer":"cloud","incorrect_answers":["<b>smoke</b>"]}]`,
	"kahoot.json": `{"uuid":"u","title":"Ice","description":"Week 3","questions":[{"type":"quiz","question":"What thaws ice?","time":20000,"pointsMultiplier":1,"choices":[{"answer":"frost","correct":false},{"answer":"heat","correct":true}]},
		{"question":"What is fog?","choices":[{"answer":"cloud","correct":true},{"answer":"smoke","correct":false}]}]}`,
	"forms.json": `{"formId":"f","info":{"title":"Ice"},"items":[{"itemId":"1","title":"What thaws ice?","questionItem":{"question":{"questionId":"7","required":true,
		"grading":{"pointValue":1,"correctAnswers":{"answers":[{"value":"heat"}]}},"choiceQuestion":{"type":"RADIO","options":[{"value":"frost"},{"value":"heat"}]}}}},
		{"title":"What is fog?","options":[{"label":"cloud","value":"a","isCorrect":true},{"label":"smoke","value":"b"}]}]}`,
	"rows.json": `{"features":[{"name":"question","type":{"dtype":"string"}}],"rows":[{"row_idx":0,"row":{"question":"What thaws ice?","choices":["frost","heat"],"answer":1},"truncated_cells":[]},
		{"row_idx":1,"row":{"question":"What is fog?","choices":["cloud","smoke"],"answer":0}}],"num_rows_total":2}`,
	"flags.jsonl": `{"question":"What thaws ice?","mc1_targets":{"choices":["frost","heat"],"labels":[0,1]}}
		{"input":"What is fog?","target_scores":{"cloud":1,"smoke":0}}`,
	"columns.jsonl": `{"question":"What thaws ice?","opa":"frost","opb":"heat","cop":1,"exp":"It is warm.","subject_name":"Ice"}
		{"goal":"What is fog?","sol1":"cloud","sol2":"smoke","label":0}`,
	"named.json": `{"quiz":{"ice":{"q1":{"question":"What thaws ice?","answers":{"answer_a":"frost","answer_b":"heat","answer_c":null},"correct_answer":null,"correct_answers":{"answer_a_correct":"false","answer_b_correct":"true"}}},
		"air":{"q1":{"question":"What is fog?","options":{"A":"cloud","B":"smoke"},"answer":"cloud","answer_idx":"A"}}}}`,
	"kahoot.csv": ",Quiz template,,,,,\n,\"Add questions, at least two answers and a time limit.\",,,,,\n" +
		",Question - max 120 characters,Answer 1 - max 75 characters,Answer 2 - max 75 characters,Answer 3 - max 75 characters,\"Time limit (sec) – 5, 10 or 20 secs\",Correct answer(s) - choose at least one\n" +
		"1,What thaws ice?,frost,heat,,20,2\n2,What is fog?,cloud,smoke,,20,1\n3,,,,,20,\n",
	"quizizz": "Question Text\tQuestion Type\tOption 1\tOption 2\tCorrect Answer\tTime in seconds\tImage Link\tAnswer explanation\n" +
		"The question (required)\tIts type\tAn option (required)\tAn option (required)\tIts number\tTime (optional)\tA link (optional)\tWhy (optional)\n" +
		"What thaws ice?\tMultiple Choice\tfrost\theat\t2\t20\t\tIt is warm.\nWhat is fog?\tMultiple Choice\tcloud\tsmoke\t1\t20\t\t\n",
	"blooket.csv": "\"Import\nTemplate\",,,,,,\nQuestion #,Question Text,Answer 1,Answer 2,\"Answer 3\n(Optional)\",\"Time Limit (sec)\n(Max: 300 seconds)\",\"Correct Answer(s)\n(Only include Answer #)\"\n" +
		"1,What thaws ice?,frost,heat,,20,2\n2,What is fog?,cloud,smoke,,20,1\n3,,,,,,\n",
	"gimkit.csv": "Question,Correct Answer,Incorrect Answer 1,Incorrect Answer 2 (Optional)\nWhat thaws ice?,heat,frost,\nWhat is fog?,cloud,smoke,\n",
	"pandas.csv": ",question,choices,answerKey\n0,What thaws ice?,\"{'text': array(['frost', 'heat'], dtype=object), 'label': array(['A', 'B'],\n dtype=object)}\",B\n" +
		"1,What is fog?,\"{'text': ['cloud', \"\"smoke\"\"], 'label': ['A', 'B']}\",A\n",
	"spread.csv":  "What thaws ice?,frost,heat,B\nWhat is fog?,cloud,smoke,A\n",
	"spread":      "q1;What thaws ice?;frost;heat;heat\nq2;What is fog?;cloud;smoke;cloud\n",
	"spread.txt":  "What thaws ice?\tfrost\theat\t2\nWhat is fog?\tcloud\tsmoke\t1\n",
	"leading.csv": "What thaws ice?,B,frost,heat\nWhat is fog?,A,cloud,smoke\n",
	"table.md":    "# Ice\n\n| # | Question | A | B | Answer |\n|---|---|---|---|---|\n| 1 | What thaws ice? | frost | heat | **B** |\n| 2 | What is fog? | cloud | smoke | A |\n",
	"text2qti.txt": "Quiz title: Ice\nQuiz description: Week 3.\nshuffle answers: true\n\nTitle: First\nPoints: 2\n1.  What thaws ice?\n... Think of spring.\n+   Well done.\n-   Try again.\n" +
		"a)  frost\n... No: that is\n    cold.\n*b) heat\n... Right.\n\nGROUP\npick: 1\n2.  What is fog?\n[*] cloud\n[ ] smoke\nEND_GROUP\n",
	"boxes.md":   "## Ice\n\n#### Q1. What thaws ice?\n\n- [ ] frost\n- [x] heat\n\n[Reference](notes.md)\n\n### What is fog?\n\n* [X] A. cloud\n* [ ] B. smoke\n",
	"bullets.md": "1. What thaws ice?\n   - frost\n   - **heat**\n2. What is fog?\n   - cloud ✔️\n   - smoke ❌\n",
	"folded.md": "---\ntitle: Ice\n---\n**Q1: What thaws ice?** (2 points)\n\nA) frost  \nB) heat\n\n<details>\n<summary><b>Show answer</b></summary>\n\n**B) heat**\n\nIt is warm.\n</details>\n\n" +
		"**Q2: What is fog?**\n\nA) cloud\nB) smoke\n\n> _Answer:_ A, because it is made of drops\n",
	"chat.md": "Here are two questions on water:\n\n### Question 1\n**Question:** What thaws ice?\n\nOptions:\n- A) frost\n- B) heat\n\n✅ **Correct Answer: B) heat**\n**Explanation:**\n\nIt is warm.\n\n" +
		"### Question 2\nWhat is fog?\n\n- A) cloud\n- B) smoke\n\nAnswer - Option A\n",
	"keytable.md": "1. What thaws ice?\n   a. frost\n   b. heat\n2. What is fog?\n   a. cloud\n   b. smoke\n\n## Answers\n\n| Question | Answer |\n|---|---|\n| 1 | b |\n| 2 | a |\n",
	"explained.txt": "1. What thaws ice?\na. frost\nb. heat\n\nAnswer key\n1. B - It is warm, and ice melts above 0. So it thaws.\nSee page 3.\n\nQuiz 2\n\n" +
		"1. What is fog?\na. cloud\nb. smoke\n\nAnswer key\n1\tA\n",
	"word.txt":   "Science 5\nName: ________  Date: ______\nDirections: Circle the best answer.\n\nA. Multiple choice\n1.\tWhat thaws ice?\nA\tfrost\nB\theat\nAns B\n2.\tWhat is fog?\no\tcloud\no\tsmoke\nCorrect: cloud\n\nGood luck!\n",
	"dashes.txt": "1 - What thaws ice?\nA - frost\nB – heat\nB is correct.\n\n2 - What is fog?\n(A) cloud\n(b) smoke\n(Answer: A)\n",
	"forms.txt":  "Ice quiz\n\nWhat thaws ice? *\n1 point\nfrost\nheat\nAnswer: heat\n\nWhat is fog?\nMark only one oval.\ncloud\nsmoke\nAnswer: cloud\n",
	"aiken.txt":  "What thaws ice?\n\nA. frost\n\nB. heat\n\nANSWER: B\nSolution: Warmth loosens the particles of a solid.\n\nWhat is fog?\nA. cloud\nB. smoke\nANSWER:A\n",
}

func TestExportsAreReadWhole(t *testing.T) {
	const want = "What thaws ice? [{A frost} {B heat}] B\nWhat is fog? [{A cloud} {B smoke}] A"
	for name, text := range exports {
		for _, saved := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"), text + "\n\n\n"} {
			if got := account(name, saved); got != want {
				t.Errorf("%s:\n%s", name, got)
				break
			}
		}
	}
}

func TestEverythingIsAccountedFor(t *testing.T) {
	const why, how, xy = "Why?\nA. x\nB. y\n", "How?\nA. x\nB. y\n", " [{A x} {B y}]"
	for text, want := range map[string]string{
		// Passages
		"Ice is left out.\n\nIt drips.\n\n" + why + "\n" + how:                                                    "<Ice is left out. It drips.> Why?" + xy + "\nHow?" + xy,
		"Read the text and answer questions 1-2.\n\nIt drips.\n\n1. " + why + "2. " + how + "3. " + why:           "<It drips.> Why?" + xy + "\n<It drips.> How?" + xy + "\nWhy?" + xy,
		"Passage: It drips.\nQuestion: " + why + "\nContext: It dries.\nQuestion: " + how:                         "<It drips.> Why?" + xy + "\n<It dries.> How?" + xy,
		"# Quiz\n\nIt drips.\n\n## Questions\n\n1. " + why:                                                        "<It drips.> Why?" + xy,
		"1. " + why + "Answer: A\n\nIt drips.\n\n2. " + how + "Answer: B":                                         "Why?" + xy + " A\n<It drips.> How?" + xy + " B\n! f:6: " + asPassage,
		"context,question,A,B\nIt drips.,Why?,x,y\n,How?,x,y\n":                                                   "<It drips.> Why?" + xy + "\nHow?" + xy,
		`{"support":"It drips.","question":"Why?","distractor1":"x","correct_answer":"y"}`:                        "<It drips.> Why?" + xy + " B",
		`{"article":"It drips.","questions":[{"q":"Why?","options":["x","y"]},{"q":"How?","options":["x","y"]}]}`: "<It drips.> Why?" + xy + "\n<It drips.> How?" + xy,
		// Stems that look like something else
		why + "ANSWER: A\n\nSolution: salt in water. " + how + "ANSWER: B": "Why?" + xy + " A\nSolution: salt in water. How?" + xy + " B",
		"Note: it drips. " + why:                                                            "Note: it drips. Why?" + xy,
		"1. Look.\n1. It warms.\n2. It drips.\n" + why:                                      "Look. (1) It warms. (2) It drips. Why?" + xy,
		"Look.\n1. It warms.\n2. It drips.\n" + why:                                         "Look. (1) It warms. (2) It drips. Why?" + xy,
		"1. Mia sees:\n- drops\n- mist\n\n" + why:                                           "Mia sees: drops mist Why?" + xy,
		"1. Look.\na. It warms.\nb. It drips.\n" + why:                                      "Look. (A) It warms. (B) It drips. Why?" + xy,
		"Why?\n- x\n- y\n\nHow?\n- x\n- y\n":                                                "Why?" + xy + "\nHow?" + xy,
		"Why?\nx\ny\n\nHow?\nx\ny\n":                                                        "Why?" + xy + "\nHow?" + xy,
		"Rules:\n- No phones\n- No talking\n\n1. " + why:                                    "Why?" + xy,
		"Quiz\n1. Name a gas.\n2. It thaws by\nA. x\nB. y\n":                                "Name a gas. []\nIt thaws by" + xy + "\n! f:2: no options, so the answer is a short text, and is not scored",
		"1. Why?\ni. x\nii. y\nAnswer: ii":                                                  "Why? [{1 x} {2 y}] 2",
		"1. Which hold?\ni. rain\nii. snow\nA. x\nB. y":                                     "Which hold? i. rain ii. snow" + xy,
		"1. Why?\n   1. x\n   1. y\n1. How?\n   1. x\n   1. y":                              "Why? [{1 x} {2 y}]\nHow? [{1 x} {2 y}]",
		"1. Why?\nF. x\nG. y\nH. z\nJ. w\nSolution G":                                       "Why? [{F x} {G y} {H z} {J w}] G",
		"Question 1 1 pts\nWhy?\nOption A: x\nOption B: y":                                  "Why?" + xy,
		"1. Why?\n\n![A puddle](p.png)\n\nIt drips.\n\nA. x\nB. y\n\n> Because it is warm.": "Why? It drips." + xy,
		// What is reported
		"Q: Why?\nA: heat": "Why? [] heat\n! f:1: no options, so the answer is a short text, and is not scored",
		"1. " + why + "\n2. It falls as ___.\n\nPart two\n\n3. " + how + "\nAnswers\n1. b\n2. rain\n3. a": "Why?" + xy + " B\nIt falls as ___. [] rain\nHow?" + xy + " A\n! f:5: no options, so the answer is a short text, and is not scored",
		why + "Answer: A\n\n" + how:                        "Why?" + xy + " A\nHow?" + xy + "\n! f:6: no key, though other questions have one",
		"1. " + why + "Richtig ist B\n\n2. " + how:         "Why?" + xy + "\nHow?" + xy + "\n! f:4: not read, as it is no part of a question",
		"1. " + why + "\nRichtig: B\n\n2. " + how:          "Why?" + xy + "\nHow?" + xy + "\n! f:5: not read, as it is no part of a question",
		why + "\nIt drips.\n":                              "Why?" + xy + "\n! f:5: not read, as it is no part of a question",
		"Why?\n*A. x\n*B. y":                               "Why?" + xy + "\n! f:1: not scored, as several options are right",
		"question,A,B,key\nWhy?,x,y,\"1,2\"\n":             "Why?" + xy + "\n! f:2: not scored, as several options are right",
		"question,A,B,third,points\nWhy?,x,y,z,1\n":        "Why?" + xy + "\n! f: \"third\": not read, as it is not known what this column holds",
		"Why? (A) x (B) y\tB\teasy\n":                      "Why?" + xy + " B\n! f: \"column 3\": not read, as it is not known what this column holds",
		`{"question":"Why?","options":["x","y"],"pick":1}`: "Why?" + xy + "\n! f: \"pick\": not read, as it is not known what this field holds",
		"Why?\n*A. x\nB. y\nAnswer: B":                     "f:1: option A is marked as right, but the key is B",
	} {
		if got := account("f", text); got != want {
			t.Errorf("%q:\n%s", text, got)
		}
	}
}

func TestTypedOptions(t *testing.T) {
	for _, options := range []string{
		" A - frost B - heat", " A.frost B.heat", " (A) frost (b) heat", " a) frost B. heat", " • frost • heat", " - frost - heat", " a - frost, b - heat", " A:frost B:heat",
		"\nA - frost\nB - heat", "\r\nA.frost\r\nB.heat\r\n", "\n(A) frost\n(b) heat", "\n- frost\n- heat", "\n\n* frost\n* heat", "\nfrost\nheat", "\n\nfrost\n\nheat", "\nA frost\nB heat", "\na-frost\nb-heat",
	} {
		for _, stem := range []string{"What thaws ice?", "Ice thaws in the sun."} {
			if q, err := questions.Inline(stem + options); (err != nil || show(q) != stem+" [{A frost} {B heat}] ") && stem+options != "Ice thaws in the sun. - frost - heat" {
				t.Errorf("%q: %s, %v", stem+options, show(q), err)
			}
		}
	}
	for _, text := range []string{"Ice is left out.\nIt drips.\nIt is gone.", "If a - b is 2 and b - c is 3, what is left?", "At 6 a.m. in 50 B.C. it froze. Why?", "Ice - a solid - thaws."} {
		if q, err := questions.Inline(text); err != nil || q.Options != nil || q.Stem != strings.ReplaceAll(text, "\n", " ") {
			t.Errorf("%q: %s, %v", text, show(q), err)
		}
	}
}

// Whatever the order of a quiz's parts, each word ends up in a question, or the reader says something.
func TestNoSentenceIsLostWithoutAWord(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		parts := rapid.SliceOfN(rapid.SampledFrom([]string{"\n", "It is W.\n", "Is it W?\n", "2. Is it W?\n", "A. W\nB. y\n", "- It is W.\n", "Answer: A\n\n"}), 1, 9).Draw(t, "parts")
		for i := range parts {
			parts[i] = strings.Replace(parts[i], "W", fmt.Sprint("word", i), 1)
		}
		text := strings.Join(parts, "")
		got := account("f", text)
		for i, part := range parts {
			if word := fmt.Sprint("word", i); strings.Contains(part, word) && !strings.Contains(got, word) && !strings.HasPrefix(got, "f:") && !strings.Contains(got, "not read") {
				t.Fatalf("%q loses %s:\n%s", text, word, got)
			}
		}
	})
}
