package questions

import (
	"slices"
	"strings"

	"procreason/ingest/format/textfile"
)

// tableStyle is the style of the options in a Markdown table.
var tableStyle = style{first: 'A', close: '|'}

func isTableRow(text string) bool {
	text = strings.TrimSpace(text)
	return strings.HasPrefix(text, "|") && !strings.HasPrefix(text, "||")
}

// isTableRule reports whether a row holds no text, as the one below a header does.
func isTableRule(text string) bool { return isTableRow(text) && strings.Trim(text, "|-: \t") == "" }

// tableRow is a row of a Markdown table, with its line.
type tableRow struct {
	cells  []string
	number int
}

// tableOption is an option's label and text, with their marks of Markdown.
type tableOption struct {
	label, text string
	number      int
}

// readOptionTable reads the table that comes next, if it holds options, as one line for each.
func (s *lines) readOptionTable(afterGap bool) bool {
	const mostRows = MaxOptions + 2
	var rows []tableRow
	unread, number := s.unread, s.number
	for number-s.number <= mostRows {
		raw, rest, _ := strings.Cut(unread, "\n")
		if !isTableRow(raw) || len(raw) > maxLength {
			break
		}
		if unread, number = rest, number+1; !isTableRule(raw) {
			inner := strings.TrimSuffix(strings.TrimSpace(raw)[1:], "|")
			cells := strings.Split(inner, "|")
			for i := range cells {
				cells[i] = textfile.Squeeze(cells[i])
			}
			rows = append(rows, tableRow{cells, number})
		}
	}
	if len(rows) == 0 || number-s.number > mostRows {
		return false
	}
	for _, layout := range []func([]tableRow) []tableOption{optionPerRow, optionPerColumn, optionPerCell} {
		if options := layout(rows); areInTurn(options) {
			for place, option := range options {
				l := readLine("(" + letter(place) + ") " + option.text)
				l.marker.style, l.number, l.afterGap = tableStyle, option.number, afterGap && place == 0
				s.window = append(s.window, &l)
			}
			s.unread, s.number = unread, number
			return true
		}
	}
	return false
}

// areInTurn reports whether the labels are A, B and so on, and each has a text.
func areInTurn(options []tableOption) bool {
	for place, option := range options {
		if plainLabel(option.label) != letter(place) || option.text == "" {
			return false
		}
	}
	return len(options) >= minOptions
}

// optionPerRow reads rows such as "| A | heat |". Where an option has several cells, each is named by its heading.
func optionPerRow(rows []tableRow) (options []tableOption) {
	var header []string
	if plainLabel(rows[0].cells[0]) != letter(0) {
		header, rows = rows[0].cells, rows[1:]
	}
	for _, row := range rows {
		cells := slices.Clone(row.cells)
		for i := 1; len(cells) > 2 && i < min(len(cells), len(header)); i++ {
			if cells[i] != "" && header[i] != "" {
				cells[i] = header[i] + ": " + cells[i]
			}
		}
		options = append(options, tableOption{cells[0], strings.Join(slices.DeleteFunc(cells[1:], isEmpty), "; "), row.number})
	}
	return options
}

// optionPerColumn reads a row of labels above a row of texts.
func optionPerColumn(rows []tableRow) (options []tableOption) {
	if len(rows) == 2 && len(rows[0].cells) == len(rows[1].cells) {
		for i, label := range rows[0].cells {
			options = append(options, tableOption{label, rows[1].cells[i], rows[1].number})
		}
	}
	return options
}

// optionPerCell reads a grid of cells such as "A. heat", whether they run across it or down.
func optionPerCell(rows []tableRow) (options []tableOption) {
	for _, row := range rows {
		for _, cell := range slices.DeleteFunc(slices.Clone(row.cells), isEmpty) {
			label, text, _ := strings.Cut(cell, " ")
			options = append(options, tableOption{label, text, row.number})
		}
	}
	slices.SortStableFunc(options, func(a, b tableOption) int { return strings.Compare(plainLabel(a.label), plainLabel(b.label)) })
	return options
}
