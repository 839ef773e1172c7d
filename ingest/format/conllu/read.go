// Package conllu reads and writes CoNLL-U, the format of Universal Dependencies treebanks.
package conllu

import (
	"slices"
	"strconv"
	"strings"

	"procreason/ingest/english"
	"procreason/query/diag"
)

// Sentence is a sentence of a CoNLL-U file. Its text is rebuilt from the forms and their SpaceAfter marks.
type Sentence struct {
	english.Sentence
	// ID is the sent_id, if there is one, and Line the line of the first word.
	ID   string
	Line int
	// NewParagraph says that the sentence starts a paragraph or a document.
	NewParagraph bool
	// Parsed is false if the file leaves the heads out.
	Parsed bool
}

// maxWords is the length of the longest sentence that Read accepts.
const maxWords = 2000

// The columns of a word's line.
const (
	columnID = iota
	columnForm
	columnLemma
	columnUPOS
	columnXPOS
	_
	columnHead
	columnDep
	_
	columnMisc
	columns
)

// Read returns the sentences of a file's text. It passes over empty nodes, which are no part of the basic tree.
func Read(file, text string) ([]Sentence, error) {
	r := reader{file: file}
	for line := range strings.Lines(text) {
		r.line++
		if err := r.take(strings.TrimRight(line, " \t\r\n")); err != nil {
			return nil, err
		}
	}
	if err := r.endSentence(); err != nil {
		return nil, err
	}
	return r.sentences, nil
}

type reader struct {
	file      string
	line      int
	sentences []Sentence

	current Sentence
	text    []byte
	// lines holds the line of each word, and headless the line of one that has no head.
	lines    []int
	headless int
	// surface is the written token that the next word belongs to, and lastPart the number of its last word.
	surfaceStart, surfaceEnd, lastPart int
}

func (r *reader) take(line string) error {
	if line == "" {
		return r.endSentence()
	}
	if comment, ok := strings.CutPrefix(line, "#"); ok {
		key, value, _ := strings.Cut(comment, "=")
		switch strings.TrimSpace(key) {
		case "sent_id":
			r.current.ID = strings.TrimSpace(value)
		case "newpar", "newpar id", "newdoc", "newdoc id":
			r.current.NewParagraph = true
		}
		return nil
	}
	if found := strings.Count(line, "\t") + 1; found != columns {
		return diag.At(r.file, r.line, "a CoNLL-U line has %d columns, not %d", columns, found).WithHint("separate the columns with tabs")
	}
	fields := strings.Split(line, "\t")
	if strings.Contains(fields[columnID], ".") {
		return nil
	}
	first, last, isRange := strings.Cut(fields[columnID], "-")
	number := len(r.current.Tokens) + 1
	if first != strconv.Itoa(number) {
		return diag.At(r.file, r.line, "expected word %d, found %q", number, fields[columnID]).WithHint("put a blank line between sentences")
	}
	if number > maxWords {
		return diag.At(r.file, r.line, "the sentence has more than %d words, which is the limit", maxWords)
	}
	if fields[columnForm] == "" {
		return diag.At(r.file, r.line, "word %d has no form", number)
	}
	if number > r.lastPart {
		r.addSurface(fields)
	}
	if !isRange {
		return r.addWord(fields)
	}
	var err error
	if r.lastPart, err = strconv.Atoi(last); err != nil || r.lastPart < number {
		return diag.At(r.file, r.line, "%q is no range of words", fields[columnID])
	}
	return nil
}

func (r *reader) addSurface(fields []string) {
	r.surfaceStart = len(r.text)
	r.text = append(r.text, fields[columnForm]...)
	r.surfaceEnd = len(r.text)
	if !slices.Contains(strings.Split(fields[columnMisc], "|"), "SpaceAfter=No") {
		r.text = append(r.text, ' ')
	}
}

func (r *reader) addWord(fields []string) error {
	token := english.Token{
		Text: fields[columnForm], Lemma: given(fields[columnLemma]), UPOS: given(fields[columnUPOS]), XPOS: given(fields[columnXPOS]),
		Dep: given(fields[columnDep]), Head: english.Root, Start: r.surfaceStart, End: r.surfaceEnd,
	}
	if token.Lemma == "" {
		token.Lemma = token.Text
	}
	// A word that does not spell a part of its written token covers the rest of it.
	if strings.HasPrefix(string(r.text[r.surfaceStart:r.surfaceEnd]), token.Text) && token.Start+len(token.Text) < r.surfaceEnd {
		token.End = token.Start + len(token.Text)
		r.surfaceStart = token.End
	}
	if head, err := strconv.Atoi(fields[columnHead]); err == nil && head >= 0 {
		token.Head = head - 1
	} else if fields[columnHead] == "_" {
		r.headless = r.line
	} else {
		return diag.At(r.file, r.line, "the head %q is no word's number", fields[columnHead])
	}
	r.current.Tokens, r.lines = append(r.current.Tokens, token), append(r.lines, r.line)
	return nil
}

func given(field string) string {
	if field == "_" {
		return ""
	}
	return field
}

func (r *reader) endSentence() error {
	if r.lastPart > len(r.lines) {
		return diag.At(r.file, r.line, "the sentence ends before word %d, which a range names", r.lastPart)
	}
	if len(r.lines) == 0 {
		return nil
	}
	if err := r.checkTree(); err != nil {
		return err
	}
	r.current.Text, r.current.Line, r.current.Parsed = string(r.text[:r.surfaceEnd]), r.lines[0], r.headless == 0
	*r = reader{file: r.file, line: r.line, sentences: append(r.sentences, r.current)}
	return nil
}

// checkTree makes sure that following heads leads every word to a root.
func (r *reader) checkTree() error {
	tokens := r.current.Tokens
	reachedFrom := make([]int, len(tokens))
	for i := range tokens {
		at := i
		for at != english.Root && reachedFrom[at] == 0 {
			if tokens[at].Head >= len(tokens) {
				return diag.At(r.file, r.lines[at], "the head is word %d, but the sentence has %d words", tokens[at].Head+1, len(tokens))
			}
			reachedFrom[at], at = i+1, tokens[at].Head
		}
		if at != english.Root && reachedFrom[at] == i+1 {
			return diag.At(r.file, r.lines[at], "the heads of word %d lead back to it", at+1)
		}
	}
	return nil
}
