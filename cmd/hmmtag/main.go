// Command hmmtag trains hidden Markov taggers, tags and segments text, and
// measures accuracy. Run "hmmtag help" for its commands.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/hmmtag/hmmtag/internal/textio"
)

// version is set by the release script.
var version string

func main() {
	app := newApp()
	err := app.Run(flagsFirst(app, helpLast(app, os.Args)))
	cleanUp()
	if err == nil {
		return
	}
	notef("hmmtag: %s", describe(err))
	if errors.As(err, new(usageError)) {
		os.Exit(2)
	}
	os.Exit(1)
}

func newApp() *cli.App {
	app := &cli.App{
		Name:    "hmmtag",
		Usage:   "tag words, find spans and segment text with hidden Markov models",
		Version: versionName(),
		Description: `Examples:
  echo "Time flies like an arrow." | hmmtag tag
  hmmtag train -o my.model train.conllu
  hmmtag eval -m my.model test.conllu
  hmmtag help tag`,
		Commands: []*cli.Command{tagCommand(), segmentCommand(), trainCommand(), evalCommand(), inspectCommand(), hmmCommand(), manualCommand()},
		Action:   chooseCommand,

		DisableSliceFlagSeparator: true, // file names may hold commas
		OnUsageError:              onUsageError,
		ExitErrHandler:            func(*cli.Context, error) {}, // main decides how to exit
	}
	prepare(app.Commands)
	return app
}

// prepare gives all commands the same manners.
func prepare(commands []*cli.Command) {
	for _, c := range commands {
		c.OnUsageError = onUsageError
		c.HideHelpCommand = len(c.Subcommands) == 0 // or a file named "h" would ask for help
		if c.Action == nil {
			c.Action = chooseCommand
		}
		prepare(c.Subcommands)
	}
}

// chooseCommand runs when the arguments name no command.
func chooseCommand(c *cli.Context) error {
	var names []string
	for _, command := range c.Command.VisibleCommands() {
		names = append(names, command.Name)
	}
	if c.Args().Present() {
		return usagef("unknown command %q; the commands are %s", c.Args().First(), strings.Join(names, ", "))
	}
	if c.Command.Name == c.App.Name {
		return cli.ShowAppHelp(c)
	}
	return usagef("%s needs a command: %s", c.Command.Name, strings.Join(names, ", "))
}

func versionName() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version
	}
	return "development"
}

// A usageError is a fault in the command line, and exits with status 2.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

func onUsageError(c *cli.Context, err error, _ bool) error {
	return usagef("%v; see %s --help", err, c.Command.HelpName)
}

// notef tells the user something that is no result.
func notef(format string, args ...any) {
	fmt.Fprintln(os.Stderr, textio.Printable(fmt.Sprintf(format, args...)))
}

// helpLast turns "help hmm fit" into "hmm fit --help", as cli looks only one command deep. For
// an unknown command it leaves just the names, which is wrong usage.
func helpLast(app *cli.App, args []string) []string {
	command, asked := &cli.Command{Subcommands: app.Commands}, false
	names := slices.Clone(args[:1])
	for _, arg := range args[1:] {
		switch {
		case len(command.Subcommands) == 0:
		case slices.Contains([]string{"help", "h", "--help", "-h"}, arg):
			asked = true
		case command.Command(arg) != nil:
			command, names = command.Command(arg), append(names, arg)
		case strings.HasPrefix(arg, "-"):
			return args
		default:
			return append(names, arg)
		}
	}
	if asked {
		return append(names, "--help")
	}
	return args
}

// flagsFirst moves flags before file names, after which cli would not see them.
func flagsFirst(app *cli.App, args []string) []string {
	command, at := &cli.Command{Subcommands: app.Commands}, 1
	for ; at < len(args) && command.Command(args[at]) != nil; at++ {
		command = command.Command(args[at])
	}
	if len(command.Subcommands) > 0 {
		return args
	}
	flags, files := slices.Clone(args[:at]), []string{"--"}
	for ; at < len(args); at++ {
		switch arg := args[at]; {
		case arg == "--":
			return slices.Concat(flags, files, args[at+1:])
		case arg == "--help" || arg == "-h":
			return append(flags, arg)
		case arg == "-" || !strings.HasPrefix(arg, "-"):
			files = append(files, arg)
		case !takesValue(command, strings.TrimLeft(arg, "-")):
			flags = append(flags, arg)
		case at+1 == len(args):
			return append(flags, arg) // cli reports the missing value
		default:
			flags = append(flags, arg, args[at+1])
			at++
		}
	}
	return append(flags, files...)
}

func takesValue(command *cli.Command, name string) bool {
	return slices.ContainsFunc(command.Flags, func(f cli.Flag) bool {
		return slices.Contains(f.Names(), name) && f.(cli.DocGenerationFlag).TakesValue()
	})
}
