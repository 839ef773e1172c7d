package ingest

import (
	"context"
	"fmt"
	"hash/crc32"
	"sync"

	"golang.org/x/sync/errgroup"

	"procreason/graph"
	"procreason/ingest/knowledge/lexicon"
	"procreason/ingest/knowledge/library"
)

// Builtin says how much built-in knowledge a store holds.
type Builtin string

// The amounts of built-in knowledge.
const (
	All      Builtin = "all"
	Lexicons Builtin = "lexicons"
	None     Builtin = "none"
)

// The names of the built-in sources. Each topic of the library is a source under LibrarySource.
const (
	BuiltinPrefix = graph.BuiltinPrefix
	WordNetSource = BuiltinPrefix + "wordnet"
	VerbNetSource = BuiltinPrefix + "verbnet"
	LibrarySource = BuiltinPrefix + "library"
)

// revision is a number, to raise whenever a change of code alters the built-in facts,
// and the checksum of the packs and models, which a test holds true.
const revision = "4-50a19cc8"

// Stamp changes whenever the built-in facts do, and is quick enough to ask for at every start.
func (b Builtin) Stamp() string {
	if b != All {
		return revision
	}
	return libraryStamp()
}

var libraryStamp = sync.OnceValue(func() string {
	sum := crc32.NewIEEE()
	library.WriteTo(sum)
	return fmt.Sprintf("%s-%08x", revision, sum.Sum32())
})

// Read returns the built-in sources.
func (b Builtin) Read(ctx context.Context, progress graph.Progress) ([]*graph.Batch, error) {
	if b == None {
		return nil, nil
	}
	var lexicons, topics []*graph.Batch
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		lexicons = []*graph.Batch{lexicon.WordNetFacts(WordNetSource), lexicon.VerbNetFacts(VerbNetSource)}
		return nil
	})
	if b == All {
		group.Go(func() (err error) {
			topics, err = readLibrary(ctx, progress)
			return err
		})
	} else {
		progress.Report("unpacking the lexicons", 0, 0)
	}
	err := group.Wait()
	return append(lexicons, topics...), err
}

// TopicSource names the source of a topic of the built-in library.
func TopicSource(topic string) string { return LibrarySource + "/" + topic }

func readLibrary(ctx context.Context, progress graph.Progress) ([]*graph.Batch, error) {
	topics, err := library.Builtin()
	if err != nil {
		return nil, err
	}
	files := make([]processFile, len(topics))
	for i, topic := range topics {
		files[i] = processFile{TopicSource(topic.Name), topic.Processes}
	}
	return storeProcesses(ctx, files, nil, progress)
}
