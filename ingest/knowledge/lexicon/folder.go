package lexicon

import (
	"context"
	"path/filepath"

	"procreason/graph"
	"procreason/ingest/knowledge/verbnet"
	"procreason/ingest/knowledge/wordnet"
)

// IsFolder reports whether a folder is a WordNet or a VerbNet, to be read as one source and not file by file.
func IsFolder(dir string) bool { return wordnet.IsFolder(dir) || verbnet.IsFolder(dir) }

// ReadFolder returns the facts of a WordNet or VerbNet folder.
func ReadFolder(ctx context.Context, dir, source string) (*graph.Batch, error) {
	if wordnet.IsFolder(dir) {
		net, err := wordnet.Read(ctx, dir)
		if err != nil {
			return nil, err
		}
		return wordNetFacts(source, net), nil
	}
	net, err := verbnet.Read(ctx, dir)
	if err != nil {
		return nil, err
	}
	return verbNetFacts(source, net, "@"+filepath.Base(source)), nil
}
