package main

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"
)

// manualCommand writes the files that a release ships beside the binary.
func manualCommand() *cli.Command {
	return &cli.Command{
		Name:      "manual",
		Usage:     "write the man page, or a completion script for a shell",
		ArgsUsage: "man|bash|zsh|fish",
		Description: `Examples:
  hmmtag manual man | man -l -
  source <(hmmtag manual bash)`,
		Action: func(c *cli.Context) (err error) {
			var text string
			switch c.Args().First() {
			case "man":
				text, err = c.App.ToManWithSection(1)
			case "fish":
				text, err = c.App.ToFishCompletion()
			case "bash":
				text = bashCompletion(c.App)
			case "zsh":
				text = "autoload -U +X bashcompinit && bashcompinit\n" + bashCompletion(c.App)
			default:
				return usagef("manual takes one of man, bash, zsh and fish")
			}
			if err == nil {
				_, err = fmt.Print(text)
			}
			return err
		},
	}
}

// bashCompletion lists the words in the script itself. cli's own script would run
// the command on each Tab, and after "--" that does the command's work.
func bashCompletion(app *cli.App) string {
	var cases strings.Builder
	var add func(path string, commands []*cli.Command, flags []cli.Flag)
	add = func(path string, commands []*cli.Command, flags []cli.Flag) {
		var words []string
		for _, c := range commands {
			if c.Name != "help" {
				words = append(words, c.Name)
				add(path+c.Name+" ", c.Subcommands, c.Flags)
			}
		}
		when := `"$word"`
		if len(words) == 0 {
			when = `"${word:-/}"` // with nothing typed, offer files
		}
		for _, f := range flags {
			words = append(words, "--"+f.Names()[0])
		}
		fmt.Fprintf(&cases, "    %q*) COMPREPLY=($(compgen -W %q -- %s)) ;;\n", path, strings.Join(words, " "), when)
	}
	add("", app.Commands, app.Flags)
	return `_hmmtag() {
  local word=${COMP_WORDS[COMP_CWORD]}
  case "${COMP_WORDS[*]:1}" in
` + cases.String() + `  esac
}
complete -o default -F _hmmtag hmmtag
`
}
