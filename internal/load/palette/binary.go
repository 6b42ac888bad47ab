package palette

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"image/color"
	"math"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/fxbake/fxbake/internal/base/fmath"
	"github.com/fxbake/fxbake/internal/base/lazyregexp"
	"github.com/fxbake/fxbake/internal/files/textfile"
)

var (
	controlCode = lazyregexp.New(`[\x00-\x08\x0e-\x19]`)
	textStart   = lazyregexp.New(`(?i)^\s*(?:JASC-PAL|GIMP Palette|[#;/][ -~]{5}|[0-9a-fx]{6})`)
)

// isBinary reports whether a file has what no text palette has.
func isBinary(data []byte) bool {
	text := textfile.Decode(data)
	return controlCode().MatchString(text) && !textStart().MatchString(text)
}

// The bytes of a table of 256 colours, and of Photoshop's, which adds a count and the index of a clear entry.
const fullTable, countedTable = 768, 772

// holdsTriples reports whether a file is bare red, green and blue bytes, which only its name can tell.
func holdsTriples(name string, data []byte) bool {
	extension := strings.ToLower(path.Ext(name))
	if (extension != ".pal" && extension != ".act") || (len(data)%3 != 0 && len(data) != countedTable) {
		return false
	}
	return isBinary(data) || (!utf8.Valid(data) && !textStart().MatchString(textfile.Decode(data)))
}

func (l *list) addTriples(name string, data []byte) error {
	count, clearEntry := len(data)/3, -1
	if len(data) == countedTable {
		count = min(cmp.Or(int(binary.BigEndian.Uint16(data[fullTable:])), 256), 256)
		clearEntry = int(binary.BigEndian.Uint16(data[fullTable+2:]))
	}
	isVGA := len(data) == fullTable && slices.Max(data) < 64 && strings.EqualFold(path.Ext(name), ".pal") // 6 bits a channel
	for i := range count {
		c := color.NRGBA{data[3*i], data[3*i+1], data[3*i+2], 255}
		if isVGA {
			c = color.NRGBA{c.R<<2 | c.R>>4, c.G<<2 | c.G>>4, c.B<<2 | c.B>>4, 255}
		}
		if i == clearEntry {
			continue
		}
		if err := l.add(c); err != nil {
			return err
		}
	}
	return nil
}

// addSwatches reads Adobe's swatch exchange format. A colour's block has its name, its model, and a float for each channel.
func (l *list) addSwatches(data []byte) error {
	const headerBytes, blockHead, colorBlock = 12, 6, 1
	errCutShort := errors.New("the swatch file is cut short")
	for rest := data[min(headerBytes, len(data)):]; len(rest) > 0; {
		if len(rest) < blockHead || int64(binary.BigEndian.Uint32(rest[2:])) > int64(len(rest)-blockHead) {
			return errCutShort
		}
		kind, body := binary.BigEndian.Uint16(rest), rest[blockHead:][:binary.BigEndian.Uint32(rest[2:])]
		rest = rest[blockHead+len(body):]
		if kind != colorBlock || len(body) < 2 {
			continue
		}
		body = body[min(2+2*int(binary.BigEndian.Uint16(body)), len(body)):]
		channel := func(i int) uint8 {
			level := float64(math.Float32frombits(binary.BigEndian.Uint32(body[4+4*i:])))
			return uint8(fmath.MulAdd(fmath.Clamp(level, 0, 1), 255, 0.5))
		}
		var err error
		switch model := strings.ToUpper(string(body[:min(4, len(body))])); {
		case model == "RGB " && len(body) >= 16:
			err = l.add(color.NRGBA{channel(0), channel(1), channel(2), 255})
		case model == "GRAY" && len(body) >= 8:
			err = l.add(color.NRGBA{channel(0), channel(0), channel(0), 255})
		case model == "CMYK" || model == "LAB ":
			err = fmt.Errorf("a swatch is in %s; save them as RGB", strings.TrimSpace(model))
		default:
			err = errCutShort
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// addRIFF reads the chunks of a Microsoft palette. The fourth byte of an entry is flags, not alpha.
func (l *list) addRIFF(chunks []byte) error {
	const head = 8
	for len(chunks) >= head+4 {
		if string(chunks[:4]) != "data" {
			size := int64(binary.LittleEndian.Uint32(chunks[4:]))
			chunks = chunks[min(head+size+size&1, int64(len(chunks))):]
			continue
		}
		count, entries := int(binary.LittleEndian.Uint16(chunks[head+2:])), chunks[head+4:]
		if len(entries) < 4*count {
			break
		}
		for entry := range slices.Chunk(entries[:4*count], 4) {
			if err := l.add(color.NRGBA{entry[0], entry[1], entry[2], 255}); err != nil {
				return err
			}
		}
		return nil
	}
	return errors.New("the RIFF palette is cut short")
}
