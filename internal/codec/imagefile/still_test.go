package imagefile

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"

	"github.com/fxbake/fxbake/internal/codec/pngread"
	"github.com/fxbake/fxbake/render/encode"
)

func firstOf(file []byte) (*image.NRGBA, error) {
	f, err := Read(file)
	if err != nil {
		return nil, err
	}
	return f.First()
}

// furthest returns the largest difference between two runs of bytes.
func furthest(a, b []byte) (levels int) {
	if len(a) != len(b) {
		return 256
	}
	for i := range a {
		levels = max(levels, int(a[i])-int(b[i]), int(b[i])-int(a[i]))
	}
	return levels
}

// letters returns a picture with a grey block of 8 pixels a side for each letter.
func letters(columns int, text string) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, 8*columns, 8*len(text)/columns))
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			grey := 50 * (text[y/8*columns+x/8] - 'a')
			picture.SetNRGBA(x, y, color.NRGBA{grey, grey, grey, 255})
		}
	}
	return picture
}

// withEXIF returns a picture in each format that can have an orientation.
func withEXIF(t testing.TB, picture *image.NRGBA, orientation byte) map[string][]byte {
	big := []byte("MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00" + string(orientation) + "\x00\x00\x00\x00\x00\x00")
	little := []byte("II*\x00\x08\x00\x00\x00\x01\x00\x12\x01\x03\x00\x01\x00\x00\x00" + string(orientation) + "\x00\x00\x00\x00\x00\x00\x00")
	var asJPEG, asPNG, asTIFF bytes.Buffer
	check(t, jpeg.Encode(&asJPEG, picture, &jpeg.Options{Quality: 100}))
	check(t, png.Encode(&asPNG, picture))
	check(t, tiff.Encode(&asTIFF, picture, nil))
	chunks, err := pngread.Chunks(asPNG.Bytes())
	check(t, err)

	// The TIFF's directory is written again at its end, with one more entry in its place.
	tagged := asTIFF.Bytes()
	directory := tagged[binary.LittleEndian.Uint32(tagged[4:]):]
	entries := slices.Collect(slices.Chunk(directory[2:][:12*int(directory[0])], 12))
	entries = append(entries, little[10:22])
	slices.SortFunc(entries, func(a, b []byte) int { return int(binary.LittleEndian.Uint16(a)) - int(binary.LittleEndian.Uint16(b)) })
	binary.LittleEndian.PutUint32(tagged[4:], uint32(len(tagged)))

	file, err := os.Create(filepath.Join(t.TempDir(), "a.webp"))
	check(t, err)
	defer file.Close()
	animation := encode.NewWebP(file, encode.WebPOptions{FPS: 25})
	check(t, animation.Add(picture))
	check(t, animation.Add(image.NewNRGBA(picture.Rect)))
	check(t, animation.Close())
	moving, err := os.ReadFile(file.Name())
	check(t, err)
	pixels := moving[max(bytes.Index(moving, []byte("VP8L")), 0):]
	length := binary.LittleEndian.Uint32(pixels[4:])
	resting := slices.Concat(moving[:webpHeaderBytes], pixels[:8+length+length%2])
	resting[webpFlags] = 0
	riff := func(file, exif []byte) []byte {
		file = slices.Concat(file, []byte{'E', 'X', 'I', 'F', byte(len(exif)), 0, 0, 0}, exif)
		binary.LittleEndian.PutUint32(file[4:], uint32(len(file)-8))
		return file
	}
	return map[string][]byte{
		"JPEG": slices.Concat([]byte("\xff\xd8\xff\xe1\x00\x05XMP\xff\xff\xe1\x00\x22"+exifTitle), big, asJPEG.Bytes()[2:]),
		"PNG":  pngread.Join(slices.Insert(chunks, 1, pngread.Chunk{Kind: "eXIf", Body: little})...),
		"TIFF": slices.Concat(tagged, []byte{byte(len(entries)), 0}, slices.Concat(entries...), make([]byte, 4)),
		"WebP": riff(resting, little), "animated WebP": riff(moving, append([]byte(exifTitle), big...)),
	}
}

func TestEveryOrientationComesUpright(t *testing.T) {
	// What a camera stores for the upright rows abc and def, by the EXIF standard's table of row 0 and column 0.
	stored := []*image.NRGBA{
		letters(3, "abcdef"), letters(3, "cbafed"), letters(3, "fedcba"), letters(3, "defabc"),
		letters(2, "adbecf"), letters(2, "cfbead"), letters(2, "fcebda"), letters(2, "daebfc"),
		letters(3, "abcdef"), // 9 means nothing
	}
	for i, picture := range stored {
		for format, file := range withEXIF(t, picture, byte(i+1)) {
			if got, err := firstOf(file); err != nil || got.Rect != stored[0].Rect || furthest(got.Pix, stored[0].Pix) > 1 {
				t.Errorf("%s with orientation %d is not upright: %v", format, i+1, err)
			}
		}
	}
}

// swatches has black, white, sharp edges between colours, and every alpha but 0, at an odd size.
func swatches() *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, 37, 21))
	for i := range 37 * 21 {
		x, y := i%37, i/37
		picture.SetNRGBA(x, y, color.NRGBA{uint8(x / 5 % 2 * 255), uint8(x / 10 % 2 * 255), uint8(y / 7 % 2 * 255), uint8(i%255 + 1)})
	}
	return picture
}

// tool runs a program, and returns what it prints.
func tool(t *testing.T, input []byte, command string) []byte {
	t.Helper()
	words := strings.Fields(command)
	if _, err := exec.LookPath(words[0]); err != nil || testing.Short() {
		t.Skipf("needs %s, and is slow", words[0])
	}
	program := exec.Command(words[0], words[1:]...)
	program.Stdin, program.Stderr = bytes.NewReader(input), t.Output()
	output, err := program.Output()
	check(t, err)
	return output
}

const fromSwatches = "ffmpeg -v error -y -f rawvideo -pix_fmt rgba -s 37x21 -i - "

func TestLossyWebPAgreesWithLibwebp(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, layout := range []string{"yuv420p", "yuva420p"} {
		tool(t, swatches().Pix, fromSwatches+"-c:v libwebp -pix_fmt "+layout+" a.webp")
		tool(t, nil, "webpmux -frame a.webp +40+0+0+1-b -frame a.webp +40+0+0+0+b -o moving.webp")
		pam := tool(t, nil, "dwebp -quiet -pam a.webp -o -")
		for _, name := range []string{"a.webp", "moving.webp"} {
			file, err := os.ReadFile(name)
			check(t, err)
			f, err := Read(file)
			check(t, err)
			frames, err := pixelsOf(f)
			check(t, err)
			for _, got := range frames {
				if off := furthest(got, pam[len(pam)-4*37*21:]); off > 1 {
					t.Errorf("%s as %s is off by %d levels", name, layout, off)
				}
			}
		}
	}
}

func TestBMPAndTIFFAreRightOrUnsupported(t *testing.T) {
	t.Chdir(t.TempDir())
	isRead := map[string]bool{
		"bgr24.bmp": true, "pal8.bmp": true, "monob.bmp": true, "rgb565le.bmp": false, "rgb555le.bmp": false,
		"rgb24.tif": true, "rgba.tif": true, "rgba64le.tif": true, "gray16le.tif": true, "pal8.tif": true, "monow.tif": true,
		"ya8.tif": false, "yuv420p.tif": false,
	}
	write, read, inputs := fromSwatches, "", 0
	command := "ffmpeg -v error"
	for name := range isRead {
		write += " -pix_fmt " + strings.TrimSuffix(name, filepath.Ext(name)) + " " + name
		command, read = command+" -i "+name, read+fmt.Sprintf(" -map %d -f rawvideo -pix_fmt rgba %s.raw", inputs, name)
		inputs++
	}
	tool(t, swatches().Pix, write)
	tool(t, nil, command+read)
	for name, readable := range isRead {
		file, err := os.ReadFile(name)
		check(t, err)
		want, err := os.ReadFile(name + ".raw")
		check(t, err)
		switch got, err := firstOf(file); {
		case !readable && (err == nil || !strings.Contains(err.Error(), "is unsupported")):
			t.Errorf("%s: got %v, want it called unsupported", name, err)
		case readable && err != nil:
			t.Errorf("%s: %v", name, err)
		case readable && furthest(got.Pix, want) > 2: // ffmpeg dithers 16 bits down
			t.Errorf("%s is off by %d levels", name, furthest(got.Pix, want))
		}
	}
}

func TestRareKindsAreNotCalledDamaged(t *testing.T) {
	var asBMP, asJPEG bytes.Buffer
	check(t, bmp.Encode(&asBMP, image.NewGray(image.Rect(0, 0, 2, 2))))
	check(t, jpeg.Encode(&asJPEG, swatches(), nil))
	asBMP.Bytes()[30] = 1 // run-length coding
	for why, file := range map[string][]byte{
		"RLE": asBMP.Bytes(), "BigTIFF": []byte("II+\x00\x08\x00\x00\x00"),
		"arithmetic coding": bytes.Replace(asJPEG.Bytes(), []byte{0xff, 0xc0}, []byte{0xff, 0xc9}, 1),
		"planes":            []byte("II*\x00\x08\x00\x00\x00\x02\x00\x15\x01\x03\x00\x01\x00\x00\x00\x03\x00\x00\x00\x1c\x01\x03\x00\x01\x00\x00\x00\x02\x00\x00\x00"),
	} {
		if _, err := firstOf(file); err == nil || !strings.Contains(err.Error(), "is unsupported") {
			t.Errorf("%s: got %v", why, err)
		}
	}
}

func TestBMPPaddingIsNotAlpha(t *testing.T) {
	file := make([]byte, 14+108, 14+108+4)
	copy(file, "BM")
	file[10], file[14], file[18], file[22], file[26], file[28] = 14+108, 108, 1, 1, 1, 32
	expectFrames(t, append(file, 3, 2, 1, 0), [][]byte{{1, 2, 3, 255}})
	expectFrames(t, append(file, 3, 2, 1, 9), [][]byte{{1, 2, 3, 9}})
}

func TestPremultipliedTIFFKeepsItsBytes(t *testing.T) {
	var file bytes.Buffer
	pixels := []byte{200, 100, 20, 0, 1, 2, 3, 7}
	check(t, tiff.Encode(&file, &image.RGBA{Pix: pixels, Stride: 8, Rect: image.Rect(0, 0, 2, 1)}, nil))
	if !expectFrames(t, file.Bytes(), [][]byte{pixels}).Premultiplied {
		t.Error("it is not marked as premultiplied")
	}
}

func TestGIFWithNoTrailerStillHasAFirstFrame(t *testing.T) {
	file := disposingGIF(t)
	if got, err := firstOf(file[:len(file)-1]); err != nil || got.NRGBAAt(2, 0) != (color.NRGBA{R: 255, A: 255}) {
		t.Errorf("got %v, %v", got, err)
	}
}
