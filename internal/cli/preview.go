package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"

	"github.com/fxbake/fxbake/internal/files/glob"
	"github.com/fxbake/fxbake/internal/preview"
	"github.com/fxbake/fxbake/internal/preview/termplay"
)

type previewOptions struct {
	options
	term, open bool
	graphics   termplay.Graphics
	port       int
	// given holds the shared flags as they were written, for the commands that the page shows.
	given []preview.Flag
}

var graphicsNames = []string{"auto", "kitty", "iterm2", "blocks"}

func previewCommand() command {
	o := new(previewOptions)
	flags := []flag{
		switchFlag("term", "play one effect in this terminal", &o.term),
		valueFlag("graphics", "draw in the terminal by this `PROTOCOL`: auto, kitty, iterm2 or blocks", &o.graphics,
			oneOf(graphicsNames, termplay.Auto, termplay.Kitty, termplay.ITerm2, termplay.Blocks)),
		valueFlag("port", "listen on port `N` of 127.0.0.1 (default: a free one)", &o.port, whole(0, 65535)),
		switchFlag("open", "open the page in the default browser", &o.open),
	}
	for _, f := range o.pictureFlags(o.alphaFlag()) {
		// A preview shows one seed, has no result to print, and does not end for a warning.
		if !slices.Contains([]string{"seeds", "fit", "json", "strict", "quiet"}, f.name) {
			flags = append(flags, o.recorded(f))
		}
	}
	return command{
		name: "preview", arguments: "[EFFECT|FOLDER]... [--term]", most: -1,
		usage: "show effects as you edit them, in a browser or in the terminal",
		description: "Serves a page on this machine and prints its address. With no argument it shows the presets,\n" +
			"and with a folder, every effect in it. It never writes to your files.",
		options: &o.options, flags: flags, run: o.run,
	}
}

// recorded returns a flag that also remembers its text.
func (o *previewOptions) recorded(f flag) flag {
	set := f.set
	f.set = func(text string) error {
		o.given = append(o.given, preview.Flag{Name: f.name, Value: text, Switch: f.isSwitch})
		return set(text)
	}
	return f
}

func (o *previewOptions) run(call *invocation) error {
	arguments, err := glob.Expand(call.args)
	switch {
	case err != nil:
		return err
	case o.term && (o.open || o.port != 0):
		return errors.New("--open and --port are for the page, and --term serves none")
	case o.term:
		return o.playInTerminal(call, arguments)
	case o.graphics != termplay.Auto:
		return errors.New("--graphics is for --term")
	}
	server, err := preview.Listen(preview.Options{
		Arguments: arguments, Settings: o.Settings, Flags: o.given, Allowed: o.allowed, Port: o.port,
		Run: func(ctx context.Context, args []string) error {
			return execute(ctx, append([]string{"fxbake"}, args...), streams{stdout: io.Discard, stderr: io.Discard})
		},
	})
	if err != nil {
		return err
	}
	if err := call.printf("%s\n", server.URL()); err != nil {
		return err
	}
	if isTerminal(call.stderr) {
		fmt.Fprintln(call.stderr, "Open this address in a browser. Ctrl-C stops the preview.")
	}
	if o.open {
		go func() {
			if err := browserCommand(server.URL()).Run(); err != nil {
				call.note(fmt.Sprintf("no browser was opened: %v", err))
			}
		}()
	}
	return server.Serve(call.ctx)
}

func (o *previewOptions) playInTerminal(call *invocation, arguments []string) error {
	if len(arguments) != 1 || preview.IsFolder(arguments[0]) {
		return errors.New("--term plays one effect: name a preset or a file")
	}
	if err := preview.Exists(arguments[0]); err != nil {
		return err
	}
	out, isFile := call.stdout.(*os.File)
	if !isFile {
		return termplay.ErrNoTerminal
	}
	return termplay.Play(call.ctx, termplay.Options{
		Argument: arguments[0], Settings: o.Settings, Allowed: o.allowed, Graphics: o.graphics, In: os.Stdin, Out: out,
	})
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
