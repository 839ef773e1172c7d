package wordnet

import (
	"path/filepath"
	"strconv"
	"strings"

	"procreason/ingest/format/textfile"
	"procreason/query/diag"
)

// Glosses returns, for each noun, verb and adjective synset in a folder of database files, its words and then its gloss.
// They are text to train on; no pack holds them.
func Glosses(dir string) ([]string, error) {
	var glosses []string
	for _, name := range []string{"data.noun", "data.verb", "data.adj"} {
		file, err := textfile.Read(filepath.Join(dir, name))
		if err != nil {
			return nil, err
		}
		for number, line := range file.Lines {
			head, gloss, found := strings.Cut(line, " | ")
			fields := strings.Fields(head)
			if !found || len(fields) < 4 {
				continue // the licence at the top
			}
			count, err := strconv.ParseUint(fields[3], 16, 8)
			if err != nil || len(fields) < 4+2*int(count) {
				return nil, diag.At(file.Name, number, "the synset's word count is wrong")
			}
			var text strings.Builder
			for i := range int(count) {
				text.WriteString(fields[4+2*i] + " ")
			}
			glosses = append(glosses, text.String()+gloss)
		}
	}
	return glosses, nil
}
