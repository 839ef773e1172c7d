//go:build !linux

package tuple

func preferHugePages(_, _ uintptr) {}
