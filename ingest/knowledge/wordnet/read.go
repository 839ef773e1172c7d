package wordnet

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"procreason/ingest/format/textfile"
	"procreason/query/diag"
)

var fileSuffixes = [...]string{Noun: "noun", Verb: "verb", Adjective: "adj", Adverb: "adv"}

// pointerRelations holds the pointer symbols of wninput(5WN) that are kept.
var pointerRelations = map[string][]Relation{
	"@": {Hypernym}, "@i": {Hypernym, InstanceOf}, "~": {Hyponym}, "~i": {Hyponym}, "&": {Similar}, "=": {Attribute},
	"#p": {PartOf}, "%p": {HasPart}, "#s": {SubstanceOf}, "%s": {HasSubstance}, "#m": {MemberOf}, "%m": {HasMember},
	"*": {Entails}, ">": {Causes}, "$": {VerbGroup}, "+": {Derivation}, `\`: {Pertainym}, "<": {Pertainym}, "!": {Antonym},
}

// address is how the files refer to a synset. The offset serves only as a name, so line ends do not matter.
type address struct {
	pos    POS
	offset int
}

type synsetEntry struct {
	address
	synsetType, file, line int
	words                  []wordEntry
	pointers               []pointer
}

type wordEntry struct {
	lemma string
	lexID int
}

// pointer leads to a synset or, if from and to are not 0, from one numbered word to another.
type pointer struct {
	relation Relation
	target   address
	from, to int
}

type senseAddress struct {
	lemma string
	address
}

// database is the content of the files, before their references are resolved.
type database struct {
	dir        string
	synsets    []synsetEntry
	senses     []senseEntry
	counts     map[senseAddress]int
	exceptions [len(PartsOfSpeech)]map[string][]string
}

type senseEntry struct {
	senseAddress
	line int
}

// IsFolder reports whether a folder holds WordNet's database files.
func IsFolder(dir string) bool {
	_, dataErr := os.Stat(filepath.Join(dir, "data.noun"))
	_, indexErr := os.Stat(filepath.Join(dir, "index.noun"))
	return dataErr == nil && indexErr == nil
}

// Read reads the files of wndb(5WN) in a folder. The exception lists and index.sense, which has the tag counts, are optional.
func Read(ctx context.Context, dir string) (*Net, error) {
	db := &database{dir: dir, counts: map[senseAddress]int{}}
	for _, pos := range PartsOfSpeech {
		db.exceptions[pos] = map[string][]string{}
		if err := db.scan(ctx, db.path("data", pos), func(r *record) { db.addSynset(r, pos) }); err != nil {
			return nil, err
		}
		if err := db.scan(ctx, db.path("index", pos), func(r *record) { db.addSenses(r, pos) }); err != nil {
			return nil, err
		}
		if err := db.scanOptional(ctx, fileSuffixes[pos]+".exc", func(r *record) { db.addException(r, pos) }); err != nil {
			return nil, err
		}
	}
	if err := db.scanOptional(ctx, "index.sense", db.addCount); err != nil {
		return nil, err
	}
	pack, err := db.pack()
	if err != nil {
		return nil, err
	}
	return Open(pack), nil
}

func (db *database) path(kind string, pos POS) string {
	return filepath.Join(db.dir, kind+"."+fileSuffixes[pos])
}

func (db *database) scanOptional(ctx context.Context, name string, add func(*record)) error {
	path := filepath.Join(db.dir, name)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return db.scan(ctx, path, add)
}

// scan passes on each line of a file but the licence at its top, which is indented.
func (db *database) scan(ctx context.Context, path string, add func(*record)) error {
	file, err := textfile.Read(path)
	if err != nil {
		return err
	}
	var r record
	for line := range strings.Lines(file.Text) {
		r.line++
		if r.rest = strings.TrimSpace(line); r.rest == "" || strings.HasPrefix(line, "  ") {
			continue
		}
		if add(&r); r.fault != "" {
			return diag.At(path, r.line, "%s", r.fault)
		}
	}
	return ctx.Err()
}

func (db *database) addSynset(r *record, pos POS) {
	s := synsetEntry{address: address{pos, r.number("a synset offset", 10)}, line: r.line}
	s.file, s.synsetType = r.number("a file number", 10), r.synsetType()
	for range r.count("a word count", 16) {
		word, _, _ := strings.Cut(r.field("a word"), "(") // an adjective may carry a marker: galore(ip)
		s.words = append(s.words, wordEntry{plain(word), r.number("a lexical id", 16)})
	}
	if len(s.words) == 0 || posOfType(s.synsetType) != pos {
		r.fail("expected a %s synset with at least one word", pos)
	}
	for range r.count("a pointer count", 10) {
		symbol, offset := r.field("a pointer symbol"), r.number("a synset offset", 10)
		target, ends := address{posOfType(r.synsetType()), offset}, r.number("a pointer's word numbers", 16)
		for _, relation := range pointerRelations[symbol] {
			s.pointers = append(s.pointers, pointer{relation, target, ends >> 8, ends & 0xff})
		}
	}
	db.synsets = append(db.synsets, s)
}

func (db *database) addSenses(r *record, pos POS) {
	lemma := plain(r.field("a lemma"))
	r.synsetType()
	senses := r.count("a synset count", 10)
	for range r.count("a pointer count", 10) + 2 {
		r.field("pointer symbols and two sense counts")
	}
	for range senses {
		db.senses = append(db.senses, senseEntry{senseAddress{lemma, address{pos, r.number("a synset offset", 10)}}, r.line})
	}
}

func (db *database) addException(r *record, pos POS) {
	form := plain(r.field("an irregular form"))
	for more := true; more; more = r.rest != "" {
		if base := plain(r.field("a base form")); !slices.Contains(db.exceptions[pos][form], base) {
			db.exceptions[pos][form] = append(db.exceptions[pos][form], base)
		}
	}
}

func (db *database) addCount(r *record) {
	lemma, code, _ := strings.Cut(r.field("a sense key"), "%")
	if code == "" || code[0] < '1' || code[0] > '5' {
		r.fail("expected a sense key such as dog%%1:05:00::")
		return
	}
	at := address{posOfType(int(code[0] - '1')), r.number("a synset offset", 10)}
	r.number("a sense number", 10)
	if count := r.number("a tag count", 10); count > 0 {
		db.counts[senseAddress{plain(lemma), at}] = count
	}
}

// record hands out the fields of a line, and keeps the first fault.
type record struct {
	rest, fault string
	line        int
}

func (r *record) fail(format string, args ...any) {
	if r.fault == "" {
		r.fault = fmt.Sprintf(format, args...)
	}
}

func (r *record) field(what string) string {
	field, rest, _ := strings.Cut(r.rest, " ")
	if r.rest = strings.TrimLeft(rest, " "); field == "" {
		r.fail("the line ends where %s should be", what)
	}
	return field
}

func (r *record) number(what string, base int) int {
	field := r.field(what)
	n, err := strconv.ParseUint(field, base, 31)
	if err != nil {
		r.fail("expected %s, found %.40q", what, field)
		return 0
	}
	return int(n)
}

// count reads how many items follow.
func (r *record) count(what string, base int) int {
	n := r.number(what, base)
	if n > len(r.rest) {
		r.fail("the line is too short for %s of %d", what, n)
		return 0
	}
	return n
}

func (r *record) synsetType() int {
	field := r.field("a part of speech")
	i := strings.Index(typeLetters, field)
	if len(field) != 1 || i < 0 {
		r.fail("expected a part of speech (n, v, a, s or r), found %.40q", field)
		return 0
	}
	return i
}
