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

// ReadFolder returns the facts of a WordNet or VerbNet folder. besideBuiltin says that the store holds the built-in WordNet.
func ReadFolder(ctx context.Context, dir, source string, besideBuiltin bool) (*graph.Batch, error) {
	suffix := "@" + filepath.Base(source)
	if wordnet.IsFolder(dir) {
		net, err := wordnet.Read(ctx, dir)
		if err != nil {
			return nil, err
		}
		if besideBuiltin {
			return wordNetFacts(source, net, namesBesideBuiltin(net, suffix)), nil
		}
		return wordNetFacts(source, net, net.Name), nil
	}
	net, err := verbnet.Read(ctx, dir)
	if err != nil {
		return nil, err
	}
	return verbNetFacts(source, net, suffix), nil
}
