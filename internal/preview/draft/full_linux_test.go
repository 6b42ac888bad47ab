package draft

import (
	"bytes"
	"os"
	"os/exec"
	"syscall"
	"testing"
)

// A limit on the size of files stands for a full disk. It holds for a whole process, so the test runs in one of its own.
func TestAFullDiskLosesNothing(t *testing.T) {
	if os.Getenv("FXBAKE_TEST_FULL") == "" {
		child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), "FXBAKE_TEST_FULL=1")
		if out, err := child.CombinedOutput(); err != nil {
			t.Fatalf("%s", out)
		}
		return
	}
	t.Chdir(t.TempDir())
	const before = "emitters: [{burst: 1}]\n"
	if err := os.WriteFile("a.yaml", []byte(before), 0o666); err != nil {
		t.Fatal(err)
	}
	file := Locate("a.yaml")
	_, state, err := file.Open()
	if err == nil {
		err = syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: 1 << 20})
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"", "b"} {
		_, err := file.Save(bytes.Repeat([]byte("#\n"), 1<<20), state, name)
		after, _ := os.ReadFile("a.yaml")
		if left, _ := os.ReadDir("."); err == nil || string(after) != before || len(left) != 1 {
			t.Errorf("saving as %q: %v, and the folder has %v", name, err, left)
		}
	}
	if _, err := file.Save([]byte(before+"fps: 5\n"), state, ""); err != nil {
		t.Errorf("with room again: %v", err)
	}
}
