package gittree

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/fxbake/fxbake/internal/files/confine"
)

// committed runs a script in a new repository, commits what it made, and returns that tree.
func committed(t *testing.T, script string) (Repository, *Tree) {
	t.Helper()
	for _, program := range []string{"git", "sh"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip("needs " + program)
		}
	}
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	shell := exec.Command("sh", "-ec", `save() { git add -A; git -c user.name=test -c user.email=test@example.com commit -qm saved; }; git init -q; `+script+"; save")
	shell.Dir = t.TempDir()
	if out, err := shell.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	r, err := Find(t.Context(), shell.Dir)
	if err != nil {
		t.Fatal(err)
	}
	tree, err := r.At(t.Context(), ":/saved")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(tree.Close)
	return r, tree
}

func TestIsAFileSystem(t *testing.T) {
	_, tree := committed(t, `mkdir -p a/b; echo one >"a/b/é \"x"; : >a/empty; echo two >./-top`)
	if err := fstest.TestFS(tree, `a/b/é "x`, "a/empty", "-top"); err != nil {
		t.Error(err)
	}
}

func TestFollowsLinksSubmodulesAndLFSPointers(t *testing.T) {
	sum := func(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }
	pointer := func(text string) string {
		return fmt.Sprintf(`printf 'version https://git-lfs.github.com/spec/v1\noid sha256:%s\nsize %d\n'`, sum(text), len(text))
	}
	fetched := filepath.Join(".git/lfs/objects", sum("big")[:2], sum("big")[2:4])
	r, tree := committed(t, `mkdir a; printf old >a/x; ln -s a b; ln -s ../b/x a/y; ln -s ../.. a/up; ln -s "$PWD/a/x" absolute; ln -s loop loop
		git init -q sub; (cd sub; printf inner >z; save; printf edited >z)
		`+pointer("big")+` >fetched; mkdir -p `+fetched+`; printf big >`+fetched+"/"+sum("big")+`; `+pointer("here")+` >present`)
	for name, text := range map[string]string{"a/x": "new", "present": "here"} {
		if err := os.WriteFile(filepath.Join(r.Root, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for name, want := range map[string]string{"a/x": "old", "b/y": "old", "sub/z": "inner", "fetched": "big", "present": "here"} {
		if got, err := fs.ReadFile(tree, name); string(got) != want {
			t.Errorf("%s holds %q, %v; want %q", name, got, err, want)
		}
	}
	for name, want := range map[string]error{"a/up/x": confine.ErrOutside, "absolute": confine.ErrOutside, "a/x/y": fs.ErrNotExist, "../x": fs.ErrInvalid} {
		if _, err := tree.Open(name); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", name, err, want)
		}
	}
	if _, err := tree.Open("loop"); err == nil {
		t.Error("a link to itself was opened")
	}
	for revision, want := range map[string]string{"--all": "dash", "nowhere": "knows no", "^HEAD": "knows no", "HEAD:a/x": "knows no", "HEAD..HEAD": "knows no"} {
		if _, err := r.At(t.Context(), revision); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", revision, err, want)
		}
	}
}
