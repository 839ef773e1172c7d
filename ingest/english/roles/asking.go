package roles

import (
	"slices"
	"strings"

	"procreason/ingest/english"
	"procreason/ingest/english/parser"
	"procreason/ingest/process"
)

// wording is the text that goes around a part of a statement to make a question of it.
type wording struct{ before, after string }

// asQuestion rewords a frame as an exam would ask for its process, with the same fillers, so that the labeller
// learns to see through the asking. The number picks among the wordings that fit.
func (e *Example) asQuestion(number int) *Example {
	from, wordings := e.askable()
	w, text := wordings[number%len(wordings)], strings.TrimRight(e.Sentence.Text[from:], ".")
	if w.before == "" {
		text = withInitial(text, strings.ToUpper)
	} else if e.Sentence.Tokens[0].UPOS != "PROPN" {
		text = withInitial(text, strings.ToLower)
	}
	question := Example{Style: e.Style, Sentence: parser.Tokenize(w.before + text + w.after)}
	question.analyse()
	var fillers []process.Filler
	for _, f := range e.Frame.Fillers {
		if f.Start >= from {
			f.Start += len(w.before) - from
			fillers = append(fillers, f)
		}
	}
	question.mark(fillers)
	return &question
}

func withInitial(text string, change func(string) string) string {
	if text == "" || text[0] >= 0x80 {
		return text
	}
	return change(text[:1]) + text[1:]
}

// askable returns where the part to ask about starts, which is after any opening name, and the wordings that fit it.
func (e *Example) askable() (from int, wordings []wording) {
	tokens, named := e.Sentence.Tokens, 0
	r := read(&e.Sentence, nil, e.Process)
	for i, t := range tokens {
		if r.words[i].standing == naming && e.classes[i] == outside {
			named = i + 1
		} else if i > 0 || t.UPOS != "DET" && t.UPOS != "ADP" {
			break
		}
	}
	if named > 0 && named+2 < len(tokens) {
		next, then := tokens[named], tokens[named+1]
		switch {
		case next.Text == ",":
			return then.Start, clauseWordings
		case next.Lemma == "be" && then.Text == "when":
			return tokens[named+2].Start, clauseWordings
		case next.Lemma == "be" && !slices.Contains([]string{"VERB", "ADV", "ADP"}, then.UPOS):
			return then.Start, phraseWordings
		case next.XPOS == "VBZ":
			return next.Start, []wording{{"Which process ", "?"}, {"What ", "?"}, {"____ ", "."}, {"The process that ", " is called"}}
		}
	}
	if slices.ContainsFunc(r.words, func(w word) bool { return w.standing == naming }) || tokens[0].Head == english.Root {
		return 0, []wording{{"", "."}}
	}
	return 0, append([]wording{{"", "."}, {"", "."}}, clauseWordings...)
}

var (
	clauseWordings = []wording{
		{"Which process occurs when ", "?"}, {"When ", ", it is called"}, {"The process by which ", " is known as"},
		{"", " through the process of ____."}, {"When ", ", this is an example of"}, {"", " because of"}, {"What happens when ", "?"},
	}
	phraseWordings = []wording{
		{"", " is called"}, {"", " is called ____."}, {"", " is an example of"}, {"", " is known as"}, {"What is ", "?"},
		{"Which term describes ", "?"}, {"____ is ", "."},
	}
)
