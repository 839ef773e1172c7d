package document

import (
	"strings"

	"procreason/ingest/english/words"
	"procreason/ingest/format/prose"
	"procreason/ingest/process"
)

// isTerm reports whether a phrase could be the name of something.
func isTerm(phrase string) bool {
	const maxWords = 5
	phrase = process.Plain(phrase)
	parts := words.Split(phrase)
	if len(phrase) < 3 || len(parts) == 0 || len(parts) > maxWords || strings.ContainsAny(phrase, "=?!,;:<>/") || phrase[0] >= '0' && phrase[0] <= '9' {
		return false
	}
	first, last := parts[0], parts[len(parts)-1]
	if words.IsFunctionWord(first) || words.IsFunctionWord(last) || pointingWords.Has(first) {
		return false
	}
	numbered := last[0] >= '0' && last[0] <= '9' && numberedParts.Has(first)
	return !numbered && (len(parts) > 1 && !isOneOf(first, "step", "example", "note") || !vagueNouns.Has(first) && !vagueNouns.Has(formOf(first)))
}

// spellingsOf returns the names in a glossary's term: "adenosine triphosphate (ATP)" has two.
func spellingsOf(term string) []string {
	main, aside, _ := strings.Cut(term, "(")
	aside, rest, _ := strings.Cut(aside, ")")
	if main = strings.TrimSpace(main + strings.TrimSpace(rest)); formOfName(main) == "" {
		return nil
	}
	// Other asides give a symbol, a pronunciation or a field.
	if alias, ok := strings.CutPrefix(aside, "or "); ok || len(aside) > 2 && aside == strings.ToUpper(aside) && isTerm(aside) {
		return []string{main, alias}
	}
	return []string{main}
}

// leadingTerm returns the term of a block that reads like a glossary's entry, such as "Melting: a solid turns to liquid".
func leadingTerm(block *prose.Block) string {
	if block.Kind == prose.GlossaryEntry {
		return block.Term
	}
	if block.Kind != prose.Paragraph && block.Kind != prose.ListItem {
		return ""
	}
	term, definition, ok := prose.SplitEntry(block.Text, block.Bold)
	if !ok || !isTerm(term) || strings.Count(definition, " ") < 2 || !strings.ContainsAny(block.Text[len(term):len(block.Text)-len(definition)], ":–—-") {
		return ""
	}
	if len(block.Bold) == 0 && !happens(process.Plain(term)) {
		return ""
	}
	return term
}

// headingTerm returns what a heading is about: "photosynthesis" for "5.1 What is photosynthesis?".
func headingTerm(heading string) string {
	heading = strings.ToLower(heading)
	if _, title, ok := strings.Cut(heading, ": "); ok && strings.ContainsAny(heading[:len(heading)-len(title)], "0123456789") {
		heading = title
	}
	heading = strings.TrimLeft(heading, "0123456789.) ")
	for _, opening := range headingOpenings.All() {
		heading = strings.TrimPrefix(heading, opening+" ")
	}
	return process.Plain(strings.TrimSuffix(strings.TrimSuffix(heading, " works"), " happens"))
}
