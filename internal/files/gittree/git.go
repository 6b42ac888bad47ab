// Package gittree reads a git repository's files as they were at a revision. It changes nothing on disk.
package gittree

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/fxbake/fxbake/internal/base/problem"
)

// A Repository is a work tree.
type Repository struct {
	Root string
	// Prefix is the way from Root to the folder that it was found from: "" or "a/b/".
	Prefix string
}

// Find returns the repository that holds a folder.
func Find(ctx context.Context, folder string) (Repository, error) {
	out, err := output(ctx, folder, "rev-parse", "--show-toplevel", "--show-prefix")
	root, prefix, _ := strings.Cut(out, "\n")
	return Repository{filepath.FromSlash(root), prefix}, err
}

// Files lists the paths that git tracks, and the new ones that it does not ignore. Some may have been deleted.
func (r Repository) Files(ctx context.Context) ([]string, error) {
	out, err := output(ctx, r.Root, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	return records(out), err
}

func records(out string) []string {
	return strings.FieldsFunc(out, func(r rune) bool { return r == 0 })
}

// resolve returns the id of a revision's tree. No other command is given the user's text.
func (r Repository) resolve(ctx context.Context, revision string) (string, error) {
	if strings.HasPrefix(revision, "-") {
		return "", fmt.Errorf("%s is not a revision: none starts with a dash", problem.Quote(revision))
	}
	// The suffix cannot go straight on the revision: after :/ it would be part of the text to search for.
	id, err := output(ctx, r.Root, "rev-parse", "--verify", "--quiet", "--end-of-options", revision)
	if err == nil && !strings.HasPrefix(id, "^") {
		if id, err = output(ctx, r.Root, "rev-parse", "--verify", "--quiet", id+"^{tree}"); err == nil {
			return id, nil
		}
	}
	return "", cmp.Or(ctx.Err(), fmt.Errorf("git knows no revision %s; a shallow clone may have to fetch it first", problem.Quote(revision)))
}

func command(ctx context.Context, folder string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Dir, cmd.Env = folder, append(os.Environ(), "GIT_OPTIONAL_LOCKS=0", "GIT_TERMINAL_PROMPT=0")
	return cmd
}

func output(ctx context.Context, folder string, args ...string) (string, error) {
	var messages bytes.Buffer
	cmd := command(ctx, folder, args...)
	cmd.Stderr = &messages
	out, err := cmd.Output()
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return "", errors.New("git is not installed, or not on the PATH")
	case err != nil:
		return "", fmt.Errorf("git: %s", cmp.Or(strings.TrimPrefix(strings.TrimSpace(messages.String()), "fatal: "), err.Error()))
	}
	return strings.TrimSuffix(string(out), "\n"), nil
}
