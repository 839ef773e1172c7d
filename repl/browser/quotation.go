package browser

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"procreason/graph"
	"procreason/graph/vocab"
	ingesting "procreason/ingest"
	"procreason/ingest/english/parser"
	"procreason/ingest/english/words"
	"procreason/ingest/process"
	"procreason/reason"
	"procreason/reason/answer"
	"procreason/reason/open"
	"procreason/reason/stored"
)

// piece is a stretch of a text, and the role that it fills or the kind of mark that it has, if any.
type piece struct {
	Text string `json:"text"`
	Role string `json:"role,omitempty"`
}

// markRoles cuts a text at its fillers. Where two overlap, the earlier is marked.
func markRoles(text string, fillers []process.Filler) (pieces []piece) {
	fillers = slices.Clone(fillers)
	for i, f := range fillers {
		if f.Start < 0 || f.Start > len(text) || !strings.HasPrefix(text[f.Start:], f.Text) {
			fillers[i].Start = strings.Index(text, f.Text)
		}
	}
	slices.SortStableFunc(fillers, func(a, b process.Filler) int { return a.Start - b.Start })
	done := 0
	for _, f := range fillers {
		if f.Start >= done && f.Text != "" {
			pieces = append(pieces, piece{Text: text[done:f.Start]}, piece{f.Text, f.Role})
			done = f.Start + len(f.Text)
		}
	}
	return append(pieces, piece{Text: text[done:]})
}

// The marks on what an answer quotes or rests on, and on the sentence that the question is about.
const usedMark, askedMark = "used", "asked"

func markPhrases(text string, phrases ...string) []piece {
	var marks []process.Filler
	for _, phrase := range phrases {
		marks = append(marks, process.Filler{Role: usedMark, Text: phrase, Start: -1})
	}
	return markRoles(text, marks)
}

// markKnown marks the phrases of a sentence that matched. One that is given in base forms is marked word by word.
func markKnown(sentence string, phrases ...string) []piece {
	var marks []string
	for _, phrase := range phrases {
		if strings.Contains(sentence, phrase) && strings.Contains(phrase, " ") {
			marks = append(marks, phrase)
			continue
		}
		bases := strings.Fields(strings.ToLower(phrase))
		for word := range strings.FieldsFuncSeq(sentence, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
			if lower := strings.ToLower(word); slices.Contains(bases, lower) || slices.Contains(bases, words.Base(lower)) {
				marks = append(marks, word)
			}
		}
	}
	return markPhrases(sentence, marks...)
}

// quotation is a sentence with its place. One of a passage has no place, and a line of a process file no text.
type quotation struct {
	Text   string  `json:"text,omitempty"`
	Pieces []piece `json:"-"`
	Place  string  `json:"place,omitempty"`
	File   string  `json:"file,omitempty"`
	URL    string  `json:"url,omitempty"`
}

func quotationOf(rq *request, s *answer.Sentence, marked ...string) *quotation {
	if s == nil || *s == (answer.Sentence{}) {
		return nil
	}
	q := &quotation{Text: s.Text, Pieces: markKnown(s.Text, marked...)}
	if s.File != "" && s.File != open.PassageFile {
		q.Place, q.File = placeInWords(s.File, s.Line), s.File
	}
	if rq.has(vocab.Text, graph.Atom(s.Frame)) { // a lesson in memory has no pages
		q.URL = atomOf(s.Frame).URL
	}
	return q
}

func placeInWords(file string, line int) string {
	place := filepath.Base(file)
	if strings.HasPrefix(file, ingesting.BuiltinPrefix) && place != file {
		place = "built-in library, " + strings.ReplaceAll(strings.TrimSuffix(place, filepath.Ext(place)), "-", " ")
	}
	if line == 0 {
		return place
	}
	return fmt.Sprintf("%s, line %d", place, line)
}

// markPassage marks the sentences of a passage that an explanation quotes.
func markPassage(passage string, e *answer.Explanation) []piece {
	if passage == "" {
		return nil
	}
	var used []string
	for _, s := range parser.Split(passage) {
		inNote := slices.ContainsFunc(e.Notes, func(note string) bool { return strings.Contains(note, s.Text) })
		if inNote || restsOnSentence(e.Steps, s.Text) {
			used = append(used, s.Text)
		}
	}
	return markPhrases(passage, used...)
}

func restsOnSentence(steps []answer.Step, sentence string) bool {
	return slices.ContainsFunc(steps, func(s answer.Step) bool { return s.From != nil && overlap(s.From.Text, sentence) })
}

// overlap reports whether one text is a part of the other.
func overlap(a, b string) bool {
	return a != "" && b != "" && (strings.Contains(a, b) || strings.Contains(b, a))
}

// excerpt is some sentences of a stored document, around those that an answer quotes. The last of each line ends in a line break.
type excerpt struct {
	Sentences []piece `json:"sentences"`
	Place     string  `json:"place"`
	URL       string  `json:"url"`
}

// HasAsked reports whether a sentence is marked as the one that the question is about.
func (x *excerpt) HasAsked() bool {
	return slices.ContainsFunc(x.Sentences, func(s piece) bool { return s.Role == askedMark })
}

// excerptOf returns nil unless the answer stands in running text of the store.
func excerptOf(rq *request, a *reason.Answer) *excerpt {
	const beside = 2
	parts := strings.Split(a.Ranking[0].Text, "…")
	x, first, last := &excerpt{Place: placeInWords(a.Origin.File, a.Origin.Line), URL: link("/document", "file", a.Origin.File)}, -1, -1
	sentences := sentencesAround(rq, a.Origin.File, a.Origin.Line)
	for i, sentence := range sentences {
		text := rq.wording(sentence)
		s := piece{Text: text}
		if slices.ContainsFunc(parts, func(part string) bool { return overlap(strings.Trim(part, " ."), strings.Trim(text, " .")) }) {
			s.Role = usedMark
		} else if restsOnSentence(a.Explanation.Steps, text) {
			s.Role = askedMark
		}
		if i+1 < len(sentences) && rq.value(vocab.Line, sentences[i+1]) != rq.value(vocab.Line, sentence) {
			s.Text += "\n"
		}
		if x.Sentences = append(x.Sentences, s); s.Role != "" {
			if last = i; first < 0 {
				first = i
			}
		}
	}
	if first < 0 {
		return nil
	}
	x.Sentences = x.Sentences[max(0, first-beside):min(len(x.Sentences), last+beside+1)]
	return x
}

// sentencesAround returns the sentences that start near a line of a stored document, in the order of reading.
func sentencesAround(rq *request, file string, line int) (sentences []graph.Term) {
	const reach = 10
	type unit struct {
		number   int64
		sentence graph.Term
	}
	var units []unit
	for near := max(1, line-reach); near <= line+reach; near++ {
		for fact := range stored.Match(rq.store.Snapshot, vocab.Line, 1, graph.Int(int64(near))) {
			if number, isUnit := rq.value(vocab.Unit, fact[0]).Int(); isUnit && rq.value(vocab.File, fact[0]).Text == file {
				units = append(units, unit{number, rq.value(vocab.UnitSentence, fact[0])})
			}
		}
	}
	slices.SortFunc(units, func(a, b unit) int { return cmp.Compare(a.number, b.number) })
	for _, u := range units {
		sentences = append(sentences, u.sentence)
	}
	return slices.Compact(sentences)
}
