package graph

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
)

// TestFullDisk runs itself again in a namespace of its own, where it may mount a small disk.
func TestFullDisk(t *testing.T) {
	dir := os.Getenv("GRAPH_TEST_DISK")
	if dir == "" {
		cmd := exec.Command(must(os.Executable()), "-test.run=^TestFullDisk$")
		cmd.Env = append(os.Environ(), "GRAPH_TEST_DISK="+t.TempDir())
		cmd.SysProcAttr = &syscall.SysProcAttr{
			Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNS,
			UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
			GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
		}
		if out, err := cmd.CombinedOutput(); cmd.ProcessState == nil || cmd.ProcessState.ExitCode() == cannotMount {
			t.Skipf("this system lets no user mount a disk: %v", err)
		} else if err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		return
	}
	if syscall.Mount("none", dir, "tmpfs", 0, "size=24m") != nil {
		os.Exit(cannotMount)
	}
	s, filler := must(Open(filepath.Join(dir, "store"))), filepath.Join(dir, "filler")
	s.Warn = func(message string) { t.Error(message) }
	fill := func() int64 {
		_ = os.WriteFile(filler, make([]byte, 24<<20), 0o600) // it takes what there is
		return must(os.Stat(filler)).Size()
	}
	put(t, s, chain("first", 100))
	large, refusals := chain("large", 30000), 0
	for size := fill(); ; size -= 24 << 10 {
		equal(t, "making room", os.Truncate(filler, size), nil)
		_, err := s.Commit(t.Context(), Change{Put: []*Batch{large}})
		if err == nil {
			break
		} else if refusals++; !errors.Is(err, syscall.ENOSPC) {
			t.Fatal(err)
		}
		equal(t, "facts after a refusal", must(s.Check(t.Context(), nil)).Facts, 100)
	}
	equal(t, "refused at first", refusals > 5, true)

	// Sources that share a segment of several files can be forgotten one by one, each time with no room at all.
	equal(t, "making room", os.Remove(filler), nil)
	put(t, s, chain("half", 300_000), chain("secret", 3), chain("rest", 300_000))
	for _, name := range []string{"secret", "first", "half", "large", "rest"} {
		fill()
		_, before := files(s.Dir())
		must(s.Commit(t.Context(), Change{Forget: []string{name}}))
		if _, after := files(s.Dir()); onDisk(s, name+"/") || name == "half" && after > before-2<<20 {
			t.Errorf("forgetting %s left its text, or took the store only from %d to %d bytes", name, before, after)
		}
		must(s.Check(t.Context(), nil))
	}
}

const cannotMount = 77
