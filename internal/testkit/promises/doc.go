// Package promises holds only tests, which .ci/checks/35-promises runs. They hold today's fxbake to two things.
//
// One is the first release, which is built from git and says itself what is expected.
//
// The other is the folder "pinned", for what has been released since: a list of names, the look of the newer presets,
// and what testdata/features stored. What is new may be added freely, and is promised once it is pinned. With -update
// the tests pin what is new. They never drop a name or replace a file: to accept a change, delete the file first.
package promises
