package job

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/internal/load/keyfile"
	"github.com/fxbake/fxbake/particles"
)

// A form reads and writes one kind of value.
type form[V any] struct {
	parse func(string) (V, error)
	print func(V) string
	Syntax
}

func formOf[V any](parse func(string) (V, error), text func(V) string) form[V] {
	return form[V]{parse: parse, print: text}
}

var (
	onOff = form[bool]{parseSwitch, strconv.FormatBool, Syntax{IsSwitch: true}}
	bytes = formOf(parseBytes, func(size int64) string { return strconv.FormatInt(size, 10) })
	word  = formOf(func(text string) (string, error) {
		if text == "" {
			return "", errors.New("the value is empty")
		}
		return text, nil
	}, func(text string) string { return text })
)

func parseSwitch(text string) (bool, error) {
	on, err := strconv.ParseBool(text)
	if err != nil {
		return false, errors.New("expected true or false")
	}
	return on, nil
}

// optional tells a value that was given from the zero value.
func optional[V any](f form[V]) form[*V] {
	parse := func(text string) (*V, error) {
		value, err := f.parse(text)
		return &value, err
	}
	return form[*V]{parse, func(value *V) string { return f.print(*value) }, f.Syntax}
}

var isDecimal = lazyregexp.New(`^` + keyfile.NumberPattern + `$`)

func decimal(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }

func number(low, high float64) form[float64] {
	return formOf(func(text string) (float64, error) {
		value, _ := strconv.ParseFloat(strings.TrimSpace(text), 64)
		if !isDecimal().MatchString(strings.TrimSpace(text)) || value < low || value > high {
			return 0, fmt.Errorf("expected a number from %g to the limit of %s", low, decimal(high))
		}
		return value, nil
	}, decimal)
}

func whole(low, high int) form[int] {
	return formOf(func(text string) (int, error) {
		value, err := strconv.Atoi(strings.TrimSpace(text))
		if err != nil || value < low || value > high {
			return 0, fmt.Errorf("expected a whole number from %d to the limit of %d", low, high)
		}
		return value, nil
	}, strconv.Itoa)
}

func seconds(least float64) form[particles.Time] {
	return formOf(func(text string) (particles.Time, error) {
		value, err := number(least, limit.Seconds).parse(text)
		return particles.Seconds(value), err
	}, func(t particles.Time) string { return decimal(t.Seconds()) })
}

// oneOf is a word that stands for the value at its index.
func oneOf[V comparable](words []string, values ...V) form[V] {
	parse := func(text string) (none V, err error) {
		for i, choice := range words {
			if strings.EqualFold(choice, text) {
				return values[i], nil
			}
		}
		return none, fmt.Errorf("this is not a choice%s", problem.Suggest(text, words))
	}
	return form[V]{parse, func(value V) string { return words[slices.Index(values, value)] }, Syntax{Words: words}}
}

func oneWordOf(words ...string) form[string] { return oneOf(words, words...) }

// sides is N or WxH, in pixels or cells.
var sides = form[image.Point]{parseSides, sidesText, Syntax{Joiner: "x"}}

func parseSides(text string) (size image.Point, err error) {
	width, height, both := strings.Cut(strings.ToLower(text), "x")
	if !both {
		height = width
	}
	side := whole(1, limit.FrameSide)
	if size.X, err = side.parse(width); err == nil {
		size.Y, err = side.parse(height)
	}
	return size, err
}

func sidesText(size image.Point) string {
	if size.X == size.Y {
		return strconv.Itoa(size.X)
	}
	return fmt.Sprintf("%dx%d", size.X, size.Y)
}

var byteSize = lazyregexp.New(`(?i)^(` + keyfile.NumberPattern + `) ?(?:([kmgt])(i?))?b?$`)

// parseBytes reads a size such as 500k, 2MB or 1GiB.
func parseBytes(text string) (int64, error) {
	parts := byteSize().FindStringSubmatch(strings.TrimSpace(text))
	if parts == nil {
		return 0, errors.New("expected a size such as 500kB, 2MB or 1GiB")
	}
	size, _ := strconv.ParseFloat(parts[1], 64)
	unit := 1000.0
	if parts[3] != "" {
		unit = 1024
	}
	for i := 0; parts[2] != "" && i <= strings.Index("kmgt", strings.ToLower(parts[2])); i++ {
		size *= unit
	}
	if size < 1 || size > 1e15 {
		return 0, errors.New("the size must be from one byte to 1000TB")
	}
	return int64(math.Round(size)), nil
}
