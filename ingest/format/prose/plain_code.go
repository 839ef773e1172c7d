package prose

import (
	"strings"
	"unicode"
)

// takeCode blanks the lines of a plain text that are code, and returns that code by the index of its first line.
func takeCode(lines []string) map[int]Code {
	found := map[int]Code{}
	above, canFence := "", true
	for i := 0; i < len(lines); i++ {
		line := strings.TrimSpace(lines[i])
		code, from, length := Code{}, i, 0
		switch language, fenced := strings.CutPrefix(line, "```"); {
		case line == "":
			continue
		case fenced:
			// A fence that is never closed hides nothing.
			if lines[i], from, code.Language = "", i+1, strings.ToLower(strings.TrimSpace(language)); canFence {
				length, canFence = fencedLength(lines[from:])
			}
		case strings.HasPrefix(line, "$ ") && len(line) > 2 && !unicode.IsDigit(rune(line[2])):
			length = runLength(lines[i:], indentOf(lines[i]))
		case strings.HasSuffix(above, ":") && indentOf(lines[i]) > textIndentOf(above) && looksLikeCode(line):
			length = runLength(lines[i:], textIndentOf(above)+1)
		}
		if length == 0 {
			above = strings.TrimRight(lines[i], " \t")
			continue
		}
		margin := lines[from][:len(lines[from])-len(strings.TrimLeft(lines[from], " \t"))]
		for j := from; j < from+length; j++ {
			lines[j] = strings.TrimPrefix(lines[j], margin)
		}
		code.Text, code.Line = strings.Join(lines[from:from+length], "\n"), from+1
		found[i] = code
		clear(lines[from : from+length])
		i, above = from+length-1, ""
	}
	return found
}

// fencedLength counts the lines up to a closing fence, which it blanks.
func fencedLength(lines []string) (length int, closed bool) {
	for i, line := range lines {
		if strings.HasPrefix(strings.TrimSpace(line), "```") {
			lines[i] = ""
			return i, true
		}
	}
	return 0, false
}

// runLength counts the lines up to one that is empty, is indented less, or reads as a sentence or a list item.
func runLength(lines []string, indent int) int {
	for i, line := range lines {
		bare := strings.TrimSpace(line)
		if i > 0 && (bare == "" || indentOf(line) < indent || patterns().item.MatchString(bare) || indent == 0 && !startsLower(bare) && endsSentence(bare)) {
			return i
		}
	}
	return len(lines)
}

func indentOf(line string) int {
	margin := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	return len(margin) + 7*strings.Count(margin, "\t")
}

// textIndentOf is the indent of a line's words, which a list item's marker adds to.
func textIndentOf(line string) int {
	return indentOf(line) + len(patterns().item.FindString(strings.TrimSpace(line)))
}

// looksLikeCode tells a command from the indented words that may also follow a colon.
func looksLikeCode(line string) bool {
	fields := strings.Fields(line)
	functionWords := 0
	for _, field := range fields {
		if endsInFunctionWord(field) {
			functionWords++
		}
	}
	isOdd := strings.ContainsAny(line, "/=_|<>$\\") || strings.Contains(line, " -")
	return !patterns().item.MatchString(line) && (startsLower(line) || strings.ContainsAny(line[:1], "./#%$>~")) &&
		(isOdd || !endsSentence(line) && !strings.Contains(line, ",") && len(fields) <= 4) && 3*functionWords < len(fields)+1
}
