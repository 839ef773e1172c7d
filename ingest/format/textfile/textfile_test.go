package textfile_test

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"procreason/ingest/format/textfile"
)

func TestEveryEncodingGivesTheSameText(t *testing.T) {
	encodings := map[string]encoding.Encoding{
		"UTF-8": unicode.UTF8, "UTF-8 with a mark": unicode.UTF8BOM, "Windows-1252": charmap.Windows1252,
		"UTF-16LE": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "UTF-16BE": unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	}
	texts := []string{"", "plain\n", "“Névé” – 5 °C\nice\n", strings.Repeat("no accent yet\n", 2000) + "café", "BM is no bitmap \a\n"}
	for name, e := range encodings {
		for _, text := range texts {
			for _, end := range []string{"\n", "\r\n", "\r"} {
				data, _ := e.NewEncoder().Bytes([]byte(strings.ReplaceAll(text, "\n", end)))
				if file, err := textfile.Decode("f", data); err != nil || file.Text != text {
					t.Errorf("%s with %q: %.30q became %.30q, %v", name, end, text, file.Text, err)
				}
			}
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for data, want := range map[string]string{
		"%PDF-1.7\n":                           "PDF",
		`{\rtf1\ansi text}`:                    "RTF",
		"\x89PNG\r\n\x1a\n\x00":                "image/png",
		"\x1f\x8b\x08\x00":                     "gzip",
		"a\x00b\x00c\x00d\x00":                 "UTF-16 without a byte-order mark",
		"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\x00": ".xls",
		"\ufeffcafé\n" + strings.Repeat("x", 40) + "\ncaf\xe9\n": "f:3: the file is read as UTF-8, but",
		strings.Repeat("x", 64<<20+1):                            "f:1: the line is longer",
	} {
		if _, err := textfile.Decode("f", []byte(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %q", data, err, want)
		}
	}
}

func TestCleanUndoesWhatCopyingLeaves(t *testing.T) {
	for text, want := range map[string]string{
		"ﬁl\u00adter\u00a0 doesnʼt\u200e ﬂ\u200dow": "filter doesn't flow",
		"**Not** 2**3**4": "Not 2**3**4",
		"R&D &amp; <b>“cafe\u0301”</b> \x1b[1mＡ\a": `R&D & "café" A`,
		"👩\u200d🔧 if a < b":                        "👩\u200d🔧 if a < b",
	} {
		if got := textfile.Clean(text); got != want {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestFiles(t *testing.T) {
	path := filepath.Join(t.TempDir(), "f")
	if _, err := textfile.Read(path); err == nil || !strings.Contains(err.Error(), "no such file") {
		t.Errorf("missing file: %v", err)
	}
	if err := os.WriteFile(path, []byte("\xff\xfeh\x00\xe9\x00"), 0o600); err != nil {
		t.Fatal(err)
	}
	stream, err := textfile.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	if text, _ := io.ReadAll(stream); string(text) != "hé" {
		t.Errorf("streamed %q", text)
	}
	stream.Close()
	if err := os.Truncate(path, textfile.MaxFile+1); err != nil {
		t.Fatal(err)
	}
	if _, err := textfile.Read(path); err == nil || !strings.Contains(err.Error(), "limit of 256 MB") {
		t.Errorf("large file: %v", err)
	}
}

func TestPipes(t *testing.T) {
	for _, size := range []int{0, 4096, 1 << 20, 2 * textfile.MaxFile} {
		from, to, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		go func() {
			defer to.Close()
			block := []byte(strings.Repeat("ice\n", 1024))
			for left := size; left > 0; left -= len(block) {
				if _, err := to.Write(block); err != nil {
					return
				}
			}
		}()
		terminal := os.Stdin
		os.Stdin = from
		data, err := textfile.Bytes("-")
		os.Stdin = terminal
		from.Close()
		if size > textfile.MaxFile && (err == nil || !strings.Contains(err.Error(), "limit of 256 MB")) || size <= textfile.MaxFile && string(data) != strings.Repeat("ice\n", size/4) {
			t.Errorf("of %d bytes, read %d: %v", size, len(data), err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{"a\r\nb", "\xff\xfea\x00", "caf\xe9", "\xef\xbb\xbfé"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if file, err := textfile.Decode("f", data); err == nil && (!utf8.ValidString(file.Text) || strings.ContainsAny(file.Text, "\r\x00")) {
			t.Errorf("decoded to %q", file.Text)
		}
	})
}
