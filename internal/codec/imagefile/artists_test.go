package imagefile

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

func TestTGAAgreesWithFFmpeg(t *testing.T) {
	t.Chdir(t.TempDir())
	write, inputs, read := fromSwatches, "ffmpeg -v error", ""
	var names []string
	for _, layout := range []string{"bgra", "bgr24", "rgb555le", "gray", "pal8"} {
		for runs := range 2 {
			name := fmt.Sprintf("%s%d.tga", layout, runs)
			write += fmt.Sprintf(" -pix_fmt %s -rle %d %s", layout, runs, name)
			inputs, read = inputs+" -i "+name, read+fmt.Sprintf(" -map %d -f rawvideo -pix_fmt rgba %s.raw", len(names), name)
			names = append(names, name)
		}
	}
	tool(t, swatches().Pix, write)
	tool(t, nil, inputs+read)
	for _, name := range names {
		file, err := os.ReadFile(name)
		check(t, err)
		want, err := os.ReadFile(name + ".raw")
		check(t, err)
		if got, err := firstOf(file); err != nil || furthest(got.Pix, want) > 1 {
			t.Errorf("%s differs (%v)", name, err)
		}
	}
}

// photoshop returns a document of 2 by 1 pixels, with four channels.
func photoshop(mode uint16, layers, pixels string) []byte {
	file, _ := binary.Append(nil, binary.BigEndian, psdHeader{Signature: [4]byte([]byte(psdSignature)), Version: 1, Channels: 4, Height: 1, Width: 2, Bits: 8, Mode: mode})
	return append(binary.BigEndian.AppendUint32(append(file, make([]byte, 8)...), uint32(len(layers))), layers+pixels...)
}

var (
	// Its two rows are stored from the bottom, and its fourth bytes are only padding.
	smallTGA = []byte("\x00\x00\x0a\x00\x00\x00\x00\x00\x00\x00\x00\x00\x01\x00\x02\x00\x20\x00" + "\x80\x01\x02\x03\x00" + "\x00\x04\x05\x06\x00")
	plainPSD = photoshop(psdRGB, "", "\x00\x00"+"\xff\xff\xcc\xcc\x00\xcc\xff\x33")
	// Red at an alpha of 0.2 was laid over white.
	layeredPSD = photoshop(psdRGB, "\x00\x00\x00\x02\xff\xff", "\x00\x01"+"\x00\x02\x00\x02\x00\x03\x00\x03"+"\xff\xff"+"\xff\xcc"+"\x01\x00\xcc"+"\x01\xff\x33")
)

func TestSmallTGAAndPSD(t *testing.T) {
	for want, file := range map[string][]byte{
		"\x06\x05\x04\xff\x03\x02\x01\xff": smallTGA, "\xff\xcc\x00\xff\xff\xcc\xcc\x33": plainPSD, "\xff\xcc\x00\xff\xff\x00\x00\x33": layeredPSD,
	} {
		if got, err := firstOf(file); err != nil || !bytes.Equal(got.Pix, []byte(want)) {
			t.Errorf("got %v (%v), want %x", got, err, want)
		}
		for length := range file {
			if _, err := firstOf(slices.Clone(file[:length])); err == nil {
				t.Errorf("%d bytes of %x were read", length, file)
			}
		}
	}
	const cmyk = 4
	if _, err := firstOf(photoshop(cmyk, "", "")); err == nil || !strings.Contains(err.Error(), "is unsupported") {
		t.Errorf("CMYK gave %v", err)
	}
}

func FuzzTGAAndPSD(f *testing.F) {
	for _, file := range [][]byte{smallTGA, plainPSD, layeredPSD} {
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if file, err := Read(data); err == nil {
			playSmall(t, file)
		}
	})
}
