//go:build !linux

package tuple

func askForHugePages([]byte) {}
