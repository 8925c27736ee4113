// Selforg is a simulator in which you watch self-organizing neural networks learn.
package main

import (
	"os"

	"selforg/scenes"
	"selforg/sim/cli"
)

func main() { os.Exit(cli.RunProcess(scenes.All)) }
