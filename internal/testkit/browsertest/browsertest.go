//go:build browser

// Package browsertest starts headless Chromium for tests. They are slow to build and to run, so they have a build tag.
package browsertest

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// Start returns the chromedp context of a new browser, which ends with the test.
// FXBAKE_BROWSER may name another Chromium.
func Start(t testing.TB) context.Context {
	t.Helper()
	browser := cmp.Or(os.Getenv("FXBAKE_BROWSER"), "chromium")
	// chromedp adds --no-sandbox by itself when it runs as root.
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(browser), chromedp.WSURLReadTimeout(time.Minute),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"),
		chromedp.Flag("use-angle", "swiftshader"), chromedp.Flag("enable-unsafe-swiftshader", true))
	ctx, expire := context.WithTimeout(context.Background(), 5*time.Minute)
	ctx, stopProcess := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(func() {
		closeTab()
		stopProcess()
		expire()
	})
	return ctx
}

// NodeModules returns the node_modules in a folder that holds a package.json, or skips the test if they are not installed.
func NodeModules(t testing.TB, folder string) string {
	t.Helper()
	path, err := filepath.Abs(filepath.Join(folder, "node_modules"))
	if err == nil {
		_, err = os.Stat(path)
	}
	if err != nil {
		t.Skipf("needs npm packages: run npm install in %s", filepath.Dir(path))
	}
	return path
}

// Screenshot saves the window as NAME.png in the folder that FXBAKE_SCREENSHOTS names, if it names one.
func Screenshot(ctx context.Context, t testing.TB, name string) {
	t.Helper()
	folder := os.Getenv("FXBAKE_SCREENSHOTS")
	if folder == "" {
		return
	}
	picture, err := chromedp.Run(ctx, chromedp.CaptureScreenshot())
	if err == nil {
		err = os.WriteFile(filepath.Join(folder, name+".png"), picture, 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
}
