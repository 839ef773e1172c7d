package conllu

import (
	"cmp"
	"fmt"
	"io"
	"strings"
)

// Write prints a sentence and the blank line after it. If there are notes, each word's goes in its MISC column.
func Write(w io.Writer, s *Sentence, notes [][]string) error {
	var b strings.Builder
	if s.NewParagraph {
		b.WriteString("# newpar\n")
	}
	if s.ID != "" {
		fmt.Fprintf(&b, "# sent_id = %s\n", s.ID)
	}
	fmt.Fprintf(&b, "# text = %s\n", strings.Join(strings.Fields(s.Text), " "))
	for i, t := range s.Tokens {
		var misc []string
		if notes != nil {
			misc = append(misc, notes[i]...)
		}
		if i+1 < len(s.Tokens) && s.Tokens[i+1].Start == t.End {
			misc = append(misc, "SpaceAfter=No")
		}
		fmt.Fprintf(&b, "%d\t%s\t%s\t%s\t%s\t_\t%d\t%s\t_\t%s\n",
			i+1, t.Text, field(t.Lemma), field(t.UPOS), field(t.XPOS), t.Head+1, field(t.Dep), field(strings.Join(misc, "|")))
	}
	_, err := io.WriteString(w, b.String()+"\n")
	return err
}

func field(value string) string { return cmp.Or(value, "_") }
