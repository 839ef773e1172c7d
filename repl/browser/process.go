package browser

import (
	"cmp"
	"maps"
	"slices"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/reason/runs"
)

// processSheet is what the store knows of a process.
type processSheet struct {
	Aliases []string   `json:"aliases"`
	Stages  []term     `json:"stages"`
	Roles   []string   `json:"roles"`
	Frames  []frameRow `json:"frames"`
	Pager   pager      `json:"pager"`
	Sources []tally    `json:"sources"`
}

type frameRow struct {
	term
	Fillers map[string][]string `json:"fillers"`
	File    string              `json:"file"`
	Line    string              `json:"line"`
}

func describeProcess(rq *request, node graph.Term) *processSheet {
	v, sheet := rq.store.Snapshot, &processSheet{}
	for alias := range runs.Match(v, vocab.Alias, 0, node) {
		sheet.Aliases = append(sheet.Aliases, alias[1].Text)
	}
	var stages [][]graph.Term
	for stage := range runs.Match(v, vocab.Stage, 0, node) {
		stages = append(stages, slices.Clone(stage))
	}
	slices.SortFunc(stages, func(a, b []graph.Term) int {
		x, _ := a[1].Int()
		y, _ := b[1].Int()
		return cmp.Compare(x, y)
	})
	for _, stage := range stages {
		sheet.Stages = append(sheet.Stages, term{cmp.Or(runs.Value(v, vocab.StageName, stage[2]).Text, stage[2].Text), termOf(stage[2]).URL})
	}
	files := map[string]int{}
	for frame := range runs.Match(v, vocab.Frame, 0, node) {
		row := frameRow{term{runs.Value(v, vocab.Text, frame[1]).Text, termOf(frame[1]).URL}, map[string][]string{},
			runs.Value(v, vocab.File, frame[1]).Text, runs.Value(v, vocab.Line, frame[1]).Text}
		for filler := range runs.Match(v, vocab.Filler, 0, frame[1]) {
			row.Fillers[filler[1].Text] = append(row.Fillers[filler[1].Text], filler[2].Text)
			sheet.Roles = append(sheet.Roles, filler[1].Text)
		}
		files[row.File]++
		sheet.Frames = append(sheet.Frames, row)
	}
	slices.SortFunc(sheet.Roles, func(a, b string) int { return cmp.Or(roleRank(a)-roleRank(b), cmp.Compare(a, b)) })
	sheet.Roles = slices.Compact(sheet.Roles)
	slices.SortStableFunc(sheet.Frames, func(a, b frameRow) int { return len(b.Fillers) - len(a.Fillers) })
	sheet.Frames, sheet.Pager = paginate(rq.address, sheet.Frames, 15)
	for _, file := range slices.Sorted(maps.Keys(files)) {
		sheet.Sources = append(sheet.Sources, tally{term{Text: file}, files[file]})
	}
	return sheet
}

// roleRank puts the roles in their usual order, with a user's own last.
func roleRank(role string) int {
	return slices.Index([]string{"input", "result", "enabler", "trigger", "place", "path", "medium", role}, role)
}
