package native_test

import (
	"encoding/binary"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/fxbake/fxbake/internal/testkit/clitest"
)

const cleanEffect = `description: "Ça brûle"
emitters:
  - burst: 1000
    life: 0.3..0.8
    opacity: 0.5
    color: red
    blend: additive
    texture: my art/flämme.png
`

func inUTF16(text string, order binary.AppendByteOrder) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func TestEffectsAsPeopleSaveAndTypeThem(t *testing.T) {
	clitest.InFolder(t, "my art/flämme.png", clitest.PNGText(t, clitest.Sketch("RG")), "e.yaml", cleanEffect)
	want := clitest.Succeed(t, "info", "e.yaml", "--size", "8", "--frames", "2")
	retyped := func(old, typed string) string { return strings.Replace(cleanEffect, old, typed, 1) }
	for _, text := range []string{
		"\ufeff" + cleanEffect, strings.ReplaceAll(cleanEffect, "\n", "\r\n"), "---\n" + cleanEffect + "...\n",
		inUTF16("\ufeff"+cleanEffect, binary.LittleEndian), inUTF16("\ufeff"+cleanEffect, binary.BigEndian),
		"# \xa9\n" + cleanEffect, retyped("ä", "\xe4"),
		retyped("additive", "Additive"), retyped("1000", "1e3"), retyped("0.3..0.8", "0.3 .. 0.8"), retyped("0.5", `"0.5"`), retyped("0.5", ".5"),
		retyped("art/", `art\`), retyped("red", "RED"), retyped("red", "rgb(100%, 0, 0)"), retyped("red", "red #f00"), retyped(": red", ":\tred"),
	} {
		if clitest.WriteFile(t, "e.yaml", text); clitest.Succeed(t, "info", "e.yaml", "--size", "8", "--frames", "2") != want {
			t.Errorf("another result for %q", text)
		}
	}
	for text, cause := range map[string]string{
		retyped("color", "colour"):          `did you mean "color"?`,
		retyped("life", "Life"):             `did you mean "life"?`,
		retyped("0.5", "0,5"):               "write 0.5",
		retyped("    blend", "\tblend"):     "indented with a tab",
		retyped("life: ", "life:\u00a0"):    "4:10: this is not valid YAML: this is a no-break space",
		"```yaml\n" + cleanEffect + "```":   "Markdown fence",
		"// mine\n{\"emitters\":[]}":        "comments start with #",
		retyped("flämme", "Flämme"):         `did you mean "flämme.png"?`,
		retyped("red", "\"\\e[31mred\""):    `"\x1b[31mred" is not a colour`,
		cleanEffect + "---\nemitters: []\n": "second document",
	} {
		clitest.WriteFile(t, "e.yaml", text)
		clitest.Refuse(t, cause, "render", "e.yaml")
	}
}

func TestTextFromFilesStaysText(t *testing.T) {
	clitest.InFolder(t, "e.yaml", `{name: "a\e]0;b", description: "\e[2J\x9b", params: {p: "\e"}, emitters: [{name: "=cmd|\e[1m", burst: 1}]}`)
	for _, line := range []string{"dump e.yaml --at 0", "info e.yaml", "info e.yaml --json", "render e.yaml --size 8", "render e.yaml --solo x", "check e.yaml --duration 9"} {
		if got := clitest.Run(t, strings.Fields(line)...); strings.ContainsAny(got.Stdout+got.Stderr, "\x1b\u009b") || got.Stdout+got.Stderr == "" {
			t.Errorf("%s: %q", line, got.Stdout+got.Stderr)
		}
	}
	if name := clitest.Dump(t, "e.yaml", "--at", "0")[0].Emitter; !strings.HasPrefix(name, "'=cmd") {
		t.Errorf("a spreadsheet would run %q", name)
	}
}

func TestWildParticlesDrawNothingWrong(t *testing.T) {
	const start = "size: 33\nduration: 0.2\ncamera: {position: [0, 0, 100], fov: 60}\nemitters:\n  - {name: tame, burst: 1, size: 30}\n"
	clitest.InFolder(t, "e.yaml", start)
	want := clitest.RawFrames(t, "e.yaml")
	for _, look := range []string{"texture: glow", "texture: square", "stretch: 0.01", "facing: xy", "model: tank"} {
		for _, wild := range []string{
			"position: [0, 0, 150]", "position: [0, 0, 100], size: 0.5", "size: 0", "position: [1e9, -1e9], spin: 1e9",
			"position: [900, 0], speed: 1e9, direction: 0, forces: {gravity: [1e9, 0], radial: 1e9}, over_life: {speed: 1e6}, delay: 0.01",
		} {
			clitest.WriteFile(t, "e.yaml", start+"  - {burst: 20, "+look+", "+wild+"}")
			if clitest.RawFrames(t, "e.yaml") != want {
				t.Errorf("%s, %s changes the picture", look, wild)
			}
		}
	}
	clitest.WriteFile(t, "e.yaml", start+"  - {burst: 9, texture: square, size: 1e6, color: lime}")
	if got := clitest.RawFrames(t, "e.yaml"); got != strings.Repeat("\x00\xff\x00\xff", len(want)/4) {
		t.Error("a huge square does not cover the frame")
	}
}
