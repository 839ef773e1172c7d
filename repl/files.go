package repl

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"procreason/query"
	"procreason/reason"
)

// Load adds rule files to the session, or built-in ones by name. A file that was loaded before is read again.
// If any has a fault, the session's rules stay as they were.
func (s *Session) Load(ctx context.Context, paths ...string) error {
	if slices.Contains(paths, "-") {
		return errors.New("rules cannot be loaded from standard input here: type them in")
	}
	loaded := ruleSet{files: slices.Clone(s.rules.files), clauses: s.rules.clauses}
	files, err := reason.ReadRules(paths...)
	if err != nil {
		return err
	}
	for _, file := range files {
		if i := slices.IndexFunc(loaded.files, func(f query.Source) bool { return sameFile(f.Name, file.Name) }); i >= 0 {
			loaded.files[i] = file
		} else {
			loaded.files = append(loaded.files, file)
		}
	}
	return s.adopt(ctx, loaded)
}

func (s *Session) load(ctx context.Context, path statement) error {
	err := s.Load(ctx, filePath(path.text))
	if err == nil {
		s.confirm("loaded %s", path.text)
	}
	return err
}

func (s *Session) reload(ctx context.Context, _ statement) error {
	var paths []string
	for _, file := range s.rules.files {
		paths = append(paths, file.Name)
	}
	if len(paths) == 0 {
		return errors.New("no file is loaded\n  :load FILE loads one")
	}
	err := s.Load(ctx, paths...)
	if err == nil {
		s.confirm("read %s again", strings.Join(paths, ", "))
	}
	return err
}

// filePath reads a path as people type it: perhaps in quotes, or from their home folder.
func filePath(typed string) string {
	if n := len(typed); n > 2 && typed[0] == typed[n-1] && strings.ContainsAny(typed[:1], `'"`) {
		typed = typed[1 : n-1]
	}
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(typed, "~/") {
		return filepath.Join(home, typed[2:])
	}
	return typed
}

func sameFile(a, b string) bool {
	first, err1 := os.Stat(a)
	second, err2 := os.Stat(b)
	return a == b || err1 == nil && err2 == nil && os.SameFile(first, second)
}
