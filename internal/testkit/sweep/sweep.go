// Package sweep lets a test of many cases try a sample of them when it is run with -short.
package sweep

import (
	"iter"
	"testing"
)

// stride is prime, so that a sample of cases that are numbered by their bits, or that take turns, has each kind.
const stride = 7

// Count returns how many of some random cases to try.
func Count(all int) int {
	if testing.Short() {
		return (all + stride - 1) / stride
	}
	return all
}

// Range yields the numbers of the cases to try, from 0 up to a count.
func Range(count int) iter.Seq[int] {
	step := 1
	if testing.Short() {
		step = stride
	}
	return func(yield func(int) bool) {
		for i := 0; i < count && yield(i); {
			i += step
		}
	}
}

// Of returns the cases to try.
func Of[T any](all []T) (some []T) {
	for i := range Range(len(all)) {
		some = append(some, all[i])
	}
	return some
}
