package project

// ProgramDigest lets a test pretend to be another build of the program.
var ProgramDigest = &programDigest
