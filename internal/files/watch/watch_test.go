package watch

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, path string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o777))
	must(t, os.WriteFile(path, []byte("text"), 0o666))
}

func start(t *testing.T) *Watcher {
	t.Helper()
	t.Chdir(t.TempDir())
	w, err := New()
	must(t, err)
	t.Cleanup(func() { must(t, w.Close()) })
	return w
}

func follow(t *testing.T, w *Watcher, path string) <-chan struct{} {
	t.Helper()
	changed, err := w.Follow(path, func() []string { return []string{path} })
	must(t, err)
	return changed
}

func await(t *testing.T, changed <-chan struct{}) {
	t.Helper()
	select {
	case <-changed:
	case <-time.After(20 * time.Second):
		t.Fatal("the change was not seen")
	}
}

func TestEveryWayOfSavingIsSeenEachTime(t *testing.T) {
	const path = "fx/a.yaml"
	for name, save := range map[string]func(*testing.T){
		"in place":     func(t *testing.T) { write(t, path) },
		"rename over":  func(t *testing.T) { write(t, "fx/.tmp"); must(t, os.Rename("fx/.tmp", path)) },
		"rename away":  func(t *testing.T) { must(t, os.Rename(path, path+"~")); write(t, path) },
		"whole folder": func(t *testing.T) { must(t, os.RemoveAll("fx")); write(t, path) },
	} {
		t.Run(name, func(t *testing.T) {
			w := start(t)
			write(t, path)
			for range 3 {
				changed := follow(t, w, path)
				save(t)
				await(t, changed)
			}
		})
	}
}

func TestFileThatDoesNotExistYet(t *testing.T) {
	w := start(t)
	changed := follow(t, w, "art/sparks/a.png")
	write(t, "art/sparks/a.png")
	await(t, changed)
}

func TestTargetOfALink(t *testing.T) {
	w := start(t)
	write(t, "elsewhere/a.yaml")
	if err := os.Symlink("elsewhere/a.yaml", "link.yaml"); err != nil {
		t.Skip("needs symbolic links:", err)
	}
	changed := follow(t, w, "link.yaml")
	write(t, "elsewhere/a.yaml")
	await(t, changed)
}

func TestNeighboursAreNoChange(t *testing.T) {
	w := start(t)
	write(t, "a.yaml")
	a, b := follow(t, w, "a.yaml"), follow(t, w, "b.yaml")
	write(t, "a.yaml.swp")
	write(t, "b.yaml")
	await(t, b)
	select {
	case <-a:
		t.Error("a neighbour's change counted")
	case <-time.After(3 * settle):
	}
}

func TestChangeDuringTheFirstReadIsNotLost(t *testing.T) {
	w := start(t)
	reads := 0
	for range 2 {
		_, err := w.Follow("", func() []string { reads++; return []string{"a.yaml"} })
		must(t, err)
	}
	if reads != 3 {
		t.Errorf("%d reads; want two while the file was new, and then one", reads)
	}
}

func TestFoldersThatAreNoLongerUsedAreReleased(t *testing.T) {
	w := start(t)
	for _, path := range []string{"a/x", "b/x", "c/x"} {
		write(t, path)
		_, err := w.Follow("", func() []string { return []string{path} })
		must(t, err)
	}
	if list := w.notify.WatchList(); len(list) != 1 || filepath.Base(list[0]) != "c" {
		t.Errorf("watching %v, want only c", list)
	}
}
