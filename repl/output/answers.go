package output

import (
	"cmp"
	"fmt"
	"io"

	"procreason/reason"
	"procreason/reason/answer"
	"procreason/reason/open"
)

// AnswerColumns say what is printed of each answer.
type AnswerColumns struct {
	Key, Explanation bool
	// Origin adds the basis, file and line of answers to questions without options.
	Origin bool
	// Support adds what the course text says of the key. Doubtful leaves out the questions whose keys it supports.
	Support, Doubtful bool
	// Top is how many processes are listed for a question without options; 0 lists all.
	Top int
}

// AnswerWriter prints answers as rows or, for explanations and checked keys in the table format, as paragraphs.
type AnswerWriter struct {
	AnswerColumns
	out     io.Writer
	format  Format
	rows    *Writer
	started bool
}

// NewAnswerWriter returns a printer of answers.
func NewAnswerWriter(out io.Writer, format Format, columns AnswerColumns) *AnswerWriter {
	p := &AnswerWriter{AnswerColumns: columns, out: out, format: format}
	names := []string{"id", "answer", "text", "confidence"}
	if columns.Key {
		names = append(names, "key", "correct")
	}
	if columns.Explanation {
		names = append(names, "explanation")
	}
	if columns.Origin {
		names = append(names, "basis", "file", "line")
	}
	if columns.Support {
		names = append(names, "support", "support_reason", "support_sentence", "support_file", "support_line")
	}
	if !columns.Explanation && !columns.Support || format != Table {
		p.rows = New(out, format, names...)
	}
	return p
}

// Write prints one answer.
func (p *AnswerWriter) Write(a *reason.Answer) error {
	if p.Doubtful && !a.Support.Doubtful() {
		return nil
	}
	if p.rows == nil {
		return p.paragraph(a)
	}
	choice, _ := a.Choice()
	listed := []answer.Scored{choice}
	if len(a.Question.Options) == 0 && len(a.Ranking) > 0 {
		if listed = a.Ranking; p.Top > 0 {
			listed = listed[:min(p.Top, len(listed))]
		}
	}
	for i, option := range listed {
		if p.format == Table && option.Text == option.Label && a.Origin.Basis != "" { // a reader needs a long answer only once
			option.Text = ""
		}
		cells := []Cell{Text(a.Question.ID), OptionalText(option.Label), OptionalText(option.Text), Fixed(option.Confidence, 3)}
		switch {
		case p.Key && a.Question.Key != "":
			cells = append(cells, Text(a.Question.Key), Bool(a.Correct()))
		case p.Key:
			cells = append(cells, OptionalText(a.Question.Solution), Cell{})
		}
		if p.Explanation {
			cell, err := p.explanation(a, i == 0)
			if err != nil {
				return err
			}
			cells = append(cells, cell)
		}
		if p.Origin {
			cells = append(cells, originCells(a.Origin, i == 0)...)
		}
		if p.Support {
			cells = append(cells, supportCells(a.Support)...)
		}
		if err := p.rows.Row(cells...); err != nil {
			return err
		}
	}
	return nil
}

func originCells(origin open.Origin, isAnswer bool) []Cell {
	switch {
	case !isAnswer:
		return make([]Cell, 3)
	case origin.File == "":
		return []Cell{OptionalText(origin.Basis), {}, {}}
	}
	return []Cell{Text(origin.Basis), Text(origin.File), Int(origin.Line)}
}

func (p *AnswerWriter) explanation(a *reason.Answer, isAnswer bool) (Cell, error) {
	switch {
	case !isAnswer:
		return Cell{}, nil
	case !p.format.IsJSON():
		return Text(a.Explanation.String()), nil
	}
	encoded, err := marshal(a.Explanation, "")
	return Cell{string(encoded), literal}, err
}

func (p *AnswerWriter) paragraph(a *reason.Answer) error {
	text := fmt.Sprintf("%s. %s\n", a.Question.ID, a.Question.Stem)
	if p.started {
		text = "\n" + text
	}
	p.started = true
	if p.Explanation {
		text += a.Explanation.String()
	}
	switch {
	case p.Support:
		text += supportLines(a)
	case a.Correct():
		text += "the key agrees\n"
	case a.Question.Key != "" || a.Question.Solution != "":
		text += "the key says " + cmp.Or(a.Question.Key, a.Question.Solution) + "\n"
	}
	_, err := io.WriteString(p.out, Safe(text))
	return err
}

// Close prints what is left.
func (p *AnswerWriter) Close() error {
	if p.rows == nil {
		return nil
	}
	return p.rows.Close()
}
