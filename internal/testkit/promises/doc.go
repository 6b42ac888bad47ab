// Package promises holds only tests, which compare two fxbake programs: the release's and today's.
// .ci/checks/35-promises builds both and runs them.
//
// The release says what is expected, so nothing here is approved or updated. What is new may be added freely.
package promises
