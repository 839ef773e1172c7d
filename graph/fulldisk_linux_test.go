package graph

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

const (
	diskSize    = 24 << 20
	cannotMount = 77
)

// smallDisk is a store on a file system of its own, beside a file that can take up the rest of the room.
type smallDisk struct {
	*Store
	filler   string
	warnings []string
}

// onSmallDisk runs the calling test again in a namespace of its own, where it may mount a small disk.
func onSmallDisk(t *testing.T, test func(*smallDisk)) {
	dir := os.Getenv("GRAPH_TEST_DISK")
	if dir == "" {
		cmd := exec.Command(must(os.Executable()), "-test.run=^"+t.Name()+"$")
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
	mount(dir, diskSize)
	mount(memoryFolder, diskSize)
	d := &smallDisk{Store: must(Open(filepath.Join(dir, "store"))), filler: filepath.Join(dir, "filler")}
	d.Warn = func(message string) { d.warnings = append(d.warnings, message) }
	test(d)
	equal(t, "unexpected warnings", d.warnings, nil)
	equal(t, "left in memory", len(must(os.ReadDir(memoryFolder))), 0)
}

func mount(dir string, size int) {
	if syscall.Mount("none", dir, "tmpfs", 0, fmt.Sprint("size=", size)) != nil {
		os.Exit(cannotMount)
	}
}

var zeros = make([]byte, diskSize)

// fill takes all the room that is left, and returns the filler's size.
func (d *smallDisk) fill() int64 {
	_ = os.WriteFile(d.filler, zeros, 0o600) // it fails once the disk is full
	return must(os.Stat(d.filler)).Size()
}

func TestFullDiskRefusesAChange(t *testing.T) {
	onSmallDisk(t, func(d *smallDisk) {
		put(t, d.Store, chain("first", 100))
		// The second time there is no room for the index in memory, as on a system that has no such folder.
		for round, memory := range []int{diskSize, 4096} {
			mount(memoryFolder, memory)
			large, refusals := chain(fmt.Sprint("large", round), 30000), 0
			for size := d.fill(); ; size -= 24 << 10 {
				equal(t, "making room", os.Truncate(d.filler, size), nil)
				_, err := d.Commit(t.Context(), Change{Put: []*Batch{large}})
				if err == nil {
					break
				} else if refusals++; !errors.Is(err, syscall.ENOSPC) {
					t.Fatal(err)
				}
				equal(t, "facts after a refusal", must(d.Check(t.Context(), nil)).Facts, 100)
			}
			equal(t, "refused at first", refusals > 5, true)
			must(d.Commit(t.Context(), Change{Forget: []string{large.source}}))
		}
	})
}

func TestFullDiskWhileWriting(t *testing.T) {
	onSmallDisk(t, func(d *smallDisk) {
		put(t, d.Store, chain("first", 100))
		large := chain("large", 60000)
		for _, percent := range []int64{0, 30, 60, 100} {
			filled := false
			_, err := d.Commit(t.Context(), Change{Put: []*Batch{large}, Progress: func(stage string, done, total int64) {
				if stage == "writing" && 100*done >= percent*total && !filled {
					filled = d.fill() > 0
				}
			}})
			if !errors.Is(err, syscall.ENOSPC) {
				t.Fatalf("a disk that filled at %d%% gave %v", percent, err)
			}
			equal(t, "facts after a refusal", must(d.Check(t.Context(), nil)).Facts, 100)
			equal(t, "making room", os.Remove(d.filler), nil)
		}
	})
}

func TestFullDiskNowAndThen(t *testing.T) {
	onSmallDisk(t, func(d *smallDisk) {
		put(t, d.Store, chain("changing", 1))
		stop := make(chan bool)
		go func() {
			for {
				select {
				case <-stop:
					return
				default:
					d.fill()
				}
			}
		}()
		want, refusals := 1, 0
		for round := 0; refusals < 10 && round < 2000; round++ {
			size := 2 + round + round%2*30000 // small and large segments in turn
			if _, err := d.Commit(t.Context(), Change{Put: []*Batch{chain("changing", size)}}); err == nil {
				want = size
			} else if refusals++; !strings.Contains(err.Error(), "no space left") {
				t.Fatal(err)
			}
			equal(t, "facts", must(d.Check(t.Context(), nil)).Facts, want)
		}
		stop <- true
		equal(t, "refusals", refusals, 10)
	})
}

func TestFullDiskStillForgets(t *testing.T) {
	onSmallDisk(t, func(d *smallDisk) {
		forget := func(name string) (textLeft bool) {
			d.fill()
			must(d.Commit(t.Context(), Change{Forget: []string{name}}))
			v := view(t, d.Store)
			defer v.Close()
			equal(t, "contents", contents(v.Only(func(source string) bool { return source == name })), model{})
			must(d.Check(t.Context(), nil))
			return onDisk(d.Store, name+"/")
		}
		put(t, d.Store, chain("half", 300_000), chain("secret", 3), chain("rest", 300_000))
		put(t, d.Store, chain("middling", 30000), chain("private", 3))
		put(t, d.Store, chain("small", 100))
		equal(t, "text of the last segment", forget("small"), false)
		equal(t, "text of a segment that fits in the reserve", forget("private"), false)
		equal(t, "warnings", d.warnings, nil)

		equal(t, "text of a segment that is too large", forget("secret"), true)
		equal(t, "warnings", d.warnings, []string{"text that was removed from the store stays on disk until the next change: no space left on device"})
		d.warnings = nil
		equal(t, "making room", os.Remove(d.filler), nil)
		put(t, d.Store, chain("next", 1))
		equal(t, "text after the next change", onDisk(d.Store, "secret/"), false)

		forget("half")
		d.warnings = nil // what is left of the segment may not fit in the reserve
		equal(t, "text of a segment of which nothing stays", forget("rest") || onDisk(d.Store, "half/"), false)
	})
}
