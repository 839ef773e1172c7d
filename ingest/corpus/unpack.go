package corpus

import (
	"archive/tar"
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"strings"
	"sync/atomic"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"procreason/graph"
	"procreason/ingest/format/textfile"
	"procreason/query/diag"
)

// walker is the state of one Each.
type walker struct {
	Files
	visit func(context.Context, File) error
	meter *meter
}

func (w *walker) open(ctx context.Context, file string) error {
	if file == "-" {
		return w.unpack(ctx, cmp.Or(w.As, textfile.Name(file)), metered{ctx, os.Stdin, w.meter}, 0)
	}
	opened, err := os.Open(file)
	if err != nil {
		return w.fault(ctx, file, err)
	}
	defer opened.Close()
	return w.unpack(ctx, file, metered{ctx, opened, w.meter}, 0)
}

// unpack goes by a file's first bytes, so that its name does not matter and standard input needs none.
func (w *walker) unpack(ctx context.Context, name string, packed io.Reader, layers int) error {
	const tarMagicAt = 257
	head, content := peek(packed)
	switch {
	case layers > mostLayers:
		return w.Bad(diag.At(name, 0, "the file is packed more than %d times over", mostLayers))
	case bytes.HasPrefix(head, []byte("\x1f\x8b")):
		unzipped, err := gzip.NewReader(content)
		if err != nil {
			return w.fault(ctx, name, err)
		}
		return w.unpack(ctx, name, unzipped, layers+1)
	case len(head) > tarMagicAt && bytes.HasPrefix(head[tarMagicAt:], []byte("ustar")) && bytes.IndexByte(head, 0) >= 0:
		return w.unpackMembers(ctx, name, tar.NewReader(content), layers+1)
	case bytes.HasPrefix(head, []byte("\xff\xfe")), bytes.HasPrefix(head, []byte("\xfe\xff")), bytes.HasPrefix(head, []byte("\ufeff")):
		head, content = peek(transform.NewReader(content, unicode.BOMOverride(transform.Nop)))
	}
	return w.fault(ctx, name, w.visit(ctx, File{strings.ToValidUTF8(name, "\ufffd"), head, content}))
}

// peek returns the first bytes of a stream, and a reader of all of it.
func peek(stream io.Reader) ([]byte, *bufio.Reader) {
	content := bufio.NewReaderSize(stream, 4*headSize)
	head, err := content.Peek(headSize)
	if err != nil && !errors.Is(err, io.EOF) {
		// Peek has used up the error, which must still come after the bytes before it.
		content = bufio.NewReader(io.MultiReader(bytes.NewReader(head), failing{err}))
	}
	return head, content
}

// unpackMembers reads a tar archive. On standard input its members keep their own names, which is how the Spark driver sends files.
func (w *walker) unpackMembers(ctx context.Context, name string, archive *tar.Reader, layers int) error {
	for {
		member, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return w.fault(ctx, name, err)
		}
		if member.Typeflag != tar.TypeReg || strings.HasPrefix(path.Base(member.Name), ".") {
			continue
		}
		if name != textfile.Name("-") {
			member.Name = name + "/" + path.Clean(member.Name)
		}
		if err := w.unpack(ctx, member.Name, archive, layers); err != nil {
			return err
		}
	}
}

// fault reports what ended the reading of a file. What was read before it counts.
func (w *walker) fault(ctx context.Context, name string, err error) error {
	if err == nil || ctx.Err() != nil {
		return ctx.Err()
	}
	if _, placed := errors.AsType[*diag.Error](err); !placed {
		err = textfile.Unreadable(name, err)
	}
	return w.Bad(err)
}

type failing struct{ err error }

func (f failing) Read([]byte) (int, error) { return 0, f.err }

// meter reports progress in the bytes of files as they are stored.
type meter struct {
	progress graph.Progress
	stage    string
	total    int64
	done     atomic.Int64
}

// metered counts what is read, and ends the reading when the work is cancelled.
type metered struct {
	ctx context.Context
	io.Reader
	*meter
}

func (m metered) Read(buffer []byte) (int, error) {
	if err := m.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := m.Reader.Read(buffer)
	if done := m.done.Add(int64(n)); m.total > 0 {
		m.progress.Report(m.stage, min(done, m.total), m.total)
	} else {
		m.progress.Report(fmt.Sprintf("%s: %d MB", m.stage, done/1e6), 0, 0)
	}
	return n, err
}
