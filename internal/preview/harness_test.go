package preview_test

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/fxbake/fxbake/internal/cli"
)

// previewFrameBytes is the size of a frame of previewEffect.
const previewFrameBytes = 48 * 48 * 4

// previewEffect has light and smoke, a parameter of each kind, and a name that needs quoting.
const previewEffect = `version: 1
description: Smoke and light
size: 48
fps: 10
params: {tint: "#ff8000", count: 12, lift: [0, 20]}
emitters:
  - name: smoke   # behind
    burst: 5
    life: 0.8
    speed: 10..30
    spread: 180
    size: 30
    color: gray
  - name: it's light
    burst: $count
    life: 0.3..0.8
    speed: 20..60
    spread: 180
    size: 16
    color: $tint
    blend: additive
    forces: {gravity: $lift}
`

// previewPatience bounds every wait. It is long, as nothing here measures speed.
const previewPatience = time.Minute

// startPreview runs the command until the test ends, and returns the address that it printed.
func startPreview(t testing.TB, args ...string) string {
	t.Helper()
	return startServing(t, "preview", args...)
}

func startServing(t testing.TB, command string, args ...string) string {
	t.Helper()
	ctx, stop := context.WithCancel(context.WithoutCancel(t.Context()))
	printed, stdout := io.Pipe()
	var stderr bytes.Buffer
	code := make(chan int, 1)
	go func() {
		defer stdout.Close()
		code <- cli.Run(ctx, append([]string{command}, args...), stdout, &stderr)
	}()
	address, err := bufio.NewReader(printed).ReadString('\n')
	if err != nil {
		stop()
		t.Fatalf("preview printed no address: exit %d\n%s", <-code, &stderr)
	}
	t.Cleanup(func() {
		if stop(); <-code != 0 {
			t.Errorf("preview did not end well:\n%s", &stderr)
		}
	})
	return strings.TrimSpace(address)
}

// previewSave replaces a file as many editors do, by renaming another over it.
func previewSave(t testing.TB, path, text string) {
	t.Helper()
	if err := os.WriteFile(path+".tmp", []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	if err := os.Rename(path+".tmp", path); err != nil {
		t.Fatal(err)
	}
}

// previewSend makes a request: a POST if it has a body. Headers are pairs of a name and a value.
func previewSend(t *testing.T, url, body string, headers ...string) (int, io.ReadCloser) {
	t.Helper()
	method := http.MethodGet
	if body != "" {
		method = http.MethodPost
	}
	request, err := http.NewRequestWithContext(t.Context(), method, url, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	response, err := (&http.Client{Timeout: previewPatience}).Do(request) //nolint:bodyclose // the caller does
	if err != nil {
		t.Fatal(err)
	}
	return response.StatusCode, response.Body
}

func previewAsk(t *testing.T, url, body string, headers ...string) (int, string) {
	t.Helper()
	status, reply := previewSend(t, url, body, headers...)
	defer reply.Close()
	text, err := io.ReadAll(reply)
	if err != nil {
		t.Fatal(err)
	}
	return status, string(text)
}

type previewListing struct {
	Version string
	Effects []struct{ ID, Label, Stamp string }
}

func previewList(t *testing.T, address, after string) (list previewListing) {
	t.Helper()
	_, text := previewAsk(t, address+"effects?after="+after, "")
	if err := json.Unmarshal([]byte(text), &list); err != nil {
		t.Fatal(err, text)
	}
	return list
}

// startPreviewOfOne returns the address under which the requests for its first effect are.
func startPreviewOfOne(t *testing.T, args ...string) string {
	t.Helper()
	address := startPreview(t, args...)
	return address + "effects/" + previewList(t, address, "").Effects[0].ID
}

// A previewClip is a reply as far as it has been read.
type previewClip struct {
	io.ReadCloser
	commands map[string]string
	frames   map[int][]byte
	notes    []string
	failure  string
}

// openPreviewClip asks for a clip, and reads on to a message of some kind, or an error.
func openPreviewClip(t *testing.T, effect, tuning, until string) *previewClip {
	t.Helper()
	status, body := previewSend(t, effect+"/clip", tuning)
	if status != http.StatusOK {
		t.Fatalf("%s: status %d", tuning, status)
	}
	c := &previewClip{ReadCloser: body, frames: map[int][]byte{}}
	c.readTo(t, until)
	return c
}

func (c *previewClip) readTo(t *testing.T, kind string) {
	t.Helper()
	for {
		var lengths [2]uint32
		if err := binary.Read(c, binary.BigEndian, &lengths); err != nil {
			t.Fatalf("no %q message: %v", kind, err)
		}
		data := make([]byte, lengths[0]+lengths[1])
		var m struct {
			Kind, Error string
			Index       int
			Clip        struct {
				Commands map[string]string
				Notes    []string
			}
		}
		if _, err := io.ReadFull(c, data); err != nil || json.Unmarshal(data[:lengths[0]], &m) != nil {
			t.Fatalf("a broken message: %v", err)
		}
		switch m.Kind {
		case "clip":
			c.commands, c.notes = m.Clip.Commands, m.Clip.Notes
		case "frame":
			c.frames[m.Index] = data[lengths[0]:]
		case "error":
			c.failure = m.Error
			return
		}
		if m.Kind == kind {
			return
		}
	}
}

// previewWhole returns all of a clip, or its error.
func previewWhole(t *testing.T, effect, tuning string) *previewClip {
	t.Helper()
	c := openPreviewClip(t, effect, tuning, "done")
	defer c.Close()
	return c
}

// raw returns the frames as `render -o -` writes them.
func (c *previewClip) raw() string {
	var all []byte
	for i := range len(c.frames) {
		all = append(all, c.frames[i]...)
	}
	return string(all)
}
