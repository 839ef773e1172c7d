package verbnet

import (
	"encoding/json"
	"iter"
	"maps"
	"slices"
	"sync/atomic"

	"procreason/ingest/packed"
)

// Net is a VerbNet. It decodes each class on first use, and is safe for concurrent use.
type Net struct {
	pack        string
	verbs       packed.Dictionary
	verbClasses packed.Lists
	parents     packed.Ints // a class's parent + 1, or 0
	records     packed.Strings
	decoded     []atomic.Pointer[Class]
}

// Open returns the Net that a pack holds.
func Open(pack string) *Net {
	r := packed.NewReader(pack)
	n := &Net{pack: pack, verbs: r.Dictionary(), verbClasses: r.Lists(), parents: r.Ints(), records: r.Strings()}
	n.decoded = make([]atomic.Pointer[Class], n.records.Len())
	return n
}

// Pack returns the bytes that Open takes.
func (n *Net) Pack() string { return n.pack }

// Has reports whether a verb is a member of any class.
func (n *Net) Has(verb string) bool {
	_, ok := n.verbs.Find(verb)
	return ok
}

// ClassesOf returns the classes and subclasses that list a verb as a member.
func (n *Net) ClassesOf(verb string) []*Class {
	i, ok := n.verbs.Find(verb)
	if !ok {
		return nil
	}
	numbers := n.verbClasses.At(i)
	classes := make([]*Class, numbers.Len())
	for i := range classes {
		classes[i] = n.class(numbers.At(i))
	}
	return classes
}

// Classes yields every class, each before its subclasses.
func (n *Net) Classes() iter.Seq[*Class] {
	return func(yield func(*Class) bool) {
		for i := range n.decoded {
			if !yield(n.class(i)) {
				return
			}
		}
	}
}

func (n *Net) class(i int) *Class {
	if c := n.decoded[i].Load(); c != nil {
		return c
	}
	c := new(Class)
	if err := json.Unmarshal([]byte(n.records.At(i)), c); err != nil {
		panic("verbnet: damaged pack: " + err.Error())
	}
	if parent := n.parents.At(i); parent > 0 {
		c.Parent = n.class(parent - 1)
	}
	n.decoded[i].CompareAndSwap(nil, c)
	return n.decoded[i].Load()
}

// pack writes the tables in the order in which Open takes them. A class must follow its parent.
func pack(classes []*Class) (string, error) {
	numbers, members := map[*Class]int{}, map[string][]int{}
	parents, records := make([]int, len(classes)), make([]string, len(classes))
	for i, c := range classes {
		record, err := json.Marshal(c)
		if err != nil {
			return "", err
		}
		numbers[c], parents[i], records[i] = i+1, numbers[c.Parent], string(record)
		for _, m := range c.Members {
			members[m.Verb] = slices.Compact(append(members[m.Verb], i))
		}
	}
	verbs := slices.Sorted(maps.Keys(members))
	verbClasses := make([][]int, len(verbs))
	for i, verb := range verbs {
		verbClasses[i] = members[verb]
	}
	var w packed.Writer
	w.Dictionary(verbs)
	w.Lists(verbClasses)
	w.Ints(parents)
	w.Strings(records)
	return w.Pack(), nil
}
