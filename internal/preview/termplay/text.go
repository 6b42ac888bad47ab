package termplay

import (
	"bytes"
	"fmt"
	"image"
	"strings"

	"golang.org/x/text/width"

	"github.com/fxbake/fxbake/internal/base/problem"
)

const (
	errorStyle = escape + "[38;2;255;217;213;48;2;74;22;20m"
	noteStyle  = escape + "[38;2;242;217;164;48;2;48;38;16m"
	dimStyle   = escape + "[2m"
	clearLine  = escape + "[2K"
)

// cut returns as much of a line as fits in some columns, the columns that it takes, and the rest.
func cut(line string, columns int) (head string, used int, rest string) {
	for i, r := range line {
		cells := 1
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			cells = 2
		}
		if used+cells > columns && i > 0 {
			return line[:i], used, line[i:]
		}
		used += cells
	}
	return line, used, ""
}

// messageRows breaks text into rows as wide as the screen, for half of its height at most.
func messageRows(s screen, text string) (rows []string) {
	for line := range strings.SplitSeq(problem.PrintableLines(text), "\n") {
		for excerpt := strings.HasPrefix(line, "    "); line != ""; {
			head, used, rest := cut(line, s.columns-2)
			rows = append(rows, " "+head+strings.Repeat(" ", max(0, s.columns-1-used)))
			line = rest
			if excerpt { // wrapping would part a source line from its mark
				break
			}
		}
	}
	return rows[:min(len(rows), max(s.room().Y/2, 1))]
}

// drawMessage writes rows over the bottom of the picture.
func drawMessage(out *bytes.Buffer, s screen, style string, rows []string) {
	for i, row := range rows {
		moveTo(out, image.Pt(0, s.room().Y-len(rows)+i))
		out.WriteString(style + row + plainStyle)
	}
}

// drawStatus writes the last line: the state on the left, and on the right as many of the keys as fit.
func drawStatus(out *bytes.Buffer, s screen, state string) {
	moveTo(out, image.Pt(0, s.rows-1))
	state, used, _ := cut(" "+problem.Printable(state), s.columns-1)
	out.WriteString(clearLine + state)
	for _, keys := range []string{
		"space pause  ←→ step  n/p seed  b background  q quit", "space pause  ←→ step  n seed  q quit", "space ←→ n  q quit", "q quit",
	} {
		if _, needed, _ := cut(keys, len(keys)); used+needed+3 <= s.columns {
			fmt.Fprint(out, strings.Repeat(" ", s.columns-1-used-needed), dimStyle, keys, plainStyle)
			return
		}
	}
}
