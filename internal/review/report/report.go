// Package report holds the outcome of comparisons, and writes it for people and for CI.
package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/fxbake/fxbake/internal/base/wording"
	"github.com/fxbake/fxbake/internal/review/keys"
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
	Warnings    []Warning        `json:"warnings,omitempty"`
	// BakedPixels compares each side in its own framing and size, where Pixels gave them the same.
	BakedPixels *Pixels `json:"baked_pixels,omitempty"`
	// The view shows each side as it bakes. Aligned shows both in one framing and size, if that is another picture.
	View
	Aligned *View `json:"aligned,omitempty"`
	// An entry that is added and one that is removed name each other, if they seem to be one effect.
	RenamedFrom string `json:"renamed_from,omitempty"`
	RenamedTo   string `json:"renamed_to,omitempty"`
	// Approve is the command that makes this the baseline.
	Approve  string    `json:"approve,omitempty"`
	Textures []Texture `json:"-"`
}

// A View is one way of showing a pair. Writer.Illustrate makes it.
type View struct {
	Worst *Worst `json:"worst,omitempty"`
	Files *Files `json:"files,omitempty"`
}

// A Warning is a presets.Warning.
type Warning struct {
	Name    string `json:"name"`
	Message string `json:"message"`
}

func (w Warning) String() string { return fmt.Sprintf("warning: %s [%s]", w.Message, w.Name) }

// A Texture is an image that has changed, as small PNG files. One is nil if that side lacks it, or has only its hash.
type Texture struct {
	File   string `json:"file"`
	Before []byte `json:"before"`
	After  []byte `json:"after"`
}

// Pixels are the figures of a compare.Verdict.
type Pixels struct {
	Frames    int `json:"frames"`
	Differing int `json:"differing_frames"`
	Pixels    int `json:"most_pixels"`
	Levels    int `json:"most_levels"`
}

// PixelsOf returns a verdict's figures.
func PixelsOf(v compare.Verdict) *Pixels { return &Pixels{v.Frames, v.Differing, v.Pixels, v.Levels} }

func (p *Pixels) String() string {
	return compare.Verdict{Frames: p.Frames, Differing: p.Differing, Pixels: p.Pixels, Levels: p.Levels}.String()
}

// Worst is the frame that looks most different.
type Worst struct {
	Seconds  float64 `json:"seconds"`
	Distance float64 `json:"distance"` // the mean over the frame, in OKLab
}

// Files are an entry's pictures, by their paths in the report's folder.
type Files struct {
	GIF       string `json:"gif"`
	PNG       string `json:"png"`
	Frames    string `json:"frames"` // a script for the page
	Thumbnail string `json:"thumbnail"`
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
	Commits   *Commits       `json:"commits,omitempty"`
}

// Commits are those that diff --git compared. For the work tree, After is the one that is checked out.
type Commits struct {
	Before *Commit `json:"before,omitempty"`
	After  *Commit `json:"after,omitempty"`
}

// A Commit is a gittree.Commit.
type Commit struct {
	ID      string `json:"id"`
	Subject string `json:"subject"`
}

// String gives the start of the id, and the subject.
func (c *Commit) String() string { return fmt.Sprintf("%.10s %s", c.ID, c.Subject) }

// Tolerance is a compare.Tolerance, by the names of the flags.
type Tolerance struct {
	Levels  int     `json:"threshold"`
	Pixels  int     `json:"max_pixels"`
	Percent float64 `json:"max_percent"`
}

const formatName = "fxbake report"

// New ranks the entries: errors first, then changes from the most visible down.
func New(before, after string, t compare.Tolerance, entries []Entry) *Report {
	r := &Report{formatName, 1, before, after, Tolerance(t), map[Status]int{}, append([]Entry{}, entries...), nil}
	for _, status := range mostUrgentFirst {
		r.Counts[status] = 0
	}
	for _, e := range entries {
		r.Counts[e.Status]++
	}
	slices.SortStableFunc(r.Entries, func(a, b Entry) int {
		return cmp.Or(slices.Index(mostUrgentFirst, a.Status)-slices.Index(mostUrgentFirst, b.Status), cmp.Compare(b.visibility(), a.visibility()))
	})
	return r
}

// visibility is the distance of the worst frame in either view. An effect that has doubled in size
// may bake to the same pixels, and a cropped one is the same in a framing that holds both.
func (e *Entry) visibility() float64 {
	distance := func(v *View) float64 { return cmp.Or(v.Worst, &Worst{}).Distance }
	return max(distance(&e.View), distance(cmp.Or(e.Aligned, &e.View)))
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
	var phrases []string
	for _, c := range e.Changes {
		phrases = append(phrases, c.String())
	}
	same := p.Frames > 0 && p.Levels == 0
	endsSooner := slices.ContainsFunc(e.Changes, func(c compare.Change) bool { return c.Kind == "length" })
	switch {
	case e.BakedPixels != nil:
		return append(phrases, "as baked: "+e.BakedPixels.String(), "in one framing: "+p.String())
	case same && endsSooner:
		return append(phrases, "the same pixels until the shorter one ends")
	case same:
		return append(phrases, "otherwise the same pixels")
	}
	return append(phrases, p.String())
}

// warnings returns a line for each.
func (e *Entry) warnings() (lines []string) {
	for _, w := range e.Warnings {
		lines = append(lines, w.String())
	}
	return lines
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
