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
	const diskSize = 2 << 20
	if syscall.Mount("none", dir, "tmpfs", 0, "size=2m") != nil {
		os.Exit(cannotMount)
	}
	s, filler := must(Open(filepath.Join(dir, "store"))), filepath.Join(dir, "filler")
	put(t, s, chain("first", 100))
	large, refusals := chain("large", 30000), 0
	for size := diskSize; ; size -= 24 << 10 {
		_ = os.WriteFile(filler, make([]byte, size), 0o600) // the first ones do not fit
		_, err := s.Commit(t.Context(), Change{Put: []*Batch{large}})
		if err == nil {
			break
		} else if refusals++; !errors.Is(err, syscall.ENOSPC) {
			t.Fatal(err)
		}
		equal(t, "facts after a refusal", must(s.Check(t.Context(), nil)).Facts, 100)
	}
	equal(t, "refused at first", refusals > 5, true)
	equal(t, "facts", must(s.Check(t.Context(), nil)).Facts, 30100)
}

const cannotMount = 77
