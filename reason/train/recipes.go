package train

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"procreason/ingest/english/things"
	"procreason/ingest/format/textfile"
	"procreason/query/diag"
)

// recipe is some steps, and the pairs [step, earlier step that it uses], counted from 1.
type recipe struct {
	ID    string   `json:"id"`
	Steps []string `json:"steps"`
	Needs [][2]int `json:"needs"`
}

func readRecipes(path string) ([]recipe, error) {
	file, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	var recipes []recipe
	for i, line := range strings.Split(file.Text, "\n") {
		if strings.TrimSpace(line) == "" {
			continue
		}
		var r recipe
		if err := json.Unmarshal([]byte(line), &r); err != nil || len(r.Steps) == 0 {
			return nil, diag.At(file.Name, i+1, "this is no recipe").WithHint(`write {"steps": ["...", "..."], "needs": [[2, 1]]}`)
		}
		for _, pair := range r.Needs {
			if min(pair[0], pair[1]) < 1 || max(pair[0], pair[1]) > len(r.Steps) {
				return nil, diag.At(file.Name, i+1, "needs has %v, but the steps run from 1 to %d", pair, len(r.Steps))
			}
		}
		recipes = append(recipes, r)
	}
	if len(recipes) == 0 {
		return nil, diag.At(file.Name, 0, "the file holds no recipe")
	}
	return recipes, nil
}

// list writes a recipe as a numbered list, with step N on line N.
func (r recipe) list() string {
	var text strings.Builder
	for i, step := range r.Steps {
		fmt.Fprintf(&text, "%d. %s\n", i+1, strings.Join(strings.Fields(step), " "))
	}
	return text.String()
}

// takesThingsIn reports whether the last preposition among the words before a noun makes it a place to put things.
func takesThingsIn(before [][]string) bool {
	for _, cells := range slices.Backward(before) {
		if tag := cells[3]; strings.HasPrefix(tag, "I") || strings.HasPrefix(tag, "V") || tag == "." {
			return slices.Contains([]string{"in", "into", "on", "onto", "to", "line", "grease"}, strings.ToLower(cells[1]))
		}
	}
	return false
}

// learnSorts returns a used_as fact for each noun that the flow graphs nearly always tag as a food or as a tool, where WordNet does not.
func learnSorts(path string) (string, error) {
	const fewest, share = 2, 0.75
	file, err := textfile.Read(path)
	if err != nil {
		return "", err
	}
	var rows [][]string
	for line := range strings.Lines(file.Text) {
		if cells := strings.Split(line, "\t"); len(cells) > 4 {
			rows = append(rows, cells)
		}
	}
	counts, kinds := map[string]map[string]int{}, map[string]things.Kind{}
	for i, cells := range rows {
		// Only the last noun of a name says what it is: a cake tin is no food.
		if !strings.HasPrefix(cells[3], "N") || i+1 < len(rows) && strings.HasPrefix(rows[i+1][4], "I-") {
			continue
		}
		noun, kind := things.Noun(cells[1])
		if counts[noun] == nil {
			counts[noun], kinds[noun] = map[string]int{}, kind
		}
		_, tag, _ := strings.Cut(cells[4], "-")
		counts[noun][tag]++
		counts[noun]["all"]++
		if takesThingsIn(rows[max(0, i-12):i]) {
			counts[noun]["goal"]++
		}
	}
	var facts strings.Builder
	for _, noun := range slices.Sorted(maps.Keys(counts)) {
		usually := func(tag string) bool {
			return counts[noun][tag] >= fewest && float64(counts[noun][tag]) >= share*float64(counts[noun]["all"])
		}
		var sort things.Kind
		switch kind := kinds[noun]; {
		case strings.ContainsFunc(noun, func(r rune) bool { return r < 'a' || r > 'z' }) || kind == things.Place || kind == things.Measure:
		case usually("F"):
			sort = things.Food
		case !usually("T") || kind == things.Appliance || kind == things.Tool:
		case 3*counts[noun]["goal"] > counts[noun]["all"]:
			sort = things.Container
		case kind != things.Container && kind != things.Abstract:
			sort = things.Tool
		}
		if cmp.Or(sort, kinds[noun]) != kinds[noun] {
			fmt.Fprintf(&facts, "used_as(%s, %s).\n", noun, sort)
		}
	}
	return facts.String(), nil
}
