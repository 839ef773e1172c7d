package mine

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"procreason/ingest/corpus"
	"procreason/ingest/english/words"
	"procreason/ingest/format/textfile"
	"procreason/ingest/knowledge/library"
	"procreason/query/diag"
)

// Merge returns the best of the rows in some files: the rows that one Search of all their corpora would have returned.
// Any fault ends it, since a part that is left out would go unnoticed.
func Merge(ctx context.Context, files corpus.Files, best int) ([]Row, error) {
	if err := checkBest(best); err != nil {
		return nil, err
	}
	var mu sync.Mutex
	processes := map[string]*pools{}
	files.Bad = func(fault error) error { return fault }
	err := files.Each(ctx, "merging", func(ctx context.Context, file corpus.File) error {
		for line, err := range file.Lines() {
			if err != nil || ctx.Err() != nil {
				return err
			}
			row, g, err := readRow(line.Text)
			if err != nil {
				return diag.At(file.Name, line.Number, "this is not a line that reason mine wrote: %v", err).
					WithHint("to merge in stages, give every merge but the last --format jsonl")
			}
			mu.Lock()
			if processes[row.Process] == nil {
				processes[row.Process] = newPools(row.Process, best)
			}
			processes[row.Process].of[g].offer(row)
			mu.Unlock()
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return rowsOf(processes), nil
}

// WriteProcesses writes rows, in the order of Search and Merge, as a process file.
func WriteProcesses(out io.Writer, rows []Row) error {
	file := bufio.NewWriter(out)
	if slices.ContainsFunc(rows, Row.IsRelated) {
		fmt.Fprintln(file, "% Mined by reason. Correct or delete what is wrong, and then ingest this file.")
	}
	for len(rows) > 0 {
		end := 1
		for end < len(rows) && rows[end].Process == rows[0].Process {
			end++
		}
		if kept := distinct(rows[:end]); len(kept) > 0 {
			writeProcess(file, kept)
		}
		rows = rows[end:]
	}
	return file.Flush()
}

// distinct leaves out the unrelated rows, and each that has nearly the words of a better one.
// Keys cannot find all such copies, and this could not be done in parts.
func distinct(rows []Row) []Row {
	const sharedPercent = 70
	var kept []Row
	var keptWords [][]string
	for _, kind := range kinds {
		for _, row := range rows {
			if row.Kind != kind {
				continue
			}
			own := slices.DeleteFunc(words.Content(row.Text), func(word string) bool { return word[0] <= '9' })
			isCopy := slices.ContainsFunc(keptWords, func(earlier []string) bool {
				shared := len(slices.DeleteFunc(slices.Clone(own), func(word string) bool { return !slices.Contains(earlier, word) }))
				return 100*shared >= sharedPercent*(len(own)+len(earlier)-shared)
			})
			if !isCopy {
				kept, keptWords = append(kept, row), append(keptWords, own)
			}
		}
	}
	return kept
}

// writeProcess puts each line of structure below the sentence that says it, so that a person can judge both at once.
func writeProcess(file *bufio.Writer, rows []Row) {
	fmt.Fprintf(file, "\nprocess: %s\n", rows[0].Process)
	var aliases []string
	for _, row := range rows {
		aliases = append(aliases, row.Aliases...)
	}
	if slices.Sort(aliases); aliases != nil {
		fmt.Fprintf(file, "also: %s\n", strings.Join(slices.Compact(aliases), ", "))
	}
	written, hasStages := map[string]bool{}, false
	for i, row := range rows {
		if i == 0 || row.Kind != rows[i-1].Kind {
			fmt.Fprintf(file, "%ss:\n", row.Kind)
		}
		frame := row.frame()
		if row.File == textfile.Name("-") {
			frame.Origin.File = "" // a line of a pipe leads nowhere, and depends on how the input was split
		}
		fmt.Fprint(file, library.Sentence(frame))
		for _, line := range row.Structure {
			// A process has one list of stages.
			said, _ := library.ReadStructure(line)
			if isStages := said.Stages != nil; !written[line] && (!isStages || !hasStages) {
				fmt.Fprintf(file, "  %s\n", line)
				written[line], hasStages = true, hasStages || isStages
			}
		}
	}
}
