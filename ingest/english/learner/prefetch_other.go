//go:build !amd64

package learner

func prefetch(string, []uint32) {}
