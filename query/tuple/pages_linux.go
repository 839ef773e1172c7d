package tuple

import "syscall"

// askForHugePages spares a large table most of its page faults and misses in the address cache. It is only advice.
func askForHugePages(memory []byte) { _ = syscall.Madvise(memory, syscall.MADV_HUGEPAGE) }
