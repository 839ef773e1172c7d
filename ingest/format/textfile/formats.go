package textfile

import (
	"bytes"
	"strings"

	"github.com/gabriel-vasile/mimetype"

	"procreason/query/diag"
)

const (
	saveAsText  = "save or export it as .docx, .pptx, PDF or plain text"
	onlyText    = "only documents and quizzes can be read from one"
	saveAsTable = "save it as .xlsx or CSV, without a password"
	unpack      = "unpack it first"
)

// otherFormats holds, by usual extension, the formats that users bring and that are not text.
var otherFormats = map[string]struct{ name, remedy string }{
	".pdf":  {"a PDF file", onlyText},
	".rtf":  {"a Rich Text (RTF) document", saveAsText},
	".doc":  {"an old Word document (.doc)", saveAsText},
	".docx": {"a Word document", onlyText},
	".odt":  {"an OpenDocument text", saveAsText},
	".epub": {"an EPUB book", saveAsText},
	".ppt":  {"an old PowerPoint file (.ppt)", saveAsText},
	".pptx": {"a PowerPoint file", onlyText},
	".odp":  {"an OpenDocument presentation", saveAsText},
	".xls":  {"an old Excel workbook (.xls)", saveAsTable},
	".ods":  {"an OpenDocument spreadsheet", saveAsTable},
	".xlsx": {"an Excel workbook", "only tables can be read from a workbook"},
	".zip":  {"a zip archive", unpack},
	".7z":   {"a 7z archive", unpack},
	".gz":   {"a gzip archive", unpack},
	".bz2":  {"a bzip2 archive", unpack},
	".xz":   {"an xz archive", unpack},
	".tar":  {"a tar archive", unpack},
}

// OtherKind is the error for a sound file that the reader is not for. Among the files of a folder, it is no fault.
type OtherKind struct{ Fault *diag.Error }

func (e *OtherKind) Error() string { return e.Fault.Error() }
func (e *OtherKind) Unwrap() error { return e.Fault }

// IsWorkbook reports whether a file's bytes are an .xlsx workbook.
func IsWorkbook(data []byte) bool {
	return bytes.HasPrefix(data, []byte("PK\x03\x04")) && (bytes.Contains(data, []byte("xl/workbook.xml")) || bytes.Contains(data, []byte("xl/worksheets/")))
}

func refuseOtherFormats(name string, data []byte, text string) error {
	kind := mimetype.Detect(data[:min(len(data), sampleSize)])
	zero := strings.IndexByte(text, 0)
	// Plain text may start by chance as a binary format does. So a file without zero bytes counts as text, unless it is
	// PDF or RTF, which need none.
	if zero < 0 && !kind.Is("application/pdf") && !kind.Is("text/rtf") {
		return nil
	}
	if format, ok := otherFormats[kind.Extension()]; ok {
		return &OtherKind{diag.At(name, 0, "this is %s, which cannot be read as text", format.name).WithHint("%s", format.remedy)}
	}
	switch {
	case kind.Is("application/x-ole-storage"):
		return &OtherKind{diag.At(name, 0, "this is an old or password-protected Office file, which cannot be read").
			WithHint("save it as .docx, .pptx or .xlsx, without a password")}
	case kind.Extension() != "" && kind.Extension() != ".txt":
		return &OtherKind{diag.At(name, 0, "this is a binary file (%s), not text", kind)}
	}
	line := 1 + strings.Count(text[:max(zero, 0)], "\n")
	return diag.At(name, line, "a zero byte: this is a binary file, or UTF-16 without a byte-order mark").WithHint("if it is text, save it as UTF-8")
}
