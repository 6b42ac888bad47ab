package compare_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"testing"

	"github.com/fxbake/fxbake/internal/testkit/clitest"
	"github.com/fxbake/fxbake/render/bake"
	"github.com/fxbake/fxbake/render/compare"
)

func open(name string, s bake.Settings) *bake.Shot {
	effect, err := bake.Load(name, s)
	if err != nil {
		log.Fatal(err)
	}
	shots, err := effect.Shots(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	return shots[0]
}

func ExampleJudge() {
	ctx := context.Background()
	small := open("hit", bake.Settings{Width: 32, Height: 32})
	large := open("hit", bake.Settings{Width: 48, Height: 48})
	for _, shot := range []*bake.Shot{small, large} {
		verdict, err := compare.Judge(ctx, compare.Draw(ctx, small, nil), compare.Draw(ctx, shot, nil), compare.Tolerance{})
		fmt.Println(verdict.Same(), verdict.Changes, err)
	}
	// Output:
	// true [] <nil>
	// false [{size 32x32 48x48}] <nil>
}

func TestWhatTheCommandStoredIsAGolden(t *testing.T) {
	clitest.InFolder(t, "a.yaml", "{size: 24, duration: 0.2, emitters: [{burst: 9, speed: 40, color: orange, blend: additive}]}")
	clitest.Succeed(t, "test", "--update")
	clitest.Succeed(t, "render", "a.yaml", "-o", "a.apng", "-o", "a.webp")
	for _, path := range []string{"baselines/a.yaml.png", "a.apng", "a.webp"} {
		file, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		golden, err := compare.Decode(file)
		if err != nil {
			t.Fatal(err)
		}
		for color, want := range map[string]bool{"": true, "blue": false} {
			drawn := compare.Draw(t.Context(), open("a.yaml", bake.Settings{Recolor: color}), golden)
			if verdict, err := compare.Judge(t.Context(), golden, drawn, compare.Tolerance{}); err != nil || verdict.Same() != want {
				t.Errorf("%s, recoloured %q: %v, %v", path, color, verdict, err)
			}
		}
	}
}
