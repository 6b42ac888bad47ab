// Package stress has the tests that try to break the whole program: fuzzing of every reader, with what parses
// then drawn, and random effects under random command lines.
//
// A little of each runs with the other tests. The long searches are:
//
//	go test ./internal/testkit/stress -run Combinations -combinations 5000 -v
//	go test ./internal/testkit/stress -run WildNumbers -mutants 3000
//	go test ./internal/testkit/stress -run xxx -fuzz Unity
package stress
