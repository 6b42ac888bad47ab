// Package problem describes what is wrong with users' input, and where.
package problem

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
)

// A Place is a point in a text. Line and Column count from 1; 0 means the whole text.
type Place struct {
	File         string
	Line, Column int
	Source       string // the line itself
}

func (p Place) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, max(p.Column, 1))
}

// A Problem is a mistake at a place.
type Problem struct {
	Place
	Message string
	Cause   error // or nil
}

// New returns a problem whose cause is the error among args, if there is one.
func New(at Place, format string, args ...any) Problem {
	p := Problem{Place: at, Message: fmt.Sprintf(format, args...) + Misencoded(at.Source)}
	for _, arg := range args {
		if err, ok := arg.(error); ok {
			p.Cause = err
		}
	}
	return p
}

func (p Problem) Unwrap() error { return p.Cause }

// excerptWidth is the number of characters shown of a long source line.
const excerptWidth = 120

// Error returns the place and the message, then the source line with a mark under the place.
func (p Problem) Error() string {
	text := Printable(p.Message)
	if p.File != "" {
		text = Printable(p.String()) + ": " + text
	}
	if strings.TrimSpace(p.Source) == "" {
		return text
	}
	line := []rune(strings.ReplaceAll(p.Source, "\t", " "))
	column := min(max(p.Column-1, 0), len(line))
	start := max(0, min(column-excerptWidth/2, len(line)-excerptWidth))
	excerpt := Printable(string(line[start:min(start+excerptWidth, len(line))]))
	return fmt.Sprintf("%s\n    %s\n    %s^", text, excerpt, strings.Repeat(" ", column-start))
}

// A List is all the mistakes found in one reading.
type List []Problem

const mostShown = 50

// Err returns the list in order of place and without repeats, or nil if it is empty.
func (l List) Err() error {
	if len(l) == 0 {
		return nil
	}
	slices.SortStableFunc(l, func(a, b Problem) int {
		return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column, strings.Compare(a.Message, b.Message))
	})
	return slices.CompactFunc(l, func(a, b Problem) bool { return a.Place == b.Place && a.Message == b.Message })
}

func (l List) Unwrap() []error {
	errs := make([]error, len(l))
	for i, p := range l {
		errs[i] = p
	}
	return errs
}

func (l List) Error() string {
	var lines []string
	for _, p := range l[:min(len(l), mostShown)] {
		lines = append(lines, p.Error())
	}
	if len(l) > mostShown {
		lines = append(lines, fmt.Sprintf("and %d more", len(l)-mostShown))
	}
	return strings.Join(lines, "\n")
}

// About returns an error that starts with the name of a file or an effect, or nil for nil.
func About(subject string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", Printable(subject), err)
}

// Reason returns a file system's error without its operation and its paths, for a message that names the file itself.
func Reason(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return failed.Err
	}
	if failed, ok := errors.AsType[*os.LinkError](err); ok {
		return failed.Err
	}
	return err
}
