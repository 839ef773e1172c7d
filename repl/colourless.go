package repl

import (
	"bufio"
	"io"
	"os"
	"regexp"
)

// withoutColour strips the colours from what the line editor draws. The editor has no setting for that, and no writer
// but os.Stdout, so a pipe stands in for that while it reads.
func withoutColour(read func() (string, error)) func() (string, error) {
	return func() (string, error) {
		drawn, pipe, err := os.Pipe()
		if err != nil {
			return "", err
		}
		screen, done := os.Stdout, make(chan struct{})
		go func() {
			defer close(done)
			defer drawn.Close()
			copyWithoutColour(screen, drawn)
		}()
		os.Stdout = pipe
		defer func() {
			os.Stdout = screen
			_ = pipe.Close()
			<-done
		}()
		return read()
	}
}

// copyWithoutColour passes text on as soon as it comes, but holds back the start of a style until its end has come.
func copyWithoutColour(to io.Writer, from io.Reader) {
	colour := regexp.MustCompile(`\x1b\[([0-9]+;)*([349][0-9]|10[0-7])(;[0-9]+)*m`)
	unfinished := regexp.MustCompile(`\x1b(\[[0-9;]*)?$`)
	chunks := bufio.NewScanner(from)
	chunks.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		if at := unfinished.FindIndex(data); at != nil && !atEOF {
			data = data[:at[0]]
		}
		if len(data) == 0 {
			return 0, nil, nil
		}
		return len(data), data, nil
	})
	for chunks.Scan() {
		_, _ = to.Write(colour.ReplaceAll(chunks.Bytes(), nil)) // a lost terminal ends the editor's reading too
	}
}
