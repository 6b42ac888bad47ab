package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/base/wording"
)

// A comment on a pull request holds 65,536 characters.
const (
	mostTableBytes, mostSummaryBytes = 30_000, 60_000
	summaryKeys, summaryErrorLines   = 20, 12
)

var (
	// harmless text needs no escape in backquotes, and prose needs none at all.
	harmless = lazyregexp.New("^[^`|\\\\<>&]+$")
	prose    = lazyregexp.New(`^[a-z][a-z0-9 ,;'-]*$`)
)

// code shows users' text on one line, where it can make no markup, link or mention, even in a table.
func code(text string) string {
	const longest = 300
	text = strings.TrimSpace(problem.Printable(fmt.Sprintf("%.*s", longest, text)))
	if harmless().MatchString(text) {
		return "`" + text + "`"
	}
	var escaped strings.Builder
	for _, r := range text {
		if r > unicode.MaxASCII || r == ' ' || unicode.IsLetter(r) || unicode.IsDigit(r) {
			escaped.WriteRune(r)
		} else {
			fmt.Fprintf(&escaped, "&#%d;", r)
		}
	}
	return "<code>" + escaped.String() + "</code>"
}

func (r *Report) summary() ([]byte, error) {
	var out strings.Builder
	fmt.Fprintf(&out, "## fxbake: %s\n\n%s → %s, %s.\n", r.Headline(), code(r.Before), code(r.After), r.measure())
	if c := r.Commits; c != nil && c.Before != nil && c.After != nil && c.Before.ID != c.After.ID {
		fmt.Fprintf(&out, "\nCommits: %s → %s.\n", code(c.Before.String()), code(c.After.String()))
	}
	var worthNoting []Entry
	for _, e := range r.Entries {
		if e.Status != Equal || len(e.Notes)+len(e.Warnings) > 0 {
			worthNoting = append(worthNoting, e)
		}
	}
	if len(worthNoting) > 0 {
		out.WriteString("\n| Status | Name | Difference |\n|---|---|---|\n")
	}
	for i, e := range worthNoting {
		if out.Len() > mostTableBytes {
			fmt.Fprintf(&out, "| | and %d more | |\n", len(worthNoting)-i)
			break
		}
		findings := e.Findings()
		if e.Worst != nil && e.Pixels.Frames > 1 {
			findings = append(findings, fmt.Sprintf("worst at %.2f s", e.Worst.Seconds))
		}
		if len(e.Warnings) > 0 {
			findings = append(findings, wording.Counted(len(e.Warnings), "warning"))
		}
		fmt.Fprintf(&out, "| %s | %s | %s |\n", e.Status, code(e.Name), strings.Join(findings, "<br>"))
	}
	for _, e := range worthNoting {
		section := e.section()
		if out.Len()+len(section) > mostSummaryBytes {
			out.WriteString("\nThe rest is in `index.html`.\n")
			break
		}
		out.WriteString(section)
	}
	return []byte(out.String()), nil
}

// section is an entry's part of the summary, or "" if the table says it all.
func (e *Entry) section() string {
	var body strings.Builder
	lines := strings.Split(e.Error, "\n")
	for _, line := range slices.Concat(lines[:min(len(lines), summaryErrorLines)], e.warnings(), e.Notes) {
		// Indented lines point into the source, and are left out: they need a fixed width.
		if prose().MatchString(line) {
			fmt.Fprintf(&body, "- %s\n", line)
		} else if line != "" && line[0] != ' ' {
			fmt.Fprintf(&body, "- %s\n", code(line))
		}
	}
	if e.Approve != "" {
		fmt.Fprintf(&body, "- to approve it: %s\n", code(e.Approve))
	}
	if len(e.Keys) > 0 {
		if body.Len() > 0 {
			body.WriteString("\n")
		}
		body.WriteString("| Key | Before | After |\n|---|---|---|\n")
	}
	for _, k := range e.Keys[:min(len(e.Keys), summaryKeys)] {
		fmt.Fprintf(&body, "| %s | %s | %s |\n", code(keyName(k)), code(cmp.Or(k.Before, unset)), code(cmp.Or(k.After, unset)))
	}
	if more := len(e.Keys) - summaryKeys; more > 0 {
		fmt.Fprintf(&body, "| and %d more | | |\n", more)
	}
	if body.Len() == 0 {
		return ""
	}
	heading := "\n### " + code(e.Name) + "\n\n"
	if e.Description != "" {
		heading += code(e.Description) + "\n\n"
	}
	return heading + body.String()
}
