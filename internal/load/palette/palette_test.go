package palette

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/png"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/fxbake/fxbake/internal/load/input"
)

var three = []color.NRGBA{{255, 0, 77, 255}, {0, 0, 0, 255}, {41, 173, 255, 255}}

func strip(colors ...color.NRGBA) string {
	picture := image.NewNRGBA(image.Rect(0, 0, len(colors), 2))
	for i, c := range colors {
		picture.SetNRGBA(i, 0, c)
		picture.SetNRGBA(i, 1, c)
	}
	var file bytes.Buffer
	_ = png.Encode(&file, picture)
	return file.String()
}

func swatch(model string, channels ...float32) string {
	body, _ := binary.Append([]byte("\x00\x02\x00a\x00\x00"+model), binary.BigEndian, channels)
	return string([]byte{0, 1, 0, 0, 0, byte(len(body) + 2)}) + string(body) + "\x00\x02"
}

var samples = map[string]string{
	"hex":           "ff004d\n000000\n29ADFF\n",
	"hex, untidy":   "\ufeff; mine\r\n#ff004d \r\n\r\n0x000000\r\n#29adff\r\nff004d",
	"gpl":           "GIMP Palette\nName: three\nColumns: 4\n#Colors: 3\n255   0  77\tred 2\n  0 0 0\n41\t173\t255\t29adff\n",
	"gpl, Aseprite": "GIMP Palette\nChannels: RGBA\n#\n9 9 9 0 Clear\n255 0 77 255 a\n0 0 0 255 b\n41 173 255 255 c\n",
	"jasc":          "JASC-PAL\r\n0100\r\n3\r\n255 0 77\r\n0 0 0\r\n41 173 255\r\n",
	"riff":          "RIFF\x26\x00\x00\x00PAL note\x01\x00\x00\x00x\x00data\x10\x00\x00\x00\x00\x03\x03\x00\xff\x00\x4d\x00\x00\x00\x00\x04\x29\xad\xff\x00",
	"Paint.NET":     "; paint.net Palette File\r\n;Colors: 3\r\nFFFF004D\r\n00123456\r\nff000000 ; black\r\nFF29ADFF\r\n",
	"hex, Latin-1":  "; caf\xe9 noir\nff004d\n000000\n29ADFF\n\n",
	"triples":       "\xff\x00\x4d\x00\x00\x00\x29\xad\xff",
	"act":           "\xff\x00\x4d\x01\x02\x03\x00\x00\x00\x29\xad\xff" + strings.Repeat("\x09", 756) + "\x00\x04\x00\x01",
	"ase":           "ASEF\x00\x01\x00\x00\x00\x00\x00\x04\xc0\x01\x00\x00\x00\x00" + swatch("RGB ", 1, 0, 0.302) + swatch("Gray", 0) + swatch("RGB ", 0.161, 0.678, 1),
	"png":           strip(three[0], color.NRGBA{}, three[1], three[0], three[2]),
}

func TestEveryFormGivesTheSameColours(t *testing.T) {
	for name, text := range samples {
		files := &input.Files{FS: fstest.MapFS{"fx/p.pal": {Data: []byte(text)}}}
		if got, err := Load(files, "fx/a.yaml", "p.pal"); err != nil || !slices.Equal(got, three) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
	for _, list := range []string{"#ff004d,black,#29adff", "ff004d 000000 29adff", "[rgb(255, 0, 77), #000, rgb(41 173 255)]"} {
		if got, err := Load(&input.Files{}, "", list); err != nil || !slices.Equal(got, three) {
			t.Errorf("%s: got %v, %v", list, got, err)
		}
	}
}

func TestTriplesThatLookLikeSomethingElse(t *testing.T) {
	for text, want := range map[string]color.NRGBA{
		"\xff\xd8\xff":                      {255, 216, 255, 255}, // a JPEG
		"\xff\xfe\x80":                      {255, 254, 128, 255}, // UTF-16
		";\x80\x90":                         {59, 128, 144, 255},  // a remark
		strings.Repeat("\x3f\x15\x00", 256): {255, 85, 0, 255},    // VGA
	} {
		if got, err := decode(new(input.Files), "p.PAL", []byte(text)); err != nil || !slices.Equal(got, []color.NRGBA{want}) {
			t.Errorf("%.9q: got %v, %v", text, got, err)
		}
	}
}

func TestMistakes(t *testing.T) {
	var many []color.NRGBA
	for i := range 257 {
		many = append(many, color.NRGBA{uint8(i), uint8(i >> 8), 0, 255})
	}
	for text, want := range map[string]string{
		"":                           "p: the palette has no colours",
		"ff004d\nff00\n":             "p:2:1",
		"FF102030\n":                 "AARRGGBB",
		"#10203080\n":                "partly transparent",
		"GIMP Palette\n1 2 300\n":    `p:2:1: expected a whole number from 0 to 255, found "300"`,
		"GIMP Palette\n1 2\n":        "expected 3 numbers",
		"JASC-PAL\n0100\n2\n1 2 3\n": "says that it has 2 colours, and has 1",
		samples["riff"][:38]:         "cut short",
		samples["png"][:50]:          "damaged",
		"\x00\x01\x00\x02\xff\xfe":   "not a kind of palette",
		samples["ase"][:40]:          "cut short",
		samples["ase"] + swatch("CMYK", 0, 0, 0, 1): "in CMYK",
		strip(many...):                       "limit of 256",
		"version https://git-lfs.github.com": "git lfs pull",
	} {
		if _, err := decode(new(input.Files), "p", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzPalette(f *testing.F) {
	for _, text := range samples {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		check := func(colors []color.NRGBA, err error) {
			if err == nil && (len(colors) == 0 || len(colors) > 256 || slices.ContainsFunc(colors, func(c color.NRGBA) bool { return c.A != 255 })) {
				t.Errorf("got %v", colors)
			}
		}
		check(decode(new(input.Files), "p.pal", []byte(text)))
		check(Load(&input.Files{FS: fstest.MapFS{}}, "", text))
	})
}
