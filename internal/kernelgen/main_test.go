package main

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestGeneratedFilesAreCurrent(t *testing.T) {
	for name, want := range outputs() {
		got, err := os.ReadFile(name)
		if err != nil || string(got) != want {
			t.Errorf("%s is stale (%v): run go generate ./internal/kernelgen", name, err)
		}
	}
}

func TestAssemblyNeedsNoAVX512AndFusesNothing(t *testing.T) {
	banned := regexp.MustCompile(`\b[XY](1[6-9]|[23]\d)\b|\b[ZK]\d|VFN?M|(?i:fml[as])`)
	for name, text := range outputs() {
		if found := banned.FindString(text); found != "" && strings.HasSuffix(name, ".s") {
			t.Errorf("%s has %s", name, found)
		}
	}
}
