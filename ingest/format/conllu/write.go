package conllu

import (
	"cmp"
	"fmt"
	"strings"
)

// Format returns a sentence's lines and the blank line after them. If there are notes, each word's go in its MISC column.
func Format(s *Sentence, notes [][]string) string {
	var comments, text, words strings.Builder
	// Words before the place rangeEnd are parts of a written token that has a line of its own.
	rangeEnd := 0
	spaceAfter := func(i int) bool { return i+1 == len(s.Tokens) || s.Tokens[i+1].Start != s.Tokens[i].End }
	write := func(form string, last int) (misc []string) {
		if text.WriteString(form); spaceAfter(last) {
			text.WriteByte(' ')
			return nil
		}
		return []string{"SpaceAfter=No"}
	}
	for i, t := range s.Tokens {
		if end := contractionEnd(s, i); i >= rangeEnd && end > i+1 {
			form := s.Text[t.Start:s.Tokens[end-1].End]
			fmt.Fprintf(&words, "%d-%d\t%s\t_\t_\t_\t_\t_\t_\t_\t%s\n", i+1, end, form, field(strings.Join(write(form, end-1), "")))
			rangeEnd = end
		}
		var misc []string
		if notes != nil {
			misc = append(misc, notes[i]...)
		}
		if i >= rangeEnd {
			misc = append(misc, write(t.Text, i)...)
		}
		fmt.Fprintf(&words, "%d\t%s\t%s\t%s\t%s\t_\t%d\t%s\t_\t%s\n",
			i+1, t.Text, field(t.Lemma), field(t.UPOS), field(t.XPOS), t.Head+1, field(t.Dep), field(strings.Join(misc, "|")))
	}
	if s.NewParagraph {
		comments.WriteString("# newpar\n")
	}
	if s.ID != "" {
		comments.WriteString("# sent_id = " + s.ID + "\n")
	}
	return comments.String() + "# text = " + strings.TrimSuffix(text.String(), " ") + "\n" + words.String() + "\n"
}

// contractionEnd returns the place after the words that share one written token with word i without spelling it, as "will" and "not" share "won't".
func contractionEnd(s *Sentence, i int) int {
	end := i + 1
	for end < len(s.Tokens) && s.Tokens[end].Start < s.Tokens[end-1].End {
		end++
	}
	// In "don't" as "do" and "not", the first word spells its part and the second does not.
	if end < len(s.Tokens) && end == i+1 && s.Tokens[end].Start == s.Tokens[i].End {
		if next := s.Tokens[end]; next.End <= len(s.Text) && s.Text[next.Start:next.End] != next.Text {
			return contractionEnd(s, end)
		}
	}
	return end
}

func field(value string) string { return cmp.Or(value, "_") }
