// Command docs regenerates the generated parts of the documentation. Run "go run ./tools/docs [-pictures]" in the repository
// root.
package main

import (
	"context"
	"flag"
	"io"
	"log"
	"os"

	"selforg/internal/atomicfile"
	"selforg/internal/experiment"
	"selforg/scenes"
	"selforg/sim/record"
)

func main() {
	shouldRenderImages := flag.Bool("pictures", false, "also draw each scene's picture")
	flag.Parse()
	log.SetFlags(0)
	for _, page := range listGeneratedPages() {
		text, err := page.regenerateContent()
		if err == nil {
			err = os.WriteFile(page.path, []byte(text), 0o666)
		}
		if err != nil {
			log.Fatal(err)
		}
	}
	if !*shouldRenderImages {
		return
	}
	for _, scene := range scenes.All {
		recording, err := record.NewRecording(scenes.All, experiment.NewSingleRun(scene.GetDefaultSettings()),
			record.PNG, record.NewDefaultOptions())
		if err == nil {
			err = atomicfile.WriteFile(getSceneFilePath(scene, ".png"), func(w io.Writer) error {
				return recording.WriteContent(context.Background(), w)
			})
		}
		if err != nil {
			log.Fatal(err)
		}
	}
}
