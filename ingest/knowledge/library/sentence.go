package library

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"procreason/ingest/process"
	"procreason/query/diag"
)

var roleMark = regexp.MustCompile(`\[\s*(\pL[\pL\d _-]*?)\s*:\s*([^\[\]]*?)\s*\]`)

// sentence takes the role marks out of a sentence and adds it to p.
func (r *reader) sentence(p *process.Process, marked string) error {
	if marked == "" {
		return nil
	}
	marked = hideEscaped.Replace(marked)
	frame := process.Frame{Line: r.line, Kind: r.kind}
	var text strings.Builder
	done, stray := 0, false
	takeUpTo := func(end int) {
		stray = stray || strings.ContainsAny(marked[done:end], "[]")
		text.WriteString(unescape(marked[done:end]))
	}
	for _, at := range roleMark.FindAllStringSubmatchIndex(marked, -1) {
		role, words := strings.ToLower(marked[at[2]:at[3]]), unescape(marked[at[4]:at[5]])
		if words == "" {
			return diag.At(r.file, r.line, "the role %s has no words", role)
		}
		takeUpTo(at[0])
		frame.Fillers = append(frame.Fillers, process.Filler{Role: role, Text: words, Start: text.Len()})
		text.WriteString(words)
		done = at[1]
	}
	if takeUpTo(len(marked)); stray {
		return diag.At(r.file, r.line, "a square bracket belongs to no role").
			WithHint(`mark a role as [input: liquid water], and never one inside another; write a bracket of the text as \[ or \]`)
	}
	frame.Text = text.String()
	p.Frames = append(p.Frames, frame)
	return nil
}

// origin reads "notes/soil.md:12", which says where the sentence above was found.
func (r *reader) origin(p *process.Process, value string) error {
	if len(p.Frames) == 0 || p.Frames[len(p.Frames)-1].Origin.File != "" {
		return diag.At(r.file, r.line, `this "from:" has no sentence of its own above it`).WithHint("if you deleted a sentence, delete this line too")
	}
	origin := process.Origin{File: value}
	if colon := strings.LastIndexByte(value, ':'); colon > 0 {
		if line, err := strconv.Atoi(value[colon+1:]); err == nil {
			origin = process.Origin{File: value[:colon], Line: line}
		}
	}
	origin.File = unescape(hideEscaped.Replace(origin.File))
	p.Frames[len(p.Frames)-1].Origin = origin
	return nil
}

// hideEscaped spells the three short escapes as character codes, so that every bracket that is left marks a role.
var hideEscaped = strings.NewReplacer(`\\`, `\u005c`, `\[`, `\u005b`, `\]`, `\u005d`)

var characterCode = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\u[0-9a-f]{4}`) })

func unescape(text string) string {
	if !strings.Contains(text, `\u`) {
		return text
	}
	return characterCode().ReplaceAllStringFunc(text, func(code string) string {
		character, _ := strconv.ParseUint(code[len(`\u`):], 16, 16) // the pattern has checked the digits
		return string(rune(character))
	})
}

// escape makes a text safe on one line of a process file.
func escape(text string) string {
	var safe strings.Builder
	for _, r := range text {
		switch {
		case r == '\\' || r == '[' || r == ']':
			safe.WriteString(`\` + string(r))
		case unicode.IsControl(r), unicode.IsSpace(r) && r != ' ':
			fmt.Fprintf(&safe, `\u%04x`, r)
		default:
			safe.WriteRune(r)
		}
	}
	return safe.String()
}

// keepEnds spells a space at either end of an escaped text as a code, which the reader does not trim.
func keepEnds(text string) string {
	if rest, ok := strings.CutPrefix(text, " "); ok {
		text = `\u0020` + rest
	}
	if rest, ok := strings.CutSuffix(text, " "); ok {
		text = rest + `\u0020`
	}
	return text
}

// Sentence returns a frame as a process file holds it: a line with its roles marked and, if it has an origin, a line for that.
// Marks cannot nest, so of two fillers that overlap only the first is written.
func Sentence(frame process.Frame) string {
	fillers := slices.SortedStableFunc(slices.Values(frame.Fillers), func(a, b process.Filler) int { return cmp.Compare(a.Start, b.Start) })
	var marked strings.Builder
	done := 0
	for _, f := range fillers {
		if f.Start >= done && f.Start < len(frame.Text) && f.Text != "" && strings.HasPrefix(frame.Text[f.Start:], f.Text) {
			fmt.Fprintf(&marked, "%s[%s: %s]", escape(frame.Text[done:f.Start]), f.Role, keepEnds(escape(f.Text)))
			done = f.Start + len(f.Text)
		}
	}
	lines := "- " + keepEnds(marked.String()+escape(frame.Text[done:])) + "\n"
	if frame.Origin.File != "" {
		lines += fmt.Sprintf("  from: %s:%d\n", keepEnds(escape(frame.Origin.File)), frame.Origin.Line)
	}
	return lines
}
