package graph

import "encoding/binary"

// catalog lists what a segment holds.
type catalog struct {
	Terms   int
	Sources []storedSource
	Tables  []tableInfo // sorted by key
}

// storedSource is a source in a segment. Once it is erased, only its weight is left.
type storedSource struct {
	Source
	// Weight stands for the room that the source takes, in units of about one row.
	Weight int
}

func (s storedSource) erased() bool { return s.Name == "" }

// root describes the store as a whole. Each commit records it anew, in the head.
type root struct {
	Predicates []PredicateInfo // sorted by key
	Gone       [][]bool        // by segment, then source; it leaves out the segments that the commit wrote
}

// lentTerms lists the terms of a segment that only newer segments still use, because the source that brought them was
// erased. Erasing looks at this list to drop them once those segments no longer use them either.
type lentTerms []ID

// A record is a block that is neither rows nor terms. It hands each of its fields to a coder, which writes or fills it.
// Unlike gob, this needs no time to set up, which a short command would notice.
type record interface{ code(*coder) }

type coder struct {
	data    []byte
	reading bool
}

func encodeRecord(r record) []byte {
	var c coder
	r.code(&c)
	return c.data
}

func decodeRecord(data []byte, r record) { r.code(&coder{data: data, reading: true}) }

func codeNumber[T int | ID](c *coder, n *T) {
	if !c.reading {
		c.data = binary.AppendUvarint(c.data, uint64(*n))
		return
	}
	value, rest := cutNumber(c.data)
	*n, c.data = T(value), rest
}

// cutNumber reads a varint. Unlike binary.Uvarint it checks nothing, which lets it be inlined.
func cutNumber(data []byte) (n int, rest []byte) {
	for i := 0; ; i++ {
		if n |= int(data[i]&0x7f) << (7 * i); data[i] < 0x80 {
			return n, data[i+1:]
		}
	}
}

func codeList[T any](c *coder, list *[]T, each func(*T)) {
	n := len(*list)
	if codeNumber(c, &n); c.reading {
		*list = make([]T, n)
	}
	for i := range *list {
		each(&(*list)[i])
	}
}

func (c *coder) number(n *int) { codeNumber(c, n) }
func (c *coder) id(id *ID)     { codeNumber(c, id) }

func (c *coder) flag(on *bool) {
	if c.reading {
		*on, c.data = c.data[0] != 0, c.data[1:]
	} else if *on {
		c.data = append(c.data, 1)
	} else {
		c.data = append(c.data, 0)
	}
}

func (c *coder) text(text *string) {
	n := len(*text)
	if c.number(&n); c.reading {
		*text, c.data = string(c.data[:n]), c.data[n:]
	} else {
		c.data = append(c.data, *text...)
	}
}

func (c *coder) key(k *Key) {
	c.text(&k.Name)
	c.number(&k.Arity)
	c.flag(&k.Builtin)
}

func (r *catalog) code(c *coder) {
	c.number(&r.Terms)
	codeList(c, &r.Sources, func(s *storedSource) {
		c.text(&s.Name)
		c.text(&s.File)
		c.number(&s.Facts)
		c.number(&s.Weight)
	})
	codeList(c, &r.Tables, func(t *tableInfo) {
		c.key(&t.Key)
		c.number(&t.FirstBlock)
		c.number(&t.Rows)
		c.number(&t.Tuples)
		codeList(c, &t.Sources, c.id)
		codeList(c, &t.Indexes, func(i *indexInfo) {
			c.id(&i.Least)
			c.id(&i.Most)
			c.number(&i.Distinct)
		})
	})
	c.codeReadings(r.Sources)
}

func (r *root) code(c *coder) {
	codeList(c, &r.Predicates, func(p *PredicateInfo) {
		c.key(&p.Key)
		c.number(&p.Facts)
	})
	codeList(c, &r.Gone, func(gone *[]bool) { codeList(c, gone, c.flag) })
}

func (r *lentTerms) code(c *coder) { codeList(c, (*[]ID)(r), c.id) }
