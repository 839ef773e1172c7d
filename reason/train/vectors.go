package train

import (
	"context"
	"path/filepath"

	"procreason/graph"
	"procreason/ingest/english/parser"
	"procreason/ingest/english/vectors"
	"procreason/ingest/format/prose"
	"procreason/ingest/format/textfile"
	"procreason/ingest/knowledge/wordnet"
	"procreason/query/diag"
)

const (
	// VectorModelPath is where the word vectors stand in the repository.
	VectorModelPath = "ingest/english/vectors/vectors.model"
	// DebianWordNet is where Debian's wordnet-base puts the database files.
	DebianWordNet = "/usr/share/wordnet"
)

// Vectors learns word vectors from the textbooks of a data folder and from WordNet's glosses, and writes them to a file.
// They see neither a question nor the library.
func Vectors(ctx context.Context, dataDir, wordNetDir, out string, progress graph.Progress) error {
	return writeModel(out, func() (string, error) {
		sentences, err := wordnet.Glosses(wordNetDir)
		if err != nil {
			return "", err
		}
		pattern := filepath.Join(dataDir, "textbooks", "*", "*.md")
		chapters, _ := filepath.Glob(pattern)
		if len(chapters) == 0 {
			return "", diag.At(pattern, 0, "no such files")
		}
		for _, chapter := range chapters {
			file, err := textfile.Read(chapter)
			if err != nil {
				return "", err
			}
			document, err := prose.Read(file, prose.Markdown)
			if err != nil {
				return "", err
			}
			for _, block := range document.Blocks {
				for _, sentence := range parser.Split(block.Text) {
					sentences = append(sentences, block.Term+" "+sentence.Text)
				}
			}
		}
		return vectors.Train(ctx, sentences, progress)
	})
}
