package browser

import (
	"cmp"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/ingest/process"
	"procreason/query/logic"
)

// nameIndex holds the names that are searched by any of their words.
type nameIndex struct {
	processes, files nameList
	// iris holds imported nodes, sorted by the last part of their names.
	iris nameList
}

type nameList []name

// name is what a process or a file is called.
type name struct {
	text, of string
	// plain is the text as it is compared, with a space before each word.
	plain string
	// key is the same whatever the endings: see process.Key. It is set only for the text that is searched for.
	key string
}

func plainName(text string) string {
	return " " + strings.Join(strings.FieldsFunc(folded(process.Plain(text)), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), " ")
}

func nameOf(text string) name {
	return name{text: text, plain: plainName(text), key: process.Key(text)}
}

func readNames(v *graph.Snapshot, guides []guideRow) *nameIndex {
	index := &nameIndex{}
	each := func(p *vocab.Predicate, add func(process, text string)) {
		if relation := v.Relation(graph.KeyOf(p)); relation != nil {
			for pair := range slices.Chunk(relation.All(), 2) {
				add(v.Term(pair[0]).Text, v.Term(pair[1]).Text)
			}
		}
	}
	each(vocab.Alias, func(of, text string) {
		index.processes = append(index.processes, name{text: text, of: of, plain: plainName(text)})
	})
	each(vocab.AliasKey, func(of, key string) { index.processes = append(index.processes, name{text: of, of: of, key: key}) })
	for _, g := range guides {
		index.files = append(index.files, name{text: g.Task, of: g.File, plain: plainName(g.Task)})
	}
	for _, s := range v.Sources() {
		if filepath.IsAbs(s.Name) {
			index.files = append(index.files, name{text: filepath.Base(s.Name), of: s.Name, plain: plainName(filepath.Base(s.Name))})
		}
	}
	const mostIRIs = 50_000 // of more, the rest are found only from their start
	for _, iri := range v.AtomsWithPrefix("http", mostIRIs) {
		if local := localName(iri); local != iri {
			index.iris = append(index.iris, name{of: iri, plain: folded(local)})
		}
	}
	slices.SortStableFunc(index.iris, func(a, b name) int { return strings.Compare(a.plain, b.plain) })
	return index
}

// irisEnding returns the first few IRIs whose last part starts with a text.
func (index *nameIndex) irisEnding(text string, few int) (nodes []graph.Term) {
	text = folded(text)
	at, _ := slices.BinarySearchFunc(index.iris, text, func(n name, text string) int { return strings.Compare(n.plain, text) })
	for ; at < len(index.iris) && len(nodes) < few && strings.HasPrefix(index.iris[at].plain, text); at++ {
		nodes = append(nodes, graph.Atom(index.iris[at].of))
	}
	return nodes
}

// matching returns the best name of each thing that fits: the very name, the same but for endings, its start, the start
// of a word in it, any part of it, or its words in any order.
func (names nameList) matching(wanted name) nameList {
	const leastPart = 5
	words := strings.Fields(wanted.plain)
	if len(words) == 0 {
		return nil
	}
	return names.ranked(func(n name) int {
		switch {
		case n.plain == wanted.plain:
			return 0
		case n.key != "" && n.key == wanted.key:
			return 1
		case !strings.Contains(n.plain, words[0]):
			return -1
		case strings.HasPrefix(n.plain, wanted.plain):
			return 2
		case strings.Contains(n.plain, wanted.plain):
			return 3
		case len(wanted.plain) > leastPart && strings.Contains(n.plain, wanted.plain[1:]):
			return 4
		case !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(n.plain, " "+word) }):
			return 5
		}
		return -1
	})
}

// near returns the names that a slip or two of the fingers would turn into a text, or of which they would so turn a word.
func (names nameList) near(wanted name) nameList {
	text := wanted.plain[1:]
	slips := min(2, len(text)/4)
	return names.ranked(func(n name) int {
		for i, part := range append([]string{strings.TrimSpace(n.plain)}, strings.Fields(n.plain)...) {
			if max(len(part)-len(text), len(text)-len(part)) <= slips && part != "" {
				if distance := logic.EditDistance(part, text); distance <= slips {
					return 2*distance + min(i, 1)
				}
			}
		}
		return -1
	})
}

// ranked keeps the best name of each thing, and leaves out those with a negative rank. Among equals, a thing's own name
// beats another, and a short one a long one.
func (names nameList) ranked(rank func(name) int) (best nameList) {
	type ranking struct {
		name
		rank int
	}
	var found []ranking
	for _, n := range names {
		if r := rank(n); r >= 0 {
			found = append(found, ranking{n, 3*r + slices.Index([]bool{n.text == n.of, strings.Contains(n.of, n.text), true}, true)})
		}
	}
	slices.SortFunc(found, func(a, b ranking) int { return cmp.Or(a.rank-b.rank, len(a.text)-len(b.text), cmp.Compare(a.of, b.of)) })
	seen := map[string]bool{}
	for _, f := range found {
		if !seen[f.of] {
			best, seen[f.of] = append(best, f.name), true
		}
	}
	return best
}

func composed(text string) string { return norm.NFC.String(text) }

// folded returns a text in lower case, without accents, and with spaces for underscores.
func folded(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '_':
			return ' '
		case r >= '\u0300' && r <= '\u036f':
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(text))
}

// letterForms maps each folded letter of the Latin, Greek and Cyrillic alphabets to those that fold to it.
var letterForms = sync.OnceValue(func() map[string][]rune {
	forms := map[string][]rune{}
	for r := ' '; r < '\u0530'; r++ {
		forms[folded(string(r))] = append(forms[folded(string(r))], r)
	}
	return forms
})

func formsOf(letter rune) []rune {
	forms := letterForms()[folded(string(letter))]
	if !slices.Contains(forms, letter) {
		return append(slices.Clip(forms), letter)
	}
	return forms
}

// localName returns the last part of an IRI, which is what tells it from its neighbours. Other texts stay as they are.
func localName(text string) string {
	if !strings.Contains(text, "://") || strings.Contains(text, " ") {
		return text
	}
	text = strings.TrimRight(text, "/#")
	last := text[strings.LastIndexAny(text, "/#")+1:]
	if plain, err := url.PathUnescape(last); err == nil {
		return plain
	}
	return last
}
