package encode

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// glowClip is coloured lights that drift over black, or over nothing.
func glowClip(frames, width, height int, opaque bool) []*image.NRGBA {
	clip := make([]*image.NRGBA, frames)
	for n := range clip {
		clip[n] = image.NewNRGBA(image.Rect(0, 0, width, height))
		for y := range height {
			for x := range width {
				var c [3]uint8
				for i := range c {
					// Integers, so that the clip is the same on every CPU.
					dx, dy := 1024*x/width-(250+200*i+9*n), 1024*y/height-(650-130*i-7*n)
					light := max(0, 90000-dx*dx-dy*dy) / 300
					c[i] = uint8(min(255, light*light/300))
				}
				alpha := max(c[0], c[1], c[2])
				if opaque {
					alpha = 255
				}
				clip[n].SetNRGBA(x, y, color.NRGBA{c[0], c[1], c[2], alpha})
			}
		}
	}
	return clip
}

// patchClip starts as noise in all four channels, and changes one rectangle a frame, which may be empty.
func patchClip(seed uint64, frames, width, height int) []*image.NRGBA {
	random := rand.New(rand.NewPCG(seed, 0))
	clip := make([]*image.NRGBA, frames)
	for n := range clip {
		// A part of a larger image, so that its origin and stride are not the plain ones.
		clip[n], _ = image.NewNRGBA(image.Rect(0, 0, width+5, height+3)).SubImage(image.Rect(3, 2, width+3, height+2)).(*image.NRGBA)
		box := image.Rect(0, 0, width, height)
		if n > 0 {
			copy(clip[n].Pix, clip[n-1].Pix)
			box = image.Rect(random.IntN(width+1), random.IntN(height+1), random.IntN(width+1), random.IntN(height+1))
		}
		for y := box.Min.Y; y < box.Max.Y; y++ {
			for i := 4 * box.Min.X; i < 4*box.Max.X; i++ {
				row(clip[n], y)[i] = uint8(min(max(random.IntN(356)-50, 0), math.MaxUint8))
			}
		}
	}
	return clip
}

func rawBytes(clip ...*image.NRGBA) (all []byte) {
	for _, frame := range clip {
		for y := range frame.Rect.Dy() {
			all = append(all, row(frame, y)...)
		}
	}
	return all
}

type fataler interface{ Fatal(...any) }

func check(t fataler, err error) {
	if err != nil {
		t.Fatal(err)
	}
}

func addAll(t fataler, a Animation, clip []*image.NRGBA) {
	for _, frame := range clip {
		check(t, a.Add(frame))
	}
	check(t, a.Close())
}

func saved(t *testing.T, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	check(t, os.WriteFile(path, data, 0o666))
	return path
}

// tool returns the output of another program, and skips the test if that is missing.
func tool(t *testing.T, name string, args ...string) []byte {
	t.Helper()
	if _, err := exec.LookPath(name); err != nil {
		t.Skip(name + " is not installed")
	}
	var messages bytes.Buffer
	command := exec.CommandContext(t.Context(), name, args...)
	command.Stderr = &messages
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", name, err, &messages)
	}
	return out
}

func ffmpegFrames(t *testing.T, path string) []byte {
	t.Helper()
	return tool(t, "ffmpeg", "-v", "error", "-xerror", "-i", path, "-fps_mode", "passthrough", "-f", "rawvideo", "-pix_fmt", "rgba", "-")
}
