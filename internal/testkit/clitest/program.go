package clitest

import (
	"os"
	"os/exec"
	"testing"

	"github.com/fxbake/fxbake/internal/cli"
)

// AsProgram makes a test binary act as fxbake, if it is in the environment.
const AsProgram = "FXBAKE_TEST_PROGRAM=1"

func init() {
	if os.Getenv("FXBAKE_TEST_PROGRAM") != "" {
		os.Exit(cli.Main())
	}
}

// Command returns a command line that runs in a process of its own, for a test that needs signals or a terminal.
func Command(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	self, err := os.Executable()
	if err == nil {
		err = exec.CommandContext(t.Context(), self, "-test.run=^$").Run()
	}
	if err != nil {
		t.Skip("the test binary cannot run itself, as under an emulator:", err)
	}
	command := exec.CommandContext(t.Context(), self, args...)
	command.Env = append(command.Environ(), AsProgram)
	return command
}
