package browser

import (
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"procreason/graph"
	"procreason/repl/output"
)

// address is the URL of a page, which holds all of its state.
type address struct {
	Path string
	url.Values
}

func addressOf(u *url.URL) (address, error) {
	if len(u.RawQuery) > maxAddress {
		return address{Path: u.Path}, fmt.Errorf("that is more than the %d kB that a page takes: go back and shorten it, or give it to the command line as a file", maxAddress>>10)
	}
	values, err := url.ParseQuery(u.RawQuery)
	return address{u.Path, values}, err
}

// typed undoes what a form does to a text: browsers send line ends as CR LF.
func typed(text string) string { return strings.TrimSpace(withPlainLineEnds(text)) }

func withPlainLineEnds(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }

// link returns the URL of a page, given its parameters as names and values in turn.
func link(path string, pairs ...string) string { return address{Path: path}.With(pairs...) }

// With returns the URL with these parameters set. An empty value removes one.
func (a address) With(pairs ...string) string {
	values := url.Values{}
	maps.Copy(values, a.Values)
	for pair := range slices.Chunk(pairs, 2) {
		if values.Set(pair[0], pair[1]); pair[1] == "" {
			values.Del(pair[0])
		}
	}
	if len(values) == 0 {
		return a.Path
	}
	return a.Path + "?" + values.Encode()
}

// toggle returns the URL with one value of a repeated parameter added or taken away.
func (a address) toggle(name, value string) string {
	values := maps.Clone(a.Values)
	if i := slices.Index(values[name], value); i >= 0 {
		values[name] = slices.Delete(slices.Clone(values[name]), i, i+1)
	} else {
		values[name] = append(slices.Clone(values[name]), value)
	}
	return address{a.Path, values}.With()
}

// without returns a copy of the address that lacks a parameter.
func (a address) without(name string) address {
	values := url.Values{}
	maps.Copy(values, a.Values)
	values.Del(name)
	return address{a.Path, values}
}

// number returns a parameter that counts something, or 0.
func (a address) number(name string) int {
	n, _ := strconv.Atoi(a.Get(name))
	return max(n, 0)
}

// term is a value of the graph, with the URL of its page.
type term struct {
	Text string `json:"text"`
	URL  string `json:"url,omitempty"`
}

// termKinds names each graph.Kind in a URL.
var termKinds = []string{"", "string", "integer", "float", "blank", "literal", "compound"}

// longestTerm is the most characters of one value on a page.
const longestTerm = 2000

// termOf gives no page to a number, nor to a text that has to be cut.
func termOf(t graph.Term) term {
	if _, isNumber := t.Float(); isNumber || len(t.Text) > longestTerm {
		return term{Text: output.Clip(longestTerm, t.Text)}
	}
	return term{t.Text, link("/node", "name", t.Text, "kind", termKinds[t.Kind])}
}

func atomOf(name string) term { return termOf(graph.Atom(name)) }

// pager is the part of a long list that a page shows.
type pager struct {
	From     int    `json:"from"`
	To       int    `json:"to"`
	Total    int    `json:"total"`
	Previous string `json:"previous,omitempty"`
	Next     string `json:"next,omitempty"`
}

// pagerOf returns the part of so many items that the parameter skip asks for. Past their end, that is the last part.
func pagerOf(here address, total, size int) pager {
	from := here.number("skip")
	if from >= total {
		from = max(0, total-1) / size * size
	}
	p := pager{From: from + 1, To: min(from+size, total), Total: total}
	if from > 0 {
		p.Previous = here.With("skip", strconv.Itoa(max(0, from-size)))
	}
	if p.To < total {
		p.Next = here.With("skip", strconv.Itoa(p.To))
	}
	return p
}

// at makes the pager's links lead to an element of the page, and not to its top.
func (p *pager) at(id string) {
	for _, url := range []*string{&p.Previous, &p.Next} {
		if *url != "" {
			*url += "#" + id
		}
	}
}

func paginate[T any](here address, items []T, size int) ([]T, pager) {
	p := pagerOf(here, len(items), size)
	return items[p.From-1 : p.To], p
}
