package library

import (
	"slices"
	"strings"

	"procreason/ingest/process"
	"procreason/query/diag"
)

// statementLabels maps each heading that states structure to what it says.
var statementLabels = map[string]process.Statement{
	"needs":       {Aspect: process.Needs, Sign: 1},
	"makes":       {Aspect: process.Makes, Sign: 1},
	"changes":     {Aspect: process.Changes, Sign: 1},
	"moves":       {Aspect: process.Moves, Sign: 1},
	"faster with": {Aspect: process.Rate, Sign: 1},
	"slower with": {Aspect: process.Rate, Sign: -1},
	"causes":      {Aspect: process.Causes, Sign: 1},
	"prevents":    {Aspect: process.Causes, Sign: -1},
	"law":         {Aspect: process.Law},
}

// statements adds to p what one line of structure says. The line's heading gives the kind.
func (r *reader) statements(p *process.Process, label, value string, kind process.Statement) error {
	separators := ",;"
	if kind.Aspect == process.Changes || kind.Aspect == process.Moves || kind.Aspect == process.Law {
		separators = ";"
	}
	items := list(strings.TrimSuffix(value, "."), separators)
	if len(items) == 0 {
		return diag.At(r.file, r.line, "%q names nothing", label+":").WithHint("list the things on the same line, with commas between them")
	}
	for _, item := range items {
		s, words := kind, strings.Fields(item)
		s.Line = r.line
		switch s.Aspect {
		case process.Changes, process.Moves:
			if !readEnds(&s, words) {
				return diag.At(r.file, r.line, "%q does not name one thing and its ends", item).
					WithHint(`write "changes: water from liquid to gas" or "moves: sap to the leaves", with ";" before another`)
			}
		case process.Law:
			if !readLaw(&s, words) {
				return diag.At(r.file, r.line, "%q is not a law of more and less", item).WithHint(`write "law: more mass gives less acceleration"`)
			}
		default:
			if len(words) > 1 && words[0] == "and" { // the last of "heat, light, and water"
				words = words[1:]
			}
			s.Thing = strings.Join(words, " ")
		}
		p.Statements = append(p.Statements, s)
	}
	return nil
}

func indexOf(words []string, wanted ...string) int {
	return slices.IndexFunc(words, func(word string) bool { return slices.Contains(wanted, strings.ToLower(word)) })
}

// readEnds reads "water from the soil to the roots". Either end may be missing, and they may come in either order.
func readEnds(s *process.Statement, words []string) bool {
	var thing, from, to []string
	part, ends := &thing, 0
	for _, word := range words {
		switch strings.ToLower(word) {
		case "from":
			part, ends = &from, ends+1
		case "to", "into", "onto":
			part, ends = &to, ends+1
		default:
			*part = append(*part, word)
		}
	}
	s.Thing, s.From, s.To = strings.Join(thing, " "), strings.Join(from, " "), strings.Join(to, " ")
	return s.Thing != "" && ends > 0 && ends == min(len(from), 1)+min(len(to), 1)
}

// readLaw reads "more mass gives less acceleration".
func readLaw(s *process.Statement, words []string) bool {
	verb := indexOf(words, "gives", "give", "means", "mean")
	if verb < 2 || len(words) < verb+3 {
		return false
	}
	s.Thing, s.To = strings.Join(words[1:verb], " "), strings.Join(words[verb+2:], " ")
	s.Sign = signOf(words[0]) * signOf(words[verb+1])
	return s.Sign != 0
}

func signOf(word string) int {
	switch strings.ToLower(word) {
	case "more":
		return 1
	case "less", "fewer":
		return -1
	}
	return 0
}
