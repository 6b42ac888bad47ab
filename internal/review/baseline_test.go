package review

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/fxbake/fxbake/internal/codec/baseline"
	"github.com/fxbake/fxbake/internal/codec/imagefile"
	"github.com/fxbake/fxbake/internal/codec/pngread"
	"github.com/fxbake/fxbake/render"
	"github.com/fxbake/fxbake/render/compare"
)

// Each frame has a pixel of pure light, and one of smoke.
var sampleFrames = [][]byte{{200, 100, 20, 0, 5, 5, 5, 90}, {0, 0, 0, 0, 1, 2, 3, 255}}

var sampleStage = staging{Size: image.Pt(2, 1), View: render.View{Scale: 1.0 / 3, OriginX: 0.1, OriginY: -7, Distance: 9}, FPS: 29.97, Frames: 2, Duration: 12345}

func sample(t testing.TB) (baseline.Record, []byte) {
	r := baseline.Record{Renderer: 3, Keys: []baseline.Key{{Name: "description", Value: "étincelle\x00"}}}
	r.Settings.Seed = 1<<64 - 1
	frames := func(yield func(*image.NRGBA, error) bool) {
		for _, pix := range sampleFrames {
			yield(&image.NRGBA{Pix: pix, Stride: 8, Rect: image.Rect(0, 0, 2, 1)}, nil)
		}
	}
	var file bytes.Buffer
	if err := writeBaseline(&file, r, sampleStage, frames, 1); err != nil {
		t.Fatal(err)
	}
	return r, file.Bytes()
}

// Forge returns a baseline as another revision's, with one channel off by some levels.
func Forge(t *testing.T, original string, revision int, levels byte) string {
	t.Helper()
	r, frames, err := baseline.Read([]byte(original))
	if err != nil {
		t.Fatal(err)
	}
	r.Renderer = revision
	frames = imagefile.Convert(frames, stagingIn(r).Size, func(to, from *image.NRGBA) {
		copy(to.Pix, from.Pix)
		to.Pix[3] += levels
	})
	var file bytes.Buffer
	if err := writeBaseline(&file, *r, stagingIn(r), frames, 1); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func readAll(file []byte) (r *baseline.Record, frames [][]byte, err error) {
	r, stored, err := baseline.Read(file)
	if err != nil {
		return nil, nil, err
	}
	for frame, err := range stored {
		if err != nil {
			return nil, nil, err
		}
		frames = append(frames, bytes.Clone(frame.Pix))
	}
	return r, frames, nil
}

func TestBaselineRoundTrip(t *testing.T) {
	want, file := sample(t)
	got, frames, err := readAll(file)
	if err != nil {
		t.Fatal(err)
	}
	sameRecord := stagingIn(got) == sampleStage && got.Renderer == want.Renderer && got.Settings.Seed == want.Settings.Seed && slices.Equal(got.Keys, want.Keys)
	if !sameRecord || !reflect.DeepEqual(frames, sampleFrames) || !baseline.Marked(file) {
		t.Errorf("got %+v with %v, want %+v", got, frames, want)
	}
	// Any viewer shows the light, which has no coverage.
	shown, err := png.Decode(bytes.NewReader(file))
	if err != nil || shown.At(0, 0) != (color.NRGBA{200, 100, 20, 255}) || shown.At(3, 0) != (color.NRGBA{90, 90, 90, 255}) {
		t.Errorf("image/png sees %v, %v", shown, err)
	}
}

func TestAnyDamageToABaselineIsAnError(t *testing.T) {
	_, file := sample(t)
	for i := range file {
		flipped := bytes.Clone(file)
		flipped[i] ^= 4
		for _, damaged := range [][]byte{flipped, file[:i]} {
			if _, _, err := readAll(damaged); err == nil {
				t.Fatalf("damage at byte %d of %d went unnoticed", i, len(file))
			}
		}
	}
}

func withRecord(t testing.TB, edit func(string) string) []byte {
	_, file := sample(t)
	chunks, _ := pngread.Chunks(file)
	i := slices.IndexFunc(chunks, func(c pngread.Chunk) bool { return c.Kind == "iTXt" })
	chunks[i].Body = []byte(edit(string(chunks[i].Body)))
	return pngread.Join(chunks...)
}

func TestRefusesBadRecords(t *testing.T) {
	for _, c := range [][3]string{
		{`"format":1,"renderer":3`, `"format":2,"renderer":"new"`, "upgrade fxbake"},
		{`"format":1`, `"format":0`, "record is damaged"},
		{baseline.Keyword, "Comment", "optimiser"},
		{`"frames":2`, `"frames":3`, "frames are not"},
		{`"width":2`, `"width":4`, "frames are not"},
		{`"fps":29.97`, `"fps":1e-300`, "impossible rate"},
		{`"origin_y":-7`, `"origin_y":-1e300`, "impossible framing"},
	} {
		if _, _, err := baseline.Read(withRecord(t, func(text string) string { return strings.Replace(text, c[0], c[1], 1) })); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s: got %v, want %q", c[1], err, c[2])
		}
	}
}

// FuzzBaseline changes the record. The imagefile package's fuzzers change the animation round it.
func FuzzBaseline(f *testing.F) {
	withRecord(f, func(text string) string {
		f.Add(text)
		return text
	})
	f.Fuzz(func(t *testing.T, text string) {
		file := withRecord(t, func(string) string { return text })
		r, frames, err := readAll(file)
		if err != nil || !baseline.Marked(file) {
			return
		}
		run, err := compare.Decode(file)
		if err != nil {
			t.Fatal(err)
		}
		stage := stagingIn(r)
		if changes := stage.changes(stage, compare.Tolerance{}); len(frames) != stage.Frames || len(changes) > 0 || !slices.IsSorted(run.Starts) {
			t.Fatalf("%+v has %d frames at %v, and differs from itself in %v", r, len(frames), run.Starts, changes)
		}
	})
}
