// Package report holds the outcome of comparisons, and writes it for people and for CI.
package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/wording"
	"github.com/fxbake/fxbake/internal/review/keys"
	"github.com/fxbake/fxbake/presets"
	"github.com/fxbake/fxbake/render/compare"
)

// A Status is the outcome of one comparison.
type Status string

// The statuses.
const (
	Broken  Status = "error"
	Changed Status = "changed"
	Added   Status = "added"
	Removed Status = "removed"
	Equal   Status = "equal"
)

var mostUrgentFirst = []Status{Broken, Changed, Added, Removed, Equal}

// An Entry is one comparison.
type Entry struct {
	Name        string           `json:"name"`
	Status      Status           `json:"status"`
	Description string           `json:"description,omitempty"`
	Error       string           `json:"error,omitempty"`
	Changes     []compare.Change `json:"changes,omitempty"`
	Pixels      *Pixels          `json:"pixels,omitempty"`
	Keys        []keys.Change    `json:"keys,omitempty"`
	Notes       []string         `json:"notes,omitempty"`
	// Worst and Files are filled in by Writer.Illustrate.
	Worst *Worst `json:"worst,omitempty"`
	Files *Files `json:"files,omitempty"`

	Warnings []presets.Warning `json:"-"`
}

// Pixels are the figures of a compare.Verdict.
type Pixels struct {
	Frames    int `json:"frames"`
	Differing int `json:"differing_frames"`
	Pixels    int `json:"most_pixels"`
	Levels    int `json:"most_levels"`
}

// Worst is the frame that looks most different.
type Worst struct {
	Seconds  float64 `json:"seconds"`
	Distance float64 `json:"distance"` // the mean over the frame, in OKLab
}

// Files are an entry's pictures, by their paths in the report's folder.
type Files struct {
	GIF    string `json:"gif"`
	PNG    string `json:"png"`
	Frames string `json:"frames"` // a script for the page
}

// A Report is all the comparisons of a run.
type Report struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	// Before and After say what was compared.
	Before    string         `json:"before"`
	After     string         `json:"after"`
	Tolerance Tolerance      `json:"tolerance"`
	Counts    map[Status]int `json:"counts"`
	Entries   []Entry        `json:"entries"`
}

// Tolerance is a compare.Tolerance, by the names of the flags.
type Tolerance struct {
	Levels  int     `json:"threshold"`
	Pixels  int     `json:"max_pixels"`
	Percent float64 `json:"max_percent"`
}

const formatName = "fxbake report"

// New ranks the entries: errors first, then changes from the most visible down.
func New(before, after string, t compare.Tolerance, entries []Entry) *Report {
	r := &Report{formatName, 1, before, after, Tolerance(t), map[Status]int{}, append([]Entry{}, entries...)}
	for _, status := range mostUrgentFirst {
		r.Counts[status] = 0
	}
	for _, e := range entries {
		r.Counts[e.Status]++
	}
	distance := func(e Entry) float64 { return cmp.Or(e.Worst, &Worst{}).Distance }
	slices.SortStableFunc(r.Entries, func(a, b Entry) int {
		return cmp.Or(slices.Index(mostUrgentFirst, a.Status)-slices.Index(mostUrgentFirst, b.Status), cmp.Compare(distance(b), distance(a)))
	})
	return r
}

// Passes reports whether everything is equal.
func (r *Report) Passes() bool { return r.Counts[Equal] == len(r.Entries) }

// Headline counts the entries, as in "2 changed, 1 added, 14 equal".
func (r *Report) Headline() string {
	var parts []string
	for _, status := range mostUrgentFirst {
		if n := r.Counts[status]; n > 0 && status == Broken {
			parts = append(parts, wording.Counted(n, "error"))
		} else if n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", n, status))
		}
	}
	return cmp.Or(strings.Join(parts, ", "), "nothing to compare")
}

// measure says how strict the verdict was.
func (r *Report) measure() string {
	var parts []string
	if t := r.Tolerance; t.Levels > 0 {
		parts = append(parts, wording.Counted(t.Levels, "level"))
	}
	if t := r.Tolerance; t.Pixels > 0 {
		parts = append(parts, wording.Counted(t.Pixels, "pixel")+" a frame")
	} else if t.Percent > 0 {
		parts = append(parts, fmt.Sprintf("%g%% of the pixels in a frame", t.Percent))
	}
	if len(parts) == 0 {
		return "exact"
	}
	return "allowing " + strings.Join(parts, " and ")
}

// Findings says how an entry differs, in phrases that hold no text of the user's.
func (e *Entry) Findings() []string {
	p := e.Pixels
	if p == nil || (p.Levels == 0 && len(e.Changes) == 0) {
		return nil
	}
	v := compare.Verdict{Changes: e.Changes, Frames: p.Frames, Differing: p.Differing, Pixels: p.Pixels, Levels: p.Levels}
	return strings.Split(v.String(), "; ")
}

// Details lists the keys that changed and the notes, one to a line. Past some number, keys are only counted.
func (e *Entry) Details(mostKeys int) (lines []string) {
	for _, k := range e.Keys[:min(len(e.Keys), mostKeys)] {
		lines = append(lines, fmt.Sprintf("%s: %s → %s", keyName(k), cmp.Or(k.Before, unset), cmp.Or(k.After, unset)))
	}
	if more := len(e.Keys) - mostKeys; more > 0 {
		lines = append(lines, "and "+wording.Counted(more, "more key"))
	}
	return append(lines, e.Notes...)
}

const unset = "(none)"

func keyName(k keys.Change) string {
	if k.File != "" && k.Name != "" {
		return k.File + ": " + k.Name
	}
	return k.File + k.Name
}
