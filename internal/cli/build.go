package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/files/naming"
	"github.com/fxbake/fxbake/internal/project"
)

// The ends that an entry can come to.
const (
	entryBuilt   = "built"
	entryCurrent = "current"
	entryStale   = "stale" // under --check
	entryFailed  = "failed"
)

type buildEntryJSON struct {
	Effects []string `json:"effects"`
	Variant string   `json:"variant,omitempty"`
	Status  string   `json:"status"`
	Outputs []string `json:"outputs"`
	Changed []string `json:"changed"`
	Removed []string `json:"removed"`
	Error   string   `json:"error,omitempty"`
}

// outcome sums up a task, with paths from the working folder.
func outcome(dir string, task *project.Task, onlyChecked bool) buildEntryJSON {
	fromHere := func(names []string) []string {
		paths := []string{}
		for i := 0; i < len(names) && task.Err == nil; i++ {
			paths = append(paths, filepath.ToSlash(filepath.Join(dir, names[i])))
		}
		return paths
	}
	e := buildEntryJSON{task.Effects, task.Variant, entryCurrent, fromHere(task.Files), fromHere(task.Changed), fromHere(task.Removed), ""}
	switch {
	case task.Err != nil:
		e.Status, e.Error = entryFailed, task.Err.Error()
	case task.Stale && !onlyChecked:
		e.Status = entryBuilt
	case len(task.Changed)+len(task.Removed) > 0:
		e.Status = entryStale
	}
	return e
}

func build(call *invocation) error {
	p, err := project.Load(cmp.Or(strings.Join(call.Arguments, ""), naming.Project))
	if err != nil {
		return err
	}
	if err := call.Heed(p.Warnings); err != nil {
		return err
	}
	tasks, err := p.Build(call.ctx, &call.Runner)
	if err != nil {
		return err
	}
	call.clearProgress()
	return printBuild(call, p, tasks)
}

// printBuild names the files that changed, and then every failure, in the order of the project file.
func printBuild(call *invocation, p *project.Project, tasks []*project.Task) (err error) {
	entries, count, changed := []buildEntryJSON{}, map[string]int{}, []string{}
	for _, task := range tasks {
		e := outcome(p.Dir, task, call.Build.Check)
		entries, changed = append(entries, e), append(changed, e.Changed...)
		count[e.Status]++
		for _, note := range task.Notes {
			call.Note(note)
		}
		for _, path := range e.Removed {
			if call.Build.Check {
				changed = append(changed, path)
			} else {
				call.Note("removed " + path + ", which an earlier build made")
			}
		}
		if task.Stale {
			call.Tell(task.Warnings)
		}
	}
	if call.JSON {
		err = call.printJSON(struct {
			Entries  []buildEntryJSON `json:"entries"`
			Warnings []warningJSON    `json:"warnings"`
		}{entries, warningsJSON(call.Warnings)})
	} else if !call.Quiet {
		for _, path := range changed {
			err = cmp.Or(err, call.printf("%s\n", problem.Printable(path)))
		}
	}
	return concludeBuild(call, tasks, count, err)
}

// concludeBuild sums up the entries by their counts, and returns how the command ends. err is that of printing them.
func concludeBuild(call *invocation, tasks []*project.Task, count map[string]int, err error) error {
	summary := fmt.Sprintf("%d built, %d up to date", count[entryBuilt], count[entryCurrent])
	if call.Build.Check {
		summary = fmt.Sprintf("%d out of date, %d up to date", count[entryStale], count[entryCurrent])
	}
	if count[entryFailed] > 0 {
		fmt.Fprint(call.stderr, problem.PrintableLines(buildFailures(tasks)))
		return errors.Join(err, fmt.Errorf("%d failed, %s", count[entryFailed], summary))
	}
	if !call.Quiet {
		fmt.Fprintln(call.stderr, summary)
	}
	if err == nil && count[entryStale] > 0 {
		return errFindings
	}
	return err
}

// buildFailures gives each reason once, as a mistake in an asset fails every effect that it matches.
func buildFailures(tasks []*project.Task) string {
	var text strings.Builder
	failed := slices.DeleteFunc(slices.Clone(tasks), func(task *project.Task) bool { return task.Err == nil })
	for _, alike := range grouped(failed, func(task *project.Task) string { return task.Err.Error() }) {
		var labels []string
		for _, task := range alike {
			labels = append(labels, task.Label())
		}
		reason := strings.ReplaceAll(alike[0].Err.Error(), "\n", "\n  ")
		fmt.Fprintf(&text, "%s: %s failed:\n  %s\n", alike[0].Place, strings.Join(slices.Compact(labels), ", "), reason)
	}
	return text.String()
}
