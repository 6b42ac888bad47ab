// Package simd says whether the assembly kernels may run.
package simd

import (
	"os"
	"runtime"
	"strings"

	"golang.org/x/sys/cpu"
)

// On is true on CPUs with AVX2 or NEON, unless FXBAKE_SIMD=off or the build tag noasm
// asks for the pure-Go kernels. Both give the same bits. Only tests change it.
var On = assembled && supported && !strings.EqualFold(os.Getenv("FXBAKE_SIMD"), "off")

// Every arm64 CPU has NEON.
var supported = runtime.GOARCH == "arm64" || runtime.GOARCH == "amd64" && cpu.X86.HasAVX2
