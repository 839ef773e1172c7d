package dialect

import (
	"cmp"
	"strings"
	"unicode"
)

// keys returns what a reader sees of ++ctrl+c++, which is Ctrl+C, and its length. The pluses of "C++" open nothing.
func keys(rest []byte, before rune) (shown string, length int) {
	if len(rest) < 2 || rest[1] != '+' || before == '+' || unicode.IsLetter(before) || unicode.IsDigit(before) {
		return "", 0
	}
	m := patterns().keys.FindSubmatch(rest)
	if m == nil {
		return "", 0
	}
	names := strings.Split(string(m[1]), "+")
	for i, name := range names {
		if names[i] = strings.Trim(name, `"`); name[0] != '"' {
			names[i] = strings.ToUpper(name[:1]) + name[1:]
		}
	}
	return strings.Join(names, "+"), len(m[0])
}

// script returns the text of the subscript in H~2~O or the superscript in m^2^, and its length.
// After a digit the marks stay, or 10^3^ would become 103. Only the endings of 1^st^ and the like lose them there.
func script(rest []byte, before rune) (shown string, length int) {
	m := patterns().script.FindSubmatch(rest)
	if m == nil {
		return "", 0
	}
	shown = cmp.Or(string(m[1]), string(m[2]))
	if unicode.IsLetter(before) || before == ')' || unicode.IsDigit(before) && !strings.ContainsAny(shown, "0123456789") {
		return shown, len(m[0])
	}
	return "", 0
}

// edit reads a mark of CriticMarkup into a node, as if the edit were accepted, and returns its length or 0.
func (p inlineParser) edit(node *Inline, rest []byte, offset int) int {
	for _, marks := range [][2]string{{"{++", "++}"}, {"{==", "==}"}, {"{--", "--}"}, {"{~~", "~~}"}, {"{>>", "<<}"}} {
		content, length := p.enclosed(rest, offset, marks[0], marks[1])
		if length == 0 {
			continue
		}
		switch marks[0] {
		case "{++", "{==":
			node.Shown = content
		case "{~~":
			_, node.Shown, _ = strings.Cut(content, "~>")
		case "{>>":
			node.Comment = content
		}
		return length
	}
	return 0
}
