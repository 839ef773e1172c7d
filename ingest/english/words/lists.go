package words

import (
	_ "embed"
	"strings"
	"sync"
)

//go:embed lists.txt
var listsFile string

var lists = sync.OnceValue(func() map[string][]string { return ParseLists(listsFile) })

// ParseLists reads lines of the form "name: word word ...". A list may take several lines, # starts a comment line,
// and _ joins the words of a phrase.
func ParseLists(text string) map[string][]string {
	parsed := map[string][]string{}
	for line := range strings.Lines(text) {
		if name, entries, ok := strings.Cut(line, ":"); ok && !strings.HasPrefix(line, "#") {
			for entry := range strings.FieldsSeq(entries) {
				parsed[name] = append(parsed[name], strings.ReplaceAll(entry, "_", " "))
			}
		}
	}
	return parsed
}

// List is one of the lists in lists.txt. It is read when it is first used.
type List struct {
	name string
	once sync.Once
	set  map[string]bool
}

// Named returns the list of a name.
func Named(name string) *List { return &List{name: name} }

// All returns the entries in the order of the file. It panics if the file has no such list.
func (l *List) All() []string {
	entries := lists()[l.name]
	if entries == nil {
		panic("lists.txt has no list called " + l.name)
	}
	return entries
}

// Has reports whether a lower-case word or phrase is in the list.
func (l *List) Has(word string) bool {
	l.once.Do(func() {
		l.set = map[string]bool{}
		for _, entry := range l.All() {
			l.set[entry] = true
		}
	})
	return l.set[word]
}
