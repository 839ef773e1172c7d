package corpus

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"procreason/graph"
	"procreason/ingest/format/textfile"
	"procreason/query/diag"
)

// Files names the files of a corpus.
type Files struct {
	// Paths are files and folders; "-" is standard input, which As may name.
	Paths []string
	As    string
	// Bad is told of each file or record that cannot be read. It may be called from several goroutines at once.
	// If it returns an error, the reading ends with it.
	Bad      func(fault error) error
	Progress graph.Progress
}

// File is the unpacked content of a file. Its Name is an absolute path, or "standard input".
type File struct {
	Name string
	// Head holds the first bytes, until the first read.
	Head []byte
	*bufio.Reader
}

const (
	// headSize is how much of a file tells its format.
	headSize = 4096
	// openFiles bounds the files that are unpacked and cut at one time. Each may hold a whole record in memory.
	openFiles = 4
	// mostLayers bounds the packing of one file in another: a.txt.gz in b.tar.gz has three layers.
	mostLayers = 4
)

// Each hands every file to visit, several at a time and in no fixed order. It unpacks gzip and tar.
// An error of visit counts as a fault of that file alone.
func (f Files) Each(ctx context.Context, stage string, visit func(context.Context, File) error) error {
	total, err := f.size(ctx)
	if err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(openFiles)
	w := walker{Files: f, visit: visit, meter: &meter{progress: f.Progress, stage: stage, total: total}}
	err = f.walk(ctx, f.Bad, func(file string) {
		group.Go(func() error { return w.open(ctx, file) })
	})
	return cmp.Or(group.Wait(), err)
}

// size returns the bytes to read, or 0 if a pipe makes that unknown. It also finds a mistyped path before the long work starts.
func (f Files) size(ctx context.Context) (total int64, err error) {
	known := !slices.Contains(f.Paths, "-")
	err = f.walk(ctx, func(error) error { return nil }, func(file string) {
		if info, err := os.Stat(file); err == nil {
			total, known = total+info.Size(), known && info.Mode().IsRegular()
		}
	})
	if !known {
		return 0, err
	}
	return total, err
}

func (f Files) walk(ctx context.Context, bad func(error) error, found func(file string)) error {
	for _, given := range f.Paths {
		if given == "-" {
			found(given)
			continue
		}
		info, err := os.Stat(given)
		if err != nil {
			return textfile.Unreadable(given, err)
		}
		absolute, err := filepath.Abs(given)
		if err != nil {
			return err
		}
		if !info.IsDir() {
			found(absolute)
		} else if err := walkFolder(ctx, absolute, bad, found); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// walkFolder lists a folder in batches, since it may hold millions of files.
func walkFolder(ctx context.Context, folder string, bad func(error) error, found func(file string)) error {
	const batch = 512
	listing, err := os.Open(folder)
	if err != nil {
		return bad(textfile.Unreadable(folder, err))
	}
	defer listing.Close()
	for ctx.Err() == nil {
		entries, err := listing.ReadDir(batch)
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return bad(textfile.Unreadable(folder, err))
		}
		for _, entry := range entries {
			switch file := filepath.Join(folder, entry.Name()); {
			case strings.HasPrefix(entry.Name(), "."):
			case entry.IsDir():
				err = walkFolder(ctx, file, bad, found)
			case entry.Type().IsRegular() || isLinkToFile(file):
				found(file)
			default:
				err = bad(diag.At(file, 0, "a link to a folder or to nothing, a pipe or a device is read only if you give it"))
			}
			if err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}

func isLinkToFile(file string) bool {
	info, err := os.Stat(file)
	return err == nil && info.Mode().IsRegular()
}
