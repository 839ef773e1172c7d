package library

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"procreason/ingest/english/words"
	"procreason/ingest/process"
)

func builtin(t *testing.T) []Topic {
	t.Helper()
	topics, err := Builtin()
	if err != nil {
		t.Fatal(err)
	}
	return topics
}

func TestBuiltinIsWhole(t *testing.T) {
	roles := []string{"input", "result", "enabler", "trigger", "place", "path", "medium"}
	topicOf, sentences, core := map[string]string{}, map[string]bool{}, 0
	var all []process.Process
	for _, topic := range builtin(t) {
		for _, p := range topic.Processes {
			name := process.Plain(p.Name)
			if other, taken := topicOf[name]; taken {
				t.Errorf("%s:%d: %s is in %s too", topic.Name, p.Line, name, other)
			}
			topicOf[name] = topic.Name
			all = append(all, p)
			if len(p.Frames) < 8 {
				t.Errorf("%s:%d: %s has only %d sentences", topic.Name, p.Line, name, len(p.Frames))
			} else if len(p.Frames) >= 20 {
				core++
			}
			for _, frame := range p.Frames {
				if sentences[frame.Text] {
					t.Errorf("%s:%d: the sentence stands twice", topic.Name, frame.Line)
				}
				sentences[frame.Text] = true
				if len(frame.Fillers) > 0 && !slices.ContainsFunc(frame.Fillers, func(f process.Filler) bool { return f.Role == "trigger" }) {
					t.Errorf("%s:%d: no trigger", topic.Name, frame.Line)
				}
				for _, filler := range frame.Fillers {
					if !slices.Contains(roles, filler.Role) {
						t.Errorf("%s:%d: unknown role %s", topic.Name, frame.Line, filler.Role)
					}
				}
			}
		}
	}
	for _, p := range all {
		for _, linked := range slices.Concat(p.KindOf, p.Opposites) {
			if topicOf[process.Plain(linked)] == "" {
				t.Errorf("%s:%d: %s links to %s, which has no entry", topicOf[process.Plain(p.Name)], p.Line, p.Name, linked)
			}
		}
	}
	structured := len(slices.DeleteFunc(slices.Clone(all), func(p process.Process) bool { return len(p.Statements) == 0 }))
	t.Logf("%d processes, %d of them with 20 sentences or more and %d with structure; %d sentences", len(all), core, structured, len(sentences))
	if len(all) < 600 || core < 200 || structured < len(all)*95/100 {
		t.Error("the library has shrunk")
	}
}

// TestBuiltinCopiesNothing compares the library with the public data in $REASON_DATA.
func TestBuiltinCopiesNothing(t *testing.T) {
	data := os.Getenv("REASON_DATA")
	if data == "" {
		t.Skip("set REASON_DATA to the folder of public data")
	}
	for _, check := range []struct {
		pattern string
		run     int
	}{{"questions", 8}, {"roles/*/question*", 8}, {"textbooks", 12}} {
		lines := map[string][]string{}
		for _, topic := range builtin(t) {
			for _, p := range topic.Processes {
				for _, frame := range p.Frames {
					for _, run := range runs(frame.Text, check.run) {
						lines[run] = append(lines[run], place(topic.Name, frame.Line))
					}
				}
			}
		}
		for _, text := range readAll(t, filepath.Join(data, check.pattern)) {
			for _, run := range runs(text, check.run) {
				for _, line := range lines[run] {
					// The shared words stay out of the message, so that whoever rewrites the line sees no question.
					t.Errorf("%s shares a run of %d words with %s", line, check.run, check.pattern)
				}
				delete(lines, run)
			}
		}
	}
}

func place(file string, line int) string { return file + ":" + strconv.Itoa(line) }

// runs cuts at every character that is no letter or digit, and also with possessives and hyphens left in their words.
func runs(text string, length int) []string {
	var all []string
	joined := strings.NewReplacer("-", "", "'", "", "’", "").Replace(text)
	apart := strings.NewReplacer("'", " ", "’", " ").Replace(text)
	for _, parts := range [][]string{words.Split(joined), words.Split(apart)} {
		for i := length; i <= len(parts); i++ {
			all = append(all, strings.Join(parts[i-length:i], " "))
		}
	}
	return all
}

func readAll(t *testing.T, pattern string) (texts []string) {
	t.Helper()
	roots, _ := filepath.Glob(pattern)
	for _, root := range roots {
		err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			text, err := os.ReadFile(path)
			texts = append(texts, string(text))
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if len(texts) == 0 {
		t.Fatalf("%s holds no file", pattern)
	}
	return texts
}
