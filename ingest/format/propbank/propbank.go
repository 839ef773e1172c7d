// Package propbank reads PropBank's annotation, one sentence to a line of JSON, for training and measuring events.
package propbank

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"procreason/ingest/english"
	"procreason/ingest/format/textfile"
	"procreason/query/diag"
)

// Sentence is a treebank sentence's words and predicates.
type Sentence struct {
	Words      []string    `json:"words"`
	Predicates []Predicate `json:"preds"`
	Line       int         `json:"-"`
}

// Predicate is a verb, noun or adjective with its arguments.
type Predicate struct {
	// Word is the predicate's number in the sentence, from 1.
	Word int `json:"id"`
	// Classes holds the numbers of the VerbNet classes of the predicate's sense, such as 22.1-2.
	Classes   []string   `json:"vn"`
	Arguments []Argument `json:"args"`
}

// Argument is a labelled span.
type Argument struct {
	Label string
	Span  english.Span
}

// UnmarshalJSON reads [label, first word, last word].
func (a *Argument) UnmarshalJSON(data []byte) error {
	if err := json.Unmarshal(data, &[]any{&a.Label, &a.Span.From, &a.Span.To}); err != nil {
		return err
	}
	a.Span.From--
	return nil
}

// IsCore reports whether the argument is one of ARG0 to ARG5, and not a modifier, a continuation or the verb.
func (a Argument) IsCore() bool {
	return len(a.Label) == len("ARG0") && strings.HasPrefix(a.Label, "ARG") && a.Label[3] >= '0' && a.Label[3] <= '9'
}

// Read reads a file.
func Read(path string) ([]Sentence, error) {
	file, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	return parse(file)
}

func parse(file textfile.File) ([]Sentence, error) {
	var sentences []Sentence
	for number, line := range file.Lines {
		if strings.TrimSpace(line) == "" {
			continue
		}
		s := Sentence{Line: number}
		if err := json.Unmarshal([]byte(line), &s); err != nil {
			return nil, diag.At(file.Name, s.Line, "not a PropBank sentence: %v", err)
		}
		if err := s.check(); err != nil {
			return nil, diag.At(file.Name, s.Line, "%v", err)
		}
		sentences = append(sentences, s)
	}
	return sentences, nil
}

func (s *Sentence) check() error {
	if len(s.Words) == 0 {
		return errors.New(`the sentence has no "words"`)
	}
	for _, p := range s.Predicates {
		if p.Word < 1 || p.Word > len(s.Words) {
			return fmt.Errorf("a predicate is word %d of %d", p.Word, len(s.Words))
		}
		for _, a := range p.Arguments {
			if a.Span.From < 0 || a.Span.To <= a.Span.From || a.Span.To > len(s.Words) {
				return fmt.Errorf("%s is words %d to %d of %d", a.Label, a.Span.From+1, a.Span.To, len(s.Words))
			}
		}
	}
	return nil
}
