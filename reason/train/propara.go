package train

import (
	"context"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"procreason/ingest/format/textfile"
	"procreason/query/diag"
	"procreason/reason"
	"procreason/reason/tracking"
)

// change is one row of ProPara's answers: what a sentence does to a thing.
type change struct {
	action        tracking.Action
	before, after string
}

// grid holds, for each thing of a paragraph, a change for each sentence.
type grid map[tracking.Thing][]change

// paragraph is one account of a process, with its true grid.
type paragraph struct {
	id        string
	sentences []string
	things    []tracking.Thing
	truth     grid
	story     []*tracking.Step
}

// readCells yields the rows of a file of ProPara, whose second cell is a sentence's number. Quote marks in it are text.
func readCells(path string, width int, visit func(cells []string, sentence int) bool) error {
	file, err := textfile.Read(path)
	if err != nil {
		return err
	}
	for i, line := range strings.Split(file.Text, "\n") {
		if line = strings.TrimSuffix(line, "\r"); line == "" {
			continue
		}
		cells := strings.Split(line, "\t")
		if len(cells) != width {
			return diag.At(path, i+1, "the row has %d cells, and should have %d", len(cells), width)
		}
		if sentence, err := strconv.Atoi(cells[1]); err != nil || !visit(cells, sentence) {
			return diag.At(path, i+1, "sentence %q of paragraph %s is out of order, or not among the sentences", cells[1], cells[0])
		}
	}
	return nil
}

func readParagraphs(dir string) (all []*paragraph, err error) {
	err = readCells(filepath.Join(dir, "sentences.tsv"), 3, func(cells []string, sentence int) bool {
		if len(all) == 0 || all[len(all)-1].id != cells[0] {
			all = append(all, &paragraph{id: cells[0]})
		}
		p := all[len(all)-1]
		p.sentences = append(p.sentences, cells[2])
		return sentence == len(p.sentences)
	})
	if err != nil {
		return nil, err
	}
	grids, err := readGrids(filepath.Join(dir, "answers.tsv"), all)
	if err != nil {
		return nil, err
	}
	for i, p := range all {
		p.truth = grids[i]
		for thing := range p.truth {
			p.things = append(p.things, thing)
		}
		slices.Sort(p.things)
	}
	if len(all) == 0 {
		return nil, diag.At(dir, 0, "sentences.tsv holds no paragraph")
	}
	return all, nil
}

// readGrids reads true or predicted answers, and returns a grid for each paragraph.
func readGrids(path string, paragraphs []*paragraph) ([]grid, error) {
	grids, index := make([]grid, len(paragraphs)), map[string]int{}
	for i, p := range paragraphs {
		grids[i], index[p.id] = grid{}, i
	}
	return grids, readCells(path, 6, func(cells []string, sentence int) bool {
		i, ok := index[cells[0]]
		if !ok || sentence < 1 || sentence > len(paragraphs[i].sentences) {
			return false
		}
		thing := tracking.Thing(cells[2])
		if grids[i][thing] == nil {
			grids[i][thing] = make([]change, len(paragraphs[i].sentences))
		}
		grids[i][thing][sentence-1] = change{tracking.Action(strings.ToLower(cells[3])), cells[4], cells[5]}
		return true
	})
}

// readStories reads each paragraph as reason track reads a numbered list, so that its steps are the data's sentences.
func readStories(ctx context.Context, r *reason.Reasoner, paragraphs []*paragraph) error {
	files := make([]textfile.File, len(paragraphs))
	for i, p := range paragraphs {
		var text strings.Builder
		for n, sentence := range p.sentences {
			text.WriteString(strconv.Itoa(n+1) + ". " + sentence + "\n")
		}
		var err error
		if files[i], err = textfile.Decode("paragraph-"+p.id+".txt", []byte(text.String())); err != nil {
			return err
		}
	}
	stories, err := r.Stories(ctx, files...)
	for i, story := range stories {
		if paragraphs[i].story = story; len(story) != len(paragraphs[i].sentences) {
			return diag.At(files[i].Name, 0, "%d steps were found in %d sentences", len(story), len(paragraphs[i].sentences))
		}
	}
	return err
}
