package tuple

import "unsafe"

// Budget is told of each allocation before it is made, and may panic to prevent it. It is told of an outgrown slice by
// a number below 0. A nil Budget allows all.
type Budget func(bytes int)

// Spend reports an allocation.
func (b Budget) Spend(bytes int) {
	if b != nil {
		b(bytes)
	}
}

// largeArray is the size in bytes from which an array is a sign of a large job.
const largeArray = 256 << 10

// Make returns a slice of n items, paid for from a budget.
func Make[T any](b Budget, n int) []T {
	size := n * int(unsafe.Sizeof(*new(T)))
	b.Spend(size)
	items := make([]T, n)
	if size >= largeArray {
		preferHugePages(uintptr(unsafe.Pointer(&items[0])), uintptr(size))
	}
	return items
}

// Grow returns a slice with room for n more items, doubling its capacity if it must.
func Grow[T any](b Budget, items []T, n int) []T {
	if len(items)+n <= cap(items) {
		return items
	}
	larger := Make[T](b, max(2*cap(items), len(items)+n, 16))
	b.Spend(-cap(items) * int(unsafe.Sizeof(*new(T))))
	return append(larger[:0], items...)
}
