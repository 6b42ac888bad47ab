//go:build browser

package sheet_test

import (
	"image/color"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/fxbake/fxbake/internal/testkit/browsertest"
	"github.com/fxbake/fxbake/internal/testkit/clitest"
)

// The tutorial's game, from its files as the page gives them: a click sets off the blast there, which then clears away.
func TestBrowserPlaysTheTutorial(t *testing.T) {
	ctx := browsertest.Start(t)
	engines := filepath.Dir(browsertest.NodeModules(t, filepath.Join("testdata", "engines")))
	page := clitest.ReadFile(t, "../../docs/tutorial.md")
	clitest.InFolder(t)
	namedBlock := regexp.MustCompile("(?s)```\\w+\n((?:#|<!--) (\\S+).*?)```")
	for _, file := range namedBlock.FindAllStringSubmatch(page, -1) {
		clitest.WriteFile(t, file[2], file[1])
	}
	clitest.Succeed(t, "build")

	site := http.NewServeMux()
	site.Handle("/", http.FileServer(http.Dir(".")))
	site.Handle("/node_modules/", http.FileServer(http.Dir(engines)))
	server := httptest.NewServer(site)
	t.Cleanup(server.Close)
	sheetBrowse(ctx, t, chromedp.EmulateViewport(640, 400))
	sheetBrowse(ctx, t, chromedp.Navigate(server.URL))

	const x, y = 420, 250
	sky := color.NRGBA{0x1d, 0x2b, 0x3a, 0xff}
	eventually := func(what string, holds func() bool) {
		t.Helper()
		for began := time.Now(); !holds(); {
			if time.Since(began) > time.Minute {
				t.Fatal("the page never showed " + what)
			}
		}
	}
	isClear := func() bool { return screenshot(ctx, t).NRGBAAt(x, y) == sky }
	eventually("its background", isClear)
	eventually("fire under the pointer", func() bool {
		sheetBrowse(ctx, t, chromedp.MouseClickXY(x, y)) // each time, as a slow screenshot can miss a whole blast
		shown := screenshot(ctx, t).NRGBAAt(x, y)
		return shown.R > 200 && shown.G > 100
	})
	eventually("its background again", isClear)
}
