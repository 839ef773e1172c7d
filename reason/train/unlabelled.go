package train

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"procreason/ingest/format/textfile"
	"procreason/query/diag"
)

// longestBlock is the most text that is held at once. A longer line or paragraph comes in pieces.
const longestBlock = 64 << 10

var errStopped = errors.New("the reader of the blocks has stopped")

// textBlocks streams the paragraphs of some files, and of the .txt, .md and .tsv files in some folders.
func textBlocks(paths []string) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		for _, root := range paths {
			if err := walkBlocks(root, func(block string) bool { return yield(block, nil) }); err != nil {
				if !errors.Is(err, errStopped) {
					yield("", err)
				}
				return
			}
		}
	}
}

func walkBlocks(root string, yield func(string) bool) error {
	if root == "-" {
		return errors.New("unlabelled text is read once for each fold, so it cannot come from standard input: save it to a file")
	}
	if info, err := os.Stat(root); err != nil || !info.IsDir() {
		return fileBlocks(root, yield)
	}
	files := 0
	err := fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !slices.Contains([]string{".txt", ".md", ".tsv"}, strings.ToLower(filepath.Ext(path))) {
			return err
		}
		files++
		return fileBlocks(filepath.Join(root, path), yield)
	})
	if err == nil && files == 0 {
		return diag.At(root, 0, "the folder holds no .txt, .md or .tsv file")
	}
	return err
}

// fileBlocks joins lines until one is empty or ends a sentence. Of a row with tabs it takes the last cell.
func fileBlocks(path string, yield func(string) bool) error {
	stream, err := textfile.Open(path)
	if err != nil {
		return err
	}
	defer stream.Close()
	lines := bufio.NewReaderSize(stream, longestBlock)
	var block strings.Builder
	for {
		piece, _, err := lines.ReadLine()
		line := strings.TrimSpace(string(piece))
		cell := strings.LastIndexByte(line, '\t') + 1
		block.WriteString(line[cell:] + " ")
		if last := cmp.Or(line, "."); cell > 0 || strings.ContainsAny(last[len(last)-1:], ".?!") || block.Len() >= longestBlock {
			if !yield(block.String()) {
				return errStopped
			}
			block.Reset()
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return diag.At(path, 0, "%v", err)
		}
	}
}
