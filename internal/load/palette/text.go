package palette

import (
	"errors"
	"fmt"
	"image/color"
	"strconv"
	"strings"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/base/problem"
)

var (
	gimpHeader = lazyregexp.New(`(?i)^(?:name|columns|channels) *:`)
	paintNET   = lazyregexp.New(`(?im)^\s*;.*paint\.net`)
	argbLine   = lazyregexp.New(`^[0-9a-fA-F]{8}\s*(?:;|$)`)
	remark     = lazyregexp.New(`^(?:;|//|#(?:\s|$))`)
)

// addLines reads a text palette, keeping a place at the line that it has reached.
func (l *list) addLines(text string, at *problem.Place) error {
	var (
		kind     string // the first line
		withA    bool   // Aseprite's GIMP palettes may have a fourth channel
		rows     int
		declared = -1
		argb     = paintNET().MatchString(text)
	)
	for line := range strings.Lines(text) {
		at.Line, at.Source = at.Line+1, strings.TrimRight(line, "\n")
		line = strings.TrimSpace(line)
		if line == "" || remark().MatchString(line) {
			continue
		}
		rows++
		if rows == 1 {
			kind = strings.ToLower(line)
		}
		var err error
		switch gimp, jasc := kind == "gimp palette", kind == "jasc-pal"; {
		case (gimp && (rows == 1 || line[0] == '#')) || (jasc && rows <= 2):
		case gimp && gimpHeader().MatchString(line):
			withA = withA || strings.EqualFold(strings.ReplaceAll(line, " ", ""), "channels:rgba")
		case gimp:
			err = l.addNumbers(strings.Fields(line), withA)
		case jasc && rows == 3:
			if declared, err = strconv.Atoi(line); err != nil || declared < 0 {
				err = errors.New("expected the number of colours")
			}
		case jasc:
			err = l.addNumbers(strings.Fields(line), len(strings.Fields(line)) > 3)
		case argb && argbLine().MatchString(line):
			err = l.addText(line[2:8] + line[:2])
		case len(line) == 8 && bareHex().MatchString(line) && line[1]|0x20 != 'x':
			err = errors.New("eight digits may be RRGGBBAA or AARRGGBB: write six, or start the file with \";paint.net\" for the second")
		default:
			err = l.addText(line)
		}
		if err != nil {
			return err
		}
	}
	if declared >= 0 && declared != rows-3 {
		return fmt.Errorf("the palette says that it has %d colours, and has %d", declared, rows-3)
	}
	return nil
}

func (l *list) addNumbers(fields []string, withAlpha bool) error {
	channels, count := [4]uint8{3: 255}, 3
	if withAlpha {
		count = 4
	}
	for i := range count {
		if i == len(fields) {
			return fmt.Errorf("expected %d numbers from 0 to 255, found %d", count, i)
		}
		value, err := strconv.ParseUint(fields[i], 10, 8)
		if err != nil {
			return fmt.Errorf("expected a whole number from 0 to 255, found %s", problem.Quote(fields[i]))
		}
		channels[i] = uint8(value)
	}
	return l.add(color.NRGBA{channels[0], channels[1], channels[2], channels[3]})
}
