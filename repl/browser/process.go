package browser

import (
	"cmp"
	"slices"

	"procreason/graph"
	"procreason/graph/vocab"
	"procreason/reason/stored"
)

const framesPerPage, sourcesShown = 15, 10

// processSheet is what the store knows of a process.
type processSheet struct {
	Aliases    []string `json:"aliases"`
	Definition string   `json:"definition,omitempty"`
	Aspects    []aspect `json:"aspects"`
	Laws       []law    `json:"laws"`
	// Stages are those of the first sequence. There are more only if entries disagree.
	Stages    []stage    `json:"stages"`
	Sequences []sequence `json:"sequences"`
	Roles     []string   `json:"roles"`
	Frames    []frameRow `json:"frames"`
	Pager     pager      `json:"pager"`
	// Sources lists the files with most frames, and OtherSources counts the rest.
	Sources      []tally `json:"sources"`
	OtherSources int     `json:"other_sources,omitempty"`
}

type frameRow struct {
	term
	Fillers map[string][]string `json:"fillers"`
	File    string              `json:"file"`
	Line    string              `json:"line"`
}

func describeProcess(rq *request, node graph.Term) *processSheet {
	sheet := &processSheet{Aliases: rq.column(vocab.Alias, 0, node, 1), Definition: rq.definition(node), Aspects: aspectsOf(rq, node), Sequences: sequencesOf(rq, node)}
	sheet.Laws = lawsOf(rq, node, sheet.Aliases)
	if len(sheet.Sequences) > 0 {
		sheet.Stages = sheet.Sequences[0].Stages
	}
	sheet.listFrames(rq, stored.Tuples(rq.store.Snapshot, vocab.Frame, 0, node))
	return sheet
}

// listFrames shows a page of a process's frames, those with most fillers first.
// A book may give a million frames, so they are ranked by their IDs, and only those on the page are read.
func (sheet *processSheet) listFrames(rq *request, pairs []graph.ID) {
	type frame struct {
		id      graph.ID
		fillers int
	}
	v := rq.store.Snapshot
	var frames []frame
	fillersOf, fileOf, perFile := stored.About(v, vocab.Filler), stored.About(v, vocab.File), map[graph.ID]int{}
	for pair := range slices.Chunk(pairs, 2) {
		frames = append(frames, frame{pair[1], len(fillersOf(pair[1]))})
		if file := fileOf(pair[1]); len(file) > 0 {
			perFile[file[1]]++
		}
	}
	slices.SortStableFunc(frames, func(a, b frame) int { return b.fillers - a.fillers })
	frames, sheet.Pager = paginate(rq.address, frames, framesPerPage)
	sheet.Pager.at("roles")
	for _, f := range frames {
		node := v.Term(f.id)
		row := frameRow{term{rq.value(vocab.Text, node).Text, termOf(node).URL}, map[string][]string{},
			rq.value(vocab.File, node).Text, rq.value(vocab.Line, node).Text}
		for filler := range stored.Match(v, vocab.Filler, 0, node) {
			row.Fillers[filler[1].Text] = append(row.Fillers[filler[1].Text], filler[2].Text)
			sheet.Roles = append(sheet.Roles, filler[1].Text)
		}
		sheet.Frames = append(sheet.Frames, row)
	}
	slices.SortFunc(sheet.Roles, func(a, b string) int { return cmp.Or(roleRank(a)-roleRank(b), cmp.Compare(a, b)) })
	sheet.Roles = slices.Compact(sheet.Roles)
	files := map[string]int{}
	for id, count := range perFile {
		files[v.Term(id).Text] = count
	}
	sheet.Sources = commonest(files, sourcesShown, func(string) string { return "" })
	sheet.OtherSources = len(files) - len(sheet.Sources)
}

// roleRank puts the roles in their usual order, with a user's own last.
func roleRank(role string) int {
	return slices.Index([]string{"input", "result", "enabler", "trigger", "place", "path", "medium", role}, role)
}
