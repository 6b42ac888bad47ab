//go:build unix

package preview_test

import (
	"bufio"
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"golang.org/x/term"

	"github.com/fxbake/fxbake/internal/testkit/clitest"
)

// A previewTerminal is a pseudo-terminal with the player in it, and as much of an emulator as that needs.
type previewTerminal struct {
	t        *testing.T
	outer    *os.File
	inner    *os.File
	process  *exec.Cmd
	original *term.State
	answers  map[string]string // to what the player asks

	mu                     sync.Mutex // held through each synchronized update, so that half a frame is never seen
	updating               bool
	cursor                 image.Point
	foreground, background color.NRGBA
	cells                  map[image.Point]previewCell
	modes                  map[string]bool
	payload                string       // of a picture that is arriving
	picture                *image.NRGBA // the last that came by a protocol
	protocol               string
	unknown                []string
}

type previewCell struct {
	text                   string
	foreground, background color.NRGBA
}

func startPreviewTerminal(t *testing.T, size pty.Winsize, answers map[string]string, args ...string) *previewTerminal {
	t.Helper()
	outer, inner, err := pty.Open()
	if err != nil {
		t.Skip("needs a pseudo-terminal:", err)
	}
	v := &previewTerminal{t: t, outer: outer, inner: inner, answers: answers, cells: map[image.Point]previewCell{}, modes: map[string]bool{}}
	v.resize(size)
	v.original, _ = term.GetState(int(inner.Fd()))
	v.process = clitest.Command(t, append([]string{"preview", "--term"}, args...)...)
	v.process.Env = []string{clitest.AsProgram, "TERM=xterm-256color"}
	v.process.Stdin, v.process.Stdout, v.process.Stderr = inner, inner, inner
	if err := v.process.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _, _ = v.process.Wait(), inner.Close(), outer.Close() })
	go v.emulate()
	return v
}

func (v *previewTerminal) resize(size pty.Winsize) {
	if err := pty.Setsize(v.outer, &size); err != nil {
		v.t.Fatal(err)
	}
}

func (v *previewTerminal) press(keys string) { _, _ = v.outer.WriteString(keys) }

var previewToken = regexp.MustCompile(`^(?:\x1b\[[?>]?[\d;]*[a-zA-Z]|\x1b_[^\x1b]*\x1b\\|\x1b\][^\a]*\a|[ -~\r\n]|[\x{80}-\x{fffc}])`)

func (v *previewTerminal) emulate() {
	tokens := bufio.NewScanner(v.outer)
	tokens.Buffer(nil, 1<<20)
	tokens.Split(func(data []byte, _ bool) (int, []byte, error) {
		token := previewToken.Find(data)
		if bytes.HasPrefix(data, []byte("\ufffd")) {
			token = data[:3]
		}
		return len(token), token, nil
	})
	for tokens.Scan() {
		if !v.updating {
			v.mu.Lock()
		}
		if v.obey(tokens.Text()); !v.updating {
			v.mu.Unlock()
		}
	}
	if v.updating {
		v.mu.Unlock()
	}
}

func (v *previewTerminal) obey(token string) {
	sequence, escaped := strings.CutPrefix(token, "\x1b")
	last := token[len(token)-1]
	switch {
	case !escaped:
		v.cells[v.cursor] = previewCell{token, v.foreground, v.background}
		v.cursor.X++
	case sequence == "[c" || sequence == "[>q" || sequence == "[16t" || strings.HasPrefix(sequence, "_Gi=31,"):
		v.press(v.answers[sequence[:2]])
	case strings.HasPrefix(sequence, "[?"):
		v.modes[sequence[2:len(sequence)-1]] = last == 'h'
		v.updating = v.modes["2026"]
	case last == 'H':
		_, _ = fmt.Sscanf(sequence, "[%d;%dH", &v.cursor.Y, &v.cursor.X)
		v.cursor = v.cursor.Sub(image.Pt(1, 1))
	case sequence == "[2J":
		clear(v.cells)
	case sequence == "[2K":
		for x := range 200 {
			delete(v.cells, image.Pt(x, v.cursor.Y))
		}
	case last == 'm':
		c := color.NRGBA{A: 255}
		if n, _ := fmt.Sscanf(sequence, "[38;2;%d;%d;%dm", &c.R, &c.G, &c.B); n == 3 {
			v.foreground = c
		} else if n, _ := fmt.Sscanf(sequence, "[48;2;%d;%d;%dm", &c.R, &c.G, &c.B); n == 3 {
			v.background = c
		} else {
			v.background = color.NRGBA{}
		}
	case strings.HasPrefix(sequence, "_Ga=d"):
		v.picture = nil
	case strings.HasPrefix(sequence, "_G"):
		keys, chunk, _ := strings.Cut(strings.TrimSuffix(sequence, "\x1b\\"), ";")
		if v.payload += chunk; len(chunk) > 4096 || !strings.Contains(keys, "q=2") {
			v.unknown = append(v.unknown, keys)
		} else if strings.HasSuffix(keys, "m=0") {
			v.decode("kitty")
		}
	case strings.HasPrefix(sequence, "]1337;File=inline=1;"):
		_, v.payload, _ = strings.Cut(strings.TrimSuffix(sequence, "\a"), ":")
		v.decode("iterm2")
	default:
		v.unknown = append(v.unknown, token)
	}
}

func (v *previewTerminal) decode(protocol string) {
	if picture, err := png.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(v.payload))); err == nil {
		v.picture, v.protocol = clitest.ToNRGBA(picture), protocol
	}
	v.payload = ""
}

func (v *previewTerminal) text() string {
	var text strings.Builder
	for y := range 60 {
		for x := range 100 {
			text.WriteString(v.cells[image.Pt(x, y)].text)
		}
		text.WriteString("\n")
	}
	return text.String()
}

// blocks returns the pixels that half blocks show in some cells.
func (v *previewTerminal) blocks(cells image.Rectangle) string {
	picture := image.NewNRGBA(image.Rect(cells.Min.X, 2*cells.Min.Y, cells.Max.X, 2*cells.Max.Y))
	for at, cell := range v.cells {
		picture.SetNRGBA(at.X, 2*at.Y, cell.background)
		picture.SetNRGBA(at.X, 2*at.Y+1, cell.background)
		if cell.text == "▀" {
			picture.SetNRGBA(at.X, 2*at.Y, cell.foreground)
		}
	}
	return string(picture.Pix)
}

func (v *previewTerminal) await(what string, holds func() bool) {
	v.t.Helper()
	for start := time.Now(); ; time.Sleep(10 * time.Millisecond) {
		v.mu.Lock()
		held, text, unknown := holds(), v.text(), slices.Clone(v.unknown)
		v.mu.Unlock()
		if len(unknown) > 0 || (!held && time.Since(start) > previewPatience) {
			v.t.Fatalf("waiting for %s; stray sequences %q; the screen:\n%s", what, unknown, strings.TrimSpace(text))
		}
		if held {
			return
		}
	}
}

func (v *previewTerminal) awaitText(want string) {
	v.t.Helper()
	v.await(want, func() bool { return strings.Contains(v.text(), want) })
}

// awaitRestored checks that the player has ended well, and left the terminal as it found it.
func (v *previewTerminal) awaitRestored() {
	v.t.Helper()
	if err := v.process.Wait(); err != nil {
		v.t.Error(err)
	}
	v.await("the main screen, a cursor and wrapping", func() bool { return !v.modes["1049"] && v.modes["25"] && v.modes["7"] })
	if now, _ := term.GetState(int(v.inner.Fd())); !reflect.DeepEqual(now, v.original) {
		v.t.Error("the terminal's modes were not restored")
	}
}

var previewPlainTerminal = map[string]string{"[c": "\x1b[?62;22c"}

func TestPreviewTermPlaysInHalfBlocks(t *testing.T) {
	clitest.InFolder(t, "a.yaml", previewEffect)
	v := startPreviewTerminal(t, pty.Winsize{Cols: 80, Rows: 25}, previewPlainTerminal, "a.yaml")
	cells := image.Rect(16, 0, 64, 24)
	shows := func(frame int, flags ...string) {
		t.Helper()
		want := clitest.Succeed(t, append([]string{"render", "a.yaml", "--background", "black", "-o", "-"}, flags...)...)[frame*previewFrameBytes:][:previewFrameBytes]
		v.await(fmt.Sprint("frame ", frame, flags), func() bool { return v.blocks(cells) == want })
	}
	v.awaitText("playing  frame 3")
	v.press(" ")
	v.awaitText("paused")
	v.press("0\x1b[C\x1b[C\x1bOC\x1b[D")
	shows(2)
	v.awaitText("a  seed 1  paused   frame 2  0.20 s    17 alive")
	v.press("nnp")
	shows(2, "--seed", "2")

	previewSave(t, "a.yaml", strings.Replace(previewEffect, "burst: 5", `"brust\e[9t": 5`, 1))
	v.awaitText("a.yaml:8:5: unknown key")
	v.awaitText(`"brust\e[9t": 5`)
	previewSave(t, "a.yaml", "name: \"x\\e[9t\"\n"+strings.Replace(previewEffect, "gray", "teal", 1))
	shows(2, "--seed", "2")
	v.awaitText("x\ufffd[9t  seed 2")

	v.resize(pty.Winsize{Cols: 60, Rows: 30})
	cells = image.Rect(6, 2, 54, 26)
	shows(2, "--seed", "2")
	v.resize(pty.Winsize{Cols: 20, Rows: 8})
	v.await("a picture that fits 20x8", func() bool {
		for at := range v.cells {
			if !at.In(image.Rect(0, 0, 20, 8)) {
				return false
			}
		}
		return strings.Contains(v.text(), "▀")
	})
	v.press("q")
	v.awaitRestored()
}

func TestPreviewTermUsesTheProtocolThatTheTerminalHas(t *testing.T) {
	clitest.InFolder(t, "a.yaml", previewEffect)
	const side = 96 // enough for several of kitty's chunks
	want := clitest.Succeed(t, "render", "a.yaml", "--size", "96", "--background", "black", "-o", "-")[2*4*side*side:][:4*side*side]
	for protocol, answers := range map[string]map[string]string{
		"kitty":  {"_G": "\x1b_Gi=31;OK\x1b\\", "[>": "\x1bP>|kitty(0.40)\x1b\\", "[1": "\x1b[6;20;10t", "[c": "\x1b[?62c"},
		"iterm2": {"[>": "\x1bP>|iTerm2 3.5\x1b\\", "[c": "\x1b[?62c"},
	} {
		v := startPreviewTerminal(t, pty.Winsize{Cols: 80, Rows: 25}, answers, "a.yaml", "--size", "96")
		v.awaitText("seed 1  playing")
		v.press("0..")
		v.await(protocol, func() bool { return v.protocol == protocol && v.picture != nil && string(v.picture.Pix) == want })
		v.press("q")
		if v.awaitRestored(); protocol == "kitty" {
			v.await("the picture's removal", func() bool { return v.picture == nil })
		}
	}
}

func TestPreviewTermRestoresTheTerminalOnAnyExit(t *testing.T) {
	clitest.InFolder(t, "a.yaml", previewEffect)
	for _, signal := range []os.Signal{nil, syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		answers := previewPlainTerminal
		if signal == nil {
			answers = nil // a terminal that says nothing still gets a picture
		}
		v := startPreviewTerminal(t, pty.Winsize{Cols: 80, Rows: 10}, answers, "a.yaml")
		v.awaitText("playing")
		if now, _ := term.GetState(int(v.inner.Fd())); reflect.DeepEqual(now, v.original) {
			t.Fatal("the terminal is not raw, so its restoring proves nothing")
		}
		if signal == nil {
			v.press("\x03")
		} else if err := v.process.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		v.awaitRestored()
	}
}
