package compare_test

import (
	"cmp"
	"context"
	"fmt"
	"log"

	"github.com/fxbake/fxbake/render/bake"
	"github.com/fxbake/fxbake/render/compare"
)

func ExampleJudge() {
	ctx := context.Background()
	small, errSmall := bake.Open(ctx, "hit", bake.Settings{Width: 32, Height: 32})
	large, errLarge := bake.Open(ctx, "hit", bake.Settings{Width: 48, Height: 48})
	if err := cmp.Or(errSmall, errLarge); err != nil {
		log.Fatal(err)
	}
	for _, shot := range []*bake.Shot{small, large} {
		verdict, err := compare.Judge(ctx, compare.Draw(ctx, small, nil), compare.Draw(ctx, shot, nil), compare.Tolerance{})
		fmt.Println(verdict.Same(), verdict.Changes, err)
	}
	// Output:
	// true [] <nil>
	// false [size 32x32 → 48x48] <nil>
}
