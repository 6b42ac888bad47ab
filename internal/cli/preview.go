package cli

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"

	"github.com/fxbake/fxbake/internal/preview"
	"github.com/fxbake/fxbake/internal/preview/termplay"
)

func servePreview(call *invocation) error {
	switch o := call.Preview; {
	case o.Term && (o.Open || o.Port != 0):
		return errors.New("--open and --port are for the page, and --term serves none")
	case o.Term:
		return playInTerminal(call)
	case o.Graphics != "":
		return errors.New("--graphics is for --term")
	}
	return servePage(call)
}

func servePage(call *invocation) error {
	server, err := preview.Listen(call.Spec)
	if err != nil {
		return err
	}
	if err := call.printf("%s\n", server.URL()); err != nil {
		return err
	}
	if isTerminal(call.stderr) {
		fmt.Fprintln(call.stderr, "Open this address in a browser. Ctrl-C stops fxbake.")
	}
	if call.Preview.Open {
		go func() {
			if err := browserCommand(server.URL()).Run(); err != nil {
				call.Note(fmt.Sprintf("no browser was opened: %v", err))
			}
		}()
	}
	return server.Serve(call.ctx)
}

func playInTerminal(call *invocation) error {
	if len(call.Arguments) != 1 || preview.IsFolder(call.Arguments[0]) {
		return errors.New("--term plays one effect: name a preset or a file")
	}
	if err := preview.Exists(call.Arguments[0]); err != nil {
		return err
	}
	out, isFile := call.stdout.(*os.File)
	if !isFile {
		return termplay.ErrNoTerminal
	}
	return termplay.Play(call.ctx, termplay.Options{Spec: call.Spec, In: os.Stdin, Out: out})
}

func browserCommand(url string) *exec.Cmd {
	switch runtime.GOOS {
	case "darwin":
		return exec.Command("open", url)
	case "windows":
		return exec.Command("rundll32", "url.dll,FileProtocolHandler", url)
	}
	return exec.Command("xdg-open", url)
}
