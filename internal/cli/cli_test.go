package cli_test

import (
	"context"
	"image"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/fxbake/fxbake/internal/cli"
	"github.com/fxbake/fxbake/internal/testkit/clitest"
)

func TestBadCommandLinesAreRefused(t *testing.T) {
	clitest.InFolder(t, "t.png", clitest.PNGText(t, image.NewGray(image.Rect(0, 0, 4, 4))), "file", "")
	if err := os.Symlink(os.DevNull, "null.gif"); err != nil {
		t.Skip("no links here")
	}
	for line, want := range map[string]string{
		"rendr x":                                                     `did you mean "render"?`,
		"render coin-brust":                                           `did you mean "coin-burst"?`,
		"render *.yaml":                                               "matches nothing",
		"render coin-burst --sed 3":                                   "did you mean --seed?",
		"render coin-burst --loop=maybe":                              "--loop maybe: expected true or false",
		"render -- --size":                                            "--size",
		"render coin-burst -o":                                        "-o needs a value",
		"render coin-burst -o x.tga":                                  "unknown extension",
		"render coin-burst -o a.gif -o A.GIF":                         "one path",
		"render coin-burst --seeds 1..2 -o a.gif":                     "one path",
		"render coin-burst --texture t.png -o t.png":                  "also an input",
		"render coin-burst -o null.gif":                               "special file",
		"render coin-burst -o new/a.gif -o file/b.gif":                "cannot write file/b.gif",
		"render coin-burst -o - --json":                               "standard output",
		"render coin-burst --size 16385":                              "limit of 16384",
		"render coin-burst --seeds 0..10000":                          "10,001 seeds is past the limit",
		"render coin-burst --seeds 1..9999 --contact":                 "9,999 rows is past the limit",
		"render coin-burst --texture t.png --max-memory 99":           "the effect's images need",
		"render fire --set time_scale=100 --loop=false --duration 99": "9,900 seconds of simulated time is past the limit",
		"dump fire --set time_scale=100 --loop=false --at 99":         "9,900 seconds of simulated time is past the limit",
		"render coin-burst --fps nan":                                 "expected a number",
		"render coin-burst --size 9000 --max-memory 100MB":            "memory limit",
		"render coin-burst --set count=9e5 --max-memory 9MB":          "memory limit",
		"render coin-burst --set stars.brust=3":                       `--set stars.brust=3: unknown key "brust"`,
		"render coin-burst --solo nobody":                             "no emitter called",
		"render coin-burst --set stars.blend=screen --strict":         "needs-background",
	} {
		clitest.Refuse(t, want, strings.Fields(line)...)
	}
}

// interrupter cancels a run when it first writes.
type interrupter func()

func (i interrupter) Write(p []byte) (int, error) {
	i()
	return len(p), nil
}

func TestAnInterruptLeavesWhatWasThere(t *testing.T) {
	clitest.InFolder(t, "a.gif", "before")
	ctx, cancel := context.WithCancel(t.Context())
	args := strings.Fields("render coin-burst -o a.gif -o new/deep/ -o -")
	if code := cli.Run(ctx, args, interrupter(cancel), io.Discard); code != 2 {
		t.Errorf("exit %d", code)
	}
	if got := clitest.Tree(t); len(got) != 1 || clitest.ReadFile(t, "a.gif") != "before" {
		t.Errorf("left %v", got)
	}
}

func TestNewWritesAWorkingEffectOnce(t *testing.T) {
	clitest.InFolder(t)
	clitest.Succeed(t, "new", "fx/mine")
	clitest.Succeed(t, "render", "fx/mine.yaml", "--contact", "--size", "32", "--strict")
	clitest.Refuse(t, "already exists", "new", "fx/mine", "--from", "coin-burst")
	clitest.Succeed(t, "new", "coin", "--from", "coin-burst")
	if clitest.RawFrames(t, "coin.yaml", "--size", "32") != clitest.RawFrames(t, "coin-burst", "--size", "32") {
		t.Error("the copy differs from the preset")
	}
}

func TestAFlagGivenTwiceLosesNothing(t *testing.T) {
	clitest.InFolder(t)
	for _, twice := range []string{"--recolor blue --recolor green", "--size=8 --size 9", "--loop --loop=false", "-q --quiet=false"} {
		clitest.Refuse(t, "takes one value", strings.Fields("render coin-burst "+twice)...)
	}
	clitest.Refuse(t, `both "a.png" and "b.png"`, strings.Fields("sheet coin-burst -o a.png --output b.png")...)
	clitest.Succeed(t, strings.Fields("render coin-burst --size 8 --size 8 -q --quiet -o a.gif --output b.gif")...)
	if got := strings.Join(clitest.Tree(t), " "); got != "a.gif b.gif" {
		t.Errorf("wrote %s", got)
	}
}

func TestEveryWayToAskForHelp(t *testing.T) {
	for line, want := range map[string]string{
		"": "COMMANDS", "h": "COMMANDS", "help": "COMMANDS", "-h": "COMMANDS", "--version": "fxbake version",
		"help sheet": "--grid COLUMNSxROWS", "sheet fire --size 8 -h": "--grid COLUMNSxROWS",
	} {
		if got := clitest.Succeed(t, strings.Fields(line)...); !strings.Contains(got, want) {
			t.Errorf("fxbake %s lacks %q:\n%s", line, want, got)
		}
	}
}
