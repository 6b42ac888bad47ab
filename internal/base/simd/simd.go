// Package simd says whether the assembly kernels may run.
package simd

import (
	"os"
	"runtime"
	"strings"

	"golang.org/x/sys/cpu"
)

// AVX2 is true on CPUs that have it, unless FXBAKE_SIMD=off or the build tag noasm
// asks for the pure-Go kernels. Both give the same bits. Only tests change it.
var AVX2 = assembled && cpu.X86.HasAVX2 && runtime.GOARCH == "amd64" && !strings.EqualFold(os.Getenv("FXBAKE_SIMD"), "off")
