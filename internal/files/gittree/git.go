// Package gittree reads a git repository's files as they are, and as they were at a revision. It changes nothing on disk.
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
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/problem"
)

// A Repository is a work tree.
type Repository struct {
	Root string
	// Prefix is the way from Root to the folder that it was found from: "" or "a/b/".
	Prefix string

	env []string // that tells git where it is, if it cannot see that from Root
}

// placeVariables tell git where a repository is. Those that a hook inherits are right only in the folder where it started.
var placeVariables = []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX"}

// Find returns the repository that holds a folder, unless GIT_DIR and its kin name another.
func Find(ctx context.Context, folder string) (Repository, error) {
	seen, seenDir, err := Repository{Root: folder}.locate(ctx)
	told, toldDir, errTold := Repository{Root: folder, env: os.Environ()}.locate(ctx)
	if errTold != nil || toldDir == seenDir {
		return seen, err
	}
	told.env = []string{"GIT_DIR=" + toldDir, "GIT_WORK_TREE=" + told.Root}
	return told, nil
}

func (r Repository) locate(ctx context.Context) (found Repository, gitDir string, err error) {
	out, err := r.output(ctx, "rev-parse", "--absolute-git-dir", "--show-toplevel", "--show-prefix")
	gitDir, out, _ = strings.Cut(out, "\n")
	root, prefix, _ := strings.Cut(out, "\n")
	return Repository{Root: filepath.FromSlash(root), Prefix: prefix}, gitDir, err
}

func records(out string) []string {
	return strings.FieldsFunc(out, func(r rune) bool { return r == 0 })
}

// resolve returns the id of a revision's "tree" or "commit". No other command is given the user's text.
func (r Repository) resolve(ctx context.Context, revision, kind string) (string, error) {
	if strings.HasPrefix(revision, "-") {
		return "", fmt.Errorf("%s is not a revision: none starts with a dash", problem.Quote(revision))
	}
	// The suffix cannot go straight on the revision: after :/ it would be part of the text to search for.
	id, err := r.output(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", revision)
	if err == nil && !strings.HasPrefix(id, "^") {
		if id, err = r.output(ctx, "rev-parse", "--verify", "--quiet", id+"^{"+kind+"}"); err == nil {
			return id, nil
		}
	}
	return "", cmp.Or(ctx.Err(), fmt.Errorf("git knows no revision %s; a shallow clone may have to fetch it first", problem.Quote(revision)))
}

func (r Repository) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "git", args...)
	inherited := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(placeVariables, name)
	})
	cmd.Dir, cmd.Env = r.Root, slices.Concat(inherited, r.env, []string{"GIT_OPTIONAL_LOCKS=0", "GIT_TERMINAL_PROMPT=0"})
	return cmd
}

func (r Repository) output(ctx context.Context, args ...string) (string, error) {
	var messages bytes.Buffer
	cmd := r.command(ctx, args...)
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
