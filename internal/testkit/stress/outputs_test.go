package stress

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"image"
	"image/gif"
	"image/png"
	"path"
	"path/filepath"
	"strings"

	"github.com/fxbake/fxbake/internal/codec/imagefile"
	"github.com/fxbake/fxbake/internal/testkit/clitest"
)

// An output is an entry of what --json prints.
type output struct {
	Path, Pass            string
	Width, Height, Frames int
}

// checkFiles holds that the files are those that were listed, that each is well formed, and that some colour shows.
func (c trial) checkFiles(got clitest.Outcome, written map[string]string) {
	var listed struct{ Outputs []output }
	if err := json.Unmarshal([]byte(got.Stdout), &listed); err != nil || len(listed.Outputs) == 0 {
		c.Fatalf("it lists no outputs (%v): %s", err, got.Stdout)
	}
	found, shows := 0, false
	for _, o := range listed.Outputs {
		for _, name := range c.pathsOf(o) {
			data, isThere := written[name]
			if !isThere {
				c.Errorf("%s is listed, and is not there", name)
				continue
			}
			found++
			startsBlack := path.Ext(name) == ".gif" || c.value("alpha") == "split" || c.value("alpha") == "additive"
			varies, err := inspect(name, []byte(data), image.Pt(o.Width, o.Height), startsBlack)
			if err != nil {
				c.Errorf("%s: %v", name, err)
			}
			shows = shows || (varies && (o.Pass == "" || o.Pass == "distort"))
		}
	}
	if found != len(written) {
		c.Errorf("it lists %d files, and wrote %d", found, len(written))
	}
	// A shard may have only empty frames, and black that covers a background is something.
	hasBackground := c.value("background") != "" || strings.Contains(clitest.ReadFile(c.T, "e.yaml"), "background: ")
	if !shows && !strings.Contains(got.Stderr, "[blank]") && c.value("shard") == "" && !hasBackground {
		c.Errorf("its pictures are blank, without a word: %s", got.Stderr)
	}
}

// pathsOf returns an output's file, or those of its frames that the shard has.
func (c trial) pathsOf(o output) (paths []string) {
	name := filepath.ToSlash(o.Path)
	if !strings.Contains(name, "%") {
		return []string{name}
	}
	shard, shards := 1, 1
	_, _ = fmt.Sscanf(c.value("shard"), "%d/%d", &shard, &shards) // without the flag, they stay
	for frame := shard - 1; frame < o.Frames; frame += shards {
		paths = append(paths, fmt.Sprintf(name, frame))
	}
	return paths
}

// inspect reports whether a file may show something: a pixel that is not clear, or not black if an empty frame is.
func inspect(name string, data []byte, size image.Point, startsBlack bool) (shows bool, err error) {
	switch path.Ext(name) {
	case ".json":
		return false, json.Unmarshal(data, new(any))
	case ".xml":
		return false, xml.Unmarshal(data, new(struct{}))
	case ".tres", ".css", ".atlas":
		if len(data) == 0 || notANumber.Match(data) {
			return false, fmt.Errorf("it holds %.300q", data)
		}
		return false, nil
	case ".exr":
		if !bytes.HasPrefix(data, []byte("\x76\x2f\x31\x01")) {
			return false, imagefile.ErrUnknown
		}
		return true, nil
	case ".png", ".apng":
		_, err = png.Decode(bytes.NewReader(data))
	case ".gif":
		_, err = gif.DecodeAll(bytes.NewReader(data))
	}
	if err != nil {
		return false, err
	}
	file, err := imagefile.Read(data)
	if err != nil {
		return false, err
	}
	if file.Size != size {
		return false, fmt.Errorf("it is %v, and is listed as %v", file.Size, size)
	}
	isOpaque, isLit := true, false
	for frame, err := range file.Frames {
		if err != nil {
			return false, err
		}
		for i := 0; i < len(frame.Pix); i += 4 {
			p := frame.Pix[i:][:4]
			isOpaque, isLit, shows = isOpaque && p[3] == 255, isLit || max(p[0], p[1], p[2]) > 0, shows || p[3] > 0
		}
	}
	return isLit || shows && (!isOpaque || !startsBlack), nil
}
