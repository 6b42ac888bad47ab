package output

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/color"
	"io"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/fxbake/fxbake/internal/files/atomicfile"
	"github.com/fxbake/fxbake/render/encode"
)

// A codec is how to ask ffmpeg for a kind of video.
type codec struct {
	arguments         string
	bestCRF, worstCRF int  // at quality 100 and 1
	evenSides         bool // are all that it can store
}

var (
	h264 = codec{"-c:v libx264 -pix_fmt yuv420p -movflags +faststart -f mp4", 14, 51, true}
	vp9  = codec{"-c:v libvpx-vp9 -pix_fmt yuva420p -b:v 0 -auto-alt-ref 0 -row-mt 1 -cpu-used 2 -f webm", 15, 63, false}
)

// colorArguments name the colour matrix: left to guess it, players shift hues. Since 7.1, ffmpeg takes
// the tags only from the frames, which setparams marks. Without full_chroma_inp, the last column of an odd width is tinted.
const colorArguments = "-vf scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_inp," +
	"setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv"

func findFFmpeg(path string) error {
	if _, err := exec.LookPath("ffmpeg"); err != nil {
		return fmt.Errorf("cannot write %s: video needs ffmpeg, which is not on the PATH; install it, or write .gif, .apng or .webp", path)
	}
	return nil
}

// A video pipes frames to the user's ffmpeg.
type video struct {
	ctx       context.Context
	file      *atomicfile.File
	animation *animation
	ffmpeg    *exec.Cmd // while it runs
	pipe      io.WriteCloser
	messages  tail
	padded    *image.NRGBA
}

func newVideo(ctx context.Context, file *atomicfile.File, a *animation) encode.Animation {
	return &video{ctx: ctx, file: file, animation: a}
}

func (v *video) begin() (err error) {
	a, codec, size := v.animation, v.animation.format.video, v.animation.size
	if codec.evenSides {
		size = size.Add(image.Pt(size.X%2, size.Y%2))
	}
	v.padded = image.NewNRGBA(image.Rectangle{Max: size})
	crf := codec.bestCRF + (100-cmp.Or(a.Quality, encode.DefaultGIFQuality))*(codec.worstCRF-codec.bestCRF)/99
	arguments := strings.Fields(fmt.Sprintf("-v error -y -f rawvideo -pix_fmt rgba -s %dx%d -framerate %s -i - %s -crf %d -threads %d %s",
		size.X, size.Y, strconv.FormatFloat(a.fps, 'f', -1, 64), colorArguments, crf, min(a.Threads, 16), codec.arguments))
	// "file:" keeps a colon in a folder's name from being read as a protocol.
	ffmpeg := exec.CommandContext(v.ctx, "ffmpeg", append(arguments, "file:"+v.file.Temporary())...)
	ffmpeg.Stderr, ffmpeg.WaitDelay = &v.messages, time.Second
	if v.pipe, err = ffmpeg.StdinPipe(); err == nil {
		err = ffmpeg.Start()
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: cannot start ffmpeg: %w", a.path, err)
	}
	v.ffmpeg = ffmpeg
	return nil
}

func (v *video) Add(frame *image.NRGBA) error {
	if v.padded == nil {
		if err := v.begin(); err != nil {
			return err
		}
	}
	// An odd side repeats its last pixels: scaling would blur, and a black line would show.
	for y := range v.padded.Rect.Dy() {
		to := v.padded.Pix[y*v.padded.Stride:][:v.padded.Stride]
		from := frame.Pix[min(y, frame.Rect.Dy()-1)*frame.Stride:][:4*frame.Rect.Dx()]
		copy(to[copy(to, from):], from[len(from)-4:])
	}
	if v.animation.format.opaque {
		matte, _ := color.NRGBAModel.Convert(cmp.Or[color.Color](v.animation.Matte, color.Black)).(color.NRGBA)
		layOver(v.padded, matte)
	}
	if _, err := v.pipe.Write(v.padded.Pix); err != nil {
		return cmp.Or(v.Close(), fmt.Errorf("cannot write %s: ffmpeg stopped reading frames", v.animation.path))
	}
	return nil
}

func (v *video) Close() error {
	_ = v.pipe.Close() // ffmpeg's exit tells more
	err := v.ffmpeg.Wait()
	v.ffmpeg = nil
	switch said := strings.TrimSpace(string(v.messages)); {
	case err != nil:
		return fmt.Errorf("cannot write %s: ffmpeg failed (%w)%s", v.animation.path, err, strings.TrimRight("\n"+said, "\n"))
	case strings.Contains(said, "Error writing") || strings.Contains(said, "Error closing"):
		// Some versions exit with 0 when the disk fills as the file is finished.
		return fmt.Errorf("cannot write %s: ffmpeg failed\n%s", v.animation.path, said)
	}
	return nil
}

// stop ends ffmpeg if it still runs, so that it cannot write after its file is removed.
func (v *video) stop() {
	if v.ffmpeg != nil {
		_ = v.ffmpeg.Process.Kill()
		_ = v.Close()
	}
}

// A tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(text []byte) (int, error) {
	const kept = 2000
	*t = append(*t, text...)
	*t = slices.Delete(*t, 0, max(len(*t)-kept, 0))
	return len(text), nil
}
