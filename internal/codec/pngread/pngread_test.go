package pngread

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"strings"
	"testing"
)

func header(width, height int, layout [5]byte) Chunk {
	return Chunk{"IHDR", append(binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(width)), uint32(height)), layout[:]...)}
}

func deflated(raw []byte) []byte {
	var out bytes.Buffer
	w := zlib.NewWriter(&out)
	_, _ = w.Write(raw)
	_ = w.Close()
	return out.Bytes()
}

// randomFile has a random filter on each row, and its stream cut in two. Few values make the ties that Paeth must break.
func randomFile(random *rand.Rand, width, height, rowBytes, values int, layout [5]byte, palette ...Chunk) []byte {
	var raw []byte
	for range height {
		raw = append(raw, byte(random.IntN(5)))
		for range rowBytes {
			raw = append(raw, byte(random.IntN(values)))
		}
	}
	z := deflated(raw)
	cut := random.IntN(len(z))
	return Join(append(append([]Chunk{header(width, height, layout)}, palette...), Chunk{"IDAT", z[:cut]}, Chunk{"IDAT", z[cut:]})...)
}

func decode(file []byte) (*image.NRGBA, error) {
	chunks, err := Chunks(file)
	if err != nil {
		return nil, err
	}
	format, err := ReadFormat(chunks)
	if err != nil {
		return nil, err
	}
	var compressed [][]byte
	for _, c := range chunks {
		if c.Kind == "IDAT" {
			compressed = append(compressed, c.Body)
		}
	}
	return format.Decode(format.Size, compressed, nil)
}

// stored returns the high bytes of a colour as a PNG file holds it.
func stored(c color.Color) color.NRGBA {
	if wide, ok := c.(color.NRGBA64); ok {
		return color.NRGBA{uint8(wide.R >> 8), uint8(wide.G >> 8), uint8(wide.B >> 8), uint8(wide.A >> 8)}
	}
	return color.NRGBAModel.Convert(c).(color.NRGBA)
}

func checkAgainstStandard(t *testing.T, file []byte) {
	t.Helper()
	want, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	got, err := decode(file)
	if err != nil || got.Rect != want.Bounds() {
		t.Fatalf("got %v, want a picture of %v", err, want.Bounds())
	}
	for y := range got.Rect.Dy() {
		for x := range got.Rect.Dx() {
			if got.NRGBAAt(x, y) != stored(want.At(x, y)) {
				t.Fatalf("pixel %d,%d is %v, want %v", x, y, got.At(x, y), want.At(x, y))
			}
		}
	}
}

func TestAgreesWithImagePNG(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	kinds := []struct {
		layout  [5]byte
		bits    int
		palette []Chunk
	}{
		{layoutRGBA, 32, nil}, {layoutRGB, 24, nil},
		{layoutRGB, 24, []Chunk{{"tRNS", make([]byte, 6)}}},
		{[5]byte{16, 6}, 64, nil}, {[5]byte{8, 0}, 8, nil}, {[5]byte{8, 4}, 16, nil},
		{[5]byte{1, 3}, 1, []Chunk{{"PLTE", []byte{1, 2, 3, 4, 5, 6}}, {"tRNS", []byte{0, 9}}}},
	}
	for _, kind := range kinds {
		t.Run(fmt.Sprint(kind.layout), func(t *testing.T) {
			for _, width := range []int{1, 2, 3, 64, 101} {
				for _, values := range []int{1, 2, 256} {
					checkAgainstStandard(t, randomFile(random, width, 40, (width*kind.bits+7)/8, values, kind.layout, kind.palette...))
				}
			}
		})
	}
}

func TestPaethOnEveryInput(t *testing.T) {
	distance := func(a, b int) int { return max(a-b, b-a) }
	for i := range 1 << 24 {
		left, up, corner := i&255, i>>8&255, i>>16
		want, p := left, left+up-corner
		for _, rival := range [2]int{up, corner} {
			if distance(p, rival) < distance(p, want) {
				want = rival
			}
		}
		if got := paeth(uint64(left)*lanes, uint64(up)*lanes, uint64(corner)*lanes); got != uint64(want)*lanes {
			t.Fatalf("paeth(%d, %d, %d) = %x, want %d", left, up, corner, got, want)
		}
	}
}

func TestKeepsColourUnderClearPixels(t *testing.T) {
	hidden := color.NRGBA{R: 200, G: 100, B: 50}
	wide := image.NewNRGBA64(image.Rect(0, 0, 1, 1))
	wide.SetNRGBA64(0, 0, color.NRGBA64{R: 200 * 257, G: 100 * 257, B: 50 * 257})
	for _, picture := range []image.Image{wide, image.NewPaletted(wide.Rect, color.Palette{hidden}), &image.NRGBA{Pix: []byte{200, 100, 50, 0}, Stride: 4, Rect: wide.Rect}} {
		var file bytes.Buffer
		if err := png.Encode(&file, picture); err != nil {
			t.Fatal(err)
		}
		if got, err := decode(file.Bytes()); err != nil || got.NRGBAAt(0, 0) != hidden {
			t.Errorf("%T: got %v, %v", picture, got, err)
		}
	}
}

func TestRefusesBadFiles(t *testing.T) {
	pixel := func(raw ...byte) []byte { return Join(header(1, 1, layoutRGB), Chunk{"IDAT", deflated(raw)}) }
	good := pixel(0, 1, 2, 3)
	flipped := bytes.Clone(good)
	flipped[45]++
	for want, file := range map[string][]byte{
		"not a PNG":      []byte("GIF89a"),
		"git lfs pull":   []byte("version https://git-lfs.github.com/spec/v1"),
		"cut short":      good[:len(good)-1],
		"checksum":       flipped,
		"no header":      Join(),
		"no pixels":      Join(header(0, 1, layoutRGB)),
		"limit":          Join(header(16385, 1, layoutRGB)),
		"too few pixels": Join(header(16384, 16384, layoutRGB), Chunk{"IDAT", deflated(nil)}),
		"zlib":           Join(header(1, 1, layoutRGB), Chunk{"IDAT", []byte("junk")}),
		"no filter 5":    pixel(5, 1, 2, 3),
		"end early":      pixel(0, 1, 2),
		"last row":       pixel(0, 1, 2, 3, 4),
	} {
		if _, err := decode(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// FuzzDecode builds the chunks itself, since a fuzzer would never get past their checksums.
func FuzzDecode(f *testing.F) {
	f.Add(byte(1), byte(2), true, deflated([]byte{4, 1, 2, 3, 4, 3, 5, 6, 7, 8}))
	f.Add(byte(9), byte(9), false, deflated(bytes.Repeat([]byte{1, 4, 2, 0}, 63)))
	f.Fuzz(func(t *testing.T, width, height byte, hasAlpha bool, stream []byte) {
		layout := layoutRGB
		if hasAlpha {
			layout = layoutRGBA
		}
		file := Join(header(int(width), int(height), layout), Chunk{"IDAT", stream})
		_, _ = decode(file)
		if _, err := png.Decode(bytes.NewReader(file)); err == nil {
			checkAgainstStandard(t, file)
		}
	})
}

func BenchmarkDecode(b *testing.B) {
	glow := image.NewNRGBA(image.Rect(0, 0, 512, 512))
	for i := range 512 * 512 {
		x, y := i%512-256, i/512-256
		if light := 255 - (x*x+y*y)/160 - x*y%7; light > 0 {
			copy(glow.Pix[4*i:], []byte{255, byte(light), byte(light * light >> 8), byte(light)})
		}
	}
	var file bytes.Buffer
	if err := png.Encode(&file, glow); err != nil {
		b.Fatal(err)
	}
	b.Run("pngread", func(b *testing.B) {
		for b.Loop() {
			_, _ = decode(file.Bytes())
		}
	})
	b.Run("standard", func(b *testing.B) {
		for b.Loop() {
			_, _ = png.Decode(bytes.NewReader(file.Bytes()))
		}
	})
}
