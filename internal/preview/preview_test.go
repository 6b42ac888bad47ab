package preview_test

import (
	"archive/zip"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/fxbake/fxbake/internal/testkit/clitest"
	"github.com/fxbake/fxbake/internal/testkit/sweep"
	"github.com/fxbake/fxbake/presets"
)

// previewWords has a real shell split a command that the page shows, and returns its arguments.
func previewWords(t *testing.T, command string) []string {
	t.Helper()
	if _, err := exec.LookPath("sh"); err != nil || runtime.GOOS == "windows" {
		t.Skip("needs sh")
	}
	out, err := exec.Command("sh", "-c", `fxbake() { printf '%s\n' "$@"; }; `+command).Output()
	if err != nil {
		t.Fatalf("%s: %v", command, err)
	}
	return strings.Split(strings.TrimSuffix(string(out), "\n"), "\n")
}

// previewBaked runs a command that the page shows, but for raw frames.
func previewBaked(t *testing.T, command string) string {
	t.Helper()
	words := previewWords(t, command)
	words[len(words)-1] = "-"
	return clitest.Succeed(t, words...)
}

func previewSquare(t *testing.T, c color.NRGBA) string {
	t.Helper()
	picture := image.NewNRGBA(image.Rect(0, 0, 1, 1))
	picture.SetNRGBA(0, 0, c)
	return clitest.PNGText(t, picture)
}

func TestPreviewFramesAreThoseOfRenderAndOfItsOwnCommand(t *testing.T) {
	clitest.InFolder(t, "my fx.yaml", previewEffect, "sky.png", previewSquare(t, color.NRGBA{B: 90, A: 255}))
	for _, c := range []struct{ flags, tuning, same string }{
		{"", `{}`, "--background|black"},
		{"", `{"first": 5, "backdrop": "light", "seed": "18446744073709551615"}`, "--background|#eee|--seed|18446744073709551615"},
		{"", `{"backdrop": "checked", "mute": ["smoke"]}`, "--alpha|premultiplied|--solo|it's light"},
		{"", `{"backdrop": "checked", "alpha": "straight", "recolor": "#00f"}`, "--recolor|blue"},
		{"", `{"backdrop": "#123456", "params": {"tint": "rgb(0 255 0 / 0.5)", "lift": "[9, -90]", "gone": "1"}}`,
			"--background|#123456|--set|tint=rgb(0 255 0 / 0.5)|--set|lift=[9,-90]"},
		{"--background sky.png --size 30x20 --loop --seed 4 --solo smoke", `{}`, "--background|sky.png|--size|30x20|--loop|--seed|4|--solo|smoke"},
		{"--background sky.png --seed 4 --solo smoke --set count=3", `{"backdrop": "checked", "seed": "1", "solo": [], "params": {"count": "30"}}`,
			"--alpha|premultiplied|--set|count=30"},
		{"--colors 4 --upscale 2", `{"first": 3}`, "--background|black|--colors|4|--upscale|2"},
	} {
		t.Run(c.flags+c.tuning, func(t *testing.T) {
			clip := previewWhole(t, startPreviewOfOne(t, append(strings.Fields(c.flags), "my fx.yaml")...), c.tuning)
			if clip.raw() != clitest.Succeed(t, append([]string{"render", "my fx.yaml", "-o", "-"}, strings.Split(c.same, "|")...)...) {
				t.Fatalf("the frames are not those of %s\n%s", c.same, clip.failure)
			}
			if clip.raw() != previewBaked(t, clip.commands["apng"]) {
				t.Errorf("the frames are not those of %s", clip.commands["apng"])
			}
		})
	}
}

func TestPreviewTunesAParameterWithAnEmittersName(t *testing.T) {
	clitest.InFolder(t, "a.yaml", strings.ReplaceAll(previewEffect, "count", "smoke"))
	clip := previewWhole(t, startPreviewOfOne(t, "a.yaml"), `{"params": {"smoke": "3"}}`)
	if !strings.Contains(clip.commands["gif"], " --set params.smoke=3 ") {
		t.Errorf("command %q, error %q", clip.commands["gif"], clip.failure)
	}
}

func TestPreviewFollowsEveryFileOfTheEffect(t *testing.T) {
	const part = "emitters: [{burst: 3, speed: 9, spread: 180, texture: ../art/dot.png}]\n"
	clitest.InFolder(t, "a.yaml", "size: 16\nfps: 4\ninclude: parts/b.yaml\n", "parts/b.yaml", part, "art/dot.png", previewSquare(t, color.NRGBA{R: 255, A: 255}))
	effect := startPreviewOfOne(t, "a.yaml")
	clip := openPreviewClip(t, effect, `{}`, "done")
	for _, edit := range []struct{ path, text, failure string }{
		{"art/dot.png", previewSquare(t, color.NRGBA{G: 255, A: 255}), ""},
		{"parts/b.yaml", strings.Replace(part, "burst", "brust", 1), "parts/b.yaml:1:13: unknown key \"brust\"; did you mean \"burst\"?\n    emitters: [{brust"},
		{"parts/b.yaml", strings.Replace(part, "dot", "new", 1), "art/new.png"},
		{"art/new.png", previewSquare(t, color.NRGBA{B: 255, A: 255}), ""},
		{"a.yaml", "size: 8\ninclude: parts/b.yaml\n", ""},
	} {
		previewSave(t, edit.path, edit.text)
		clip.readTo(t, "changed")
		_ = clip.Close()
		clip = openPreviewClip(t, effect, `{}`, "done")
		if edit.failure != "" && !strings.Contains(clip.failure, edit.failure) {
			t.Fatalf("after saving %s: error %q, want %q", edit.path, clip.failure, edit.failure)
		}
		if edit.failure == "" && clip.raw() != clitest.Succeed(t, "render", "a.yaml", "--background", "black", "-o", "-") {
			t.Fatalf("after saving %s, the frames are out of date %s", edit.path, clip.failure)
		}
	}
	_ = clip.Close()
}

func TestPreviewFollowsAUnityPrefabToItsMaterial(t *testing.T) {
	red, blue := clitest.UnityProject("r: 1, g: 0, b: 0"), clitest.UnityProject("r: 0, g: 0, b: 1")
	clitest.InFolder(t, red...)
	effect := startPreviewOfOne(t, "Assets", "--size", "8")
	before := openPreviewClip(t, effect, `{}`, "done")
	defer before.Close()
	previewSave(t, blue[0], blue[1])
	before.readTo(t, "changed")
	after := previewWhole(t, effect, `{}`)
	if after.raw() == before.raw() || after.raw() != previewBaked(t, after.commands["apng"]) {
		t.Errorf("the frames are out of date %s", after.failure)
	}
}

func TestPreviewChangeCancelsTheOlderRendering(t *testing.T) {
	const frames = 90_000
	clitest.InFolder(t, "a.yaml", "size: 32\nfps: 1000\nduration: 90\ncamera: {view: [40, 40]}\nemitters: [{rate: 50, speed: 9}]\n")
	clip := openPreviewClip(t, startPreviewOfOne(t, "a.yaml"), `{}`, "frame")
	defer clip.Close()
	previewSave(t, "a.yaml", previewEffect)
	if clip.readTo(t, "changed"); len(clip.frames) == frames || clip.failure != "" {
		t.Errorf("the old rendering went on for %d frames %s", len(clip.frames), clip.failure)
	}
}

func TestPreviewDownloadsAreWhatItsCommandsMake(t *testing.T) {
	clitest.InFolder(t, "a.yaml", "name: ../{seed} <b>\n"+previewEffect)
	const tuning = `{"seed": "3", "params": {"tint": "#00ffff"}, "mute": ["smoke"]}`
	effect := startPreviewOfOne(t, "a.yaml")
	downloads := map[string]string{}
	for _, product := range []string{"apng", "gif", "sheet", "effect"} {
		_, downloads[product] = previewAsk(t, effect+"/download/"+product, tuning)
	}
	if files := clitest.Tree(t); len(files) != 1 || !strings.HasSuffix(clitest.ReadFile(t, "a.yaml"), previewEffect) {
		t.Fatalf("the preview wrote to the user's folder: %v", files)
	}
	for _, command := range previewWhole(t, effect, tuning).commands {
		clitest.Succeed(t, previewWords(t, command)...)
	}
	for _, product := range []string{"apng", "gif"} {
		if downloads[product] != clitest.ReadFile(t, "out/seed-b."+product) {
			t.Errorf("the %s is not the command's: %.80q", product, downloads[product])
		}
	}
	archive, err := zip.NewReader(strings.NewReader(downloads["sheet"]), int64(len(downloads["sheet"])))
	if err != nil {
		t.Fatal(err, downloads["sheet"])
	}
	for _, name := range []string{"seed-b.png", "seed-b.json"} {
		if data, err := fs.ReadFile(archive, name); err != nil || string(data) != clitest.ReadFile(t, "out/"+name) {
			t.Errorf("%s is not the command's: %v", name, err)
		}
	}
}

func TestPreviewTunedEffectFileGivesTheSameFrames(t *testing.T) {
	clitest.InFolder(t, "fx/a.yaml", previewEffect, "fx/windows.yaml", "\ufeff"+strings.ReplaceAll(previewEffect, "\n", "\r\n"),
		"fx/child.yaml", "extends: a.yaml\n", "fx/b.json", `{"extends": "a.yaml"}`,
		"fx/alias.yaml", "params: {tint: red, lift: 1}\nemitters:\n- {name: smoke, burst: 2, forces: &f {drag: 1}, speed: 50}\n"+
			"- {burst: 2, forces: *f, speed: 90, over_life: {color: [rgb(1, 2, 250), $tint]}}\n")
	const tuning = `{"seed": "7", "recolor": "#00ff00", "params": {"tint": "rgb(9, 80, 255)", "lift": "[40, 0]", "puffs": "3"}}`
	for _, c := range [][2]string{
		{"fx/a.yaml", "--set smoke.forces.drag=4 --set camera.pivot=[0.5,0.8] --duration 0.5 --loop"},
		{"fx/windows.yaml", ""}, {"fx/child.yaml", "--set smoke.size=9"}, {"fx/b.json", ""}, {"explosion", ""},
		{"fx/alias.yaml", "--set emitter-2.forces.drag=9"}, {"fx/alias.yaml", "--set smoke.forces.drag=9"},
		{"explosion", "--set sparks.enabled=false"}, {"fx/b.json", "--set smoke.enabled=false"},
	} {
		t.Run(c[0]+c[1], func(t *testing.T) {
			effect := startPreviewOfOne(t, append(strings.Fields(c[1]), c[0], "--size", "24x16", "--fps", "5")...)
			_, text := previewAsk(t, effect+"/download/effect", tuning)
			clitest.WriteFile(t, "fx/tuned.yaml", text)
			if previewWhole(t, effect, tuning).raw() != clitest.Succeed(t, "render", "fx/tuned.yaml", "--background", "black", "-o", "-") {
				t.Errorf("other frames come from:\n%s", text)
			}
			if strings.Contains(c[0], "/a.yaml") && !strings.Contains(text, "# behind") {
				t.Errorf("a comment was lost:\n%s", text)
			}
		})
	}
}

func TestPreviewGallery(t *testing.T) {
	clitest.InFolder(t, "fx/a.yaml", previewEffect, "fx/deep/broken.yml", "emitters: [{brust: 1}]", "fx/compose.yaml", "services: {}", "fx/notes.txt", "emitters:",
		"fx/.git/b.yaml", previewEffect, "fx/pixels.json", `{"size": 16, "post": {"pixel_art": {"upscale": 32}}, "emitters": [{"burst": 1}]}`)
	labels := func(list previewListing) (all []string) {
		for _, e := range list.Effects {
			all = append(all, e.Label)
		}
		return all
	}
	if got := labels(previewList(t, startPreview(t), "")); !slices.Equal(got, presets.Names()) {
		t.Errorf("with no argument: %v", got)
	}
	address := startPreview(t, "fx")
	list := previewList(t, address, "")
	if got := labels(list); !slices.Equal(got, []string{"a.yaml", "deep/broken.yml", "pixels.json"}) {
		t.Fatalf("in the folder: %v", got)
	}
	for _, i := range []int{0, 2} {
		_, file := previewAsk(t, address+"effects/"+list.Effects[i].ID+"/thumbnail", "")
		if size, err := png.DecodeConfig(strings.NewReader(file)); err != nil || size.Width != 192 || strings.Count(file, "fcTL") < 2 {
			t.Errorf("%s has no moving thumbnail: %v, %v", list.Effects[i].Label, size.Width, err)
		}
	}
	previewSave(t, "fx/deep/new.yaml", previewEffect)
	if got := labels(previewList(t, address, list.Version)); !slices.Contains(got, "deep/new.yaml") {
		t.Errorf("after adding a file: %v", got)
	}
}

func TestPreviewAnswersOnlyItsOwnPage(t *testing.T) {
	clitest.InFolder(t, "a.yaml", previewEffect, "secret.yaml", previewEffect)
	address := startPreview(t, "a.yaml")
	port, loopback := strings.CutPrefix(strings.TrimSuffix(address, "/"), "http://127.0.0.1:")
	if !loopback {
		t.Fatalf("listening at %s", address)
	}
	effect := "effects/" + previewList(t, address, "").Effects[0].ID
	for _, c := range []struct {
		status     int
		path, body string
		headers    []string
	}{
		{http.StatusOK, "", "", []string{"Host", "localhost:" + port}},
		{http.StatusOK, "", "", []string{"Sec-Fetch-Site", "cross-site"}},
		{http.StatusOK, effect + "/download/effect", "{}", []string{"Origin", "http://127.0.0.1:" + port}},
		{http.StatusForbidden, "", "", []string{"Host", "other.example:" + port}},
		{http.StatusForbidden, "effects", "", []string{"Host", "127.0.0.1.other.example:" + port}},
		{http.StatusForbidden, effect + "/clip", "{}", []string{"Origin", "http://other.example"}},
		{http.StatusForbidden, effect + "/clip", "{}", []string{"Origin", "http://127.0.0.1:1"}},
		{http.StatusForbidden, effect + "/clip", "{}", []string{"Origin", "null"}},
		{http.StatusForbidden, effect + "/thumbnail", "", []string{"Sec-Fetch-Site", "same-site"}},
		{http.StatusNotFound, "a.yaml", "", nil},
		{http.StatusNotFound, "page/..%2fserver.go", "", nil},
		{http.StatusNotFound, "effects/secret.yaml/thumbnail", "", nil},
		{http.StatusNotFound, "effects/secret.yaml/download/effect", "{}", nil},
		{http.StatusNotFound, effect + "/download/secret.yaml", "{}", nil},
		{http.StatusBadRequest, effect + "/clip", `{"size": 99999}`, nil},
		{http.StatusBadRequest, effect + "/clip", `{"seed": "` + strings.Repeat("1", 300_000) + `"}`, nil},
	} {
		if status, _ := previewAsk(t, address+c.path, c.body, c.headers...); status != c.status {
			t.Errorf("/%s %v: status %d, want %d", c.path, c.headers, status, c.status)
		}
	}
}

func TestPreviewRequestsNameNoFileAndPassNoLimit(t *testing.T) {
	clitest.InFolder(t, "secret.png", previewSquare(t, color.NRGBA{R: 255, A: 255}), "secret", "password: hunter2",
		"a.yaml", "size: 8\nparams: {look: glow, part: coin-burst, n: 1}\ninclude: {effect: $part}\nemitters: [{name: a, burst: $n, texture: $look}]")
	effect := startPreviewOfOne(t, "a.yaml")
	for tuning, want := range map[string]string{
		`{"params": {"look": "secret.png"}}`:    "cannot name a file",
		`{"params": {"look": "absent.png"}}`:    "cannot name a file",
		`{"params": {"look": "../secret.png"}}`: "cannot name a file",
		`{"params": {"part": "secret"}}`:        "cannot name a file",
		`{"backdrop": "secret.png"}`:            "not a colour",
		`{"recolor": "secret.png"}`:             "not a colour",
		`{"params": {"n": "900000000"}}`:        "limit",
		`{"seed": "-1"}`:                        "not a whole number",
		`{"solo": ["a"], "mute": ["a"]}`:        "every emitter is muted",
	} {
		status, refusal := previewAsk(t, effect+"/download/gif", tuning)
		if clip := previewWhole(t, effect, tuning); !strings.Contains(clip.failure, want) || len(clip.frames) > 0 ||
			status != http.StatusUnprocessableEntity || !strings.Contains(refusal, want) {
			t.Errorf("%s: %q, and to a download %d %.80q; want %q", tuning, clip.failure, status, refusal, want)
		}
	}
	plain := previewWhole(t, effect, `{}`).raw()
	if clip := previewWhole(t, effect, `{"first": -9, "params": {"a.texture": "secret.png", "size": "9999"}}`); clip.raw() != plain {
		t.Errorf("a key that is no parameter was set %s", clip.failure)
	}
	if clip := previewWhole(t, effect, `{"first": 999999, "params": {"look": "square"}}`); clip.failure != "" || clip.raw() == plain {
		t.Errorf("a built-in texture was not taken: %s", clip.failure)
	}
}

func TestPreviewRefusesWhatItCannotShow(t *testing.T) {
	clitest.InFolder(t, "empty/notes.txt", "")
	clitest.Refuse(t, `did you mean "explosion"`, "preview", "explosoin")
	clitest.Refuse(t, "no effect in empty", "preview", "empty")
	clitest.Refuse(t, "needs a terminal", "preview", "--term", "explosion")
	clitest.Refuse(t, "plays one effect", "preview", "--term")
	clitest.Refuse(t, "is for --term", "preview", "--graphics", "kitty")
	taken := strings.Trim(strings.TrimPrefix(startPreview(t, "explosion"), "http://127.0.0.1"), ":/")
	clitest.Refuse(t, "without --port", "preview", "explosion", "--port", taken)
}

// Twenty files are edited side by side, as each save takes a moment to settle.
func TestPreviewMemoryIsFlatOverAThousandEdits(t *testing.T) {
	const atOnce = 20
	text := func(edit int) string {
		// Each edit has its own names and colours, so that a cache of them would grow.
		return fmt.Sprintf("size: 32\nfps: 2\nemitters: [{name: e%d, burst: 4, life: 0.6, texture: star, color: \"#ff%04x\"}]\n", edit, edit)
	}
	clitest.InFolder(t)
	for i := range atOnce {
		clitest.WriteFile(t, fmt.Sprintf("%d/a.yaml", i), text(0))
	}
	address := startPreview(t, ".")
	effects := previewList(t, address, "").Effects
	measure := func() (heap int64, goroutines, files int) {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // the second empties the pools
		runtime.ReadMemStats(&stats)
		open, _ := os.ReadDir("/dev/fd") // none on Windows
		return int64(stats.HeapAlloc), runtime.NumGoroutine(), len(open)
	}
	var heap int64
	var goroutines, files int
	for edits := 0; edits < sweep.Count(1000)+atOnce; {
		var clips []*previewClip
		for _, e := range effects {
			edits++
			clips = append(clips, openPreviewClip(t, address+"effects/"+e.ID, `{}`, "done"))
			previewSave(t, e.Label, text(edits))
		}
		for _, clip := range clips {
			clip.readTo(t, "changed")
			_ = clip.Close()
			if clip.failure != "" {
				t.Fatal(clip.failure)
			}
		}
		if edits == atOnce {
			heap, goroutines, files = measure()
		}
	}
	heapAfter, goroutinesAfter, filesAfter := measure()
	t.Logf("heap %d to %d bytes, goroutines %d to %d, open files %d to %d", heap, heapAfter, goroutines, goroutinesAfter, files, filesAfter)
	if heapAfter-heap > 500_000 || goroutinesAfter > goroutines+8 || filesAfter > files+4 {
		t.Error("the preview grew")
	}
}

// Presets have trails, sub-emitters, loops and post effects, none of which may depend on the frame that comes first.
func TestPreviewOfEachPresetFromItsMiddle(t *testing.T) {
	if testing.Short() {
		t.Skip("renders every preset twice")
	}
	clitest.InFolder(t)
	small := []string{"--size", "24", "--frames", "6"}
	// Gas takes seconds, so a coarse one stands for the rest.
	effects := map[string]string{"gas-torch": startPreviewOfOne(t, append(small, "gas-torch", "--set", "gas.cells=16", "--set", "density=0.1")...)}
	address := startPreview(t, small...)
	for _, e := range previewList(t, address, "").Effects {
		if !strings.HasPrefix(e.Label, "gas-") {
			effects[e.Label] = address + "effects/" + e.ID
		}
	}
	for name, effect := range effects {
		const tuning = `{"first": 4, "seed": "2"}`
		_, text := previewAsk(t, effect+"/download/effect", tuning)
		clitest.WriteFile(t, "tuned.yaml", text)
		clip := previewWhole(t, effect, tuning)
		args := previewWords(t, clip.commands["apng"])
		if i := slices.Index(args, "--seed"); i > 0 {
			args = slices.Delete(args, i, i+2) // the file holds it
		}
		if args[1], args[len(args)-1] = "tuned.yaml", "-"; clip.raw() != clitest.Succeed(t, args...) {
			t.Errorf("%s: the frames are not those of its tuned file %s", name, clip.failure)
		}
	}
}

func TestGasComesAsADraftAndThenInFull(t *testing.T) {
	clitest.InFolder(t, "a.yaml", "size: 24\nfps: 4\ngas: {cells: 10}\nemitters: [{burst: 900, shape: {sphere: 50}, size: 30, lit: true, gas: {heat: 1}}]")
	clip := openPreviewClip(t, startPreviewOfOne(t, "a.yaml"), "{}", "clip")
	defer clip.Close()
	if !strings.Contains(strings.Join(clip.notes, " "), "this is a draft") {
		t.Errorf("the first clip's notes are %q", clip.notes)
	}
	clip.readTo(t, "clip")
	if clip.raw() != previewBaked(t, strings.Replace(clip.commands["apng"], "a.yaml", "a.yaml --set density=0.1", 1)) {
		t.Error("the draft is not the effect at a tenth of its density")
	}
	clip.readTo(t, "done")
	if len(clip.notes) > 0 || clip.raw() != previewBaked(t, clip.commands["apng"]) {
		t.Errorf("the second clip is not the full picture; its notes are %q", clip.notes)
	}
}
