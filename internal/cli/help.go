package cli

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/fxbake/fxbake/internal/base/version"
	"github.com/fxbake/fxbake/internal/job"
)

// printHelp answers a command line that asks for help or for the version.
func printHelp(args []string, s streams) error {
	app := &cli.App{
		Name: "fxbake", Version: version.String(),
		Usage:       "bake particle effects into pictures, with no GPU and no window",
		UsageText:   "fxbake COMMAND [ARGUMENTS] [FLAGS]",
		Description: "An EFFECT is the name of a preset, or the path of an effect file. Try: fxbake render explosion",
		Writer:      s.stdout, ErrWriter: s.stderr,
		ExitErrHandler: func(*cli.Context, error) {}, // run chooses the exit code
		OnUsageError:   func(_ *cli.Context, err error, _ bool) error { return fmt.Errorf("%w; see fxbake --help", err) },
	}
	for _, c := range commands() {
		app.Commands = append(app.Commands, c.help())
	}
	return app.Run(append([]string{"fxbake"}, args...))
}

func (c command) help() *cli.Command {
	help := &cli.Command{
		Name: c.name, Usage: c.usage, Description: c.description, HideHelpCommand: true,
		UsageText: fmt.Sprintf("fxbake %s %s", c.name, c.arguments),
	}
	for _, s := range job.Settings(c.job) {
		var flag cli.Flag = &cli.StringFlag{Name: s.Name, Aliases: strings.Fields(s.Alias), Usage: s.Usage}
		if s.IsSwitch {
			flag = &cli.BoolFlag{Name: s.Name, Aliases: strings.Fields(s.Alias), Usage: s.Usage, DisableDefaultText: true}
		}
		help.Flags = append(help.Flags, flag)
	}
	return help
}
