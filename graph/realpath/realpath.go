// Package realpath gives a file the name that it has as a source, however its path is spelled.
package realpath

import (
	"os"
	"path/filepath"
	"strings"
)

// maxLinks is the number of links after which a chain is taken for a circle.
const maxLinks = 64

// Of returns a path absolute and free of symbolic links. Its file, or the target of a link in it, may be gone.
func Of(path string) string {
	// Links are resolved first, because the system takes "link/.." for the parent of the link's target, while
	// filepath.Abs would just drop both names.
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	if here, err := os.Getwd(); err == nil && strings.HasPrefix(path, "..") {
		path = filepath.Join(OfSource(here), path)
	}
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	return OfSource(path)
}

// OfSource is Of for the name of a stored source. A name that is no absolute path names no file, and stays as it is.
func OfSource(source string) string {
	if !filepath.IsAbs(source) {
		return source
	}
	return follow(source, new(maxLinks))
}

// follow resolves as much of an absolute path as exists, and keeps the rest.
func follow(path string, linksLeft *int) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if filepath.Dir(path) == path || *linksLeft == 0 {
		return path
	}
	folder := follow(filepath.Dir(path), linksLeft)
	path = filepath.Join(folder, filepath.Base(path))
	target, err := os.Readlink(path)
	if err != nil || *linksLeft == 0 {
		return path
	}
	if *linksLeft--; !filepath.IsAbs(target) {
		target = filepath.Join(folder, target)
	}
	return follow(target, linksLeft)
}
