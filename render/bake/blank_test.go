package bake_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/fxbake/fxbake/internal/testkit/clitest"
)

func TestABlankResultIsNeverSilent(t *testing.T) {
	const disc = "duration: 1\nsize: 32\nemitters: [{burst: 1, life: 0.9, size: 20, texture: disc, %s}]\n"
	clitest.InFolder(t,
		"black.yaml", fmt.Sprintf(disc, "color: black"), "red.yaml", fmt.Sprintf(disc, "color: red"),
		"faint.yaml", fmt.Sprintf(disc, "opacity: 0.02"), "red.png", clitest.PNGText(t, clitest.Sketch("RR RR")),
		"late.yaml", fmt.Sprintf(disc, "over_life: {opacity: [0.01, 1]}"), "fxbake.yaml", "assets: [{effect: faint.yaml, output: f.png}]")
	const onBlack, faint, alike = "its particles are black too", "too small or too faint", "cannot be told from the background"
	for line, want := range map[string]string{
		"render black.yaml":                          onBlack,
		"render black.yaml --contact":                onBlack,
		"check black.yaml":                           onBlack,
		"sheet black.yaml --alpha additive":          onBlack,
		"render red.yaml --background red -o x.webp": alike,
		"render red.yaml --background red.png":       alike,
		"render faint.yaml -o x/ --shard 1/2":        faint,
		"sheet faint.yaml --alpha split":             faint,
		"info faint.yaml":                            faint,
		"diff faint.yaml red.yaml":                   faint,
		"build":                                      faint,
		"test --update":                              faint,
		"render red.yaml --at 0.95":                  "nothing is in view at 0.95 s",
		"render red.yaml --at 0.95 --contact":        "nothing is in view at 0.95 s",
		"render late.yaml --at 0":                    "nothing can be told from the background at 0 s",
		"render late.yaml --at 0 --contact":          "nothing can be told from the background at 0 s",
		"dump red.yaml --at 0.95":                    "no particle is alive",
		"render black.yaml -o x.png":                 "",
		"render black.yaml --background white":       "",
		"sheet black.yaml --alpha split":             "",
		"render red.yaml -o x/ --shard 30/30":        "",
	} {
		said := clitest.Run(t, strings.Fields(line)...).Stderr
		if !strings.Contains(said, want) || strings.Contains(said, "[blank]") != (want != "") {
			t.Errorf("%s said %q, want %q", line, said, want)
		}
	}
	clitest.Refuse(t, "--allow blank", "render", "black.yaml", "--strict", "-o", "new.gif")
	clitest.Succeed(t, "render", "faint.yaml", "-o", "faint/")
	if said := clitest.Run(t, "encode", "faint").Stderr; !strings.Contains(said, "[blank]") {
		t.Errorf("encode said %q", said)
	}
}
