package wordnet

import (
	"maps"
	"slices"
	"strings"

	"procreason/ingest/packed"
	"procreason/query/diag"
)

// linker resolves a database's references to the numbers of synsets and senses.
type linker struct {
	*database
	synsetAt map[address]int
	senseAt  map[senseAddress]int

	lexIDs                                []int
	senseLinks, synsetSenses, synsetLinks [][]int
}

// pack writes the tables in the order in which Open takes them.
func (db *database) pack() (string, error) {
	slices.SortStableFunc(db.senses, func(a, b senseEntry) int { return strings.Compare(a.lemma, b.lemma) })
	l, err := db.link()
	if err != nil {
		return "", err
	}
	var words []string
	var senseEnds, senseWord, senseSynset, senseCount, types, files []int
	for i, sense := range db.senses {
		if i == 0 || sense.lemma != db.senses[i-1].lemma {
			words, senseEnds = append(words, sense.lemma), append(senseEnds, i)
		}
		senseEnds[len(words)-1]++
		senseWord = append(senseWord, len(words)-1)
		senseSynset = append(senseSynset, l.synsetAt[sense.address])
		senseCount = append(senseCount, db.counts[sense.senseAddress])
	}
	for _, s := range db.synsets {
		types, files = append(types, s.synsetType), append(files, s.file)
	}
	var w packed.Writer
	w.Dictionary(words)
	for _, column := range [][]int{senseEnds, senseWord, senseSynset, senseCount, l.lexIDs} {
		w.Ints(column)
	}
	w.Lists(l.senseLinks)
	w.Ints(types)
	w.Ints(files)
	w.Lists(l.synsetSenses)
	w.Lists(l.synsetLinks)
	for _, exceptions := range db.exceptions {
		forms := slices.Sorted(maps.Keys(exceptions))
		bases := make([]string, len(forms))
		for i, form := range forms {
			bases[i] = strings.Join(exceptions[form], "\t")
		}
		w.Dictionary(forms)
		w.Strings(bases)
	}
	return w.Pack(), nil
}

func (db *database) link() (*linker, error) {
	synsets, senses := len(db.synsets), len(db.senses)
	l := &linker{
		database: db, synsetAt: make(map[address]int, synsets), senseAt: make(map[senseAddress]int, senses),
		lexIDs: make([]int, senses), senseLinks: make([][]int, senses),
		synsetSenses: make([][]int, synsets), synsetLinks: make([][]int, synsets),
	}
	for i, s := range db.synsets {
		if _, twice := l.synsetAt[s.address]; twice {
			return nil, l.faultIn(&s, "synset %08d is defined twice", s.offset)
		}
		l.synsetAt[s.address] = i
	}
	for i, sense := range db.senses {
		if _, ok := l.synsetAt[sense.address]; !ok {
			return nil, diag.At(db.path("index", sense.pos), sense.line, "there is no %s synset %08d", sense.pos, sense.offset)
		}
		l.senseAt[sense.senseAddress] = i
	}
	for i := range db.synsets {
		if err := l.linkSynset(i); err != nil {
			return nil, err
		}
	}
	return l, nil
}

func (l *linker) linkSynset(i int) error {
	s := &l.synsets[i]
	for _, word := range s.words {
		sense, ok := l.senseAt[senseAddress{word.lemma, s.address}]
		if !ok {
			return l.faultIn(s, "index.%s does not list this sense of %q", fileSuffixes[s.pos], word.lemma)
		}
		if !slices.Contains(l.synsetSenses[i], sense) { // words may differ only in case
			l.synsetSenses[i], l.lexIDs[sense] = append(l.synsetSenses[i], sense), word.lexID
		}
	}
	for _, p := range s.pointers {
		target, ok := l.synsetAt[p.target]
		if !ok {
			return l.faultIn(s, "there is no %s synset %08d", p.target.pos, p.target.offset)
		}
		if p.relation < Derivation {
			l.synsetLinks[i] = appendNew(l.synsetLinks[i], packLink(target, p.relation))
			continue
		}
		t := &l.synsets[target]
		if p.from > len(s.words) || p.to > len(t.words) {
			return l.faultIn(s, "a pointer to synset %08d numbers a word that is not there", p.target.offset)
		}
		from, to := l.senseOf(s, p.from), l.senseOf(t, p.to)
		l.senseLinks[from] = appendNew(l.senseLinks[from], packLink(to, p.relation))
	}
	return nil
}

// senseOf returns the sense of a synset's numbered word. The first word stands in for 0, the whole synset.
func (l *linker) senseOf(s *synsetEntry, number int) int {
	return l.senseAt[senseAddress{s.words[max(number, 1)-1].lemma, s.address}]
}

func (l *linker) faultIn(s *synsetEntry, format string, args ...any) error {
	return diag.At(l.path("data", s.pos), s.line, format, args...)
}

func appendNew(links []int, link int) []int {
	if slices.Contains(links, link) {
		return links
	}
	return append(links, link)
}
