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

// Make returns a slice of n items, paid for from a budget.
func Make[T any](b Budget, n int) []T {
	b.Spend(n * int(unsafe.Sizeof(*new(T))))
	return make([]T, n)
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
