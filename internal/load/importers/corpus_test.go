package importers_test

import (
	"cmp"
	"io/fs"
	"os"
	"testing"

	"github.com/fxbake/fxbake/internal/base/problem"
	"github.com/fxbake/fxbake/particles"
	"github.com/fxbake/fxbake/presets"
)

// TestCorpus plays real effects, which are not ours to ship, where a folder of them is at hand.
func TestCorpus(t *testing.T) {
	corpus := os.DirFS(cmp.Or(os.Getenv("FXBAKE_CORPUS"), "../../../../shared/corpus"))
	if _, err := fs.Stat(corpus, "reference.tsv"); err != nil || testing.Short() {
		t.Skip("needs a corpus of real effects: set FXBAKE_CORPUS")
	}
	effects, untextured := 0, 0
	err := fs.WalkDir(corpus, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(corpus, name)
		if err != nil || !presets.Recognize(name, data) {
			return err
		}
		effects++
		t.Run(name, func(t *testing.T) {
			effect, err := presets.Load(name, presets.Options{FS: corpus})
			if err != nil {
				t.Fatal(err)
			}
			lived := false
			for _, layer := range effect.Scene.Layers {
				lived = play(t, layer.Source, particles.Second/20, 100) || lived
			}
			if !lived {
				t.Error("no particle was ever alive")
			}
			for _, w := range effect.Warnings {
				if w.Name == problem.MissingTexture {
					untextured++
				}
			}
		})
		return nil
	})
	// Ten flat PixiJS configs name no texture, one texture is damaged, and one is missing.
	if err != nil || effects != 80 || untextured != 12 {
		t.Errorf("found %d effects, %d of them with no texture; want 80 and 12 (%v)", effects, untextured, err)
	}
}
