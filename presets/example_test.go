package presets_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/fxbake/fxbake/presets"
)

func ExampleLoad() {
	files := fstest.MapFS{"fx/gems.yaml": {Data: []byte("extends: coin-burst\nfps: 24\n")}}
	effect, err := presets.Load("fx/gems.yaml", presets.Options{FS: files, Set: []string{"tint=#00ffff"}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(effect.Name, effect.FPS, effect.Emitters, effect.Files)
	// Output: gems 24 [stars] [fx/gems.yaml]
}
