package cli

import (
	"os"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"selforg/render"
	"selforg/render/systemfonts"
	"selforg/scenes/kit/sceneview"
	"selforg/sim/window"
)

// RunProcess runs the command line of this process with the machine's fonts, and returns the exit code.
func RunProcess(catalog sceneview.Catalog) int {
	render.SetFallbackFonts(systemfonts.FindFace)
	if window.IsStderrClosed() {
		return runWithoutStderr(catalog, os.Args[1:], window.ShowErrorDialog)
	}
	return RunCommandLine(catalog, os.Args[1:], os.Stdout, os.Stderr)
}

// runWithoutStderr runs a command line, and passes the messages of a failed window command to showErrorDialog. Other commands
// show no dialog, because it would block an unattended script.
func runWithoutStderr(catalog sceneview.Catalog, args []string, showErrorDialog func(message string)) int {
	var stderr strings.Builder
	exitCode := RunCommandLine(catalog, args, os.Stdout, &stderr)
	if exitCode != exitSuccess && isWindowCommand(args) {
		showErrorDialog(strings.TrimSpace(stderr.String()))
	}
	return exitCode
}

// isWindowCommand reports whether args name no other command. It also accepts args that do not parse.
func isWindowCommand(args []string) bool {
	model := kong.Must(&commandLine{}).Model
	return !slices.ContainsFunc(model.Children, func(command *kong.Node) bool {
		return command != model.DefaultCmd && slices.Contains(args, command.Name)
	})
}
