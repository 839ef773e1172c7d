package conllu

import (
	"cmp"
	"fmt"
	"strings"
)

// Format returns a sentence's lines and the blank line after them. If there are notes, each word's go in its MISC column.
func Format(s *Sentence, notes [][]string) string {
	var comments, text, words strings.Builder
	for i, t := range s.Tokens {
		var misc []string
		if notes != nil {
			misc = append(misc, notes[i]...)
		}
		text.WriteString(t.Text)
		if i+1 < len(s.Tokens) && s.Tokens[i+1].Start == t.End {
			misc = append(misc, "SpaceAfter=No")
		} else if i+1 < len(s.Tokens) {
			text.WriteByte(' ')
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
	return comments.String() + "# text = " + text.String() + "\n" + words.String() + "\n"
}

func field(value string) string { return cmp.Or(value, "_") }
