package main

import "github.com/urfave/cli/v2"

func hmmCommand() *cli.Command {
	return &cli.Command{Name: "hmm", Usage: "work with a general hidden Markov model"}
}
