package tuple

import "syscall"

// heapStep is what Go's heap grows by, and a multiple of the size of a huge page.
const heapStep = 4 << 20

// preferHugePages asks Linux to back the heap around a new array with pages of 2 MB, which many systems do only on
// request. A query over 100,000 facts otherwise spends a third of its time on faults for pages of 4 kB.
// It is advice: it changes no byte, and a refusal does no harm.
func preferHugePages(start, size uintptr) {
	from, to := start&^(heapStep-1), (start+size+heapStep-1)&^(heapStep-1)
	_, _, _ = syscall.RawSyscall(syscall.SYS_MADVISE, from, to-from, syscall.MADV_HUGEPAGE)
}
