package presets_test

import (
	"errors"
	"image"
	"io/fs"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/fxbake/fxbake/internal/base/limit"
	"github.com/fxbake/fxbake/internal/testkit/clitest"
	"github.com/fxbake/fxbake/presets"
)

func TestErrorsCarryPlacesAndCauses(t *testing.T) {
	files := fstest.MapFS{
		"two.yaml":     {Data: []byte("fps: fast\nemitters:\n  - {burst: 1, texture: gone.png}")},
		"big.yaml":     {Data: []byte("emitters: [{burst: 1, texture: big.png}]")},
		"big.png":      {Data: []byte(clitest.PNGText(t, image.NewGray(image.Rect(0, 0, 1024, 1024))))},
		"palette.yaml": {Data: []byte("extends: fire\npost: {pixel_art: {palette: gone.hex}}")},
		"bad.pex":      {Data: []byte("<particleEmitterConfig>\n <maxParticles value=\"many\"/>\n</particleEmitterConfig>")},
	}
	type place struct {
		file         string
		line, column int
	}
	for _, c := range []struct {
		name   string
		cause  error
		places []place
	}{
		{"two.yaml", fs.ErrNotExist, []place{{"two.yaml", 1, 6}, {"two.yaml", 3, 25}}},
		{"big.yaml", limit.ErrMemory, []place{{"big.yaml", 1, 32}}},
		{"palette.yaml", fs.ErrNotExist, []place{{"palette.yaml", 2, 29}}},
		{"bad.pex", nil, []place{{"bad.pex", 2, 2}}},
		{"gone.yaml", fs.ErrNotExist, []place{{}}},
		{"no-such-preset", fs.ErrNotExist, []place{{}}},
	} {
		_, err := presets.Load(c.name, presets.Options{FS: files, MaxMemory: 2 << 20})
		failure, ok := errors.AsType[*presets.Error](err)
		if !ok {
			t.Fatalf("%s: %v", c.name, err)
		}
		var places []place
		for _, m := range failure.Mistakes {
			places = append(places, place{m.File, m.Line, m.Column})
		}
		if !slices.Equal(places, c.places) || failure.Mistakes[0].Message == "" {
			t.Errorf("%s: the mistakes are %+v, want them at %v", c.name, failure.Mistakes, c.places)
		}
		for _, cause := range []error{fs.ErrNotExist, limit.ErrMemory} {
			if errors.Is(err, cause) != errors.Is(c.cause, cause) {
				t.Errorf("%s: errors.Is(%q, %q) is %t", c.name, err, cause, errors.Is(err, cause))
			}
		}
	}
}
