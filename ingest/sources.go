package ingest

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// realPath returns a path absolute and free of symbolic links. Its file, or the target of a link in it, may be gone.
func realPath(path string) string {
	// Abs cancels ".." against the name before it, while the system goes up from that name's target.
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	if here, err := os.Getwd(); err == nil && strings.HasPrefix(path, "..") {
		path = filepath.Join(followLinks(here), path)
	}
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	return followLinks(path)
}

// followLinks leaves alone a source whose name is no absolute path.
func followLinks(source string) string {
	if !filepath.IsAbs(source) {
		return source
	}
	left := 64 // ends a circle of links
	var follow func(path string) string
	follow = func(path string) string {
		if resolved, err := filepath.EvalSymlinks(path); err == nil {
			return resolved
		}
		if filepath.Dir(path) == path || left == 0 {
			return path
		}
		folder := follow(filepath.Dir(path))
		path = filepath.Join(folder, filepath.Base(path))
		target, err := os.Readlink(path)
		if err != nil || left == 0 {
			return path
		}
		if left--; !filepath.IsAbs(target) {
			target = filepath.Join(folder, target)
		}
		return follow(target)
	}
	return follow(source)
}

// Under returns a test for whether a stored source is the file at a path or lies in that folder, however either is spelled.
func Under(path string) func(source string) bool {
	target := realPath(path)
	return func(source string) bool {
		return path != "" && (within(source, path) || within(source, target) || within(followLinks(source), target))
	}
}

// Outdates reports whether a stored source has to go: its file has left a folder that was read, or was read under another name.
func (r Result) Outdates(source string) bool {
	if name, read := r.sources[followLinks(source)]; read {
		return name != source
	}
	if !slices.ContainsFunc(r.folders, func(folder string) bool { return within(source, folder) || within(followLinks(source), folder) }) {
		return false
	}
	_, err := os.Stat(source)
	return errors.Is(err, fs.ErrNotExist)
}

// within reports whether a source is a path, or lies under it.
func within(source, path string) bool {
	rest, found := strings.CutPrefix(source, strings.TrimRightFunc(path, func(r rune) bool { return r == '/' || r == filepath.Separator }))
	return found && (rest == "" || os.IsPathSeparator(rest[0]))
}
