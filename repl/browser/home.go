package browser

import (
	"cmp"
	"slices"
	"strings"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/ingest/english/words"
	"procreason/reason/runs"
)

const (
	sampleQuestion     = "A puddle dries up in the sun. (A) melting (B) evaporation (C) condensation"
	sampleInstructions = "To fix a dripping tap, first turn off the water. If the handle is stuck, oil it. Unscrew the valve and replace the washer."
)

// homeRows is the length of the lists of sources and predicates.
const homeRows = 10

type homePage struct {
	Facts      int      `json:"facts"`
	Processes  int      `json:"processes"`
	Synsets    int      `json:"synsets"`
	Sources    []tally  `json:"sources"`
	Pager      pager    `json:"pager"`
	Predicates []tally  `json:"predicates"`
	Runs       []runRow `json:"runs"`
}

// Question and Instructions are examples for the forms.
func (*homePage) Question() string     { return sampleQuestion }
func (*homePage) Instructions() string { return sampleInstructions }

// tally is a name with a count: of facts, sentences or errors.
type tally struct {
	term
	Count int `json:"count"`
}

// commonest returns the few names with the highest counts, each with its page.
func commonest(counts map[string]int, few int, url func(name string) string) (list []tally) {
	names := words.CommonestFirst(counts)
	for _, name := range names[:min(few, len(names))] {
		list = append(list, tally{term{name, url(name)}, counts[name]})
	}
	return list
}

type runRow struct {
	Name     string `json:"name"`
	Task     string `json:"task"`
	Rules    string `json:"rules"`
	Cases    int    `json:"cases"`
	Accuracy *score `json:"accuracy"`
}

func showHome(rq *request, p *homePage) error {
	v := rq.store.Snapshot
	for _, info := range v.Predicates() {
		p.Facts += info.Facts
		p.Predicates = append(p.Predicates, tally{term{info.Key.String(), queryLink(info.Key)}, info.Facts})
	}
	slices.SortStableFunc(p.Predicates, func(a, b tally) int { return cmp.Compare(b.Count, a.Count) })
	p.Predicates = p.Predicates[:min(homeRows, len(p.Predicates))]
	if aliases := v.Relation(graph.KeyOf(vocab.Alias)); aliases != nil {
		var last graph.ID
		for pair := range slices.Chunk(aliases.All(), 2) {
			if pair[0] != last {
				p.Processes, last = p.Processes+1, pair[0]
			}
		}
	}
	if synsets := v.Relation(graph.KeyOf(vocab.SynsetPOS)); synsets != nil {
		p.Synsets = synsets.Len()
	}
	sources := slices.DeleteFunc(v.Totals(), func(s graph.Source) bool { return strings.HasPrefix(s.Name, runs.SourcePrefix) })
	sources, p.Pager = paginate(rq.address, sources, homeRows)
	for _, source := range sources {
		row := tally{term{Text: source.Name}, source.Facts}
		if runs.OfIngested(v, source.Name).Exists() {
			row.URL = link("/document", "file", source.Name)
		}
		p.Sources = append(p.Sources, row)
	}
	saved, err := rq.store.Runs()
	for _, s := range saved {
		p.Runs = append(p.Runs, runRow{s.Name, string(s.Task), s.Rules, s.Cases, scoreOf(s.Accuracy)})
	}
	return err
}

type searchPage struct {
	Text string `json:"text"`
	Hits []hit  `json:"hits"`
	// More says that the list was cut.
	More bool `json:"more"`
}

type hit struct {
	term
	Kind      string `json:"kind"`
	node      graph.Term
	isProcess bool
}

// showSearch lists the nodes whose names start with a text: that very name, then processes, then the shortest.
func showSearch(rq *request, p *searchPage) error {
	const scanned, shown = 200, 40
	if p.Text = strings.Join(strings.Fields(rq.Get("q")), " "); p.Text == "" {
		return nil
	}
	lower := strings.ToLower(p.Text)
	var names []string
	for _, prefix := range slices.Compact([]string{p.Text, lower, strings.ReplaceAll(lower, "_", " "), strings.ReplaceAll(lower, " ", "_")}) {
		names = append(names, rq.store.AtomsWithPrefix(prefix, scanned)...)
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		p.Hits = append(p.Hits, hit{term: atomOf(name), node: graph.Atom(name), isProcess: rq.isProcess(graph.Atom(name))})
	}
	rank := func(h hit) int {
		return slices.Index([]bool{strings.ToLower(h.Text) == lower, h.isProcess, true}, true)
	}
	slices.SortStableFunc(p.Hits, func(a, b hit) int { return cmp.Or(rank(a)-rank(b), len(a.Text)-len(b.Text)) })
	p.More, p.Hits = len(p.Hits) > shown, p.Hits[:min(shown, len(p.Hits))]
	for i, h := range p.Hits {
		p.Hits[i].Kind = rq.kindOf(h.node)
	}
	return nil
}
