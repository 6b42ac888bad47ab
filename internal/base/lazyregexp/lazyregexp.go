// Package lazyregexp has regular expressions that are compiled when first used.
// Compiling them all at the start would take a third of the time that the program needs to get going.
package lazyregexp

import (
	"regexp"
	"sync"
)

// A Pattern returns its regular expression.
type Pattern func() *regexp.Regexp

// All has every pattern, for a test to compile.
var All []Pattern

// New returns the pattern of an expression. It is for package variables only.
func New(expression string) Pattern {
	p := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
	All = append(All, p)
	return p
}
