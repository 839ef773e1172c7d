package prose

import (
	"slices"
	"strings"
)

// maxTermWords is the length of the longest term.
const maxTermWords = 6

// IsGlossary reports whether a heading announces terms with their definitions.
func IsGlossary(heading string) bool {
	heading = strings.ToLower(heading)
	return len(heading) < maxHeading && slices.ContainsFunc([]string{"glossary", "vocabulary", "terms", "definitions", "key words", "keywords", "words to know", "terminology"},
		func(name string) bool {
			return strings.Contains(heading, name) && !strings.Contains(heading, "terms of")
		})
}

// findGlossaries turns the lines under a glossary's heading into entries: "term: definition", or a bold term and its definition.
func findGlossaries(blocks []Block) []Block {
	if !slices.ContainsFunc(blocks, func(b Block) bool { return b.Kind == Heading && IsGlossary(b.Text) }) {
		return blocks
	}
	found := make([]Block, 0, len(blocks))
	rank := 0
	for i, block := range blocks {
		switch {
		case block.Kind == Heading && IsGlossary(block.Text):
			rank = block.Level
		case block.Kind == Heading && block.Level <= rank:
			rank = 0
		case rank > 0 && (block.Kind == Paragraph || block.Kind == ListItem):
			if entries := entriesOf(block); entries != nil {
				found = append(found, entries...)
				continue
			}
			// A term may be a heading of its own, with one paragraph under it.
			above, isLast := blocks[i-1], i+1 == len(blocks) || blocks[i+1].Kind == Heading
			if block.Kind == Paragraph && above.Kind == Heading && above.Level > rank && isLoneTerm(above.Text) && isLast {
				block.Kind, block.Term = GlossaryEntry, above.Text
			}
		}
		found = append(found, block)
	}
	return found
}

// entriesOf starts an entry at each line of the block that starts with a term. It returns nil if the first does not.
func entriesOf(block Block) []Block {
	var entries []Block
	var d draft
	starts := slices.Concat([]lineBreak{{0, block.Line}}, block.breaks, []lineBreak{{offset: len(block.Text)}})
	isBold := map[string]bool{}
	for _, phrase := range block.Bold {
		isBold[phrase] = true
	}
	for i, start := range starts[:len(starts)-1] {
		text := block.Text[start.offset:max(start.offset, starts[i+1].offset)]
		var bold []string // only those that start this line, as a block may have thousands
		for end := min(len(text), maxWrapped); end > 0 && len(isBold) > 0; end-- {
			if isBold[text[:end]] {
				bold = append(bold, text[:end])
			}
		}
		if term, definition, ok := SplitEntry(text, bold); ok {
			if len(entries) > 0 {
				d.fill(&entries[len(entries)-1])
			}
			entries = append(entries, Block{Kind: GlossaryEntry, Term: term, Aside: block.Aside})
			text = definition
		} else if i == 0 {
			return nil
		}
		d.add(text, start.line)
	}
	d.fill(&entries[len(entries)-1])
	return slices.DeleteFunc(entries, func(entry Block) bool { return entry.Text == "" })
}

// SplitEntry cuts a text that starts with a short or bold term into the term and what is said of it.
func SplitEntry(text string, bold []string) (term, definition string, ok bool) {
	for _, phrase := range bold {
		if rest, found := strings.CutPrefix(text, phrase); found && (rest == "" || strings.ContainsAny(rest[:1], " :.") || strings.HasPrefix(rest, "—")) {
			return strings.TrimRight(phrase, ":.–—- "), strings.TrimLeft(rest, ":.=–—- "), true
		}
	}
	if !strings.ContainsAny(text[:min(len(text), 64)], ":=–—-") {
		return "", "", false
	}
	parts := patterns().entry.FindStringSubmatch(text)
	if parts == nil || len(strings.Fields(parts[1])) > maxTermWords {
		return "", "", false
	}
	return parts[1], parts[2], true
}
