package encode

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"testing"

	"pgregory.net/rapid"
)

func decodePNG(t fataler, file []byte) *image.NRGBA {
	decoded, err := png.Decode(bytes.NewReader(file))
	check(t, err)
	picture := image.NewNRGBA(decoded.Bounds())
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			c, _ := color.NRGBAModel.Convert(decoded.At(x, y)).(color.NRGBA)
			picture.SetNRGBA(x, y, c)
		}
	}
	return picture
}

func TestPNGIsExact(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		picture := patchClip(rapid.Uint64().Draw(t, "seed"), 1, rapid.IntRange(1, 40).Draw(t, "width"), rapid.IntRange(1, 9).Draw(t, "height"))[0]
		if rapid.Bool().Draw(t, "opaque") {
			for i := 3; i < len(picture.Pix); i += 4 {
				picture.Pix[i] = 255
			}
		}
		var file bytes.Buffer
		check(t, PNG(&file, picture, PNGOptions{Software: "test"}))
		if !bytes.Equal(rawBytes(decodePNG(t, file.Bytes())), rawBytes(picture)) {
			t.Fatal("image/png reads other pixels")
		}
	})
}

func TestAPNGIsExact(t *testing.T) {
	for _, shape := range [][3]int{{12, 37, 21}, {3, 1, 1}, {1, 5, 4}} {
		clip := patchClip(1, shape[0], shape[1], shape[2])
		var file bytes.Buffer
		addAll(t, NewAPNG(&file, APNGOptions{Frames: len(clip), Text: []Text{{"plain", "a b"}, {"wide", "é"}}}), clip)
		if !bytes.Equal(rawBytes(decodePNG(t, file.Bytes())), rawBytes(clip[0])) {
			t.Error("image/png reads another first frame")
		}
		head, _, _ := bytes.Cut(file.Bytes(), []byte("IDAT"))
		if !bytes.Contains(head, []byte("tEXtplain\x00a b")) || !bytes.Contains(head, []byte("iTXtwide\x00\x00\x00\x00\x00é")) {
			t.Errorf("the text is not before the pixels: %q", head)
		}
		if !bytes.Equal(ffmpegFrames(t, saved(t, "x.apng", file.Bytes())), rawBytes(clip...)) {
			t.Errorf("%v: ffmpeg reads other frames", shape)
		}
	}
}

func TestAPNGDelays(t *testing.T) {
	for fps, want := range map[float64][2]int{30: {1, 30}, 49: {1, 49}, 12.5: {2, 25}, 30000.0 / 1001: {1001, 30000}, 0.001: {1000, 1}, 1000: {1, 1000}} {
		if seconds, frames := delayFraction(fps); [2]int{seconds, frames} != want {
			t.Errorf("%g fps: %d/%d, want %v", fps, seconds, frames, want)
		}
	}
}
