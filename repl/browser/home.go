package browser

import (
	"cmp"
	"path/filepath"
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
	sampleGuide        = `# Make a leek tart

## Ingredients

- 3 leeks
- 200 g of flour
- 100 g of butter
- 2 eggs
- 1 tsp of nutmeg

## Method

1. Preheat the oven to 200 C.
2. In a large bowl, rub the butter into the flour.
3. Press the dough into a dish to make a shell.
4. Meanwhile, in a frying pan, cook the leeks until soft.
5. Stir in the eggs and the cream.
6. Pour the leek mixture into the dish.
7. Bake in the preheated oven for 30 minutes. Take care not to burn yourself.
8. If the top is still pale, grill the tart for a minute.
`
)

// The lengths of the lists of sources and predicates, and of guides.
const homeRows, homeGuides = 10, 30

type homePage struct {
	// Guides holds the first few of AllGuides.
	Guides    []guideRow `json:"guides"`
	AllGuides int        `json:"all_guides"`
	// Examples are processes to start from.
	Examples   []term   `json:"-"`
	Facts      int      `json:"facts"`
	Processes  int      `json:"processes"`
	Synsets    int      `json:"synsets"`
	Sources    []tally  `json:"sources"`
	Pager      pager    `json:"pager"`
	Predicates []tally  `json:"predicates"`
	Runs       []runRow `json:"runs"`
}

// Split returns the guides that are shown with their first step, and those that are only named.
func (p *homePage) Split() [2][]guideRow {
	n := min(6, len(p.Guides))
	return [2][]guideRow{p.Guides[:n], p.Guides[n:]}
}

// Question and Guide are examples for the forms.
func (*homePage) Question() string { return sampleQuestion }
func (*homePage) Guide() string    { return sampleGuide }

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
	v, guides := rq.store.Snapshot, rq.store.Guides()
	p.Guides, p.AllGuides = guides[:min(homeGuides, len(guides))], len(guides)
	for _, name := range []string{"photosynthesis", "water cycle", "erosion", "mitosis", "evaporation"} {
		if rq.isProcess(graph.Atom(name)) {
			p.Examples = append(p.Examples, atomOf(name))
		}
	}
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
	notOwn := func(s graph.Source) int {
		return slices.Index([]bool{filepath.IsAbs(s.Name) || s.File != "", true}, true)
	}
	slices.SortStableFunc(sources, func(a, b graph.Source) int { return notOwn(a) - notOwn(b) })
	sources, p.Pager = paginate(rq.address, sources, homeRows)
	p.Pager.at("sources")
	for _, source := range sources {
		row := tally{term{Text: source.Name}, source.Facts}
		row.URL, _ = rq.pageOfSource(source.Name)
		p.Sources = append(p.Sources, row)
	}
	saved, err := rq.store.Runs()
	for _, s := range saved {
		p.Runs = append(p.Runs, runRow{s.Name, string(s.Task), s.Rules, s.Cases, scoreOf(s.Accuracy)})
	}
	return err
}
