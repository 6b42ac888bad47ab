package main

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
)

var generated = sync.OnceValue(outputs)

func TestGeneratedFilesAreCurrent(t *testing.T) {
	for name, want := range generated() {
		got, err := os.ReadFile(name)
		if err != nil || string(got) != want {
			t.Errorf("%s is stale (%v): run go generate ./internal/kernelgen", name, err)
		}
	}
}

func TestAssemblyNeedsNoAVX512AndFusesNothing(t *testing.T) {
	banned := regexp.MustCompile(`\b[XY](1[6-9]|[23]\d)\b|\b[ZK]\d|VFN?M|(?i:fml[as])`)
	for name, text := range generated() {
		if !strings.HasSuffix(name, ".s") {
			continue
		}
		words := slices.Compact(slices.Sorted(strings.FieldsSeq(text))) // each once, as the search is slow
		if found := banned.FindString(strings.Join(words, " ")); found != "" {
			t.Errorf("%s has %s", name, found)
		}
	}
}
