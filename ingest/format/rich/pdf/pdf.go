// Package pdf reads the text of a PDF. PDFium says which letter stands where, and this package finds the paragraphs in that.
package pdf

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/klippa-app/go-pdfium"
	faults "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"procreason/graph"
	"procreason/ingest/format/rich/typeset"
	"procreason/ingest/format/textfile"
	"procreason/query/diag"
)

// The limits on a PDF. Those on memory and time stop a small file that unpacks or draws without end.
const (
	maxPages       = 5000
	maxPageLetters = 100_000
	maxLetters     = 32_000_000
	maxMemory      = 256 << 20 // beside the file and a copy of its parts
	maxPageTime    = 30 * time.Second
)

// Read returns the text of a PDF.
func Read(ctx context.Context, name string, data []byte, progress graph.Progress) (*typeset.Document, error) {
	r := reader{Document: &typeset.Document{Name: name, Unit: "page"}, progress: progress}
	if err := r.run(ctx, data); err != nil {
		return nil, err
	}
	markCode(r.pages)
	r.dropFurniture()
	for i := range r.pages {
		p := &r.pages[i]
		if p.lines = inReadingOrder(p.lines); len(p.lines) == 0 && p.hasContent {
			r.Omit("pages without readable text, such as scans", p.number)
		}
	}
	if r.Paragraphs = paragraphsOf(r.pages); len(r.Paragraphs) == 0 {
		return nil, &textfile.OtherKind{Fault: diag.At(name, 0, "this PDF is a scan, or holds no readable text").
			WithHint("run text recognition (OCR) on it, or give the file that it was made from")}
	}
	return r.Document, nil
}

type reader struct {
	*typeset.Document
	progress graph.Progress
	pages    []page
	letters  int
}

// compiled keeps PDFium's machine code, in the user's cache folder if there is one, since compiling it takes seconds.
var compiled = sync.OnceValue(func() wazero.CompilationCache {
	if folder, err := os.UserCacheDir(); err == nil {
		if cache, err := wazero.NewCompilationCacheWithDir(filepath.Join(folder, "reason-pdf")); err == nil {
			return cache
		}
	}
	return wazero.NewCompilationCache()
})

// start runs PDFium as WebAssembly, which sees no files and ends with the context.
func start(ctx context.Context, cache wazero.CompilationCache, fileSize int) (pdfium.Pool, error) {
	const memoryPage = 64 << 10
	runtime := wazero.NewRuntimeConfig().WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
		WithCompilationCache(cache).WithCloseOnContextDone(true).
		WithMemoryLimitPages(uint32((maxMemory + 2*fileSize) / memoryPage))
	return webassembly.Init(webassembly.Config{
		Context: ctx, MaxTotal: 1, RuntimeConfig: runtime, FSConfig: wazero.NewFSConfig(), Stdout: io.Discard, Stderr: io.Discard,
	})
}

func (r *reader) run(outer context.Context, data []byte) error {
	ctx, stop := context.WithCancel(outer)
	defer stop()
	r.progress.Report("reading pages", 0, 0)
	pool, err := start(ctx, compiled(), len(data))
	if err != nil && ctx.Err() == nil { // the cache may be damaged, or its disk full
		pool, err = start(ctx, nil, len(data))
	}
	if err != nil {
		return err
	}
	defer pool.Close()
	engine, err := pool.GetInstanceWithContext(ctx)
	if err != nil {
		return err
	}
	watch := time.AfterFunc(maxPageTime, stop)
	defer watch.Stop()
	err = r.readPages(engine, data, watch)
	switch _, worded := errors.AsType[*diag.Error](err); {
	case err == nil || worded:
		return err
	case outer.Err() != nil:
		return outer.Err()
	case ctx.Err() != nil:
		return diag.At(r.Name, len(r.pages), "the page takes longer to read than the limit of %v", maxPageTime)
	case errors.Is(err, faults.ErrPassword), errors.Is(err, faults.ErrSecurity):
		return &textfile.OtherKind{Fault: diag.At(r.Name, 0, "this PDF is locked with a password").WithHint("save a copy without one")}
	case r.pages == nil:
		return diag.At(r.Name, 0, "this PDF is damaged, and cannot be opened").WithHint("export or download it again")
	}
	return diag.At(r.Name, len(r.pages), "the page is damaged, or needs more than the limit of %d MB of memory", maxMemory>>20)
}

func (r *reader) readPages(engine pdfium.Pdfium, data []byte, watch *time.Timer) error {
	file, err := engine.OpenDocument(&requests.OpenDocument{File: &data})
	if err != nil {
		return err
	}
	count, err := engine.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: file.Document})
	if err != nil {
		return err
	}
	if count.PageCount > maxPages {
		return diag.At(r.Name, 0, "the PDF has more than the limit of %d pages", maxPages).WithHint("split it into several files")
	}
	for i := range count.PageCount {
		watch.Reset(maxPageTime)
		r.pages = append(r.pages, page{number: i + 1})
		if err := r.readPage(engine, requests.Page{ByIndex: &requests.PageByIndex{Document: file.Document, Index: i}}, &r.pages[i]); err != nil {
			return err
		}
		r.progress.Report("reading pages", int64(i+1), int64(count.PageCount))
	}
	return nil
}

func (r *reader) readPage(engine pdfium.Pdfium, at requests.Page, p *page) error {
	size, err := engine.GetPageSize(&requests.GetPageSize{Page: at})
	if err != nil {
		return err
	}
	objects, err := engine.FPDFPage_CountObjects(&requests.FPDFPage_CountObjects{Page: at})
	if err != nil {
		return err
	}
	if objects.Count > maxPageLetters {
		return diag.At(r.Name, p.number, "the page draws more than the limit of %d things", maxPageLetters)
	}
	text, err := engine.GetPageTextStructured(&requests.GetPageTextStructured{Page: at, Mode: requests.GetPageTextStructuredModeChars})
	if err != nil {
		return err
	}
	if r.letters += len(text.Chars); len(text.Chars) > maxPageLetters || r.letters > maxLetters {
		return diag.At(r.Name, p.number, "the PDF has more than the limit of %d letters on a page, or %d million in all", maxPageLetters, maxLetters/1_000_000)
	}
	fonts, err := fontsOf(engine, at, text.Chars)
	if err != nil {
		return err
	}
	p.width, p.height, p.hasContent = size.Width, size.Height, objects.Count > 0
	p.lines = linesOf(r.glyphs(p, text.Chars, fonts), p)
	return errors.Join(r.notePictures(engine, at, objects.Count), r.noteAnnotations(engine, at))
}
