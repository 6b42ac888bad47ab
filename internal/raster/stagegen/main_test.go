package main

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"
)

func TestGeneratedFilesAreCurrent(t *testing.T) {
	for name, want := range outputs() {
		got, err := os.ReadFile(filepath.Join("..", name))
		if err != nil || string(got) != want {
			t.Errorf("%s is stale (%v): run go generate ./internal/raster", name, err)
		}
	}
}

func TestAssemblyNeedsOnlyAVX2(t *testing.T) {
	if found := regexp.MustCompile(`\b[XY](1[6-9]|[23]\d)\b|\b[ZK]\d|VFN?M`).FindString(outputs()["stages_amd64.s"]); found != "" {
		t.Errorf("the assembly has %s", found)
	}
}
