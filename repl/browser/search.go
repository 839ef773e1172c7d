package browser

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/reason/runs"
	"procreason/reason/stored"
	"procreason/repl/output"
)

// The most hits of each sort on the page.
const processHits, fileHits, nodeHits = 20, 10, 40

type searchPage struct {
	Text string `json:"text"`
	Hits []hit  `json:"hits"`
	// More says that the list was cut, and Near that the hits are spelled a little differently.
	More bool `json:"more"`
	Near bool `json:"near,omitempty"`
}

type hit struct {
	term
	Kind string `json:"kind"`
	// Alias is the other name by which a process or a guide was found, and About its definition or its wording.
	Alias string `json:"alias,omitempty"`
	About string `json:"about,omitempty"`
}

// showSearch lists processes by any of their names, then the user's texts, then any node whose name starts with the text.
func showSearch(rq *request, p *searchPage) error {
	const longest = 200
	if p.Text = output.Clip(longest, strings.Join(strings.Fields(rq.Get("q")), " ")); p.Text == "" {
		return nil
	}
	names, wanted := rq.store.Names(), nameOf(p.Text)
	processes, files, nodes := names.processes.matching(wanted), names.files.matching(wanted), nodesStarting(rq.store.Snapshot, p.Text)
	nodes = append(names.irisEnding(p.Text, nodeHits/2), nodes...)
	if len(processes)+len(files)+len(nodes) == 0 {
		processes = names.processes.near(wanted)
		p.Near = len(processes) > 0
	}
	nodes = slices.DeleteFunc(nodes, func(node graph.Term) bool {
		// The ID of a sentence starts with its file's name, and is not what someone who types that wants.
		isID := strings.Contains(node.Text, "~") && !strings.Contains(p.Text, ":") && rq.wording(node) != ""
		return isID || node.Kind == graph.KindAtom && slices.ContainsFunc(processes, func(n name) bool { return n.of == node.Text })
	})
	p.More = len(processes) > processHits || len(files) > fileHits || len(nodes) > nodeHits
	for _, n := range processes[:min(len(processes), processHits)] {
		h := hit{term: atomOf(n.of), Kind: "process", About: rq.definition(graph.Atom(n.of))}
		if !strings.Contains(n.of, n.text) {
			h.Alias = n.text
		}
		p.Hits = append(p.Hits, h)
	}
	for _, n := range files[:min(len(files), fileHits)] {
		if url, kind := rq.pageOfSource(n.of); url != "" {
			p.Hits = append(p.Hits, hit{term: term{n.text, url}, Kind: kind, About: n.of})
		}
	}
	for _, node := range nodes[:min(len(nodes), nodeHits)] {
		p.Hits = append(p.Hits, hit{term: termOf(node), Kind: rq.kindOf(node), About: cmp.Or(rq.wording(node), rq.wordsOf(node))})
	}
	return nil
}

// pageOfSource returns the address of a source's steps or else of its units, if it has either.
func (rq *request) pageOfSource(source string) (url, kind string) {
	switch {
	case slices.ContainsFunc(rq.store.Guides(), func(g guideRow) bool { return g.File == source }):
		return link("/procedure", "file", source), "guide"
	case runs.OfIngested(rq.store.Snapshot, source).Exists():
		return link("/document", "file", source), "document"
	}
	return "", ""
}

// nodesStarting returns the names and values that start with a text, in any case and with any accents: the closest first.
func nodesStarting(v *graph.Snapshot, text string) (nodes []graph.Term) {
	const scanned = 200
	for _, start := range []graph.Term{graph.Atom(""), graph.String(""), {Kind: graph.KindLiteral, Text: `"`}} {
		for _, prefix := range spellingsIn(v, start, text) {
			nodes = append(nodes, v.TermsWithPrefix(prefix, scanned)...)
		}
	}
	// Accents that were typed count most. Then names come before values.
	accented := strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII })
	rank := func(t graph.Term) int {
		if accented && !strings.Contains(strings.ToLower(t.Text), strings.ToLower(composed(text))) {
			return 2
		}
		return int(min(t.Kind, graph.KindString))
	}
	slices.SortStableFunc(nodes, func(a, b graph.Term) int { return cmp.Or(rank(a)-rank(b), len(a.Text)-len(b.Text)) })
	return nodes
}

// spellingsIn returns the ways in which terms of the store go on from a start with a text. The store's terms are sorted
// by their bytes, so it tries each form of one letter at a time, and keeps those that some term has.
func spellingsIn(v *graph.Snapshot, start graph.Term, text string) []graph.Term {
	found := []graph.Term{start}
	for _, letter := range composed(text) {
		var longer []graph.Term
		for _, prefix := range found {
			for _, form := range formsOf(letter) {
				if next := (graph.Term{Kind: prefix.Kind, Text: prefix.Text + string(form)}); len(v.TermsWithPrefix(next, 1)) > 0 {
					longer = append(longer, next)
				}
			}
		}
		found = longer
	}
	return found
}

// definition returns the first sentence that says what a process is, or "".
func (rq *request) definition(node graph.Term) string {
	var first graph.Term
	var firstLine int64
	for fact := range stored.Match(rq.store.Snapshot, vocab.Definition, 0, node) {
		if line, _ := rq.value(vocab.Line, fact[1]).Int(); first.Text == "" || line < firstLine {
			first, firstLine = fact[1], line
		}
	}
	return rq.value(vocab.Text, first).Text
}
