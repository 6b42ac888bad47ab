package atomicfile

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Error(err)
	}
}

func glob(pattern string) []string {
	names, _ := filepath.Glob(pattern)
	return names
}

func TestClearsOnlyWhatKilledRunsLeft(t *testing.T) {
	t.Chdir(t.TempDir())
	var live, next Set
	defer live.Abort()
	defer next.Abort()
	must(t, live.WriteFile("live", nil))
	for _, id := range []string{"0123456789abcdef", "0123456789abcdef-0", "fedcba9876543210-12", "commit", "mine"} {
		must(t, os.WriteFile(".fxbake-"+id+".tmp", nil, 0o666))
	}
	must(t, next.WriteFile("next", nil))
	must(t, next.Commit())
	must(t, live.Commit())
	if got, want := glob("*"), []string{".fxbake-mine.tmp", "live", "next"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestRivalsLeaveTheFilesOfOne(t *testing.T) {
	t.Chdir(t.TempDir())
	for range 10 {
		var written, done sync.WaitGroup
		written.Add(3)
		for _, count := range []int{20, 30, 40} {
			done.Go(func() {
				var files Set
				defer files.Abort()
				for i := range count {
					must(t, files.WriteFile(fmt.Sprintf("%c/%02d", 'a'+(i+count/10)%2, i), fmt.Append(nil, count)))
				}
				files.Retire(func() []string {
					return slices.DeleteFunc(glob("?/??"), func(name string) bool {
						var i int
						_, _ = fmt.Sscanf(name[2:], "%d", &i)
						return i < count && int(name[0]) == 'a'+(i+count/10)%2
					})
				})
				written.Done()
				written.Wait()
				must(t, files.Commit())
			})
		}
		done.Wait()
		names := glob("?/*")
		for _, name := range names {
			if text, _ := os.ReadFile(name); string(text) != fmt.Sprint(len(names)) {
				t.Fatalf("%s is from the run of %s files, among %s", name, text, strings.Join(names, " "))
			}
		}
	}
}

func TestMoveCrossesFileSystemsAndKeepsTheMode(t *testing.T) {
	other, err := os.MkdirTemp("/dev/shm", "") //nolint:usetesting // it must be on another file system
	if err != nil {
		t.Skip("there is no second file system here")
	}
	t.Cleanup(func() { must(t, os.RemoveAll(other)) })
	t.Chdir(t.TempDir())
	for _, from := range []string{"near", other + "/far"} {
		must(t, errors.Join(os.WriteFile(from, []byte(from), 0o666), os.WriteFile("to", nil, 0o600)))
		var files Set
		must(t, errors.Join(files.Move(from, "to"), files.Commit()))
		files.Abort()
		text, _ := os.ReadFile("to")
		if info, _ := os.Stat("to"); string(text) != from || info.Mode() != 0o600 || len(glob("*")) != 1 {
			t.Errorf("%s gave %q with mode %v, among %v", from, text, info.Mode(), glob("*"))
		}
	}
}

func TestLockWaitsAndFollowsNoLink(t *testing.T) {
	t.Chdir(t.TempDir())
	unlock, err := Lock(t.Context(), "lock")
	must(t, err)
	brief, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if _, err := Lock(brief, "lock"); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("a lock that is held gave %v", err)
	}
	unlock()
	if os.Symlink("elsewhere", "lock") != nil {
		t.Skip("no links here")
	}
	IfAbandoned("lock", func() { t.Error("a link was locked") })
	if got := glob("*"); len(got) != 1 {
		t.Errorf("got %v", got)
	}
}
