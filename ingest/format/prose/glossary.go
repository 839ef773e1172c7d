package prose

import (
	"slices"
	"strings"

	"procreason/ingest/english/words"
	"procreason/ingest/format/textfile"
)

var glossaryHeadings = words.Named("glossary-heading")

// maxTermWords is the length of the longest term.
const maxTermWords = 6

// IsGlossary reports whether a heading announces terms with their definitions.
func IsGlossary(heading string) bool {
	heading = strings.ToLower(heading)
	return len(heading) < maxHeading && slices.ContainsFunc(glossaryHeadings.All(),
		func(name string) bool {
			return strings.Contains(heading, name) && !strings.Contains(heading, "terms of")
		})
}

// readFlashcards reads a text of lines with a term, a tab and a definition, as Quizlet and Anki export them.
// It returns nil for any other text. A title may stand above the cards.
func readFlashcards(file textfile.File) (blocks []Block) {
	if !strings.Contains(file.Text, "\t") {
		return nil
	}
	cards := 0
	for number, line := range file.Lines {
		term, definition, _ := strings.Cut(strings.TrimRight(line, " \t"), "\t")
		term = strings.Trim(textfile.Clean(term), `"`)
		block := Block{Kind: GlossaryEntry, Term: term, Line: number, Text: strings.Trim(textfile.Clean(definition), `"`)}
		isTerm := len(term) > len("a)") && strings.Count(term, " ") < maxTermWords && !endsSentence(term) && !patterns().item.MatchString(term+" x")
		switch {
		case term == "" && block.Text == "", cards == 0 && strings.HasPrefix(line, "#") && strings.Contains(line, ":"): // Anki's settings
			continue
		case len(blocks) == 0 && block.Text == "" && isTerm:
			block = Block{Kind: Heading, Level: 1, Text: term, Line: number}
		case !isTerm || block.Text == "" || strings.Contains(definition, "\t"):
			return nil
		default:
			cards++
		}
		blocks = append(blocks, block)
	}
	if cards < 2 {
		return nil
	}
	return blocks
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
