package output

import (
	"encoding/binary"
	"strconv"
	"strings"
	"unicode/utf8"

	"procreason/graph"
)

// Safe spells out the control characters of s, but for newlines and tabs, so that a terminal shows them and does not obey them.
func Safe(s string) string { return escape(s, "\n\t") }

// Line is Safe for text that must stay on one line: newlines and tabs become \n and \t.
func Line(s string) string { return escape(s, "") }

// Clip shortens a text to so many characters, of which the last is then an ellipsis.
func Clip(length int, text string) string {
	if utf8.RuneCountInString(text) <= length {
		return text
	}
	return string([]rune(text)[:max(0, length-1)]) + "…"
}

func escape(s, keep string) string {
	if printableASCII(s) {
		return s
	}
	spelled := func(r rune) bool { return graph.IsControl(r) && !strings.ContainsRune(keep, r) }
	if utf8.ValidString(s) && !strings.ContainsFunc(s, spelled) {
		return s
	}
	var b strings.Builder
	for _, r := range s {
		if spelled(r) {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

func printableASCII(s string) bool {
	const ones = 0x0101010101010101
	for ; len(s) >= 8; s = s[8:] {
		// Among eight bytes, one below a space gets its top bit by the subtraction, and one above a tilde by the addition.
		if word := binary.LittleEndian.Uint64([]byte(s[:8])); (word|(word-' '*ones)|(word+ones))&(0x80*ones) != 0 {
			return false
		}
	}
	for i := range len(s) {
		if s[i]-' ' > '~'-' ' {
			return false
		}
	}
	return true
}
