package gittree

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/fxbake/fxbake/internal/base/problem"
)

// A Commit is known by its id, and described by the first line of its message.
type Commit struct{ ID, Subject string }

// Commit returns the one that a revision names, or nil if that is only a tree, or nothing.
func (r Repository) Commit(ctx context.Context, revision string) *Commit {
	id, err := r.resolve(ctx, revision, "commit")
	if err != nil {
		return nil
	}
	subject, _ := r.output(ctx, "log", "-1", "--no-show-signature", "--format=%s", id, "--") // the id will do without it
	return &Commit{id, subject}
}

// Ends returns the revisions that git diff would compare: for A..B those two, and for A...B their last common
// ancestor and B. One that is left out is HEAD. For a single revision, to is "".
func (r Repository) Ends(ctx context.Context, revisions string) (from, to string, err error) {
	from, to, isRange := strings.Cut(revisions, "..")
	if !isRange || strings.Contains(from, ":") || strings.Contains(from, "^{/") { // a path, or a text to search for
		return revisions, "", nil
	}
	to, sinceParting := strings.CutPrefix(to, ".")
	from, to = cmp.Or(from, "HEAD"), cmp.Or(to, "HEAD")
	if !sinceParting {
		return from, to, nil
	}
	a, errA := r.resolve(ctx, from, "commit")
	b, errB := r.resolve(ctx, to, "commit")
	if err := cmp.Or(errA, errB); err != nil {
		return "", "", err
	}
	base, err := r.output(ctx, "merge-base", a, b)
	switch {
	case err != nil:
		return "", "", fmt.Errorf("git knows no common ancestor of %s and %s; a shallow clone may have to fetch it first",
			problem.Quote(from), problem.Quote(to))
	case base == a:
		return from, to, nil
	}
	return base, to, nil
}
