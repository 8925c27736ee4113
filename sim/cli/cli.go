// Package cli implements the command-line interface.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/alecthomas/kong"

	"selforg/internal/i18n"
	"selforg/scenes/kit/sceneview"
)

// commandLine declares the global flags and the commands.
//
//nolint:lll // a struct tag cannot be wrapped
type commandLine struct {
	Language string           `name:"lang" enum:",en,zh" default:"" placeholder:"en|zh" help:"English or Simplified Chinese. The window and recordings otherwise follow the system."`
	Version  kong.VersionFlag `name:"version" help:"Print the version."`

	WindowCommand windowCommand `name:"window" cmd:"" default:"withargs" help:"Open the window. This is what selforg does without a command."`
	ListCommand   listCommand   `name:"list" cmd:"" help:"List the scenes and lessons, or the settings and panels of one."`
	RunCommand    runCommand    `name:"run" cmd:"" help:"Train without a window and print the result."`
	RecordCommand recordCommand `name:"record" cmd:"" help:"Write an animation, a still or a table, without a window."`
}

// commandContext holds the dependencies of every command.
type commandContext struct {
	ctx            context.Context // canceled by Ctrl-C
	catalog        sceneview.Catalog
	stdout, stderr io.Writer
	language       string // value of --lang, or ""
}

// printNotices writes each notice to stderr.
func (c *commandContext) printNotices(notices ...string) {
	for _, notice := range notices {
		_, _ = fmt.Fprintln(c.stderr, "selforg:", notice)
	}
}

// The exit codes.
const (
	exitSuccess    = 0
	exitFailure    = 1
	exitUsageError = 2
)

// inputError marks a usage error or invalid input, which exits with exitUsageError.
type inputError struct{ error }

func wrapInputError(err error) error {
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	return inputError{err}
}

func newInternalError(panicValue any) error {
	return fmt.Errorf("internal error: %v; please report it, with the command that led to it", panicValue)
}

// recoverToError, when deferred, recovers a panic and stores it in *err.
func recoverToError(err *error) {
	if panicValue := recover(); panicValue != nil {
		*err = newInternalError(panicValue)
	}
}

// Release is the version of a release archive, set by the linker.
var Release string

func getVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && Release == "" && info.Main.Version != "" {
		return info.Main.Version
	}
	return cmp.Or(Release, "(devel)")
}

// parserExit is the panic value that replaces kong's os.Exit call after --help or --version.
type parserExit struct{}

// RunCommandLine runs a command line and returns the exit code.
func RunCommandLine(catalog sceneview.Catalog, args []string, stdout, stderr io.Writer) (exitCode int) {
	ctx, stopSignals := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stopSignals()
	context.AfterFunc(ctx, stopSignals) // a second Ctrl-C terminates the process immediately
	c := &commandContext{ctx: ctx, catalog: catalog, stdout: stdout, stderr: stderr}
	defer func() {
		switch panicValue := recover(); panicValue {
		case nil, parserExit{}:
		default:
			c.printNotices(newInternalError(panicValue).Error())
			exitCode = exitFailure
		}
	}()
	flags := &commandLine{}
	parser := kong.Must(flags,
		kong.Name("selforg"),
		kong.Description("Watch self-organizing neural networks learn."),
		kong.Vars{"version": "selforg " + getVersion()},
		kong.Writers(stdout, stderr),
		kong.Exit(func(int) { panic(parserExit{}) }),
		kong.WithHyphenPrefixedParameters(true),
	)
	parseContext, err := parser.Parse(args)
	if err != nil {
		c.printNotices(err.Error() + " (see selforg --help)")
		return exitUsageError
	}
	c.language = flags.Language
	i18n.SetLanguage(c.language)
	err = parseContext.Run(c)
	switch {
	case err == nil:
		return exitSuccess
	case errors.Is(err, context.Canceled):
		c.printNotices("interrupted; nothing was written")
		return exitFailure
	case errors.As(err, &inputError{}):
		c.printNotices(err.Error())
		return exitUsageError
	}
	c.printNotices(err.Error())
	return exitFailure
}
