package corpus

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

// read returns each block of some files as "file:line text", and each fault, both sorted.
func read(t *testing.T, c Corpus, files map[string]string) (blocks, faults []string) {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var mu sync.Mutex
	note := func(list *[]string, text string) {
		mu.Lock()
		defer mu.Unlock()
		*list = append(*list, strings.TrimPrefix(text, dir+string(filepath.Separator)))
	}
	c.Paths, c.Bad = []string{dir}, func(fault error) error { note(&faults, fault.Error()); return nil }
	err := c.Read(t.Context(), func() func(*Text) {
		return func(text *Text) {
			for i, b := range text.Blocks {
				note(&blocks, fmt.Sprintf("%s:%d %s", text.Origin, text.Line(&text.Blocks[i], 0), b.Text))
			}
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	slices.Sort(blocks)
	slices.Sort(faults)
	return blocks, faults
}

func zipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write([]byte(text))
	w.Close()
	return packed.String()
}

func archived(name, text string) string {
	var packed bytes.Buffer
	w := tar.NewWriter(&packed)
	_ = w.WriteHeader(&tar.Header{Name: name, Size: int64(len(text))})
	_, _ = w.Write([]byte(text))
	w.Close()
	return packed.String()
}

func expect(t *testing.T, what string, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s:\n got %.2000q\nwant %.2000q", what, got, want)
	}
}

func TestEveryPackingAndEncodingGivesTheSameText(t *testing.T) {
	const text = "Ice is cold.\n\nCafé ice melts\nin the sun.\n"
	utf16 := []byte{0xff, 0xfe}
	for _, r := range text {
		utf16 = append(utf16, byte(r), 0)
	}
	for name, content := range map[string]string{
		"plain": text, "gzip": zipped(text), "two gzips": zipped(text[:9]) + zipped(text[9:]), "mark": "\ufeff" + text, "UTF-16": string(utf16),
		"CRLF": strings.ReplaceAll(text, "\n", "\r\n"), "CR": strings.ReplaceAll(text, "\n", "\r"), "Windows": strings.ReplaceAll(text, "é", "\xe9"),
	} {
		blocks, faults := read(t, Corpus{}, map[string]string{"a": content})
		expect(t, name, append(blocks, faults...), "a:1 Ice is cold.", "a:3 Café ice melts in the sun.")
	}
	blocks, _ := read(t, Corpus{}, map[string]string{"a.tgz": zipped(archived("./b/c.md.gz", zipped("Ice *melts*.")))})
	expect(t, "archive", blocks, "a.tgz/b/c.md.gz:1 Ice melts.")
}

func TestRecordsKeepTheirOrigins(t *testing.T) {
	const records = `{"text": "One.\n\nTwo."}

{"url": "u", "text": "Three.\r\n\r\nFour."}
{"file": "f.md", "line": 40, "text": "_Five_."}
{"id": 7, "content": "Six.", "meta": {"page": "p", "words": "Seven."}}`
	blocks, faults := read(t, Corpus{}, map[string]string{"a": records})
	expect(t, "usual fields", append(blocks, faults...), "7:1 Six.", "a:1 One.", "a:1 Two.", "f.md:40 Five.", "u:1 Three.", "u:3 Four.")
	blocks, faults = read(t, Corpus{TextField: "meta.words", OriginField: "meta.page"}, map[string]string{"a": records})
	if expect(t, "chosen fields", blocks, "p:1 Seven."); len(faults) != 3 {
		t.Errorf("got the faults %q", faults)
	}
}

func TestAFaultCostsOnlyItsOwnRecord(t *testing.T) {
	long := zipped("Kept.\n\n" + strings.Repeat("\n", 5000))
	blocks, faults := read(t, Corpus{}, map[string]string{
		"a.jsonl": "{\"text\": \"cut\n[1]\n{\"text\": 3}\n{\"text\": \"\xff\"}\n" + `{"text": "` + strings.Repeat("x", maxRecord) + "\"}\n" + `{"text": "Good."}`,
		"b.txt":   "Café.\n\nbad \x00 byte\n\nbad \xff byte\n\nAfter.\n",
		"c.gz":    long[:len(long)-4],
		"d.png":   "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR",
		"_e.txt":  "Read.", "_SUCCESS": "", ".hidden": "Not read.",
	})
	expect(t, "text", blocks, "_e.txt:1 Read.", "a.jsonl:6 Good.", "b.txt:1 Café.", "b.txt:7 After.", "c.gz:1 Kept.")
	for i := range faults {
		faults[i], _, _ = strings.Cut(faults[i], " ")
	}
	expect(t, "faults", faults, "a.jsonl:1:", "a.jsonl:2:", "a.jsonl:3:", "a.jsonl:4:", "a.jsonl:5:", "b.txt:3:", "b.txt:5:", "c.gz:5003:", "d.png:")
}

func TestLongTextsKeepEverySentenceAndLine(t *testing.T) {
	var text strings.Builder
	var want []string
	for line := 1; text.Len() < 3*pieceSize; line += 3 {
		fmt.Fprintf(&text, "Drop %d falls from the cloud and\r\nsoaks into the soil.\r\n\r\n", line)
		want = append(want, fmt.Sprintf("a:%d Drop %d falls from the cloud and soaks into the soil.", line, line))
	}
	slices.Sort(want)
	blocks, _ := read(t, Corpus{}, map[string]string{"a": text.String()})
	expect(t, "file", blocks, want...)
	blocks, _ = read(t, Corpus{}, map[string]string{"b.jsonl": fmt.Sprintf(`{"file": "a", "text": %q}`, text.String())})
	expect(t, "record", blocks, want...)

	const sentence, times = "Café ice melts in the sun. ", pieceSize / 8
	blocks, _ = read(t, Corpus{}, map[string]string{"a": strings.Repeat(sentence, times)})
	if whole := strings.Count(strings.Join(blocks, "\n"), strings.TrimSpace(sentence)); whole != times || len(blocks) < 3 {
		t.Errorf("one line gave %d whole sentences of %d, in %d pieces", whole, times, len(blocks))
	}
}

func TestACutInsideCodeKeepsCodeAndTextApart(t *testing.T) {
	const lines = pieceSize / 5
	blocks, _ := read(t, Corpus{}, map[string]string{"a.md": "```\n" + strings.Repeat("Code runs.\n", lines) + "```\n\nIce melts.\n"})
	expect(t, "text", blocks, fmt.Sprintf("a.md:%d Ice melts.", lines+4))
}

func TestCancellingEndsAnEndlessInput(t *testing.T) {
	for _, start := range []string{"Ice melts. ", `{"text": "`} {
		r, w, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		go func() {
			for _, err := w.WriteString(start); err == nil; {
				_, err = w.WriteString(strings.Repeat("ice ", 1000))
			}
			w.Close()
		}()
		stdin := os.Stdin
		os.Stdin = r
		ctx, cancel := context.WithCancel(t.Context())
		endAtOneMegabyte := func(stage string, _, _ int64) {
			if stage == "mining: 1 MB" {
				cancel()
			}
		}
		c := Corpus{Files: Files{Paths: []string{"-"}, Progress: endAtOneMegabyte, Bad: func(fault error) error { return fault }}}
		if err := c.Read(ctx, func() func(*Text) { return func(*Text) {} }); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", start, err)
		}
		os.Stdin = stdin
		r.Close()
		cancel()
	}
}
